"""Campaigns that were stored once must always open to the same views. See checks/fixtures.py."""

import re

import msgspec
import pytest

from arbitrator.engine.storage.engine_upgrades import ENGINE_VERSION
from arbitrator.store.access.keys import Submission
from arbitrator.store.catalogue import campaigns
from arbitrator.store.catalogue.rows import row_of
from arbitrator.store.journal import cache
from arbitrator.store.maintenance import upkeep
from checks.fixtures import CURRENT, RELEASED, TESTS, exports, missing, opened, views_of
from tests.stored.frozen import as_far_as, without_stale_wealth

VIEWS = [file for folder in (RELEASED, CURRENT) for file in sorted(folder.glob("*.views.jsonl"))]


def test_every_type_of_event_is_in_a_stored_campaign():
    assert not missing(RELEASED, CURRENT), "run: python -m checks.fixtures"


@pytest.mark.parametrize("file", VIEWS, ids=lambda file: f"{file.parent.name}-{file.name}")
def test_stored_campaigns_open_from_the_database_to_the_same_views(db, file):
    views = msgspec.json.Decoder().decode_lines(file.read_bytes())
    assert views
    for export, then in zip(exports(file.parent, file.name.split(".")[0]), views, strict=True):
        stored = campaigns.adopt(opened(export), Submission.by(), player_keys=False)
        now = views_of(cache.replayed(row_of(stored.id)))
        if file.parent == RELEASED:
            without_stale_wealth(then["spectator"])
        assert as_far_as(now, then) == then
    assert not list(upkeep.check())


def test_the_docs_name_the_format_version():
    manual = (TESTS.parent / "docs" / "stored-data.md").read_text(encoding="utf-8")
    (named,) = re.findall(r"format version is \*\*(\d+)", manual)
    assert int(named) == ENGINE_VERSION
