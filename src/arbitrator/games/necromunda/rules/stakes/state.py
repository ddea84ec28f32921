"""Who holds which territory, and the questions that each game over territories answers."""

from collections.abc import Iterator, Mapping
from itertools import repeat
from typing import TypeVar

from msgspec import Struct

from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId

from ..battles.battle import Battle, BattleId, Stake
from ..state import NecromundaState


class Territory(Struct, frozen=True):
    id: str
    name: str
    """The card's name, with a number if the map has that card more than once."""
    card: str
    holder: SeatId | None = None


def stake_taker(battle: Battle) -> SeatId | None:
    """Who holds the stake after this battle. A gang alone must win to keep its own (S12)."""
    assert battle.stake, "only a battle with a stake has a taker"
    if not battle.result:
        return battle.conceded_to or battle.stake.holder
    if battle.result.winners:
        return battle.result.winners[0]
    return None if battle.sides == (battle.stake.holder,) else battle.stake.holder


class TerritoryState(NecromundaState, frozen=True, kw_only=True):
    territories: Mapping[str, Territory] = {}
    held: Mapping[SeatId, tuple[str, ...]] = {}
    """The same holdings by gang, in the order won."""

    def phase_lengths(self) -> Mapping[str, int]:
        """How many cycles each phase has, in order."""
        raise NotImplementedError

    def stakes_unclaimed_first(self) -> bool:
        """Whether a challenge must now be for an unclaimed territory, while there is one."""
        raise NotImplementedError

    def held_reputation(self, gang: SeatId) -> int:
        """The Reputation that the gang's territories give it now."""
        raise NotImplementedError

    def stake_reputation(self, battle: BattleId, stake: Stake, gang: SeatId) -> int:
        """What a closed battle's stake was worth to one of its sides at the time."""
        raise NotImplementedError

    def score(self, gang: SeatId) -> int:
        return len(self.holdings(gang))

    def holdings(self, gang: SeatId) -> tuple[str, ...]:
        return self.held.get(gang, ())

    def tradeable(self, gang: SeatId) -> Mapping[str, str]:
        locked = self.locked
        return {t: self.territories[t].name for t in self.holdings(gang) if t not in locked}

    def prizes(self, ended: Battle) -> str:
        if not ended.stake:
            return ""
        taker = stake_taker(ended)
        if taker is None:
            return f"{ended.stake.name} is left unclaimed"
        verb = "stays with" if taker == ended.stake.holder else "goes to"
        return f"{ended.stake.name} {verb} {self.name_of(taker)}"

    def may_end_with_this_cycle(self) -> bool:
        return next(self.phases_to_come(), None) is None

    def phases_to_come(self) -> Iterator[str]:
        """The phase of each cycle that has not opened yet."""
        lengths = self.phase_lengths()
        reached = self.phase not in lengths  # In set-up, all are to come.
        for phase, cycles in lengths.items():
            if phase == self.phase:
                reached = True
                yield from repeat(phase, cycles - self.phase_cycle)
            elif reached:
                yield from repeat(phase, cycles)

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


T = TypeVar("T", bound=TerritoryState)
