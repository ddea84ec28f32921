"""A whole campaign, read back from its file a line at a time."""

from collections.abc import Iterator
from hashlib import sha256
from io import SEEK_END, TextIOWrapper
from json import detect_encoding
from typing import IO, Any, Final, NamedTuple

import msgspec

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.history.journal import Entry
from arbitrator.engine.lifecycle import Founded
from arbitrator.engine.limits import MAX_EVENTS, MAX_IMPORT
from arbitrator.engine.refusal import Malformed, ensure
from arbitrator.engine.registry import rule_set
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.seats import Viewer
from arbitrator.engine.storage.decoder import Decoder
from arbitrator.engine.storage.engine_upgrades import ENGINE_VERSION
from arbitrator.engine.storage.upgrades import Version

from .archive_writer import FORMAT, Archive, Header, Line, Seal, Stamp

_MAX_LINE: Final = 20_000_000
_MAX_HEADER: Final = 2000
_MAX_BLANK_LINES: Final = 1000
_CUT_SHORT: Final = "The file is cut short. Export the campaign again."
_IMPOSSIBLE: Final = "The file's events do not make up a campaign."
_CHANGED: Final = "The file has been changed or damaged since it was exported."


class _Journal(NamedTuple):
    rules: RuleSet[Any]
    battle: str
    entries: list[Entry]


def is_archive(start: bytes) -> bool:
    """Whether a file that begins like this claims to be a whole campaign."""
    return f'"{FORMAT}"' in start[:_MAX_HEADER].decode(detect_encoding(start), "ignore")


def read_archive(file: IO[bytes]) -> Archive:
    """Read and replay an export. It may be UTF-16, as Windows PowerShell saves output."""
    if not is_archive(start := file.read(_MAX_HEADER)):
        raise Malformed("This is not a campaign that Arbitrator exported.")
    if file.seek(0, SEEK_END) > MAX_IMPORT:
        raise Malformed(f"A campaign's file is at most {MAX_IMPORT // 1_000_000} MB.")
    file.seek(0)
    text = TextIOWrapper(file, detect_encoding(start))
    try:
        own, *games = _read_journals(_lines(text))
    except UnicodeError:
        raise Malformed(_CHANGED) from None
    finally:
        text.detach()  # The file stays open for its owner.
    return Archive(_replayed(own), {game.battle: _replayed(game) for game in games})


def _lines(text: IO[str]) -> Iterator[bytes]:
    blanks = 0
    while line := text.readline(_MAX_LINE):
        if len(line) == _MAX_LINE:
            raise Malformed(f"The file has a line of more than {_MAX_LINE // 1_000_000} MB.")
        if filled := line.encode().strip():
            yield filled
        elif (blanks := blanks + 1) > _MAX_BLANK_LINES:
            raise Malformed(f"The file has more than {_MAX_BLANK_LINES:,} empty lines.")


class _Reader:
    """Hands out a file's lines, and keeps their count and their hash."""

    def __init__(self, lines: Iterator[bytes]) -> None:
        self._lines = lines
        self._digest = sha256()
        self.number = 0

    def next_line(self) -> bytes:
        if not (line := next(self._lines, b"")):
            raise Malformed(_CUT_SHORT)
        self._digest.update(line)
        self.number += 1
        return line

    def check_seal(self) -> None:
        seal = msgspec.json.encode(Seal(self._digest.hexdigest()))
        if not (last := self.next_line()).endswith(b"}"):
            raise Malformed(_CUT_SHORT)
        if last != seal or next(self._lines, b""):
            raise Malformed(_CHANGED)


def _read_journals(lines: Iterator[bytes]) -> list[_Journal]:
    """The campaign's journal, then those of its games."""
    reader = _Reader(lines)
    header = _header(reader)
    own = _journal(reader, header)
    games = [_journal(reader, _header(reader)) for _ in range(header.games)]
    reader.check_seal()
    if len({game.battle for game in games} - {""}) < len(games):
        raise Malformed(_IMPOSSIBLE)
    return [own, *games]


def _header(reader: _Reader) -> Header:
    line = reader.next_line()
    try:
        if (version := msgspec.json.decode(line, type=Stamp).version) > ENGINE_VERSION:
            raise Malformed(
                f"The file is in format version {version}, and this Arbitrator reads up to "
                f"version {ENGINE_VERSION}. Upgrade Arbitrator, then import it again."
            )
        header = msgspec.json.decode(line, type=Header)
    except (msgspec.DecodeError, RecursionError):
        which = "Its first line" if reader.number == 1 else f"Line {reader.number}"
        raise Malformed(f"{_CHANGED} {which} is not the header.") from None
    if not 1 <= header.entries <= MAX_EVENTS:
        raise Malformed(f"A campaign holds from 1 to {MAX_EVENTS:,} events.")
    return header


def _journal(reader: _Reader, header: Header) -> _Journal:
    rules, version = rule_set(header.ruleset), Version(header.version, header.game_version)
    ensure(rules.too_new(version, "The file"))
    decoder = Decoder(rules)
    entries, events = [], 0
    for number in range(1, header.entries + 1):
        text = reader.next_line()
        try:
            line = msgspec.json.decode(text, type=Line)
            decoded = decoder.decode(number, bytes(line.events), version)
        except Exception as error:  # An upgrade trusts its events, so it can fail in any way.
            fault = str(error)[:200]
            raise Malformed(f"Line {reader.number} is damaged or cut short: {fault}.") from None
        entries.append(Entry(number, line.at, Viewer(line.by_arbitrator, line.seat), decoded))
        if (events := events + len(decoded)) > MAX_EVENTS:
            raise Malformed(f"A campaign holds at most {MAX_EVENTS:,} events.")
    return _Journal(rules, header.battle, entries)


def _replayed(journal: _Journal) -> Campaign[Any]:
    """The campaign, once it is known that it folds and that everyone can look at it."""
    first_events = journal.entries[0].events
    if not first_events or not isinstance(first_events[0], Founded):
        raise Malformed(_IMPOSSIBLE)
    try:
        campaign = Campaign.replay(journal.rules, journal.entries)
        campaign.check_showable()
    except Exception as error:  # `apply` trusts its events, so a wrong one can fail in any way.
        raise Malformed(_IMPOSSIBLE) from error
    return campaign
