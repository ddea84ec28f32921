"""All that a report says, in words, so that nobody agrees to what they have not seen."""

from collections.abc import Iterator, Mapping

from arbitrator.engine.seats import SeatId
from arbitrator.engine.words import counted, listed

from ..captives.taking import freeable
from ..gangs.gang import CaptiveId
from ..state import NecromundaState
from .battle import Battle, Capture, Result, SideReport
from .results import outcome_in_words


def result_in_words(state: NecromundaState, battle: Battle, result: Result) -> list[str]:
    """The outcome, then a sentence for each gang."""
    sentences = [outcome_in_words(battle.sides, result, state.name_of)]
    if not battle.counts:
        return sentences
    captives = {captive.id: captive.name for captive in freeable(state, battle)}
    for gang in battle.sides:
        rating = state.gangs[gang].figure("rating")
        details = side_in_words(battle, result, gang, rating, captives)
        sentences.append(f"{state.name_of(gang)}: {'; '.join(details)}.")
    return sentences


def side_in_words(
    battle: Battle, result: Result, gang: SeatId, rating: int, captives: Mapping[CaptiveId, str]
) -> Iterator[str]:
    """What was reported of one gang. `rating` is its present one, and `captives` names by id."""
    side = result.side(gang)
    yield from _deeds(side)
    if result.caskets is not None and gang == battle.opener:
        yield f"opened {counted(result.caskets, 'casket')}"
    if battle.kind == "rescue" and gang == battle.challenger:
        freed = (captives[captive] for captive in result.freed if captive in captives)
        yield f"freed {listed(freed) or 'nobody'}"
    if side.credits is not None:
        yield f"{counted(side.credits, 'credit')} from the scenario"
    if side.reputation is not None:
        yield f"{side.reputation:+,} Reputation"
    if reward := side.extra_words().get("rewards"):
        yield reward
    if side.rating is not None:
        change = side.rating - battle.ratings.get(gang, rating)
        yield f"Gang Rating now {side.rating:,} ({change:+,})"


def _deeds(side: SideReport) -> Iterator[str]:
    yield f"{counted(side.out_of_action, 'enemy', 'enemies')} Out of Action"
    extra = side.extra_words()
    deeds = (
        extra.get("kills"),
        side.wrecked and f"{counted(side.wrecked, 'vehicle')} wrecked",
        side.lost and f"{counted(side.lost, 'fighter')} lost for good",
        side.fuel_points and counted(side.fuel_points, "fuel point"),
        extra.get("deeds"),
        side.relic_defiled and "own relic defiled",
        side.bottled and "bottled out",
        side.captives and f"captured {listed(map(_captive, side.captives))}",
    )
    yield from (words for words in deeds if words)


def _captive(taken: Capture) -> str:
    return taken.name if taken.cost is None else f"{taken.name} ({counted(taken.cost, 'credit')})"
