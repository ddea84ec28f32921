"""Merging an imported list into a gang, three ways.

Each value is compared with the last import. What only the file has changed is taken, and what only
the campaign has changed stays. Where both have changed, the player chooses.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
from typing import Any, Final, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from arbitrator.engine.input.names import folded
from arbitrator.engine.words import capitalised

from .fighters import next_id
from .gang import FIGURES, STASH, Captive, Fighter, Gang
from .imported_list import GangList, OutsideFighter

T = TypeVar("T")

_DETAILS: Final = {"name": "Name", "role": "Role", "cost": "Cost", "xp": "XP"}


class Recorded(NamedTuple):
    """What the campaign has of a gang."""

    gang: Gang
    faction: str
    captives: Collection[Captive]
    sold: Collection[Captive]
    """These two are of every gang."""
    last_import: GangList
    in_play: bool


class Conflict(Struct, frozen=True):
    """A value that has changed both in the campaign and in the file."""

    key: str
    what: str
    campaign: str
    file: str


class Merge:
    """The gang after an import. In a conflict the file's value is taken, unless it is to `keep`."""

    def __init__(self, recorded: Recorded, file: GangList, keep: Collection[str] = ()) -> None:
        self._recorded, self._keep = recorded, keep
        self.conflicts: list[Conflict] = []
        self.added: list[str] = []
        self.dropped: list[str] = []
        gang, last = recorded.gang, recorded.last_import
        self.faction = self._choose(
            "faction", "House", recorded.faction, file.faction, last.faction
        )
        self.outlaw = self._choose("outlaw", "Outlaw", gang.outlaw, file.outlaw, last.outlaw)
        self.figures = self._figures(file.figures)
        """Those that are taken from the file."""
        self.fighters = gang.fighters if file.fighters is None else self._fighters(file.fighters)

    def _choose(self, key: str, what: str, ours: T, theirs: T | None, last: T | None) -> T:
        if theirs is None or theirs in (ours, last):
            return ours
        nothing_recorded = last is None and not (self._recorded.in_play and ours)
        if ours == last or nothing_recorded:
            return theirs
        conflict = Conflict(key, what, _in_words(ours), _in_words(theirs))
        return ours if self._keeps(conflict) else theirs

    def _keeps(self, conflict: Conflict) -> bool:
        self.conflicts.append(conflict)
        return conflict.key in self._keep

    def _figures(self, theirs: Mapping[str, int]) -> dict[str, int]:
        gang, last, taken = self._recorded.gang, self._recorded.last_import.figures, {}
        for key in ("rating", "credits", "reputation"):
            what = capitalised(FIGURES[key])
            chosen = self._choose(key, what, gang.figure(key), theirs.get(key), last.get(key))
            if chosen == theirs.get(key):
                taken[key] = chosen
        in_file, ours = _stash(gang, theirs), gang.figure(STASH)
        if self._choose("stash", "Stash value", ours, in_file, _stash(gang, last)) == in_file:
            taken["wealth"] = gang.with_figures({**taken, STASH: in_file}).figure("wealth")
        return taken

    def _fighters(self, theirs: Sequence[OutsideFighter]) -> tuple[Fighter, ...]:
        gang = self._recorded.gang
        last = {fighter.id: fighter for fighter in self._recorded.last_import.fighters or ()}
        ids, merged = count(next_id(gang)), {}
        for new, ours in _paired(gang, theirs):
            if ours:
                merged[ours.id] = self._updated(ours, new, last.get(ours.outside_id))
            elif not self._stays_off(new, last.get(new.id)):
                fighter = self._newcomer(str(next(ids)), new)
                merged[fighter.id] = fighter
                self.added.append(fighter.name)
        for ours in [fighter for fighter in gang.fighters if fighter.id not in merged]:
            if self._stays_on(ours, last.get(ours.outside_id)):
                merged[ours.id] = ours
            else:
                self.dropped.append(ours.name)
        return tuple(merged.values())

    def _updated(self, ours: Fighter, new: OutsideFighter, last: OutsideFighter | None) -> Fighter:
        # A fighter who was typed in is taken to have started ready, and under this name.
        before: dict[str, Any] = (
            _details(last) if last else {"name": ours.name, "condition": "ready"}
        )
        theirs, chosen = _details(new), {}
        if self._is_held(ours.name) and new.condition != "dead":
            del theirs["condition"]  # The other tool does not know that they are a captive here.
        for detail, label in {**_DETAILS, "condition": "Status"}.items():
            key, what = f"{detail}:{new.id}", f"{label} of {ours.name}"
            values = getattr(ours, detail), theirs.get(detail), before.get(detail)
            chosen[detail] = self._choose(key, what, *values)
        return replace(ours, outside_id=new.id, **chosen)

    def _newcomer(self, own_id: str, new: OutsideFighter) -> Fighter:
        fighter = Fighter(own_id, outside_id=new.id, **_details(new))
        gang = self._recorded.gang
        if self._is_held(fighter.name) and fighter.condition != "dead":
            return replace(fighter, condition="captured")
        if _among(self._recorded.sold, gang, fighter.name) and not gang.fighter_called(
            fighter.name
        ):
            key, what = f"condition:{new.id}", f"Status of {fighter.name}, who was sold"
            return replace(fighter, condition=self._choose(key, what, "dead", new.condition, None))
        return fighter

    def _stays_off(self, new: OutsideFighter, last: OutsideFighter | None) -> bool:
        """Whether one who is in the file, and not on the list, was struck off it for good."""
        if last is None or last == new:
            return last is not None
        return self._keeps(Conflict(f"listed:{new.id}", new.name, "struck off", "on the list"))

    def _stays_on(self, ours: Fighter, last: OutsideFighter | None) -> bool:
        """Whether one who is on the list, and not in the file, is kept."""
        if last is None or _details(last) == _details(ours):
            return last is None
        standing = f"on the list ({ours.condition}, {ours.xp} XP)"
        return self._keeps(Conflict(f"listed:{last.id}", ours.name, standing, "gone"))

    def _is_held(self, name: str) -> bool:
        return _among(self._recorded.captives, self._recorded.gang, name)


def _among(captives: Collection[Captive], gang: Gang, name: str) -> bool:
    return any(c.owner == gang.id and folded(c.name) == folded(name) for c in captives)


def _stash(gang: Gang, figures: Mapping[str, int]) -> int | None:
    """A file gives Wealth, of which the Stash is what its rating and credits leave."""
    return gang.with_figures(figures).figure(STASH) if "wealth" in figures else None


def _details(fighter: Fighter | OutsideFighter) -> dict[str, Any]:
    details = {detail: getattr(fighter, detail) for detail in (*_DETAILS, "condition")}
    return details | {"name": fighter.name.strip(), "role": fighter.role.strip()}


def _paired(
    gang: Gang, theirs: Sequence[OutsideFighter]
) -> Iterator[tuple[OutsideFighter, Fighter | None]]:
    """Each with the fighter imported under that id, or else a namesake listed by hand."""
    imported = {f.outside_id: f for f in gang.fighters if f.outside_id}
    by_hand = {folded(f.name): f for f in gang.fighters if not f.outside_id}
    for new in theirs:
        yield new, imported.get(new.id) or by_hand.pop(folded(new.name), None)


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:,}" if isinstance(value, int) else str(value) or "none"
