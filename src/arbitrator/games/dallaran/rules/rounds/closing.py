"""Closing a round, and ending whatever is still open in it (C7)."""

from collections.abc import Iterable, Iterator, Mapping

from arbitrator.engine.actions import Action, Choice, Field, Kind
from arbitrator.engine.battles.endings import check_ending
from arbitrator.engine.battles.results import VOID
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public, Undoable
from arbitrator.engine.limits import Label
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..battles.endings import EndBattle
from ..board import cards
from ..board.pieces import BattleId, Planet, PlanetId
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
    """What the arbitrator chose, or else the first choice, which is the usual one."""
    chosen = str(choices[0].value) if how is None else how
    check_ending(choices, chosen, title)
    return chosen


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
            (f"battles.{b.id}", f"How did {state.title(b)} end?", EndBattle.endings(state, b))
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
            endings = EndBattle.endings(turn.state, battle)
            how = _chosen(endings, self.battles.get(battle.id), state.title(battle))
            EndBattle.end(turn, battle, how)
        for planet in unanswered.values():
            how = _chosen(_answers(state, planet), self.invasions.get(planet.id), planet.name)
            if how == "cede":
                fronts.cede(turn, planet)
        for battle in turn.state.now.open_battles:  # Several invaders of a planet just ceded.
            EndBattle.end(turn, battle, VOID)
        for planet_id in turn.state.now.fronts:
            fronts.lapse(turn, turn.state.planets[planet_id])
        turn.emit(RoundClosed(state.round))
        turn.emit(PhaseBegan("wrap-up"))
        cards.survey(turn)
