"""Set-up warnings, by plain arithmetic (A2, A12, A17)."""

from collections.abc import Iterable
from typing import Annotated, Final

from msgspec import Meta, Struct

from arbitrator.engine.actions import Action
from arbitrator.engine.commands import Command
from arbitrator.engine.house_rules import change_settings
from arbitrator.engine.seats import Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from .state import DallaranState

GOOD_LENGTH: Final = 6
_ACCEPTABLE: Final = range(4, 10)


class Outlook(Struct, frozen=True):
    most: int
    """What all scores together could reach with no more painting."""
    likely_round: int | None
    fitting_threshold: int | None
    """Given only where the present one fits badly."""
    summary: str
    warnings: list[str]


def _painting(state: DallaranState) -> int:
    armies = [state.armies[seat] for seat in state.remaining]
    return sum(state.settings.for_painting(army.painted) + army.granted for army in armies)


def _artifacts(state: DallaranState) -> int:
    return len({state.armies[seat].hunts for seat in state.remaining})


def _likely_total(state: DallaranState, round: int) -> int:
    """Each player explores a planet a round while any is free. Artifacts and Shrines come by
    luck and by conquest: about a point every second round, for the whole club."""
    planets = min(len(state.planets), len(state.remaining) * (round + 1))
    return _painting(state) + planets + min(round // 2, 2 * _artifacts(state))


def outlook(state: DallaranState) -> Outlook | None:
    if state.status != "setup" or len(state.remaining) < 2:
        return None
    settings = state.settings
    most = _painting(state) + len(state.planets) + 2 * _artifacts(state)
    rounds = range(settings.earliest_final_round, settings.latest_final_round + 1)
    likely = next((r for r in rounds if _likely_total(state, r) >= settings.threshold), None)
    if likely:
        summary = f"The campaign is likely to end in round {likely}."
    elif most < settings.threshold:
        summary = (
            f"Unless more is painted, the scores cannot add up to {settings.threshold}: "
            f"the most is {most}. The campaign would run for {settings.latest_final_round} rounds."
        )
    else:
        summary = f"The scores are unlikely to reach {settings.threshold} by round {rounds[-1]}."
    trap = [summary] if likely == 1 or most < settings.threshold else []
    fitting = max(1, _likely_total(state, GOOD_LENGTH))
    fits = likely in _ACCEPTABLE or fitting == settings.threshold
    return Outlook(most, likely, None if fits else fitting, summary, [*trap, *_warnings(state)])


def _warnings(state: DallaranState) -> Iterable[str]:
    for faction in state.tables.faction_names:
        hunters = [state.name_of(s) for s in state.remaining if state.armies[s].hunts == faction]
        if len(hunters) > 1:
            yield f"{listed(hunters)} hunt the same {faction} artifact. Only one can hold it."
    usable = sum(not card.artifact and not card.joker for card in state.tables.cards)
    occupied = min(len(state.planets), 2 * len(state.remaining))
    if occupied >= usable and not state.settings.early_artifacts:
        waits = " Some planets may wait until round 2 for a card." * (occupied > usable)
        yield (
            f"Round 1 can deal only {usable} cards, since it leaves the artifacts out. Once those "
            f"are dealt, everyone knows that each other planet has an artifact.{waits} "
            "To avoid it, allow artifacts in round 1."
        )


class FitThreshold(Command[DallaranState], frozen=True):
    by = "arbitrator"
    during = ("setup",)

    threshold: Annotated[int, Meta(ge=1, le=10_000)]

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        ahead = outlook(state)
        if ahead and (fitting := ahead.fitting_threshold) and fitting <= 10_000:
            label = f"End at {fitting} points, for about {GOOD_LENGTH} rounds"
            yield Action(cls, "optional", label, {"threshold": fitting}, hint=ahead.summary)

    def decide(self, turn: Turn[DallaranState]) -> None:
        change_settings(turn, {"threshold": self.threshold})
