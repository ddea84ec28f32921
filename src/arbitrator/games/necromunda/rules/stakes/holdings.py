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

from ..battles.battle import BattleId
from ..battles.results import BattleForfeited, BattleFought
from ..challenges.answers import ChallengeDeclined
from ..gangs.gang import Line
from ..gangs.ledger import book
from ..gangs.trades import TradeEnded
from .state import Territory, TerritoryState, stake_taker

POOL: Final = "pool"
"""How a command says that nobody is to hold a territory."""
HELD_REPUTATION: Final = "territory_reputation"
"""The figure that holds how much of a gang's Reputation comes from its territories."""


class TerritoryPassed(Public[TerritoryState], frozen=True, tag="territory_passed"):
    territory: Territory
    """As it was before."""
    to: SeatId | None
    reason: str = ""

    def apply(self, state: TerritoryState) -> TerritoryState:
        territory, held = self.territory, dict(state.held)
        if territory.holder:
            held[territory.holder] = tuple([t for t in held[territory.holder] if t != territory.id])
        if self.to:
            held[self.to] = (*held.get(self.to, ()), territory.id)
        territories = {**state.territories, territory.id: replace(territory, holder=self.to)}
        return replace(state, territories=territories, held=held)

    def describe(self, name: Namer) -> str:
        why = f" ({self.reason})" if self.reason else ""
        if self.to is None:
            return f"{self.territory.name} is unclaimed again{why}."
        loser = f" from {name(self.territory.holder)}" if self.territory.holder else ""
        return f"{name(self.to)} took {self.territory.name}{loser}{why}."


def pass_territory(
    turn: Turn[TerritoryState],
    territory_id: str,
    to: SeatId | None,
    battle: BattleId | None = None,
    reason: str = "",
) -> None:
    territory = turn.state.territories[territory_id]
    if territory.holder != to:
        turn.emit(TerritoryPassed(territory, to, reason))
        recount(turn, (to, territory.holder), battle)


def recount(
    turn: Turn[TerritoryState],
    gangs: Iterable[SeatId | None],
    battle: BattleId | None = None,
    *,
    quietly: bool = False,
) -> None:
    """Bring each gang's Reputation into line with the territories that it holds now."""
    state, lines = turn.state, []
    setting_up = state.status == "setup"
    for gang in dict.fromkeys(filter(None, gangs)):
        if change := state.held_reputation(gang) - state.gangs[gang].figure(HELD_REPUTATION):
            lines.append(Line(gang, HELD_REPUTATION, change))
            # A Reputation typed in set-up includes the holdings, whichever is entered first (N1).
            if not (setting_up and state.gangs[gang].reputation_typed):
                why = "" if setting_up or quietly else "territory"
                lines.append(Line(gang, "reputation", change, why))
    book(turn, lines, battle)


def award_stake(
    turn: Turn[TerritoryState], ended: BattleFought | ChallengeDeclined | BattleForfeited
) -> None:
    """Pass the stake to its taker. Not after an amendment, which moves the stake itself."""
    battle = turn.state.closed[ended.battle]
    if battle.stake and not battle.amendments:
        pass_territory(turn, battle.stake.id, stake_taker(battle), battle.id)


def after_trade(turn: Turn[TerritoryState], ended: TradeEnded) -> None:
    for goods, _, taker in ended.handovers:
        for territory in goods.territories:
            pass_territory(turn, territory, taker)


def after_leaving(turn: Turn[TerritoryState], left: PresenceChanged | SeatRemoved) -> None:
    if isinstance(left, SeatRemoved) or left.presence == "retired":
        for territory in turn.state.holdings(left.seat):
            turn.emit(TerritoryPassed(turn.state.territories[territory], None))


def staked(state: TerritoryState, territory: Territory) -> Refusal | None:
    if territory.id in state.locked:
        return Refusal("territory_staked", f"{territory.name} is at stake in an open battle.")
    return None


def holder_choices(state: TerritoryState) -> list[Choice]:
    return [*seat_choices(state, state.remaining), Choice(POOL, "Nobody")]


def named_holder(state: TerritoryState, holder: str) -> SeatId | None:
    if holder not in [choice.value for choice in holder_choices(state)]:
        raise Refusal("unknown_player", "The holder must be a gang in the campaign, or “pool”.")
    return None if holder == POOL else SeatId(holder)


def territory_choices(state: TerritoryState, territories: Iterable[Territory]) -> list[Choice]:
    return [
        Choice(t.id, t.name, state.name_of(t.holder) if t.holder else "", t.holder)
        for t in territories
    ]


class AwardTerritory(Command[TerritoryState], frozen=True):
    by = "arbitrator"
    during = ("setup", "running", "finished")
    tool = True

    territory: str
    holder: str
    reason: Reason

    @classmethod
    def _offer(cls, state: TerritoryState, territory: Territory, *which: Field) -> Iterable[Action]:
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
    def offers(cls, state: TerritoryState, viewer: Viewer) -> Iterable[Action]:
        if free := state.unstaked():
            which = Field(
                "territory", "Territory", territory_choices(state, free), example=free[0].id
            )
            yield from cls._offer(state, free[0], which)

    @classmethod
    def offers_about(
        cls, state: TerritoryState, viewer: Viewer, subject: Subject
    ) -> Iterable[Action]:
        territory = state.territories.get(subject.id) if subject.field == "territory" else None
        if territory and not staked(state, territory):
            yield from cls._offer(state, territory)

    def decide(self, turn: Turn[TerritoryState]) -> None:
        territory = turn.state.territory(self.territory)
        holder = named_holder(turn.state, self.holder)
        ensure(staked(turn.state, territory))
        if holder == territory.holder:
            raise Refusal("no_change", f"That is already how {territory.name} stands.")
        pass_territory(turn, territory.id, holder, reason=f"the arbitrator: {self.reason}")
