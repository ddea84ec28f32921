"""The state of a Dominion campaign: Necromunda's, and who holds which territory."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, repeat

from msgspec import Struct
from rpds import HashTrieMap

from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId
from arbitrator.engine.words import listed
from arbitrator.games.necromunda.rules.battles.battle import Battle, BattleId
from arbitrator.games.necromunda.rules.gangs.gang import CaptiveId
from arbitrator.games.necromunda.rules.state import NecromundaState, Terms
from arbitrator.games.necromunda.rules.tables import Row

from .tables import DominionSettings, DominionTables


class Territory(Struct, frozen=True):
    id: str
    name: str
    """The card's name, with a number if it is from a further deck (D1)."""
    card: str
    holder: SeatId | None = None


class Earner(Struct, frozen=True):
    """All about a gang that its income depends on, besides its territories."""

    house: str
    outlaw: bool
    dome_runners: int
    workers: tuple[CaptiveId, ...]


class DominionTerms(Terms, frozen=True):
    tables: DominionTables
    earners: Mapping[SeatId, Earner]


def stake_taker(battle: Battle) -> SeatId | None:
    """Who holds the stake after this battle. A gang alone must win to keep its own (S12)."""
    assert battle.stake, "only a battle with a stake has a taker"
    if not battle.result:
        return battle.conceded_to or battle.stake.holder
    if battle.result.winners:
        return battle.result.winners[0]
    return None if battle.sides == (battle.stake.holder,) else battle.stake.holder


class DominionState(NecromundaState, frozen=True, kw_only=True):
    settings: DominionSettings
    tables: DominionTables
    terms: Mapping[BattleId, DominionTerms] = HashTrieMap()
    territories: Mapping[str, Territory] = {}
    held: Mapping[SeatId, tuple[str, ...]] = {}
    """The same holdings by gang, in the order won."""
    recognised_as: Mapping[SeatId, str] = {}
    """What each gang's type was found to be in the tables."""
    counts_as: Mapping[SeatId, str] = {}
    """Houses that the arbitrator has assigned."""
    drawn_for: tuple[int, tuple[str, ...]] | None = (0, ())
    """The number and the Houses that the draw was made for, or None once it is set by hand."""

    def score(self, gang: SeatId) -> int:
        return len(self.holdings(gang))

    def scenario_table(self) -> Sequence[Row]:
        return self.tables.scenario_table

    def barred_battlefield(self) -> str | None:
        return "Ash Wastes" if self.settings.underhive_only else None

    def holdings(self, gang: SeatId) -> tuple[str, ...]:
        return self.held.get(gang, ())

    def tradeable(self, gang: SeatId) -> Mapping[str, str]:
        locked = self.locked
        return {t: self.territories[t].name for t in self.holdings(gang) if t not in locked}

    def conceded_captive(self, battle: Battle) -> CaptiveId | None:
        return battle.captive

    def prizes(self, ended: Battle) -> str:
        if ended.kind == "rescue":
            return self._fate_of_captives(ended)
        if not ended.stake:
            return ""
        taker = stake_taker(ended)
        if taker is None:
            return f"{ended.stake.name} is left unclaimed"
        verb = "stays with" if taker == ended.stake.holder else "goes to"
        return f"{ended.stake.name} {verb} {self.name_of(taker)}"

    def _fate_of_captives(self, rescue: Battle) -> str:
        named = rescue.result.freed if rescue.result else ()
        conceded = rescue.captive if rescue.conceded_to == rescue.challenger else None
        freed = [c.name for c in self.captives.values() if c.id in (*named, conceded)]
        if freed:
            return f"{listed(freed)} {'goes' if len(freed) == 1 else 'go'} free"
        return f"{rescue.captive_name} stays captive" if rescue.captive in self.captives else ""

    def present_terms(self, battle: Battle) -> DominionTerms:
        return DominionTerms(self.tables, {gang: self._earner(gang) for gang in battle.sides})

    def may_end_with_this_cycle(self) -> bool:
        return next(self.phases_to_come(), None) is None

    def phases_to_come(self) -> Iterator[str]:
        """The phase of each cycle that has not opened yet."""
        left = dict(self.settings.lengths)
        if self.phase in left:
            for phase in list(left)[: list(left).index(self.phase)]:
                del left[phase]
            left[self.phase] -= self.phase_cycle
        return chain.from_iterable(repeat(phase, number) for phase, number in left.items())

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

    @property
    def locked(self) -> set[str]:
        """A stake, held or not, is locked until its battle ends (D5)."""
        return {battle.stake.id for battle in self.open.values() if battle.stake}

    def unstaked(self) -> list[Territory]:
        locked = self.locked
        return [territory for territory in self.territories.values() if territory.id not in locked]

    def territory(self, territory_id: str) -> Territory:
        """The territory that a command names."""
        if territory_id not in self.territories:
            raise Refusal("unknown_territory", f"There is no territory “{territory_id[:80]}”.")
        return self.territories[territory_id]
