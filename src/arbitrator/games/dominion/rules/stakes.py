"""What a battle may be fought for (D4 to D7), in each command that names a stake."""

from collections.abc import Iterable
from typing import Final, Literal

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.games.necromunda.rules.battles.battle import Battle, BattleId, Stake
from arbitrator.games.necromunda.rules.challenges import answers, arranged, issuing, order
from arbitrator.games.necromunda.rules.state import NecromundaState

from .holdings import staked, territory_choices
from .state import DominionState, Territory

Battlefield = Literal["Underhive", "Ash Wastes"]

_BATTLEFIELDS: Final = [Choice("Underhive", "Underhive"), Choice("Ash Wastes", "Ash Wastes")]


def stakes(state: DominionState, opponents: Iterable[SeatId], freed: str = "") -> list[Territory]:
    """What could be named against these gangs, if the territory `freed` were not locked."""
    locked, territories = state.locked - {freed}, state.territories
    if state.phase == "occupation":
        pool = [t for t in territories.values() if not t.holder and t.id not in locked]
        if pool:
            return pool
    return [territories[t] for gang in opponents for t in state.holdings(gang) if t not in locked]


def _stake(state: DominionState, stake_id: str, opponent: SeatId, freed: str = "") -> Stake:
    territory, allowed = state.territory(stake_id), stakes(state, [opponent], freed)
    if territory not in allowed:
        ensure(staked(state, territory))
        if allowed and not allowed[0].holder:
            raise Refusal("stake_unclaimed", "While any territory is unclaimed, name one of those.")
        whose = state.name_of(opponent)
        raise Refusal("stake_not_theirs", f"Name a territory that {whose} holds.")
    return Stake(territory.id, territory.name, territory.holder)


class IssueChallenge(issuing.IssueChallenge[DominionState], frozen=True, kw_only=True):
    stake: str
    """Naming a held territory is enough to name the opponent."""
    battlefield: Battlefield = "Underhive"

    @classmethod
    def target_fields(cls, state: DominionState, gang: SeatId) -> list[Field]:
        opponents = list(order.opponents(state, gang))
        if not opponents or not (open_to := stakes(state, opponents)):
            return []
        fields = [] if open_to[0].holder else issuing.opponent_fields(state, opponents)
        choices = territory_choices(state, open_to)
        fields.append(Field("stake", "Territory at stake", choices, example=open_to[0].id))
        if not state.settings.underhive_only:
            fields.append(
                Field("battlefield", "Battlefield you would like", _BATTLEFIELDS, "Underhive")
            )
        return fields

    def target(self, state: DominionState, gang: SeatId) -> tuple[SeatId, Stake | None]:
        opponent = self.opponent or state.territory(self.stake).holder
        if opponent is None:
            raise Refusal("opponent_needed", "Say whom you challenge.")
        ensure(order.cannot_be_challenged(state, opponent, gang))
        return opponent, _stake(state, self.stake, opponent)

    def preference(self, state: DominionState, battle: Battle) -> str:
        if battle.chooser and self.scenario in battle.options:
            return self.scenario
        scenario = state.tables.scenario
        there = (name for name in battle.options if scenario(name).battlefield == self.battlefield)
        return next(there, battle.options[0])


class Pass(order.Pass[DominionState], frozen=True):
    @classmethod
    def has_target(cls, state: DominionState, gang: SeatId) -> bool:
        return any(stakes(state, [opponent]) for opponent in order.opponents(state, gang))


class StakeSwapped(Public[NecromundaState], frozen=True, tag="stake_swapped"):
    battle: BattleId
    gang: SeatId
    stake: Stake

    def apply(self, state: NecromundaState) -> NecromundaState:
        return state.with_battle(self.battle, stake=self.stake)

    def describe(self, name: Namer) -> str:
        return f"{name(self.gang)} changed the stake to {self.stake.name}."


class SwapStake(answers.AboutChallenge[DominionState], frozen=True):
    """The holder of the Wastes may swap for any stake that the challenger could have named."""

    stake: str

    @staticmethod
    def _swappable(state: DominionState, battle: Battle) -> str:
        """The id of the battle's stake, if its defender may change it."""
        held = (state.territories[territory] for territory in state.holdings(battle.defender))
        picks = any(state.tables.cards[territory.card].picks_stake for territory in held)
        return battle.stake.id if battle.stake and picks and state.phase == "occupation" else ""

    @classmethod
    def offers_for(cls, state: DominionState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        if not (current := cls._swappable(state, battle)):
            return
        if others := [t for t in stakes(state, [battle.defender], current) if t.id != current]:
            choices = territory_choices(state, others)
            field = Field("stake", "Fight instead for", choices, example=others[0].id)
            yield Action(cls, "optional", "Change the stake", {"battle": battle.id}, [field])

    def decide_for(self, turn: Turn[DominionState], battle: Battle) -> None:
        if not (current := self._swappable(turn.state, battle)):
            raise Refusal("cannot_swap", "It takes the Wastes, in Occupation, to change a stake.")
        stake = _stake(turn.state, self.stake, battle.defender, current)
        turn.emit(StakeSwapped(battle.id, turn.seat, stake))


class ArrangeBattle(arranged.ArrangeBattle[DominionState], frozen=True):
    stake: str | None = None

    @classmethod
    def stake_fields(cls, state: DominionState) -> list[Field]:
        free = territory_choices(state, state.unstaked())
        hint = (
            "A gang fighting alone gains an unclaimed one by winning, or must win to keep its own."
        )
        return [Field("stake", "Territory at stake", free, hint=hint)] if free else []

    def staked(self, state: DominionState) -> Stake | None:
        if self.stake is None:
            return None
        territory = state.territory(self.stake)
        ensure(staked(state, territory))
        if territory.holder and territory.holder not in self.gangs:
            holder = state.name_of(territory.holder)
            raise Refusal("holder_absent", f"{holder} holds {territory.name}, so must take part.")
        return Stake(territory.id, territory.name, territory.holder)
