"""Set-up warnings that follow from plain arithmetic (A2, A12, A17). The forecast does the rest."""

from collections.abc import Iterator

from arbitrator.engine.words import listed

from .armies.hunts import open_defaults
from .state import DallaranState


def warnings(state: DallaranState) -> list[str]:
    if state.status != "setup" or len(state.remaining) < 2:
        return []
    return [*_length(state), *_shared_artifacts(state), *_first_deal(state), *_defaults(state)]


def _held_after_round_1(state: DallaranState) -> int:
    """How many planets are held after round 1, if each player explores a second."""
    return min(len(state.planets), 2 * len(state.remaining))


def _length(state: DallaranState) -> Iterator[str]:
    settings, armies = state.settings, [state.armies[seat] for seat in state.remaining]
    painting = sum(settings.for_painting(army.painted) + army.granted for army in armies)
    most = painting + len(state.planets) + 2 * len({army.hunts for army in armies})
    at_once = painting + _held_after_round_1(state) >= settings.threshold
    if at_once and settings.earliest_final_round == 1:
        yield "The campaign is likely to end in round 1."
    elif most < settings.threshold:
        yield (
            f"Unless more is painted, the scores cannot add up to {settings.threshold}: "
            f"the most is {most}. The campaign would run for {settings.latest_final_round} rounds."
        )


def _shared_artifacts(state: DallaranState) -> Iterator[str]:
    for faction in state.tables.faction_names:
        hunters = [state.name_of(s) for s in state.remaining if state.armies[s].hunts == faction]
        if len(hunters) > 1:
            yield f"{listed(hunters)} hunt the same {faction} artifact. Only one can hold it."


def _defaults(state: DallaranState) -> Iterator[str]:
    armies: dict[str, list[str]] = {}
    for seat, why in open_defaults(state).items():
        counts = f"{state.name_of(seat)} counts as {state.armies[seat].hunts}"
        armies.setdefault(why, []).append(counts)
    for why, counts_as in armies.items():
        yield f"{why}, so {listed(counts_as)} unless a player chooses otherwise."


def _first_deal(state: DallaranState) -> Iterator[str]:
    usable = sum(not card.artifact and not card.joker for card in state.tables.cards)
    occupied = _held_after_round_1(state)
    if occupied >= usable and not state.settings.early_artifacts:
        waits = " Some planets may wait until round 2 for a card." if occupied > usable else ""
        yield (
            f"Round 1 can deal only {usable} cards, since it leaves the artifacts out. Once those "
            f"are dealt, everyone knows that each other planet has an artifact.{waits} "
            "To avoid it, allow artifacts in round 1."
        )
