"""Printed cards and battle sheets. Anyone may read them, so make them from a spectator's view."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from arbitrator.engine.seats import SeatId

Facts = Mapping[str, str]
"""Headings and what goes under them. An empty one is left off the paper."""


class Card(Struct, frozen=True):
    name: str
    corner: str
    facts: Facts
    blanks: Sequence[str] = ()
    """Headings of lines to write on."""


class Side(Struct, frozen=True):
    seat: SeatId
    facts: Facts


class BattleSheet(Struct, frozen=True):
    id: str
    round: int
    facts: Facts
    sides: Sequence[Side]
    ticks: Sequence[str]
    blanks: Sequence[str]
    """These two are asked of each side, and are what the report then asks for."""


def role(seat: SeatId, attackers: Sequence[SeatId]) -> str:
    return "Attacker" if seat in attackers else "Defender"
