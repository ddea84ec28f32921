"""The journal in words, for one viewer."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from msgspec import Struct

from .events import DiceRolled
from .journal import Entry, Journal
from .seats import Viewer
from .state import State


class LogEntry(Struct, frozen=True):
    id: int
    """Its place among the entries that this viewer can see, so a gap never betrays a secret."""
    at: datetime
    sentences: list[str]
    rolls: list[str]
    undone: bool
    kinds: list[str]
    """The tags of its events, by which the rules behind them are found."""

    @property
    def text(self) -> str:
        return " ".join([*(["(Undone)"] if self.undone else []), *self.sentences, *self.rolls])


def sentences(entry: Entry, state: State, viewer: Viewer) -> tuple[list[str], list[str]]:
    """What happened, and the dice behind it."""
    story: list[str] = []
    rolls: list[str] = []
    for event in entry.seen_by(viewer):
        if sentence := event.describe(state.name_of):
            (rolls if isinstance(event, DiceRolled) else story).append(sentence)
    if entry.actor.arbitrator and entry.actor.seat:
        story.append(f"The arbitrator acted for {state.name_of(entry.actor.seat)}.")
    return (story, rolls) if story else (rolls, [])


def read_log(
    journal: Journal, state: State, viewer: Viewer, before: int | None = None
) -> Iterator[LogEntry]:
    """The viewer's log, newest first, from the entry before `before`."""
    newest = journal.version(viewer)
    visible = (
        entry
        for entry in journal.newest_first()
        if (audience := entry.audience()) is None or viewer.confidant in audience
    )
    skipped = 0 if before is None else max(0, newest - before + 1)
    for place, entry in islice(zip(range(newest, 0, -1), visible, strict=True), skipped, None):
        story, rolls = sentences(entry, state, viewer)
        if story:
            kinds = [str(event.__struct_config__.tag) for event in entry.seen_by(viewer)]
            yield LogEntry(place, entry.at, story, rolls, entry.number in journal.undone, kinds)
