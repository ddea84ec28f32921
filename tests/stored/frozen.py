"""What version 1 stored and showed. See tests/fixtures/README.md."""

import json
from functools import cache
from io import BytesIO
from pathlib import Path

import msgspec

from arbitrator.imports.archive import read_archive

V1 = Path(__file__).parents[1] / "fixtures" / "v1"
NAMES = sorted(file.stem for file in (V1 / "exports").iterdir())
LINKS = json.loads((V1 / "links.json").read_bytes())


def export(name):
    return (V1 / "exports" / f"{name}.jsonl").read_bytes()


@cache
def campaign(name):
    return read_archive(BytesIO(export(name))).campaign


def shown(name):
    return json.loads((V1 / "shown" / f"{name}.json").read_bytes())


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def as_far_as(now, then):
    """What a view holds now, without any fields that it has gained since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_far_as(part, then[name]) for name, part in now.items() if name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now
