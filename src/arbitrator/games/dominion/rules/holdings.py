"""Territories changing hands: by battle, decline, forfeit, trade, retirement or decree."""

from collections.abc import Iterable
from typing import Final

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field, Subject, seat_choices
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import Reason
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.roster import PresenceChanged, SeatRemoved
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.games.necromunda.rules.battles.battle import Battle, BattleId
from arbitrator.games.necromunda.rules.battles.results import BattleForfeited, BattleFought
from arbitrator.games.necromunda.rules.challenges.answers import ChallengeDeclined
from arbitrator.games.necromunda.rules.gangs.income import pay_income
from arbitrator.games.necromunda.rules.gangs.trades import TradeEnded

from .boons import earnings, recount
from .state import DominionState, Territory, stake_taker

POOL: Final = "pool"
"""How a command says that nobody is to hold a territory."""


class TerritoryPassed(Public[DominionState], frozen=True, tag="territory_passed"):
    territory: Territory
    """As it was before."""
    to: SeatId | None
    reason: str = ""

    def apply(self, state: DominionState) -> DominionState:
        territory, held = self.territory, dict(state.held)
        if territory.holder:
            held[territory.holder] = tuple([t for t in held[territory.holder] if t != territory.id])
        if self.to:
            held[self.to] = (*held.get(self.to, ()), territory.id)
        territories = {**state.territories, territory.id: replace(territory, holder=self.to)}
        return replace(state, territories=territories, held=held)

    def describe(self, name: Namer) -> str:
        was, why = self.territory.holder, f" ({self.reason})" if self.reason else ""
        if self.to is None:
            return f"{self.territory.name} is unclaimed again{why}."
        return (
            f"{name(self.to)} took {self.territory.name}{f' from {name(was)}' if was else ''}{why}."
        )


def pass_territory(
    turn: Turn[DominionState],
    territory_id: str,
    to: SeatId | None,
    battle: BattleId | None = None,
    reason: str = "",
) -> None:
    territory = turn.state.territories[territory_id]
    if territory.holder != to:
        turn.emit(TerritoryPassed(territory, to, reason))
        recount(turn, (to, territory.holder), battle)


def _award_stake(turn: Turn[DominionState], battle: Battle) -> None:
    """An amendment moves the stake itself, since it may have changed hands again."""
    if battle.stake and not battle.amendments:
        pass_territory(turn, battle.stake.id, stake_taker(battle), battle.id)


def after_battle(turn: Turn[DominionState], fought: BattleFought) -> None:
    """The stake moves, then each side collects from all that it holds, the stake included."""
    battle = turn.state.closed[fought.battle]
    if not battle.counts:
        return
    stake = battle.stake.id if battle.stake else None
    _award_stake(turn, battle)
    for gang in battle.sides:
        held = [territory for territory in battle.holdings[gang] if territory != stake]
        held += [stake] if stake and gang == stake_taker(battle) else []
        owed = earnings(turn.state, battle.id, gang, held, fought.result)
        pay_income(turn, battle.id, gang, list(owed))


def after_no_show(turn: Turn[DominionState], ended: ChallengeDeclined | BattleForfeited) -> None:
    _award_stake(turn, turn.state.closed[ended.battle])


def after_trade(turn: Turn[DominionState], ended: TradeEnded) -> None:
    for goods, _, taker in ended.handovers:
        for territory in goods.territories:
            pass_territory(turn, territory, taker)


def after_leaving(turn: Turn[DominionState], left: PresenceChanged | SeatRemoved) -> None:
    if isinstance(left, SeatRemoved) or left.presence == "retired":
        for territory in turn.state.holdings(left.seat):
            turn.emit(TerritoryPassed(turn.state.territories[territory], None))


def staked(state: DominionState, territory: Territory) -> Refusal | None:
    if territory.id in state.locked:
        return Refusal("territory_staked", f"{territory.name} is at stake in an open battle.")
    return None


def holder_choices(state: DominionState) -> list[Choice]:
    return [*seat_choices(state, state.remaining), Choice(POOL, "Nobody")]


def named_holder(state: DominionState, holder: str) -> SeatId | None:
    if holder not in [choice.value for choice in holder_choices(state)]:
        raise Refusal("unknown_player", "The holder must be a gang in the campaign, or “pool”.")
    return None if holder == POOL else SeatId(holder)


def territory_choices(state: DominionState, territories: Iterable[Territory]) -> list[Choice]:
    return [
        Choice(t.id, t.name, state.name_of(t.holder) if t.holder else "", t.holder)
        for t in territories
    ]


class AwardTerritory(Command[DominionState], frozen=True):
    by = "arbitrator"
    during = ("setup", "running", "finished")
    tool = True

    territory: str
    holder: str
    reason: Reason

    @classmethod
    def _offer(cls, state: DominionState, territory: Territory, *which: Field) -> Iterable[Action]:
        holders = holder_choices(state)
        if others := [c.value for c in holders if c.value != (territory.holder or POOL)]:
            fields = [
                *which,
                Field("holder", "To", holders, example=others[0]),
                Field("reason", "Reason", example="A grant"),
            ]
            fixed = {} if which else {"territory": territory.id}
            yield Action(cls, "tool", "Award a territory", fixed, fields)

    @classmethod
    def offers(cls, state: DominionState, viewer: Viewer) -> Iterable[Action]:
        if free := state.unstaked():
            which = Field(
                "territory", "Territory", territory_choices(state, free), example=free[0].id
            )
            yield from cls._offer(state, free[0], which)

    @classmethod
    def offers_about(
        cls, state: DominionState, viewer: Viewer, subject: Subject
    ) -> Iterable[Action]:
        territory = state.territories.get(subject.id) if subject.field == "territory" else None
        if territory and not staked(state, territory):
            yield from cls._offer(state, territory)

    def decide(self, turn: Turn[DominionState]) -> None:
        territory = turn.state.territory(self.territory)
        holder = named_holder(turn.state, self.holder)
        ensure(staked(turn.state, territory))
        if holder == territory.holder:
            raise Refusal("no_change", f"That is already how {territory.name} stands.")
        pass_territory(turn, territory.id, holder, reason=f"the arbitrator: {self.reason}")
