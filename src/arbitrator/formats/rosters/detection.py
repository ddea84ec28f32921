"""Telling gang and army files apart by their content."""

from pathlib import PurePosixPath
from typing import Final

from msgspec.structs import replace

from arbitrator.engine.refusal import Malformed

from ..reading.files import check_size, decode, is_zip, json_of, unzipped
from . import battlescribe, yaktribe
from .roster import Roster

_UNKNOWN: Final = (
    "This is not a YakTribe gang (JSON), nor a BattleScribe or New Recruit roster "
    "(.ros, .rosz or JSON)."
)


def read_roster(data: bytes) -> Roster:
    check_size(data)
    text, warnings = decode(_only_roster(data) if is_zip(data) else data)
    roster = _read_text(text.lstrip(), zipped=is_zip(data))
    return replace(roster, warnings=[*warnings, *roster.warnings])


def _read_text(text: str, *, zipped: bool) -> Roster:
    if text.startswith("<"):
        return battlescribe.read_army(battlescribe.tree_of(text))
    document = {} if zipped else json_of(text)
    if "gang" in document:
        return yaktribe.read_gang(document["gang"])
    if "roster" in document:
        return battlescribe.read_army(document["roster"])
    if "campaign" in document:
        raise Malformed("This is a whole campaign, and not one gang or army.")
    raise Malformed(_UNKNOWN)


def _only_roster(archive: bytes) -> bytes:
    # macOS adds a hidden twin of each file that it packs.
    files = {
        name: content
        for name, content in unzipped(archive).items()
        if content and not PurePosixPath(name).name.startswith(".")
    }
    rosters = [name for name in files if name.casefold().endswith(".ros") or len(files) == 1]
    if len(rosters) > 1:
        raise Malformed(f"The archive holds {len(rosters)} rosters. Send one at a time.")
    if not rosters:
        raise Malformed(_UNKNOWN)
    return files[rosters[0]]
