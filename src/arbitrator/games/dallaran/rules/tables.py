"""Dallaran's settings, and the tables that a rule pack replaces to make another cluster (A1)."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from arbitrator.engine.battles.results import ConfirmResults
from arbitrator.engine.calendar import Schedule
from arbitrator.engine.input.names import check_unique
from arbitrator.engine.input.reading import Checked
from arbitrator.engine.limits import Label, Name
from arbitrator.engine.state import Tables
from arbitrator.engine.tools import assumptions

from .armies.factions import Spelling, Words, factions_named, words_of

Wording = Annotated[str, Meta(max_length=1000)]
Objective = Annotated[str, Meta(max_length=1000, pattern=r"\S")]
RoundNumber = Annotated[int, Meta(ge=1, le=1000)]
_D6Table = Annotated[tuple[Name, ...], Meta(min_length=6, max_length=6)]
_Objectives = Annotated[tuple[Objective, ...], Meta(min_length=3, max_length=100)]


class DallaranSettings(Schedule, frozen=True, kw_only=True):
    threshold: Annotated[
        int,
        Meta(
            title="Points that end the rounds",
            description="All players' scores together, at a wrap-up.",
            ge=1,
            le=10_000,
        ),
    ] = 27
    earliest_final_round: Annotated[
        RoundNumber,
        Meta(title="Earliest final round", description="Until then, the points end nothing."),
    ] = 1
    latest_final_round: Annotated[
        RoundNumber,
        Meta(title="Latest final round", description="From then on, the finale is due anyway."),
    ] = 20
    painted_step: Annotated[
        int, Meta(title="Painted points for each campaign point", ge=1, le=100_000)
    ] = 50
    painted_cap: Annotated[int, Meta(title="Most campaign points for painting", ge=0, le=100)] = 6
    early_artifacts: Annotated[bool, Meta(title="Artifacts can be drawn in round 1")] = False
    refusable_raids: Annotated[
        bool,
        Meta(title="A lone raider's target may refuse", description="The raider picks again."),
    ] = False
    confirm_results: ConfirmResults = False
    aim: Annotated[
        assumptions.Aim | None, Meta(title="Rounds wanted in all", description="For the forecast.")
    ] = None
    declines: assumptions.Declines = assumptions.USUAL_DECLINES
    draws: assumptions.Draws = assumptions.USUAL_DRAWS
    skill: assumptions.Skill = assumptions.USUAL_SKILL
    raids: assumptions.Raids = assumptions.USUAL_RAIDS
    painting: assumptions.Painting = 0

    def check(self) -> None:
        super().check()
        if self.earliest_final_round > self.latest_final_round:
            raise ValueError("the earliest final round cannot come after the latest")

    def for_painting(self, painted: int) -> int:
        return min(painted // self.painted_step, self.painted_cap)


class System(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    planets: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=8)]


class Faction(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    spellings: tuple[Name, ...] = ()


class Armies(Struct, frozen=True, forbid_unknown_fields=True):
    """What players call the armies of one faction, which need not have an artifact."""

    faction: Name
    names: tuple[Name, ...] = ()
    """Offered as people type."""
    spellings: tuple[Name, ...] = ()
    """Understood, and not offered."""
    broad: tuple[Name, ...] = ()
    """Understood only when nothing else is named, since other factions use them too."""


class Card(Checked, frozen=True, forbid_unknown_fields=True):
    name: Name
    card: Label = ""
    """The playing card that stands for it."""
    artifact: Label = ""
    """The faction whose artifact it is."""
    effect: Wording = ""
    only_for: tuple[Name, ...] = ()
    """The effect applies only in a battle that one of these factions fights."""
    joker: bool = False

    def check(self) -> None:
        # An artifact with an effect would give itself away in a briefing (A15).
        if sum(map(bool, (self.artifact, self.effect, self.joker))) > 1:
            raise ValueError(f"“{self.name}” can be only one of artifact, effect and joker")

    def applies_to(self, factions: Iterable[str]) -> bool:
        return bool(self.effect) and not (self.only_for and set(factions).isdisjoint(self.only_for))


class Missions(Struct, frozen=True, forbid_unknown_fields=True):
    invasion: _D6Table
    fortified: _D6Table


class Bonuses(Struct, frozen=True, forbid_unknown_fields=True):
    hq: Wording
    shrine: Wording


class Objectives(Struct, frozen=True, forbid_unknown_fields=True):
    leader: _Objectives
    middle: _Objectives
    last: _Objectives


class DallaranTables(Tables, frozen=True, kw_only=True):
    systems: Annotated[tuple[System, ...], Meta(min_length=1, max_length=8)]
    factions: Annotated[tuple[Faction, ...], Meta(min_length=1, max_length=64)]
    armies: Annotated[tuple[Armies, ...], Meta(max_length=64)]
    cards: Annotated[tuple[Card, ...], Meta(max_length=200)]
    missions: Missions
    bonuses: Bonuses
    objectives: Objectives

    def check(self) -> None:
        check_unique("system", (system.name for system in self.systems))
        check_unique("planet", (name for system in self.systems for name in system.planets))
        check_unique("faction", self.faction_names)
        check_unique("card", (card.name for card in self.cards))
        if self.planet_count < 2:
            raise ValueError("a cluster needs at least two planets")
        for card in self.cards:
            for faction in filter(None, (card.artifact, *card.only_for)):
                if faction not in self.faction_names:
                    raise ValueError(f"“{card.name}” names “{faction}”, which is not a faction")
        artifacts = Counter(card.artifact for card in self.cards)
        for faction in self.faction_names:
            if artifacts[faction] != 1:
                raise ValueError(f"“{faction}” needs one artifact card, not {artifacts[faction]}")

    @cached_property
    def faction_names(self) -> list[str]:
        return [faction.name for faction in self.factions]

    @cached_property
    def cards_by_name(self) -> Mapping[str, Card]:
        return {card.name: card for card in self.cards}

    @cached_property
    def planet_count(self) -> int:
        return sum(len(system.planets) for system in self.systems)

    @cached_property
    def _known_armies(self) -> tuple[Armies, ...]:
        """A pack with factions of its own has no use for the standard armies."""
        related = any(each.faction in self.faction_names for each in self.armies)
        return self.armies if related else ()

    @cached_property
    def suggested_factions(self) -> list[str]:
        names = (name for each in self._known_armies for name in each.names)
        return sorted({*self.faction_names, *names}, key=str.casefold)

    @cached_property
    def _spellings(self) -> dict[Words, Spelling]:
        """Where `factions` and `armies` give one spelling to different factions, the first wins."""
        known = {
            words_of(name): each.faction
            for each in self._known_armies
            for name in (each.faction, *each.names, *each.spellings, *each.broad)
        }
        for faction in self.factions:
            known |= {words_of(name): faction.name for name in (faction.name, *faction.spellings)}
        broad = {words_of(name) for each in self._known_armies for name in each.broad}
        return {words: Spelling(faction, words in broad) for words, faction in known.items()}

    def factions_in(self, description: str) -> set[str]:
        """The factions that an army's description names, with an artifact or without."""
        return factions_named(description, self._spellings)
