"""The journal in words, for one viewer."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice
from typing import Any

from msgspec import Struct

from ..events import DiceRolled, Event
from ..seats import Viewer
from ..state import State
from .journal import Entry, Journal


class LogEntry(Struct, frozen=True):
    id: int
    """Its place among the entries that this viewer can see, so a gap never betrays a secret."""
    at: datetime
    sentences: list[str]
    rolls: list[str]
    undone: bool
    kinds: list[str]
    """The tags of its events, by which the rules behind them are found."""
    tags: Sequence[str] = ()
    """The tag of the event behind each of `sentences`, or "" where there is none."""

    @property
    def text(self) -> str:
        return " ".join([*(["(Undone)"] if self.undone else []), *self.sentences, *self.rolls])


Told = list[tuple[Event[Any] | None, str]]
"""Sentences, each with the event that it describes."""


def told(entry: Entry, state: State, viewer: Viewer) -> tuple[Told, Told]:
    """The entry's sentences for this viewer: those of what happened, and those of the dice."""
    story: Told = []
    rolls: Told = []
    for event in entry.seen_by(viewer):
        if sentence := event.describe(state.name_of):
            (rolls if isinstance(event, DiceRolled) else story).append((event, sentence))
    if entry.actor.arbitrator and entry.actor.seat:
        story.append((None, f"The arbitrator acted for {state.name_of(entry.actor.seat)}."))
    return (story, rolls) if story else (rolls, [])


def read_log(
    journal: Journal, state: State, viewer: Viewer, before: int | None = None
) -> Iterator[LogEntry]:
    """The viewer's log, newest first, from the entry before `before`."""
    newest = journal.version(viewer)
    visible = (
        entry
        for entry in journal.newest_first()
        if (audience := entry.audience()) is None or viewer.own_seat in audience
    )
    skipped = 0 if before is None else max(0, newest - before + 1)
    for place, entry in islice(zip(range(newest, 0, -1), visible, strict=True), skipped, None):
        story, rolls = told(entry, state, viewer)
        if story:
            yield LogEntry(
                place,
                entry.at,
                [sentence for _, sentence in story],
                [sentence for _, sentence in rolls],
                entry.number in journal.undone,
                kinds=[event.tag() for event in entry.seen_by(viewer)],
                tags=[event.tag() if event else "" for event, _ in story],
            )
