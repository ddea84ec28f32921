"""The reward sheet, with its sums (S11). It is worked out afresh, so an edit shows at once."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from msgspec import Struct

from arbitrator.engine.seats import SeatId
from arbitrator.engine.words import counted, listed

from .state import Casket, Fighter, NestState
from .tables import SIZES, Item

LEADERS_XP: Final = 1
_POINTS_FOR_REPUTATION: Final = 10


class Line(Struct, frozen=True):
    amount: int
    reason: str


class Sum(Struct, frozen=True):
    total: int
    lines: Sequence[Line]


class Earner(Struct, frozen=True):
    fighter: Fighter
    xp: Sum


class Rewards(Struct, frozen=True):
    """One gang's part of the sheet."""

    gang: SeatId
    points: Sum
    reputation: Sum
    credits: Sum
    items: Sequence[Item]
    fighters: Sequence[Earner]


def reward_sheet(state: NestState) -> list[Rewards]:
    if not state.verdict:
        return []
    return [
        Rewards(
            gang,
            _summed(_points(state, gang)),
            _summed(_reputation(state, gang)),
            _summed(_credits(state, gang)),
            [casket.item for casket in _held(state, gang) if casket.item],
            [Earner(f, _summed(_xp(state, f))) for f in state.crew(gang) if f.took_part],
        )
        for gang in state.gangs
    ]


def _summed(lines: Iterable[Line]) -> Sum:
    shown = [line for line in lines if line.amount]
    return Sum(sum(line.amount for line in shown), shown)


def _points(state: NestState, gang: SeatId) -> Iterator[Line]:
    for size in SIZES:
        points = [kill.points for kill in state.kills if kill.gang == gang and kill.size == size]
        yield Line(sum(points), counted(len(points), f"{size} kill"))
    yield Line(state.gangs[gang].nest_points, "reached the nest")


def _reputation(state: NestState, gang: SeatId) -> Iterator[Line]:
    points = state.score(gang)
    yield Line(int(state.gangs[gang].first_encounter), "first encounter")
    yield Line(points // _POINTS_FOR_REPUTATION, counted(points, "point"))
    yield Line(int(state.controller == gang), "controlled the nest")
    yield Line(-int(state.gangs[gang].bottled), "bottled out")


def _credits(state: NestState, gang: SeatId) -> Iterator[Line]:
    bounties = Counter((kill.name, kill.bounty) for kill in state.kills if kill.gang == gang)
    for (name, bounty), kills in bounties.items():
        working = f", {kills} × {bounty}" if kills > 1 else ""
        yield Line(bounty * kills, f"bounty on {name}{working}")
    for casket in _held(state, gang):
        yield Line(state.windfalls.caskets.get(casket.id, 0), f"casket {casket.id} (D3×10)")
    if state.controller == gang:
        yield Line(state.windfalls.nest_credits, "controlled the nest (D6×10)")


def _held(state: NestState, gang: SeatId) -> list[Casket]:
    caskets = state.caskets.values()
    return [c for c in caskets if c.carrier and state.fighters[c.carrier].gang == gang]


def _xp(state: NestState, fighter: Fighter) -> Iterator[Line]:
    kills = Counter(kill.size for kill in state.kills if kill.fighter == fighter.id)
    found = sum(casket.finder == fighter.id for casket in state.caskets.values())
    halves = [(kills["small"], "small kill"), (found, "casket")]
    won = state.verdict and state.verdict.winner == fighter.gang

    yield Line(1, "took part")
    yield Line(2 * kills["big"], counted(kills["big"], "big kill"))
    yield Line(kills["normal"], counted(kills["normal"], "normal kill"))
    deeds = listed(counted(number, deed) for number, deed in halves if number)
    yield Line((kills["small"] + found + 1) // 2, f"{deeds} at ½, rounded up")
    if fighter.id == state.first_to_nest:
        yield Line(state.windfalls.first_xp, "first to the nest (D3)")
    if fighter.id in state.at_nest and state.controller == fighter.gang:
        yield Line(1, "controlled the nest")
    if won and fighter.leader:
        yield Line(LEADERS_XP, "led the winners")
    yield Line(fighter.other_xp, "other XP")
