"""Closing a round, and ending whatever is still open in it (C7)."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field, Kind
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public, Undoable
from arbitrator.engine.limits import Label
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.results import FORFEIT, VOID, unknown_ending
from arbitrator.engine.seats import Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from . import battles, cards, fronts, raids, reports
from .access import AboutBattle
from .pieces import Battle, BattleId, Planet, PlanetId
from .rounds import awaited
from .state import DallaranState, PhaseBegan


class RoundClosed(Public[DallaranState], frozen=True, tag="round_closed"):
    # Whether a wrap-up shows anybody a card can depend on a secret, so none can be undone.
    undoable = Undoable.NEVER

    round: int

    def describe(self, name: Namer) -> str:
        return f"Round {self.round} closed."


def _endings(state: DallaranState, battle: Battle) -> list[Choice]:
    """What the arbitrator can make of an open battle. The first is the usual."""
    choices = [Choice("confirm", "Confirm the result")] if battle.stage == "reported" else []
    choices.append(Choice(VOID, "Void it", "It counts as a draw"))
    if len(battle.sides) == 2:
        choices += [Choice(FORFEIT + s, f"{state.name_of(s)} forfeits") for s in battle.sides]
    results = reports.result_choices(state, battle)
    return choices + [replace(result, value=f"result:{result.value}") for result in results]


def _answers(state: DallaranState, planet: Planet) -> list[Choice]:
    """What the arbitrator can make of an unanswered invasion. The first is the usual."""
    ceded = [Choice("cede", "Count it as ceded")] if fronts.can_cede(state, planet) else []
    return [*ceded, Choice(VOID, "Void it", "The defender holds")]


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
            battles.end(turn, battle, "fought", reports.winner_named(battle, winner))
        case ("forfeit", _, loser):
            battles.end(turn, battle, "forfeited", next(s for s in battle.sides if s != loser))
        case _:
            battles.end(turn, battle, "void")


class EndBattle(AboutBattle, frozen=True):
    by = "arbitrator"
    tool = True
    stages = ("open", "reported")

    how: Label

    @classmethod
    def offers_for(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        how = Field("how", "How", _endings(state, battle), VOID)
        label = f"End {battle.title(state.name_of)} without a report"
        yield Action(cls, "tool", label, {"battle": battle.id}, [how])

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
        hint = "Cards are drawn and scores worked out. This cannot be undone."
        if raiders := raids.awaited(state):
            hint += f" It does not wait for {listed(map(state.name_of, raiders))} and their raid."
        kind: Kind = "tool" if awaited(state) else "due"
        yield Action(cls, kind, f"Close round {state.round}", {"round": state.round}, fields, hint)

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
