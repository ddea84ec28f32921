"""The state of an Underhells campaign: Necromunda's, and how far down the expedition has come."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, Final

from msgspec import Struct
from rpds import HashTrieMap

from arbitrator.engine.limits import Count
from arbitrator.engine.seats import SeatId
from arbitrator.engine.words import counted, listed
from arbitrator.games.necromunda.rules.battles import battle as shared
from arbitrator.games.necromunda.rules.battles.battle import Battle, BattleId, Result, Topic
from arbitrator.games.necromunda.rules.state import NecromundaState, Terms
from arbitrator.games.necromunda.rules.tables import Row

from .tables import (
    POINTS,
    REGIONS,
    Allegiance,
    Enclave,
    Region,
    RegionTables,
    UnderhellsSettings,
    UnderhellsTables,
)

GEAR: Final = "credits of gear"
"""The figure that adds up the gear that a gang has been given. It is never banked.

Journals and the API hold it under this name, so it cannot be reworded."""


class Spending(Struct, frozen=True):
    """A founding list that has passed its check."""

    general: int
    mounted: int
    left: int
    lost: int


class Founding(Struct, frozen=True):
    allegiance: Allegiance
    enclave: str | None = None
    spending: Spending | None = None


class Holding(Struct, frozen=True):
    name: str
    kept: bool = False
    """It lasts the whole phase, and not one cycle."""


class Gain(Struct, frozen=True):
    """One line in the history of a gang's Exploration points."""

    cycle: int
    region: Region
    amount: int
    reason: str
    battle: BattleId | None = None


class Purchases(Struct, frozen=True):
    """What a gang has bought in this Downtime."""

    cost: int = 0
    gear: int = 0
    pick: str | None = None
    second_territory: str | None = None


class Sighting(Struct, frozen=True):
    """One Roaming Horror roll."""

    faces: tuple[int, ...]
    roll: int
    """After the Malstrain's modifier."""
    horror: str


class Haunting(Struct, frozen=True):
    """The Roaming Horrors of one battle."""

    modifiers: Mapping[SeatId, int] = {}
    sightings: tuple[Sighting, ...] = ()

    @property
    def modifier(self) -> int:
        return sum(self.modifiers.values())


class SideReport(shared.SideReport, frozen=True):
    """How it went for one gang. A reward left as None is rolled or worked out."""

    genestealers: Count = 0
    feat: bool = False
    exploration: Count | None = None

    def tallies(self) -> dict[str, int]:
        return super().tallies() | {"genestealers": self.genestealers}

    def extra_words(self) -> dict[Topic, str]:
        words: dict[Topic, str] = {}
        if self.genestealers:
            words["kills"] = f"{counted(self.genestealers, 'Genestealer')} killed"
        if self.feat:
            words["deeds"] = "achieved the feat"
        if self.exploration is not None:
            words["rewards"] = counted(self.exploration, "Exploration point")
        return words


class UnderhellsTerms(Terms, frozen=True):
    tables: UnderhellsTables


NO_PURCHASES: Final = Purchases()
QUIET: Final = Haunting()


class UnderhellsState(NecromundaState, frozen=True, kw_only=True):
    side_report: ClassVar[type[SideReport]] = SideReport

    settings: UnderhellsSettings
    tables: UnderhellsTables
    terms: Mapping[BattleId, UnderhellsTerms] = HashTrieMap()
    region: Region = REGIONS[0]
    """In Downtime, the one just explored."""
    entered: Mapping[Region, int] = {}
    """The cycle in which each region below the first was reached."""
    foundings: Mapping[SeatId, Founding] = {}
    territories: Mapping[SeatId, tuple[Holding, ...]] = {}
    provided: frozenset[SeatId] = frozenset()
    """The gangs that have had this cycle's territory."""
    gains: Mapping[SeatId, tuple[Gain, ...]] = {}
    purchases: Mapping[SeatId, Purchases] = {}
    hauntings: Mapping[BattleId, Haunting] = HashTrieMap()

    def points(self, gang: SeatId, region: Region) -> int:
        return self.gangs[gang].figures.get(POINTS[region], 0)

    def score(self, gang: SeatId) -> int:
        return sum([self.points(gang, region) for region in REGIONS])

    def standing(self, gang: SeatId) -> int:
        """This phase's points (U4)."""
        return self.points(gang, self.region)

    def scenario_table(self) -> Sequence[Row]:
        return self.here.scenario_table

    def holdings(self, gang: SeatId) -> tuple[str, ...]:
        return tuple([holding.name for holding in self.territories.get(gang, ())])

    def tradeable(self, gang: SeatId) -> Mapping[str, str]:
        return {name: name for name in self.holdings(gang)}

    def other_waits(self) -> Mapping[SeatId, str]:
        if not self.downtime:
            return {}
        undecided = (gang for gang in self.active if gang not in self.purchases)
        return {gang: "to spend points" for gang in undecided if self.purse(gang)}

    def may_end_with_this_cycle(self) -> bool:
        return self.next_region is None

    def prizes(self, ended: Battle) -> str:
        totals = Counter[SeatId]()
        for gang, amount, _ in self.earned(ended):
            totals[gang] += amount
        gains = [(self.name_of(gang), amount) for gang, amount in totals.most_common() if amount]
        if not gains:
            return ""
        (gainer, most), *others = gains
        verb = "goes" if most == 1 else "go"
        first = f"{counted(most, 'Exploration point')} {verb} to {gainer}"
        return listed([first, *(f"{amount} to {gang}" for gang, amount in others)])

    def earned(self, ended: Battle) -> Iterator[tuple[SeatId, int, str]]:
        """The points from a battle that ends like this: for whom, how many and why.

        A declined rescue costs the same as any other, and the captive stays (U6).
        """
        if gainer := ended.conceded_to:
            why = "a forfeit" if ended.stage == "forfeited" else "a declined challenge"
            yield gainer, self.tables_for(ended).points.conceded, why
        elif ended.result and ended.counts:
            for gang in ended.sides:
                yield from self._earned_by_fighting(ended, ended.result, gang)

    def _earned_by_fighting(
        self, battle: Battle, result: Result, gang: SeatId
    ) -> Iterator[tuple[SeatId, int, str]]:
        points = self.tables_for(battle).points
        side, outcome = result.sides.get(gang, SideReport()), result.outcome(gang)
        assert isinstance(side, SideReport), "every report in this game is of its own kind"
        if side.exploration is not None:
            yield gang, side.exploration, f"a {outcome}, as reported"
            return
        yield gang, getattr(points, outcome), f"a {outcome}"
        if side.feat and (feat := self.tables_for(battle).feat_in(battle.scenario)):
            yield gang, points.feat, feat

    def present_terms(self, battle: Battle) -> UnderhellsTerms:
        return UnderhellsTerms(self.tables)

    def tables_for(self, battle: Battle) -> UnderhellsTables:
        return self.tables if battle.id in self.open else self.terms[battle.id].tables

    def region_in(self, cycle: int) -> Region:
        reached = (region for region, first in reversed([*self.entered.items()]) if first <= cycle)
        return next(reached, REGIONS[0])

    @property
    def here(self) -> RegionTables:
        return self.tables.regions[self.region]

    @property
    def next_region(self) -> Region | None:
        return next(iter(REGIONS[REGIONS.index(self.region) + 1 :]), None)

    @property
    def explorers(self) -> list[SeatId]:
        """Those who count as players: not the paused or retired (U3), nor yet a newcomer (C9)."""
        if self.status == "setup" or self.downtime:
            return self.active
        return list(filter(self.is_active, self.queue.order))

    @property
    def threshold(self) -> int:
        return self.settings.points_per_player * len(self.explorers)

    @property
    def explored(self) -> int:
        """All gangs' points for this phase, together."""
        return sum([self.standing(gang) for gang in self.gangs])

    @property
    def ferrymen_stay(self) -> bool:
        """They leave at the end of the second Downtime."""
        return self.next_region is not None

    def enclave(self, gang: SeatId) -> Enclave | None:
        return self.tables.enclave(self.foundings[gang].enclave) if self.ferrymen_stay else None

    def purse(self, gang: SeatId) -> int:
        """The points that a gang has left to spend in Downtime."""
        return max(0, self.standing(gang) - self.purchases.get(gang, NO_PURCHASES).cost)
