"""Scores. They are worked out from public facts alone, so they can betray no card."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from arbitrator.engine.events import Namer
from arbitrator.engine.seats import SeatId
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..board.pieces import Planet, PlanetId, Score
from ..state import DallaranState, News


class RoundScored(News, frozen=True, tag="round_scored"):
    scores: Mapping[SeatId, Score]
    threshold: int

    def change(self, state: DallaranState) -> DallaranState:
        scored = state.with_now(planets=state.planets, scores=self.scores)
        return replace(scored, scores=self.scores)

    def describe(self, name: Namer) -> str:
        ranked = sorted(self.scores.items(), key=lambda entry: -entry[1].total)
        scores = listed(f"{name(seat)} {score.total}" for seat, score in ranked) or "none"
        total = sum(score.total for score in self.scores.values())
        return f"Scores: {scores}. Together that is {total} of {self.threshold}."


def on_map(
    state: DallaranState, score: Score, seat: SeatId, planets: Mapping[PlanetId, Planet]
) -> Score:
    """`score` with the points that come from the map counted afresh."""
    held = [planet for planet in planets.values() if planet.holder == seat]
    return replace(
        score,
        planets=len(held),
        artifact=int(any(state.is_artifact_of(seat, planet.shown) for planet in held)),
        shrine=int(any(planet.shrine for planet in held)),
    )


def count(state: DallaranState, seats: Iterable[SeatId]) -> dict[SeatId, Score]:
    scores = {}
    for seat in seats:
        army = state.armies[seat]
        score = Score(painting=state.settings.for_painting(army.painted), granted=army.granted)
        scores[seat] = on_map(state, score, seat, state.planets)
    return scores


def _in_play(state: DallaranState) -> list[SeatId]:
    return [seat for seat in state.remaining if seat not in state.newcomers]


def score_round(turn: Turn[DallaranState]) -> None:
    state = turn.state
    turn.emit(RoundScored(count(state, _in_play(state)), state.settings.threshold))


def possible_totals(state: DallaranState) -> tuple[int, int]:
    """Bounds on all scores together at this round's wrap-up, whatever is won and drawn by then."""
    fought_over = {battle.planet.id for battle in state.now.open_battles if battle.planet}
    contested = len(fought_over.union(state.now.fronts))
    scores = count(state, _in_play(state)).values()
    steady = sum(score.planets + score.painting + score.granted for score in scores)
    shrines = sum(score.shrine for score in scores)
    artifacts = len(scores)  # Anyone may find theirs, or lose it to the Joker.
    return steady - contested, steady + contested + shrines + artifacts


def why_the_rounds_end(state: DallaranState, total: int | None = None) -> str | None:
    """The reason to go to the finale after this round, if there is one (A16, A17).

    Give a `total` to ask about other scores than the present ones.
    """
    settings = state.settings
    total = state.total if total is None else total
    if total >= settings.threshold and state.round >= settings.earliest_final_round:
        return f"The scores add up to {total}, and {settings.threshold} ends the rounds."
    if state.round >= settings.latest_final_round:
        return f"The campaign has run for {state.round} rounds."
    return None
