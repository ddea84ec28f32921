"""Scores that are counted again: after an amendment, or when no wrap-up is left to count them."""

from collections.abc import Mapping

from msgspec.structs import replace

from arbitrator.engine.events import Namer, Public
from arbitrator.engine.seats import SeatId
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..board.pieces import Planet, Score
from ..state import DallaranState
from .scoring import on_map


class RoundRecounted(Public[DallaranState], frozen=True, tag="round_recounted"):
    round: int
    planet: Planet
    scores: Mapping[SeatId, Score]
    """Those that change."""
    was: Mapping[SeatId, int]
    latest: bool
    """Whether the standings follow this round's scores."""

    def apply(self, state: DallaranState) -> DallaranState:
        played = state.round_numbered(self.round)
        planets = {**played.planets, self.planet.id: self.planet}
        scores = {**played.scores, **self.scores}
        state = state.with_round(self.round, planets=planets, scores=scores)
        if not self.latest:
            return state
        standing = {
            seat: replace(self.scores.get(seat, score), granted=score.granted)
            for seat, score in state.scores.items()
        }
        return replace(state, scores=standing)

    def describe(self, name: Namer) -> str:
        return _changes_in_words(self.was, self.scores, name) if self.latest else ""


class StandingsRecounted(Public[DallaranState], frozen=True, tag="standings_recounted"):
    """If this round has been scored, its map and scores follow."""

    scores: Mapping[SeatId, Score]
    """Those that change."""
    was: Mapping[SeatId, int]

    def apply(self, state: DallaranState) -> DallaranState:
        scores = {**state.scores, **self.scores}
        if state.now.planets:
            state = state.with_now(planets=state.planets, scores=scores)
        return replace(state, scores=scores)

    def describe(self, name: Namer) -> str:
        return _changes_in_words(self.was, self.scores, name)


def _changes_in_words(was: Mapping[SeatId, int], now: Mapping[SeatId, Score], name: Namer) -> str:
    changes = [f"{name(seat)} from {was[seat]} to {score.total}" for seat, score in now.items()]
    return f"Scores change: {listed(changes)}." if changes else ""


def _differences(
    before: Mapping[SeatId, Score], after: Mapping[SeatId, Score]
) -> tuple[dict[SeatId, Score], dict[SeatId, int]]:
    """The scores that change, and their totals before."""
    changed = {seat: score for seat, score in after.items() if score != before[seat]}
    return changed, {seat: before[seat].total for seat in changed}


def recount_round(turn: Turn[DallaranState], number: int, planet: Planet) -> None:
    """Put one planet right on the map of a round that has been scored."""
    state = turn.state
    played = state.round_numbered(number)
    planets = {**played.planets, planet.id: planet}
    scores = {seat: on_map(state, score, seat, planets) for seat, score in played.scores.items()}
    changed, was = _differences(played.scores, scores)
    last_scored = next(each for each in state.newest_rounds() if each.planets)
    latest = played is last_scored and not state.rounds_are_over
    turn.emit(RoundRecounted(number, planet, changed, was, latest))


def recount_standings(turn: Turn[DallaranState], repainted: SeatId | None = None) -> None:
    """Count the map as it stands, and the painting of an army that the arbitrator has ruled on."""
    state = turn.state
    scores = {s: on_map(state, score, s, state.planets) for s, score in state.scores.items()}
    if repainted and repainted in scores:
        painting = state.settings.for_painting(state.armies[repainted].painted)
        scores[repainted] = replace(scores[repainted], painting=painting)
    changed, was = _differences(state.scores, scores)
    map_is_stale = bool(state.now.planets) and state.now.planets != state.planets
    if changed or map_is_stale:
        turn.emit(StandingsRecounted(changed, was))
