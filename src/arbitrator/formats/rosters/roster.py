"""A gang or an army, whichever tool it came from."""

from typing import Literal

from msgspec import Struct

Condition = Literal["ready", "recovering", "captured", "dead"]


class Member(Struct, frozen=True, kw_only=True):
    """A fighter or a unit."""

    id: str
    name: str
    type: str
    cost: float | None
    xp: int | None = None
    status: Condition = "ready"


class Roster(Struct, frozen=True, kw_only=True):
    """A list as read from a file. A missing figure is None. An army's points are its `rating`."""

    source: str
    name: str | None
    faction: str | None
    rating: float | None
    credits: int | None = None
    reputation: int | None = None
    wealth: int | None = None
    outlaw: bool | None = None
    other_game: bool = False
    """Whether it is plainly for some other game than Necromunda."""
    members: list[Member]
    warnings: list[str]
