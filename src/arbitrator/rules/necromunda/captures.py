"""What a battle's result does to captives, when it is reported and when it is amended."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from arbitrator.engine.events import Namer, Public
from arbitrator.engine.seats import SeatId
from arbitrator.engine.turn import Turn

from .battle import Battle, Capture, Result
from .captives import (
    RescueForgone,
    end_captivity,
    hold,
    rescuable,
    send_home_for_downtime,
    with_captive,
)
from .gang import Captive, CaptiveId
from .state import NecromundaState


class _Taking(NamedTuple):
    captor: SeatId
    owner: SeatId
    name: str


class CaptiveRepriced(Public[NecromundaState], frozen=True):
    captive: Captive

    def apply(self, state: NecromundaState) -> NecromundaState:
        return with_captive(state, self.captive)

    def describe(self, name: Namer) -> str:
        return f"The cost of the captive {self.captive.name} is {self.captive.cost:,} credits."


class CaptiveLeftAlone(Public[NecromundaState], frozen=True):
    """An amendment says that a fighter was never taken, but their captivity is already over."""

    fighter: str
    owner: SeatId

    def describe(self, name: Namer) -> str:
        return (
            f"Conflict: {self.fighter} of {name(self.owner)} is no longer held, so what became of "
            "them stands, with any price that was paid."
        )


def settle_captives(turn: Turn[NecromundaState], before: Battle, fought: Result | None) -> None:
    """Free and take those whom a result names, or nobody if the battle is void.

    `before` is the battle as it stood. In an amendment only the difference from its result is
    acted on, so whatever has since befallen a captive who was truly taken stands.
    """
    result = fought or Result(())
    for captive in rescuable(turn.state, before):
        if captive.id in result.freed:
            end_captivity(turn, captive, "rescued")
        elif fought and before.stage != "fought" and int(captive.battle) < int(before.id):
            turn.emit(RescueForgone(captive))
    for captive in before.freed:
        if captive.id not in result.freed:
            _hold_since(turn, before, replace(captive, abandoned=bool(fought)))
    _take_captives(turn, before, result)


def _take_captives(turn: Turn[NecromundaState], before: Battle, result: Result) -> None:
    earlier = before.result if before.stage == "fought" else None
    unmatched = Counter(key for key, _ in _captures(before, earlier)) if earlier else Counter()
    new = []
    for key, taken in _captures(before, result):
        if not unmatched[key]:
            new.append((key, taken.cost))
            continue
        unmatched[key] -= 1
        if (held := _still_held(turn.state, before, key)) and taken.cost is not None:
            _reprice(turn, held, taken.cost)
    for key in unmatched.elements():
        if held := _still_held(turn.state, before, key):
            end_captivity(turn, held, "never taken")
        else:
            turn.emit(CaptiveLeftAlone(key.name, key.owner))
    for key, cost in new:  # Last, as it may be the same fighter in other hands.
        _capture(turn, before, key, cost)


def _captures(battle: Battle, result: Result) -> Iterator[tuple[_Taking, Capture]]:
    for captor, side in result.sides.items():
        for taken in side.captives:
            owner = taken.owner or battle.enemies(captor)[0]
            yield _Taking(captor, owner, taken.name.strip()), taken


def _still_held(state: NecromundaState, battle: Battle, taking: _Taking) -> Captive | None:
    wanted = (battle.id, taking.owner, taking.name)
    return next(
        (c for c in state.captives.values() if (c.battle, c.owner, c.reported_as) == wanted), None
    )


def _reprice(turn: Turn[NecromundaState], captive: Captive, cost: int) -> None:
    if cost != captive.cost:
        turn.emit(CaptiveRepriced(replace(captive, cost=cost)))


def _capture(
    turn: Turn[NecromundaState], battle: Battle, taking: _Taking, cost: int | None
) -> None:
    state, (captor, owner, name) = turn.state, taking
    if cost is None:
        cost = listed.cost if (listed := state.gangs[owner].fighter_called(name)) else 0
    captive_id, cycle = CaptiveId(str(state.captives_taken + 1)), state.closed[battle.id].ended_in
    _hold_since(
        turn, battle, Captive(captive_id, name, cost, owner, captor, cycle, battle.id, name)
    )


def _hold_since(turn: Turn[NecromundaState], battle: Battle, captive: Captive) -> None:
    """Hold a captive from the end of this battle. A Downtime or a drop-out since frees them."""
    hold(turn, captive)
    state = turn.state
    if any(state.seats[gang].presence == "retired" for gang in (captive.owner, captive.captor)):
        end_captivity(turn, captive, "sent home")
    elif state.last_downtime > state.closed[battle.id].ended_in:
        send_home_for_downtime(turn, captive)
