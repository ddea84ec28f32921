"""The state of a Dominion campaign: its map, and the House that each gang counts as."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from rpds import HashTrieMap

from arbitrator.engine.seats import SeatId
from arbitrator.engine.words import listed
from arbitrator.games.necromunda.rules.battles.battle import Battle, BattleId, Stake
from arbitrator.games.necromunda.rules.gangs.gang import CaptiveId
from arbitrator.games.necromunda.rules.stakes.state import TerritoryState
from arbitrator.games.necromunda.rules.state import Terms
from arbitrator.games.necromunda.rules.tables import Row

from .tables import DominionSettings, DominionTables


class Earner(Struct, frozen=True):
    """All about a gang that its income depends on, besides its territories."""

    house: str
    outlaw: bool
    dome_runners: int
    workers: tuple[CaptiveId, ...]


class DominionTerms(Terms, frozen=True):
    tables: DominionTables
    earners: Mapping[SeatId, Earner]


class DominionState(TerritoryState, frozen=True, kw_only=True):
    settings: DominionSettings
    tables: DominionTables
    terms: Mapping[BattleId, DominionTerms] = HashTrieMap()
    recognised_as: Mapping[SeatId, str] = {}
    """What each gang's type was found to be in the tables."""
    counts_as: Mapping[SeatId, str] = {}
    """Houses that the arbitrator has assigned."""
    drawn_for: tuple[int, tuple[str, ...]] | None = (0, ())
    """The number and the Houses that the draw was made for, or None once it is set by hand."""

    def scenario_table(self) -> Sequence[Row]:
        return self.tables.scenario_table

    def barred_battlefield(self) -> str | None:
        return "Ash Wastes" if self.settings.underhive_only else None

    def conceded_captive(self, battle: Battle) -> CaptiveId | None:
        return battle.captive

    def prizes(self, ended: Battle) -> str:
        if ended.kind == "rescue":
            return self._fate_of_captives(ended)
        return super().prizes(ended)

    def _fate_of_captives(self, rescue: Battle) -> str:
        named = rescue.result.freed if rescue.result else ()
        conceded = rescue.captive if rescue.conceded_to == rescue.challenger else None
        freed = [c.name for c in self.captives.values() if c.id in (*named, conceded)]
        if freed:
            return f"{listed(freed)} {'goes' if len(freed) == 1 else 'go'} free"
        return f"{rescue.captive_name} stays captive" if rescue.captive in self.captives else ""

    def present_terms(self, battle: Battle) -> DominionTerms:
        return DominionTerms(self.tables, {gang: self._earner(gang) for gang in battle.sides})

    def phase_lengths(self) -> Mapping[str, int]:
        return self.settings.lengths

    def stakes_unclaimed_first(self) -> bool:
        return self.phase == "occupation"

    def held_reputation(self, gang: SeatId) -> int:
        house, outlaw, cards = self.house_of(gang), self.gangs[gang].outlaw, self.tables.cards
        held = [self.tables.home, *[self.territories[each].card for each in self.holdings(gang)]]
        return sum([cards[name].boons_for(house, outlaw).reputation for name in held])

    def stake_reputation(self, battle: BattleId, stake: Stake, gang: SeatId) -> int:
        terms = self.terms[battle]
        card, earner = terms.tables.cards[self.territories[stake.id].card], terms.earners[gang]
        return card.boons_for(earner.house, earner.outlaw).reputation

    def _earner(self, gang: SeatId) -> Earner:
        workers = tuple([c.id for c in self.captives.values() if c.working and c.captor == gang])
        own = self.gangs[gang]
        return Earner(self.house_of(gang), own.outlaw, own.figure("dome_runners"), workers)

    def house_of(self, gang: SeatId) -> str:
        """The House that a gang counts as, or its own type if there is none (D2)."""
        return self.counts_as.get(gang) or self.recognised_as[gang]

    @property
    def provisional_draw(self) -> bool:
        """Whether the app may draw again by itself, as nobody's work would be lost."""
        return self.status == "setup" and bool(self.drawn_for) and not any(self.held.values())
