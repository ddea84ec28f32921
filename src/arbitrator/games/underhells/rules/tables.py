"""Underhells' settings, and the shape of its tables: one set for each region of the descent."""

from collections.abc import Mapping
from datetime import date
from functools import cached_property
from typing import Annotated, ClassVar, Final, Literal, get_args

from msgspec import Meta, Struct

from arbitrator.engine.input.names import check_unique
from arbitrator.engine.input.reading import Checked
from arbitrator.engine.limits import Count, Figure, Name
from arbitrator.engine.tools import assumptions
from arbitrator.games.necromunda.rules import tables
from arbitrator.games.necromunda.rules.tables import (
    NecromundaSettings,
    NecromundaTables,
    Row,
    check_dice,
)

Allegiance = Literal["archeo-hunter", "malstrain"]
Region = Literal["incursion", "delving", "survival"]
"""The phases in which battles are fought, from the surface down."""

ALLEGIANCES: Final[tuple[Allegiance, ...]] = get_args(Allegiance)
REGIONS: Final[tuple[Region, ...]] = get_args(Region)
POINTS: Final[Mapping[Region, str]] = {
    "incursion": "Incursion EP",
    "delving": "Delving EP",
    "survival": "Survival EP",
}
"""The figure that holds a gang's Exploration points from each region. Spending leaves it alone.

Journals, packs and the API hold them under these names, so they cannot be reworded."""
D66: Final = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))

Price = Annotated[int, Meta(ge=1, le=100)]


class UnderhellsSettings(NecromundaSettings, frozen=True, kw_only=True):
    points_per_player: Annotated[
        int,
        Meta(
            title="Exploration points a player to end a phase",
            description="The gangs' points are added together.",
            ge=1,
            le=100,
        ),
    ] = 3
    fewest_cycles: Annotated[int, Meta(title="Fewest cycles in a phase", ge=1, le=52)] = 1
    downtime_cycles: Annotated[int, Meta(title="Cycles in each Downtime", ge=0, le=52)] = 1
    target_end: Annotated[
        date | None, Meta(title="Target end date", description="A guide. Nothing ends by itself.")
    ] = None
    aim: Annotated[
        assumptions.Aim | None,
        Meta(title="Cycles wanted in all", description="For the forecast. Empty: by the target."),
    ] = None
    games_a_week: assumptions.GamesAWeek = assumptions.USUAL_GAMES_A_WEEK
    declines: assumptions.Declines = assumptions.USUAL_DECLINES
    draws: assumptions.Draws = assumptions.USUAL_DRAWS
    skill: assumptions.Skill = assumptions.USUAL_SKILL
    strength: assumptions.Strength = assumptions.USUAL_STRENGTH


class Points(Struct, frozen=True, forbid_unknown_fields=True):
    """The Exploration points that each thing earns."""

    win: Count
    draw: Count
    loss: Count
    feat: Count
    conceded: Count
    """For the challenger after a penalised decline, and for the other side after a forfeit."""


class Prices(Checked, frozen=True, forbid_unknown_fields=True):
    """What Exploration points buy in Downtime."""

    gear: Price
    gear_credits: str
    most_gear: Annotated[int, Meta(ge=0, le=20)]
    pick: Price
    second_territory: Price

    def check(self) -> None:
        check_dice(self.gear_credits)


class Enclave(Checked, frozen=True, forbid_unknown_fields=True):
    """Where a Ferryman team hails from. Its dice are rolled at each cycle's end."""

    name: Name
    points: str = ""
    gear: str = ""
    reminder: str = ""

    def check(self) -> None:
        check_dice(*filter(None, (self.points, self.gear)))


class Territory(Checked, frozen=True, forbid_unknown_fields=True):
    name: Name
    income: str = ""
    gear: str = ""
    """Credits of gear, which come with the income and are never banked."""
    boon: str = ""

    def check(self) -> None:
        check_dice(*filter(None, (self.income, self.gear)))


class Horror(Checked, frozen=True, forbid_unknown_fields=True):
    """What the D66 rolls from `first` to `last` bring out of the dark."""

    first: int
    last: int
    name: Name
    number: str = "1"
    one: str = ""
    """What one alone is called, where that differs."""

    def check(self) -> None:
        check_dice(self.number)


class Hardships(Struct, frozen=True, forbid_unknown_fields=True):
    """What a region does to the gangs of one Allegiance."""

    madness: str = ""
    rarity: Count = 0
    common_is_rare: Count = 0


class RegionTables(Checked, frozen=True, forbid_unknown_fields=True):
    visibility: Count
    archeo_hunter: Hardships
    malstrain: Hardships
    scenario_table: tuple[Row, ...]
    territories: tuple[Territory, ...]
    """One for each face of a D6, in order."""
    horrors: tuple[Horror, ...]

    def check(self) -> None:
        if len(self.territories) != 6:
            raise ValueError(f"a D6 needs 6 territories, not {len(self.territories)}")
        for roll in D66:
            if (rows := sum(row.first <= roll <= row.last for row in self.horrors)) != 1:
                fault = "more than one row" if rows else "no row"
                raise ValueError(f"the Horror table has {fault} for {roll}")

    def hardships(self, allegiance: Allegiance) -> Hardships:
        return self.malstrain if allegiance == "malstrain" else self.archeo_hunter

    def horror(self, roll: int) -> Horror:
        return next(row for row in self.horrors if row.first <= roll <= row.last)


class Scenario(tables.Scenario, frozen=True):
    feat: str = ""
    """What earns the extra Exploration point."""


class Triumph(tables.Triumph, frozen=True):
    allegiance: Allegiance | None = None
    """Only these gangs contend for it."""


class UnderhellsTables(NecromundaTables, frozen=True, kw_only=True):
    figures: ClassVar[Mapping[str, str]] = {
        **NecromundaTables.figures,
        "genestealers": "Genestealers killed",
        **{figure: figure for figure in POINTS.values()},
    }
    scenario_type: ClassVar[type[Scenario]] = Scenario

    scenarios: tuple[Scenario, ...]
    triumphs: tuple[Triumph, ...]
    malstrain_allowance: Figure
    enclaves: tuple[Enclave, ...]
    points: Points
    prices: Prices
    incursion: RegionTables
    delving: RegionTables
    survival: RegionTables

    def check(self) -> None:
        super().check()
        check_unique("enclave", (enclave.name for enclave in self.enclaves))
        regions = self.regions.items()
        check_unique("territory", (t.name for _, region in regions for t in region.territories))
        for name, region in regions:
            title = f"the {name.capitalize()} scenario table"
            self.check_scenario_table(title, region.scenario_table)

    @cached_property
    def regions(self) -> Mapping[Region, RegionTables]:
        return {"incursion": self.incursion, "delving": self.delving, "survival": self.survival}

    @cached_property
    def territories(self) -> Mapping[str, Territory]:
        return {t.name: t for region in self.regions.values() for t in region.territories}

    def territory(self, name: str) -> Territory:
        """One that a house rule has struck from the tables gives its holder nothing more."""
        return self.territories.get(name) or Territory(name)

    def feat_in(self, scenario: str) -> str:
        return next((each.feat for each in self.scenarios if each.name == scenario), "")

    def enclave(self, name: str | None) -> Enclave | None:
        return next((enclave for enclave in self.enclaves if enclave.name == name), None)
