"""What Dominion adds to a challenge: a choice of battlefield, and the Wastes' change of stake."""

from collections.abc import Iterable
from typing import Final, Literal, get_args

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.games.necromunda.rules.battles.battle import Battle, BattleId, Stake
from arbitrator.games.necromunda.rules.challenges import answers
from arbitrator.games.necromunda.rules.stakes import naming
from arbitrator.games.necromunda.rules.stakes.holdings import territory_choices
from arbitrator.games.necromunda.rules.stakes.naming import named_stake, stakes
from arbitrator.games.necromunda.rules.state import NecromundaState

from .state import DominionState

Battlefield = Literal["Underhive", "Ash Wastes"]

_BATTLEFIELDS: Final = [Choice(name, name) for name in get_args(Battlefield)]


class IssueChallenge(naming.IssueChallenge[DominionState], frozen=True, kw_only=True):
    battlefield: Battlefield = "Underhive"

    @classmethod
    def target_fields(cls, state: DominionState, gang: SeatId) -> list[Field]:
        fields = super().target_fields(state, gang)
        if fields and not state.settings.underhive_only:
            fields.append(
                Field("battlefield", "Battlefield you would like", _BATTLEFIELDS, "Underhive")
            )
        return fields

    def preference(self, state: DominionState, battle: Battle) -> str:
        if battle.chooser and self.scenario in battle.options:
            return self.scenario
        scenario = state.tables.scenario
        there = (name for name in battle.options if scenario(name).battlefield == self.battlefield)
        return next(there, battle.options[0])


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
        stake = named_stake(turn.state, self.stake, battle.defender, current)
        turn.emit(StakeSwapped(battle.id, turn.seat, stake))
