"""The end of the rounds, the final battle and its secret objectives (A17, A18)."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Field, seat_choices
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public, Secret, Undoable
from arbitrator.engine.lifecycle import Finished
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..battles import fighting
from ..board import cards
from ..board.pieces import BattleId
from ..state import DallaranState, News, PhaseBegan
from ..tables import Objective
from .recounts import recount_standings
from .scoring import why_the_rounds_end
from .sequence import begin_round


class RoundsEnded(News, frozen=True, tag="rounds_ended"):
    undoable = Undoable.NEVER

    why: str

    def change(self, state: DallaranState) -> DallaranState:
        return state.with_secrets(orders={})

    def describe(self, name: Namer) -> str:
        return f"{self.why} Each player has a secret objective for the finale."


class PlayedOn(Public[DallaranState], frozen=True, tag="played_on"):
    def describe(self, name: Namer) -> str:
        return "The arbitrator chose to play another round."


class ObjectiveGiven(Secret[DallaranState], frozen=True, tag="objective_given"):
    undoable = Undoable.NEVER

    objective: str

    def apply(self, state: DallaranState) -> DallaranState:
        objectives = {**state.secrets.objectives, self.seat: self.objective}
        return state.with_secrets(objectives=objectives)

    def describe(self, name: Namer) -> str:
        return ""


class ObjectiveWritten(Public[DallaranState], frozen=True, tag="objective_written"):
    seat: SeatId

    def apply(self, state: DallaranState) -> DallaranState:
        return replace(state, written_objectives=(*state.written_objectives, self.seat))

    def describe(self, name: Namer) -> str:
        return f"The arbitrator wrote a new secret objective for {name(self.seat)}."


class SecretsShown(Public[DallaranState], frozen=True, tag="secrets_shown"):
    undoable = Undoable.NEVER

    cards: Mapping[str, str]
    """By the planet's name."""
    objectives: Mapping[SeatId, str]

    def describe(self, name: Namer) -> str:
        dealt = listed(f"{card} on {place}" for place, card in self.cards.items())
        aims = [f"The objective of {name(seat)}: {aim}" for seat, aim in self.objectives.items()]
        return " ".join([f"The cards were {dealt}.", *aims] if dealt else aims)


class FinaleReranked(News, frozen=True, tag="finale_reranked"):
    battle: BattleId
    ranked: tuple[SeatId, ...]
    redrawn: tuple[SeatId, ...]
    """Those whose rank now has other objectives."""

    def change(self, state: DallaranState) -> DallaranState:
        return state.with_battle(self.battle, attackers=self.ranked)

    def describe(self, name: Namer) -> str:
        order = f"Deployment is now picked in this order: {listed(map(name, self.ranked))}."
        if not self.redrawn:
            return order
        return f"{order} A new secret objective was drawn for {listed(map(name, self.redrawn))}."


def _at_the_end(state: DallaranState) -> bool:
    """The last round has been scored, and the arbitrator has yet to say what follows."""
    return state.rounds_are_over and state.phase != "finale"


def catch_up(
    turn: Turn[DallaranState], *, show_cards: bool = True, repainted: SeatId | None = None
) -> None:
    """Do what a wrap-up would for changes made since the last, as no other is to come."""
    if show_cards:
        cards.survey(turn)
        cards.show_artifacts(turn)
    recount_standings(turn, repainted)
    _rerank(turn)


def catch_up_warning(state: DallaranState) -> str:
    """The warning for a ruling after the last round. Whether it shows a card can be a secret."""
    if not state.rounds_are_over:
        return ""
    if state.phase == "finale" and state.status != "finished":
        return "If this shows anyone a card or draws a new objective, it cannot be undone."
    return "If this shows anyone a card, it cannot be undone."


def _rerank(turn: Turn[DallaranState]) -> None:
    """Until the final battle is reported, its ranks follow the scores. Ties keep their order."""
    state = turn.state
    battle = next((b for b in state.now.open_battles if b.kind == "finale"), None)
    if not battle or battle.stage != "open":
        return
    before = battle.attackers
    ranked = tuple(sorted(before, key=lambda seat: -state.score(seat)))
    if ranked == before:
        return
    redrawn = tuple(
        seat
        for seat in ranked
        if _objectives(state, ranked, seat) != _objectives(state, before, seat)
        and seat not in state.written_objectives
        and not state.has_left(seat)
    )
    turn.emit(FinaleReranked(battle.id, ranked, redrawn))
    _draw_objectives(turn, ranked, redrawn)


def _objectives(state: DallaranState, ranked: Sequence[SeatId], seat: SeatId) -> Sequence[str]:
    """Those of the seat's rank: leader, middle or last."""
    lists = state.tables.objectives
    return {ranked[-1]: lists.last, ranked[0]: lists.leader}.get(seat, lists.middle)


def _draw_objectives(
    turn: Turn[DallaranState], ranked: Sequence[SeatId], seats: Iterable[SeatId]
) -> None:
    """Each is drawn from the whole list, so that one's own says nothing of another's."""
    for seat in seats:
        turn.emit(ObjectiveGiven(seat, turn.dice.pick(_objectives(turn.state, ranked, seat))))


def finish(turn: Turn[DallaranState], ended: fighting.BattleEnded) -> None:
    if ended.battle.kind == "finale":
        catch_up(turn)
        state = turn.state
        dealt = {state.planets[id_].name: card for id_, card in sorted(state.secrets.cards.items())}
        turn.emit(SecretsShown(dealt, state.secrets.objectives))
        turn.emit(Finished())


class BeginFinale(Command[DallaranState], frozen=True):
    by = "arbitrator"

    @staticmethod
    def objection(state: DallaranState) -> Refusal | None:
        if state.phase == "finale":
            return Refusal("wrong_phase", "The final battle is already on.")
        if not _at_the_end(state) and state.phase != "maneuver":
            return Refusal("wrong_phase", f"Finish the {state.phase} phase first.")
        return None

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        warning = "No more rounds can be played, and each player draws a secret objective."
        if _at_the_end(state):
            hint = why_the_rounds_end(state) or ""
            yield Action(cls, "due", "Go to the final battle", hint=hint, warning=warning)
        elif not cls.objection(state):
            hint = "This round's orders are dropped."
            label = "End early, with the final battle"
            yield Action(cls, "tool", label, hint=hint, warning=warning)

    def decide(self, turn: Turn[DallaranState]) -> None:
        state = turn.state
        ensure(self.objection(state))
        why = _at_the_end(state) and why_the_rounds_end(state)
        turn.emit(RoundsEnded(why or "The arbitrator ended the rounds early."))
        turn.emit(PhaseBegan("finale"))
        catch_up(turn)
        scores = turn.state.score
        ranked = turn.ranked(state.active, lambda seat: -scores(seat), "who deploys first")
        fighting.join(turn, kind="finale", attackers=tuple(ranked))
        _draw_objectives(turn, ranked, ranked)


class PlayOn(Command[DallaranState], frozen=True):
    by = "arbitrator"

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        if _at_the_end(state):
            yield Action(cls, "optional", f"Play on: open round {state.round + 1}")

    def decide(self, turn: Turn[DallaranState]) -> None:
        if not _at_the_end(turn.state):
            raise Refusal("wrong_phase", "The rounds have not just ended, so play goes on anyway.")
        turn.emit(PlayedOn())
        begin_round(turn)


class WriteObjective(Command[DallaranState], frozen=True):
    by = "arbitrator"
    tool = True

    player: SeatId
    objective: Objective

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        if seats := list(state.secrets.objectives):
            who = Field("player", "For", seat_choices(state, seats), example=seats[0])
            what = Field("objective", "Objective", example="Hold the centre.")
            hint = "It replaces the one that they drew."
            warning = "They can read it at once, and their old objective is gone for good."
            yield Action(cls, "tool", "Write a secret objective", {}, [who, what], hint, warning)

    def decide(self, turn: Turn[DallaranState]) -> None:
        if turn.state.seat(self.player).id not in turn.state.secrets.objectives:
            raise Refusal("not_in_finale", "Only the sides of the final battle have objectives.")
        turn.emit(ObjectiveWritten(self.player))
        turn.emit(ObjectiveGiven(self.player, self.objective.strip()))
