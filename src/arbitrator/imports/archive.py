"""A whole campaign, read back from its file a line at a time."""

from collections.abc import Iterator
from hashlib import sha256
from io import SEEK_END, TextIOWrapper
from json import detect_encoding
from typing import IO, Any, Final

import msgspec

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.journal import Entry
from arbitrator.engine.lifecycle import Founded
from arbitrator.engine.limits import MAX_EVENTS, MAX_IMPORT
from arbitrator.engine.refusal import Malformed
from arbitrator.engine.registry import rule_set
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.seats import ARBITRATOR, Viewer
from arbitrator.exports.archive import FORMAT, VERSION, Header, Line, Seal, Stamp

_MAX_LINE: Final = 20_000_000
_MAX_HEADER: Final = 2000
_MAX_BLANK_LINES: Final = 1000
_CUT_SHORT: Final = "The file is cut short. Export the campaign again."
_CHANGED: Final = "The file has been changed or damaged since it was exported."


def is_archive(start: bytes) -> bool:
    """Whether a file that begins like this claims to be a whole campaign."""
    return f'"{FORMAT}"' in start[:_MAX_HEADER].decode(detect_encoding(start), "ignore")


def read_archive(file: IO[bytes]) -> Campaign[Any]:
    """The file may be UTF-16, which is how Windows PowerShell saves a command's output."""
    if not is_archive(start := file.read(_MAX_HEADER)):
        raise Malformed("This is not a campaign that Arbitrator exported.")
    if file.seek(0, SEEK_END) > MAX_IMPORT:
        raise Malformed(f"A campaign's file is at most {MAX_IMPORT // 1_000_000} MB.")
    file.seek(0)
    text = TextIOWrapper(file, detect_encoding(start))
    try:
        rules, entries = _unsealed(_lines(text))
    except UnicodeError:
        raise Malformed(_CHANGED) from None
    finally:
        text.detach()  # The file stays open for its owner.
    return _replayed(rules, entries)


def _lines(text: IO[str]) -> Iterator[bytes]:
    blanks = 0
    while line := text.readline(_MAX_LINE):
        if len(line) == _MAX_LINE:
            raise Malformed(f"The file has a line of more than {_MAX_LINE // 1_000_000} MB.")
        if filled := line.encode().strip():
            yield filled
        elif (blanks := blanks + 1) > _MAX_BLANK_LINES:
            raise Malformed(f"The file has more than {_MAX_BLANK_LINES:,} empty lines.")


def _unsealed(lines: Iterator[bytes]) -> tuple[RuleSet[Any], list[Entry]]:
    header = _header(first := next(lines))
    rules, digest = rule_set(header.ruleset), sha256(first)
    entries: list[Entry] = []
    events = 0
    for number in range(1, header.entries + 1):
        digest.update(line := next(lines, b""))
        entries.append(_entry(rules, number, line))
        if (events := events + len(entries[-1].events)) > MAX_EVENTS:
            raise Malformed(f"A campaign holds at most {MAX_EVENTS:,} events.")
    if not (last := next(lines, b"")).endswith(b"}"):
        raise Malformed(_CUT_SHORT)
    if last != msgspec.json.encode(Seal(digest.hexdigest())) or next(lines, b""):
        raise Malformed(_CHANGED)
    return rules, entries


def _header(line: bytes) -> Header:
    try:
        if (version := msgspec.json.decode(line, type=Stamp).version) != VERSION:
            raise Malformed(
                f"The file is in format version {version}, and this Arbitrator reads version "
                f"{VERSION}. Upgrade Arbitrator, then import it again."
            )
        header = msgspec.json.decode(line, type=Header)
    except (msgspec.DecodeError, RecursionError):
        raise Malformed(f"{_CHANGED} Its first line is not the header.") from None
    if not 1 <= header.entries <= MAX_EVENTS:
        raise Malformed(f"A campaign holds from 1 to {MAX_EVENTS:,} events.")
    return header


def _entry(rules: RuleSet[Any], number: int, text: bytes) -> Entry:
    if not text:
        raise Malformed(_CUT_SHORT)
    try:
        line = msgspec.json.decode(text, type=Line)
        events = rules.event_decoder.decode(line.events)
    except (msgspec.DecodeError, RecursionError) as error:
        fault = str(error)[:200]
        raise Malformed(f"Line {number + 1} is damaged or cut short: {fault}.") from None
    return Entry(number, line.at, Viewer(line.by_arbitrator, line.seat), events)


def _replayed(rules: RuleSet[Any], entries: list[Entry]) -> Campaign[Any]:
    """The campaign, once it is known that it folds and that everyone can look at it."""
    impossible = Malformed("The file's events do not make up a campaign.")
    if not entries[0].events or not isinstance(entries[0].events[0], Founded):
        raise impossible
    try:
        campaign = Campaign.replay(rules, entries)
        for viewer in (ARBITRATOR, *(Viewer(seat=seat) for seat in campaign.state.seats)):
            campaign.view(viewer)
            campaign.actions(viewer)
        for entry in entries:
            for event in entry.events:
                event.describe(campaign.state.name_of)
    except Exception as error:  # `apply` trusts its events, so a wrong one can fail in any way.
        raise impossible from error
    return campaign
