"""Closing a round, and ending whatever is still open in it (C7)."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field, Kind
from arbitrator.engine.battles.results import FORFEIT, VOID, unknown_ending
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public, Undoable
from arbitrator.engine.limits import Label
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..battles import fighting, reports
from ..battles.access import AboutBattle
from ..board import cards
from ..board.pieces import Battle, BattleId, Planet, PlanetId
from ..orders import fronts, raids
from ..state import DallaranState, PhaseBegan
from .scoring import possible_totals, why_the_rounds_end
from .sequence import awaited


class RoundClosed(Public[DallaranState], frozen=True, tag="round_closed"):
    # Whether a wrap-up shows anybody a card can depend on a secret, so none can be undone.
    undoable = Undoable.NEVER

    round: int

    def describe(self, name: Namer) -> str:
        return f"Round {self.round} closed."


def _endings(state: DallaranState, battle: Battle) -> list[Choice]:
    """What the arbitrator can make of an open battle, and who gets what. The first is the usual."""
    choices = []
    if battle.stage == "reported":
        choices.append(Choice("confirm", "Confirm the result", _as_reported(state, battle)))
    choices.append(Choice(VOID, "Void it", "It counts as a draw"))
    if len(battle.sides) == 2:
        choices += [_forfeit(state, battle, loser) for loser in battle.sides]
    results = reports.result_choices(state, battle)
    return choices + [replace(result, value=f"result:{result.value}") for result in results]


def _as_reported(state: DallaranState, battle: Battle) -> str:
    result = fighting.result_in_words(battle, state.name_of)
    return f"{result} {reports.at_stake(battle, battle.winner)}".strip()


def _forfeit(state: DallaranState, battle: Battle, loser: SeatId) -> Choice:
    winner = _other_side(battle, loser)
    note = f"{state.name_of(winner)} wins. {reports.at_stake(battle, winner, 'forfeited')}"
    return Choice(FORFEIT + loser, f"{state.name_of(loser)} forfeits", note.strip())


def _other_side(battle: Battle, seat: str) -> SeatId:
    return next(side for side in battle.sides if side != seat)


def _answers(state: DallaranState, planet: Planet) -> list[Choice]:
    """What the arbitrator can make of an unanswered invasion. The first is the usual."""
    void = Choice(VOID, "Void it", "The defender holds")
    if not fronts.can_cede(state, planet):
        return [void]
    note = f"The defender loses {fronts.cession_in_words(state, planet, closing=True)}"
    return [Choice("cede", "Count it as ceded", note), void]


def _consequences(state: DallaranState) -> Iterator[str]:
    """What closing the round does that none of its choices says, a sentence at a time."""
    if raiders := raids.awaited(state):
        yield f"It does not wait for {listed(map(state.name_of, raiders))} and their raid."
    for planet, invaders in state.now.fronts.items():
        if state.now.open_battle_for(planet):
            waiting = listed(map(state.name_of, invaders))
            yield f"The invasion of {state.planets[planet].name} by {waiting} is void."
    least, most = possible_totals(state)
    if why_the_rounds_end(state, least):
        yield "This is the last round, unless you then choose to play on."
    elif why_the_rounds_end(state, most):
        reached = f"the scores add up to {state.settings.threshold}"
        yield f"If {reached}, this is the last round, unless you then choose to play on."


def _chosen(choices: list[Choice], how: str | None, title: str) -> str:
    chosen = str(choices[0].value) if how is None else how
    ensure(unknown_ending(choices, chosen, title))
    return chosen


def _dispose(turn: Turn[DallaranState], battle: Battle, how: str | None) -> None:
    state = turn.state
    match _chosen(_endings(state, battle), how, battle.title(state.name_of)).partition(":"):
        case ("confirm", _, _):
            reports.confirm(turn, battle)
        case ("result", _, winner):
            fighting.end(turn, battle, "fought", reports.winner_named(battle, winner))
        case ("forfeit", _, loser):
            fighting.end(turn, battle, "forfeited", _other_side(battle, loser))
        case _:
            fighting.end(turn, battle, "void")


class EndBattle(AboutBattle, frozen=True):
    by = "arbitrator"
    tool = True
    stages = ("open", "reported")

    how: Label

    @classmethod
    def offers_for(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        how = Field("how", "How", _endings(state, battle), VOID)
        label = f"End {battle.title(state.name_of)} without a report"
        warning = reports.ending_warning(battle)
        yield Action(cls, "tool", label, {"battle": battle.id}, [how], warning=warning)

    def decide_for(self, turn: Turn[DallaranState], battle: Battle) -> None:
        _dispose(turn, battle, self.how)


class CloseRound(Command[DallaranState], frozen=True):
    """Nothing carries over. Whatever the lists leave out gets the usual treatment."""

    by = "arbitrator"

    round: int | None = None
    """The round meant, so that two arbitrators cannot close two rounds by accident."""
    battles: Mapping[BattleId, Label] = {}
    invasions: Mapping[PlanetId, Label] = {}

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        if state.phase != "battle":
            return
        items = [
            (f"battles.{b.id}", f"How did {b.title(state.name_of)} end?", _endings(state, b))
            for b in state.now.open_battles
        ] + [
            (f"invasions.{p.id}", f"The unanswered invasion of {p.name}", _answers(state, p))
            for p in fronts.unanswered(state)
        ]
        fields = [Field(name, label, choices, choices[0].value) for name, label, choices in items]
        hint = " ".join(_consequences(state))
        warning = "The round ends for good: cards are drawn and scores are worked out."
        kind: Kind = "tool" if awaited(state) else "due"
        label = f"Close round {state.round}"
        yield Action(cls, kind, label, {"round": state.round}, fields, hint, warning)

    def decide(self, turn: Turn[DallaranState]) -> None:
        state = turn.state
        ensure(state.out_of_phase("battle", "A round is closed", self.round))
        unanswered = {planet.id: planet for planet in fronts.unanswered(state)}
        still_open = {battle.id: battle for battle in state.now.open_battles}
        if self.battles.keys() - still_open.keys() or self.invasions.keys() - unanswered.keys():
            raise Refusal("stale", "Something on that list is no longer open. Look at it again.")
        for battle in still_open.values():
            _dispose(turn, battle, self.battles.get(battle.id))
        for planet in unanswered.values():
            how = self.invasions.get(planet.id)
            if _chosen(_answers(state, planet), how, planet.name) == "cede":
                fronts.cede(turn, planet)
        for battle in turn.state.now.open_battles:  # Several invaders of a planet just ceded.
            _dispose(turn, battle, VOID)
        for planet_id in turn.state.now.fronts:
            fronts.lapse(turn, turn.state.planets[planet_id])
        turn.emit(RoundClosed(state.round))
        turn.emit(PhaseBegan("wrap-up"))
        cards.survey(turn)
