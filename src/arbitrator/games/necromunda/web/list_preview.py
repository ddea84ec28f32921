"""What importing a gang's list would change."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Final, NamedTuple

from arbitrator.formats.rosters.roster import Roster

from ..rules.gangs.gang import Gang
from ..rules.gangs.list_merge import Conflict, Merge, Recorded

_YES_OR_NO: Final = {True: "Yes", False: "No"}
_PARTS_OF_WEALTH: Final = frozenset({"rating", "credits", "stash"})


class Row(NamedTuple):
    label: str
    now: str
    in_file: str
    after: str


class ListPreview(NamedTuple):
    house: bool
    """Whether the House changes without the player being asked."""
    figures: Sequence[Row]
    conflicts: Sequence[tuple[Conflict, str | None]]
    """Each with the answer already given, unless the campaign's value has changed since."""


def list_preview(
    recorded: Recorded,
    roster: Roster,
    merge: Merge,
    answers: Mapping[str, str],
    shown: Mapping[str, str],
) -> ListPreview:
    asked = {conflict.key for conflict in merge.conflicts}
    return ListPreview(
        house=merge.faction != recorded.faction and "faction" not in asked,
        figures=list(_figures(recorded.gang, roster, merge, asked)),
        conflicts=[
            (each, answers.get(each.key) if shown.get(each.key) == each.campaign else None)
            for each in merge.conflicts
        ],
    )


def _figures(gang: Gang, roster: Roster, merge: Merge, asked: Collection[str]) -> Iterator[Row]:
    """A row for each figure that the file gives."""
    merged = gang.with_figures(merge.figures)
    for key, label, in_file in (
        ("rating", "Gang Rating", roster.rating),
        ("credits", "Credits", roster.credits),
        ("reputation", "Reputation", roster.reputation),
    ):
        if in_file is not None:
            after = "Choose" if key in asked else f"{merged.figure(key):,}"
            yield Row(label, f"{gang.figure(key):,}", f"{int(in_file):,}", after)
    if roster.wealth is not None:
        after = f"{merged.figure('wealth'):,}" if _PARTS_OF_WEALTH.isdisjoint(asked) else "–"
        yield Row("Wealth", f"{gang.figure('wealth'):,}", f"{roster.wealth:,}", after)
    if roster.outlaw is not None:
        after = "Choose" if "outlaw" in asked else _YES_OR_NO[merge.outlaw]
        yield Row("Outlaw", _YES_OR_NO[gang.outlaw], _YES_OR_NO[roster.outlaw], after)
