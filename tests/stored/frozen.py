"""What version 1 stored and showed. See tests/fixtures/README.md."""

import json
from functools import cache
from io import BytesIO
from pathlib import Path

import msgspec

from arbitrator.formats.campaigns.archive_reader import read_archive

V1 = Path(__file__).parents[1] / "fixtures" / "v1"
NAMES = sorted(file.stem for file in (V1 / "exports").iterdir())
LINKS = json.loads((V1 / "links.json").read_bytes())


def export(name):
    return (V1 / "exports" / f"{name}.jsonl").read_bytes()


@cache
def campaign(name):
    return read_archive(BytesIO(export(name))).campaign


def shown(name):
    """What version 1 showed, but for what is meant to read differently now."""
    then = json.loads((V1 / "shown" / f"{name}.json").read_bytes())
    for battle in then.get("battles", {}).values():
        if "lines" in battle:  # A line with no reason was never shown.
            battle["lines"] = [
                n for n in battle["lines"] if n["figure"] != "wealth" or "reason" in n
            ]
    without_stale_wealth(then["view"])
    for triumph in then["view"]["board"].get("triumphs", ()):
        triumph["counts"] = triumph["counts"] or triumph["name"]
    return then


def without_stale_wealth(view):
    """Wealth is now worked out afresh, unless the campaign is over. test_wealth.py checks it."""
    board = view["board"]
    if view["status"] != "finished" and "triumphs" in board:
        for gang in board["gangs"].values():
            del gang["figures"]["wealth"]
        for triumph in board["triumphs"]:
            if triumph["counts"] == "Wealth":
                del triumph["figures"], triumph["leaders"]


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def as_far_as(now, then):
    """What a view holds now, without any fields that it has gained since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_far_as(part, then[name]) for name, part in now.items() if name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now
