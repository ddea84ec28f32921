"""A gang's list as another tool has it."""

from collections.abc import Mapping

from msgspec import Struct

from arbitrator.engine.limits import Figure, Label, Name

from .gang import Condition


class OutsideFighter(Struct, frozen=True, forbid_unknown_fields=True):
    id: Name
    """The other tool's, which stays the same from one export to the next."""
    name: Name
    role: Label = ""
    cost: Figure = 0
    xp: Figure = 0
    condition: Condition = "ready"


class GangList(Struct, frozen=True):
    """Whatever the file does not give is missing, or None."""

    figures: Mapping[str, int] = {}
    faction: str | None = None
    outlaw: bool | None = None
    fighters: tuple[OutsideFighter, ...] | None = None

    def after(self, earlier: "GangList") -> "GangList":
        """This list, with what it leaves out taken from an earlier one."""
        return GangList(
            {**earlier.figures, **self.figures},
            earlier.faction if self.faction is None else self.faction,
            earlier.outlaw if self.outlaw is None else self.outlaw,
            earlier.fighters if self.fighters is None else self.fighters,
        )
