"""What becomes of the stake when a result is amended (C5)."""

from itertools import takewhile

from msgspec.structs import replace

from arbitrator.engine.actions import Field
from arbitrator.engine.battles.results import VOID
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId
from arbitrator.engine.turn import Turn

from ..battles import amendments, corrections
from ..battles.battle import Battle, BattleId, Stake
from ..battles.corrections import Correction
from ..battles.results import end_unfought
from ..gangs.gang import Line
from ..gangs.ledger import book
from .holdings import HELD_REPUTATION, POOL, TerritoryPassed, holder_choices, named_holder, recount
from .state import T, Territory, TerritoryState, stake_taker


class StakeContested(Public[TerritoryState], frozen=True, tag="stake_contested"):
    """The amended result and what has happened since point to different holders."""

    territory: Territory
    rightful: SeatId | None
    chosen: SeatId | None

    def describe(self, name: Namer) -> str:
        def gang(seat: SeatId | None) -> str:
            return name(seat) if seat else "nobody"

        outcome = "it stays with" if self.chosen == self.territory.holder else "it goes to"
        return (
            f"Conflict: this result leaves {self.territory.name} with {gang(self.rightful)}, "
            f"but it has changed hands since, and is held by {gang(self.territory.holder)}. "
            f"Later battles stand, and by the arbitrator's choice {outcome} {gang(self.chosen)}."
        )


class StakeRecalled(Public[TerritoryState], frozen=True, tag="stake_recalled"):
    territory: str

    def describe(self, name: Namer) -> str:
        return f"Conflict: {self.territory} is at stake again, on terms that no longer hold."


class AmendResult(amendments.AmendResult[T], frozen=True, kw_only=True):
    holder: str | None = None
    """Who is to hold a stake that has changed hands since. Left out, it stays where it is."""

    @classmethod
    def prize_fields(cls, state: T, battle: Battle) -> list[Field]:
        if not battle.stake or not _changed_hands(state, battle, battle.stake):
            return []
        label, now = f"Who holds {battle.stake.name}?", state.territories[battle.stake.id].holder
        hint = "It has changed hands since this battle."
        return [Field("holder", label, holder_choices(state), now or POOL, hint=hint)]

    def move_prize(self, turn: Turn[T], before: Battle) -> None:
        _move_stake(turn, before, self.holder)


class AnswerCorrection(corrections.AnswerCorrection[TerritoryState], frozen=True):
    @classmethod
    def obstacle(cls, state: TerritoryState, battle: Battle, correction: Correction) -> str | None:
        stake, corrected = battle.stake, replace(battle, result=correction.result)
        moves = stake and stake_taker(corrected) != stake_taker(battle)
        if stake and moves and (stake.id in state.locked or _changed_hands(state, battle, stake)):
            return f"{stake.name} has been staked or passed on since, so the arbitrator must rule."
        return super().obstacle(state, battle, correction)

    def move_prize(self, turn: Turn[TerritoryState], before: Battle) -> None:
        _move_stake(turn, before, None)


def _move_stake(turn: Turn[TerritoryState], before: Battle, chosen: str | None) -> None:
    """`chosen` is the arbitrator's choice of holder, for a stake that has changed hands since."""
    if stake := before.stake:
        territory, holder = turn.state.territories[stake.id], _holder(turn, before, stake, chosen)
        if holder != territory.holder:
            _recall(turn, territory)
            turn.emit(TerritoryPassed(territory, holder))
        _book_reputation(turn, before.id, stake, stake_taker(turn.state.closed[before.id]))
    recount(turn, before.sides, before.id, quietly=True)
    recount(turn, turn.state.gangs, quietly=True)  # A third gang may have held the stake.


def _book_reputation(
    turn: Turn[TerritoryState], battle: BattleId, stake: Stake, taker: SeatId | None
) -> None:
    """Enter the Reputation that went with an amended battle's stake, as it was at the time."""
    lines = []
    for gang, sign in ((taker, 1), (stake.holder, -1)):
        if gang and taker != stake.holder:
            change = sign * turn.state.stake_reputation(battle, stake, gang)
            lines.append(Line(gang, HELD_REPUTATION, change))
            lines.append(Line(gang, "reputation", change, "territory"))
    book(turn, lines, battle)


def _holder(
    turn: Turn[TerritoryState], before: Battle, stake: Stake, choice: str | None
) -> SeatId | None:
    state = turn.state
    territory, taker = state.territories[stake.id], stake_taker(state.closed[before.id])
    rightful = taker if taker in state.remaining else None
    if not _changed_hands(state, before, stake):
        if choice is not None:
            why = f"{stake.name} has not changed hands since, so the result says who holds it."
            raise Refusal("no_conflict", why)
        return rightful
    chosen = territory.holder if choice is None else named_holder(state, choice)
    if taker != stake_taker(before) or chosen != territory.holder:
        turn.emit(StakeContested(territory, rightful, chosen))
    return chosen


def _changed_hands(state: TerritoryState, battle: Battle, stake: Stake) -> bool:
    """Whether the stake has moved since this battle, even if it has been won back."""
    taker = stake_taker(battle)
    later = takewhile(lambda other: int(other.id) > int(battle.id), state.latest_closed())
    return state.territories[stake.id].holder != taker or any(
        other.stake and other.stake.id == stake.id and other.stake.holder != taker
        for other in later
    )


def _recall(turn: Turn[TerritoryState], territory: Territory) -> None:
    """Void any open battle for this territory, whose holder is about to change (D5)."""
    for battle in turn.state.open.values():
        if battle.stake and battle.stake.id == territory.id:
            if battle.stage == "reported":
                title = turn.state.title(battle)
                raise Refusal("territory_staked", f"Confirm {title} first: it has the same stake.")
            turn.emit(StakeRecalled(territory.name))
            end_unfought(turn, battle, VOID)
