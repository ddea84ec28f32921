"""The course of a round: how it starts, what follows by itself, and who is awaited."""

from collections.abc import Iterable

from msgspec.structs import replace

from arbitrator.engine import lifecycle
from arbitrator.engine.actions import Action, Field
from arbitrator.engine.battles import winners
from arbitrator.engine.calendar import RoundsSkipped, open_round, periods_played
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn

from ..armies import hunts
from ..board import cards, cluster
from ..board.pieces import Round
from ..orders import draft, fronts, raids, reveal, sealing
from ..state import DallaranState
from ..tables import RoundNumber
from .scoring import score_round, why_the_rounds_end


class RoundBegan(Public[DallaranState], frozen=True, tag="round_began"):
    def apply(self, state: DallaranState) -> DallaranState:
        past = (*state.past, state.now) if state.now.number else ()
        state = state.with_secrets(orders={}, briefings={}, looks={})
        return replace(state, now=Round(state.round), past=past)

    def describe(self, name: Namer) -> str:
        return ""


def begin_round(turn: Turn[DallaranState]) -> None:
    open_round(turn, turn.state.settings, "draft", f"Round {turn.state.round + 1}")
    turn.emit(RoundBegan())


def settle(turn: Turn[DallaranState]) -> None:
    """Carry the campaign on until it waits for somebody."""
    cluster.keep_charted(turn)
    hunts.keep_hunting(turn)
    if turn.state.status != "running":
        return
    if turn.state.phase == "wrap-up":
        _wrap_up(turn)
    if turn.state.phase == "draft":
        draft.advance(turn)
    if turn.state.phase == "maneuver":
        reveal.advance(turn)
    if turn.state.phase == "battle":
        fronts.advance(turn)
        raids.advance(turn)


def _wrap_up(turn: Turn[DallaranState]) -> None:
    if not turn.state.now.planets:
        if not cards.deal(turn):
            return
        # Only now, so that the Joker's pick is blind to artifacts found in this wrap-up.
        cards.show_artifacts(turn)
        score_round(turn)
    if not why_the_rounds_end(turn.state):
        begin_round(turn)


def awaited(state: DallaranState) -> dict[SeatId, str]:
    if state.status != "running":
        return {}
    if seat := draft.picker(state):
        return {seat: "to pick a planet"}
    if seat := cards.joker_drawer(state):
        return {seat: "to play the Joker"}
    waits = dict.fromkeys(sealing.unsealed(state), "to give an order") | raids.awaited(state)
    waits = winners.awaited(state, state.now.open_battles) | waits
    defenders = filter(None, (planet.holder for planet in fronts.unanswered(state)))
    return waits | dict.fromkeys(defenders, "to fight or cede")


class Start(lifecycle.Start[DallaranState], frozen=True):
    round: RoundNumber = 1
    """A later one, for a club that moves in with a campaign under way."""

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        hint = "First enter who holds what, and any cards, with the arbitrator's tools."
        first = Field("round", "First round", default=1, hint=hint, group="Already under way?")
        warning = ""
        if any(planet.holder and planet.has_card for planet in state.planets.values()):
            warning = "Holders see the cards that you entered, so there is no way back to set-up."
        for action in super().offers(state, viewer):
            yield replace(action, fields=[first], warning=warning)

    def decide(self, turn: Turn[DallaranState]) -> None:
        super().decide(turn)
        if self.round > 1:
            periods = periods_played(turn, turn.state.settings, self.round - 1)
            turn.emit(RoundsSkipped(periods, turn.state.round_word))
        begin_round(turn)
        cards.survey(turn)
        cards.show_artifacts(turn)
        draft.roll_for_order(turn)
