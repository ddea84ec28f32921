"""Dominion's settings, and the shape of its territory cards."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, ClassVar, Final, Literal, get_args

from msgspec import Meta, Struct

from arbitrator.engine.dice import D66, Formula
from arbitrator.engine.input.names import check_unique, likeness, nearest
from arbitrator.engine.input.reading import Checked
from arbitrator.engine.limits import MAX_TERRITORIES, Count, Label, Name
from arbitrator.games.necromunda.rules.tables import (
    NecromundaSettings,
    NecromundaTables,
    Row,
    check_dice,
)

MAX_CYCLES: Final = 52

Per = Literal["fighter lost", "worker"]


class DominionSettings(NecromundaSettings, frozen=True, kw_only=True):
    set_up_only: ClassVar[Mapping[str, str]] = {
        **NecromundaSettings.set_up_only,
        "territories": "Add territories",
    }

    occupation_cycles: Annotated[int, Meta(title="Occupation cycles", ge=1, le=MAX_CYCLES)] = 3
    downtime_cycles: Annotated[int, Meta(title="Downtime cycles", ge=0, le=MAX_CYCLES)] = 1
    takeover_cycles: Annotated[int, Meta(title="Takeover cycles", ge=0, le=MAX_CYCLES)] = 3
    territories: Annotated[
        Annotated[int, Meta(ge=1, le=MAX_TERRITORIES)] | None,
        Meta(title="Territories to draw", description="Empty: three for each player."),
    ] = None
    underhive_only: Annotated[
        bool, Meta(title="Underhive only", description="For clubs without vehicles.")
    ] = False

    @property
    def lengths(self) -> Mapping[str, int]:
        return {
            "occupation": self.occupation_cycles,
            "downtime": self.downtime_cycles,
            "takeover": self.takeover_cycles,
        }


class Income(Checked, frozen=True, forbid_unknown_fields=True):
    dice: str = "0"
    kind: Literal["dice", "pool", "card"] = "dice"
    """`pool`: the player chooses how many dice, and a double pays nothing. `card`: a gamble."""
    per: Per | None = None
    """Rolled for each fighter lost for good; or once, and again for each captive put to work."""
    per_dome_runner: Count = 0
    paired_with: str = ""
    paired_dice: str = ""
    """Rolled instead by a gang that also holds the territory `paired_with`."""
    on_double: str = ""

    def check(self) -> None:
        rolls = (self.dice, self.paired_dice or "0")
        check_dice(*rolls)
        if self.kind == "pool" and not Formula.parse(self.dice).count:
            raise ValueError("a pool needs dice, such as 2D6×10")
        if self.kind == "pool" and any(Formula.parse(roll).sides == D66 for roll in rolls):
            raise ValueError("a pool is of single dice, so it cannot be of D66")
        if bool(self.paired_with) != bool(self.paired_dice):
            raise ValueError("paired_with and paired_dice go together")


class Boons(Struct, frozen=True, forbid_unknown_fields=True):
    """One boon of each type at most. Income and Reputation are applied; the rest are reminders."""

    income: Income | None = None
    reputation: Count = 0
    recruit: str = ""
    recruit_roll: bool = False
    equipment: str = ""
    special: str = ""

    def enhanced_by(self, better: "Boons") -> "Boons":
        """An Enhanced Boon replaces the standard boon of its type, and the others stay."""
        recruits = better if better.recruit or better.recruit_roll else self
        return Boons(
            better.income or self.income,
            better.reputation or self.reputation,
            recruits.recruit,
            recruits.recruit_roll,
            better.equipment or self.equipment,
            better.special or self.special,
        )


class Card(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    card: str = ""
    """The playing card that stands for it."""
    spellings: tuple[str, ...] = ()
    standard: Boons = Boons()
    outlaw: Boons | None = None
    """What an Outlaw gang gets instead."""
    house: Label = ""
    also_for: tuple[Name, ...] = ()
    """Gang types that get the Enhanced Boon, but bring no card to the House draw."""
    enhanced: Boons = Boons()
    picks_stake: bool = False
    """Challenged in Occupation, its holder may change the stake."""

    def favours(self, house: str) -> bool:
        """Whether gangs of this House get the Enhanced Boon."""
        return bool(house) and (house == self.house or house in self.also_for)

    def boons_for(self, house: str, outlaw: bool) -> Boons:
        boons = self.outlaw if outlaw and self.outlaw else self.standard
        return boons.enhanced_by(self.enhanced) if self.favours(house) else boons

    @property
    def incomes(self) -> list[Income]:
        """What it pays to gangs of every kind."""
        kinds = (self.standard, self.outlaw, self.enhanced)
        return [boons.income for boons in kinds if boons and boons.income]


class DominionTables(NecromundaTables, frozen=True, kw_only=True):
    scenario_table: tuple[Row, ...]
    territories: Annotated[tuple[Card, ...], Meta(min_length=1)]
    home: str
    """The card that every gang's home pays as."""
    gang_types: Mapping[Name, tuple[Name, ...]] = {}
    """Each known gang type, with the other ways of writing it."""
    counts_as: Mapping[Name, Name] = {}
    """Gang types that are treated as a House (D2)."""

    def check(self) -> None:
        super().check()
        self.check_scenario_table("the scenario table", self.scenario_table)
        check_unique("territory", (card.name for card in self.territories))
        spellings = (way for ways in self.gang_types.values() for way in ways)
        check_unique("gang type or spelling", [*self.gang_types, *spellings])
        if self.home not in self.cards:
            raise ValueError(f"the home, “{self.home}”, is not among the territories")
        for card in self.territories:
            for partner in filter(None, (income.paired_with for income in card.incomes)):
                if partner not in self.cards:
                    raise ValueError(f"{card.name} is paired with “{partner}”, which is no card")

    @cached_property
    def cards(self) -> Mapping[str, Card]:
        return {card.name: card for card in self.territories}

    @cached_property
    def paying_per(self) -> Mapping[Per, set[str]]:
        """The cards that can pay for each thing."""
        return {
            per: {c.name for c in self.territories if any(each.per == per for each in c.incomes)}
            for per in get_args(Per)
        }

    @cached_property
    def playing_cards(self) -> Mapping[str, str]:
        return {card.name: card.card for card in self.territories}

    @cached_property
    def houses(self) -> list[str]:
        return sorted({card.house for card in self.territories if card.house})

    @cached_property
    def favoured(self) -> list[str]:
        """All that get an Enhanced Boon: the Houses, then any gang type that a card names."""
        named = {name for card in self.territories for name in card.also_for}
        return [*self.houses, *sorted(named.difference(self.houses))]

    @cached_property
    def gang_type_names(self) -> Sequence[str]:
        return list(dict.fromkeys([*self.favoured, *self.counts_as, *self.gang_types]))

    @cached_property
    def _types_by_likeness(self) -> Mapping[str, str]:
        """A type's own name wins over the same words as another's spelling."""
        spellings = {way: name for name, ways in self.gang_types.items() for way in ways}
        names = {name: name for name in (*self.gang_types, *self.favoured, *self.counts_as)}
        return {likeness(way): name for way, name in [*spellings.items(), *names.items()]}

    @cached_property
    def _houses_by_likeness(self) -> Mapping[str, str]:
        houses = {name: name for name in self.favoured} | dict(self.counts_as)
        return {likeness(name): house for name, house in houses.items()}

    def gang_type(self, typed: str) -> str | None:
        """The known gang type that this is a way of writing."""
        return self._types_by_likeness.get(likeness(typed))

    def likely_gang_type(self, typed: str) -> str | None:
        """The known gang type that an unknown one resembles or mentions."""
        known = self._types_by_likeness
        for part in (typed, *re.findall(r"\w+", typed)):
            if near := nearest(likeness(part), tuple(known)):
                return known[near]
        return None

    def house_of(self, faction: str) -> str:
        """The House that a gang type counts as, or the type itself if there is none (D2)."""
        name = self.gang_type(faction) or faction
        return self._houses_by_likeness.get(likeness(name), faction)
