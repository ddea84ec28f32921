"""Campaigns that were stored once must always open to the same views. See checks/fixtures.py."""

import re

import msgspec
import pytest

from arbitrator.engine.registry import installed
from arbitrator.exports import archive
from arbitrator.store import campaigns, journal, upkeep
from arbitrator.store.keys import Request
from arbitrator.store.rows import row_of
from checks.fixtures import FOLDER, TESTS, exports, missing, opened, views_of


def as_far_as(now, then):
    """What a view holds now, without any fields that it has gained since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_far_as(part, then[name]) for name, part in now.items() if name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


def test_every_type_of_event_is_in_a_stored_campaign():
    assert not missing(), "run: python -m checks.fixtures --add"


@pytest.mark.parametrize("game", [rules.id for rules in installed()])
def test_stored_campaigns_open_from_the_database_to_the_same_views(db, game):
    views = msgspec.json.Decoder().decode_lines((FOLDER / f"{game}.views.jsonl").read_bytes())
    assert views
    for export, then in zip(exports(game), views, strict=True):
        stored = campaigns.adopt(opened(export), Request.by(), player_keys=False)
        now = views_of(journal.replayed(row_of(stored.id)))
        assert as_far_as(now, then) == then, "if that is meant, run: python -m checks.fixtures"
    assert not list(upkeep.check())


def test_the_docs_name_the_format_version():
    manual = (TESTS.parent / "docs" / "reliability.md").read_text(encoding="utf-8")
    (named,) = re.findall(r"format version is \*\*(\d+)", manual)
    assert int(named) == journal.FORMAT == archive.VERSION
