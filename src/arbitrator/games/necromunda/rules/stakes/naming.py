"""What a battle may be fought for (D4 to D7), in each command that names a stake."""

from collections.abc import Iterable

from arbitrator.engine.actions import Field
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId

from ..battles.battle import Stake
from ..challenges import arranged, issuing, order
from .holdings import staked, territory_choices
from .state import T, Territory, TerritoryState


def stakes(state: TerritoryState, opponents: Iterable[SeatId], freed: str = "") -> list[Territory]:
    """What could be named against these gangs, if the territory `freed` were not locked."""
    locked, territories = state.locked - {freed}, state.territories
    if state.stakes_unclaimed_first():
        pool = [t for t in territories.values() if not t.holder and t.id not in locked]
        if pool:
            return pool
    return [territories[t] for gang in opponents for t in state.holdings(gang) if t not in locked]


def named_stake(state: TerritoryState, stake_id: str, opponent: SeatId, freed: str = "") -> Stake:
    territory, allowed = state.territory(stake_id), stakes(state, [opponent], freed)
    if territory not in allowed:
        ensure(staked(state, territory))
        if allowed and not allowed[0].holder:
            raise Refusal("stake_unclaimed", "While any territory is unclaimed, name one of those.")
        whose = state.name_of(opponent)
        raise Refusal("stake_not_theirs", f"Name a territory that {whose} holds.")
    return Stake(territory.id, territory.name, territory.holder)


class IssueChallenge(issuing.IssueChallenge[T], frozen=True, kw_only=True):
    stake: str
    """Naming a held territory is enough to name the opponent."""

    @classmethod
    def target_fields(cls, state: T, gang: SeatId) -> list[Field]:
        opponents = list(order.opponents(state, gang))
        if not opponents or not (open_to := stakes(state, opponents)):
            return []
        fields = [] if open_to[0].holder else issuing.opponent_fields(state, opponents)
        choices = territory_choices(state, open_to)
        fields.append(Field("stake", "Territory at stake", choices, example=open_to[0].id))
        return fields

    def target(self, state: T, gang: SeatId) -> tuple[SeatId, Stake | None]:
        opponent = self.opponent or state.territory(self.stake).holder
        if opponent is None:
            raise Refusal("opponent_needed", "Say whom you challenge.")
        ensure(order.cannot_be_challenged(state, opponent, gang))
        return opponent, named_stake(state, self.stake, opponent)


class Pass(order.Pass[TerritoryState], frozen=True):
    @classmethod
    def has_target(cls, state: TerritoryState, gang: SeatId) -> bool:
        return any(stakes(state, [opponent]) for opponent in order.opponents(state, gang))


class ArrangeBattle(arranged.ArrangeBattle[TerritoryState], frozen=True):
    stake: str | None = None

    @classmethod
    def stake_fields(cls, state: TerritoryState) -> list[Field]:
        free = territory_choices(state, state.unstaked())
        hint = (
            "A gang fighting alone gains an unclaimed one by winning, or must win to keep its own."
        )
        return [Field("stake", "Territory at stake", free, hint=hint)] if free else []

    def staked(self, state: TerritoryState) -> Stake | None:
        if self.stake is None:
            return None
        territory = state.territory(self.stake)
        ensure(staked(state, territory))
        if territory.holder and territory.holder not in self.gangs:
            holder = state.name_of(territory.holder)
            raise Refusal("holder_absent", f"{holder} holds {territory.name}, so must take part.")
        return Stake(territory.id, territory.name, territory.holder)
