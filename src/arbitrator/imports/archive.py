"""A whole campaign, read back from its file a line at a time."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from hashlib import sha256
from typing import Any, Final, Protocol

import msgspec

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.journal import Entry
from arbitrator.engine.lifecycle import Founded
from arbitrator.engine.limits import MAX_EVENTS, MAX_IMPORT
from arbitrator.engine.reading import read, read_json
from arbitrator.engine.refusal import Malformed
from arbitrator.engine.registry import rule_set
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.seats import ARBITRATOR, Viewer
from arbitrator.exports.archive import FORMAT, VERSION, Header, Line, Seal

_MAX_LINE: Final = 20_000_000
_MAX_HEADER: Final = 2000
_MAX_BLANK_LINES: Final = 1000
_NOT_OURS: Final = "This is not a campaign that Arbitrator exported."
_CUT_SHORT: Final = "The file is cut short. Export the campaign again."


class Stream(Protocol):
    def readline(self, size: int, /) -> bytes: ...


def is_archive(start: bytes) -> bool:
    """Whether a file that begins like this claims to be a whole campaign."""
    return FORMAT.encode() in start[:_MAX_HEADER].partition(b"\n")[0]


def read_archive(file: Stream) -> Campaign[Any]:
    first = file.readline(_MAX_HEADER).removeprefix(BOM_UTF8).strip()
    header = _header(first)
    rules = rule_set(header.ruleset)
    digest, lines = sha256(first), _lines(file)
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
        raise Malformed("The file has been changed or damaged since it was exported.")
    return _replayed(rules, entries)


def _header(line: bytes) -> Header:
    if not is_archive(line):
        raise Malformed(_NOT_OURS)
    document = read_json(line)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Malformed(_NOT_OURS)
    if (version := document.get("version")) != VERSION:
        raise Malformed(
            f"The file is in format version {version}, and this Arbitrator reads version "
            f"{VERSION}. Upgrade Arbitrator, then import it again."
        )
    header = read(document, Header, place="The first line")
    if not 1 <= header.entries <= MAX_EVENTS:
        raise Malformed(f"A campaign holds from 1 to {MAX_EVENTS:,} events.")
    return header


def _lines(file: Stream) -> Iterator[bytes]:
    size = blanks = 0
    while line := file.readline(_MAX_LINE):
        if (size := size + len(line)) > MAX_IMPORT:
            raise Malformed(f"A campaign's file is at most {MAX_IMPORT // 1_000_000} MB.")
        if len(line) == _MAX_LINE:
            raise Malformed(f"The file has a line of more than {_MAX_LINE // 1_000_000} MB.")
        if filled := line.strip():
            yield filled
        elif (blanks := blanks + 1) > _MAX_BLANK_LINES:
            raise Malformed(f"The file has more than {_MAX_BLANK_LINES:,} empty lines.")


def _entry(rules: RuleSet[Any], number: int, text: bytes) -> Entry:
    if not text:
        raise Malformed(_CUT_SHORT)
    try:
        line = msgspec.json.decode(text, type=Line)
        events = rules.event_decoder.decode(line.events)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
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
