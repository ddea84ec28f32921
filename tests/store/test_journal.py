"""The cache always agrees with the database, and damage stays in its own campaign."""

import gc
import tracemalloc
from datetime import UTC, datetime, timedelta, timezone
from random import Random

import pytest
from django.db import transaction

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.dice import Dice
from arbitrator.engine.limits import MAX_TEXT
from arbitrator.engine.registry import rule_set
from arbitrator.engine.storage.engine_upgrades import ENGINE_VERSION
from arbitrator.store.access.keys import Submission
from arbitrator.store.catalogue import campaigns
from arbitrator.store.catalogue.rows import row_of
from arbitrator.store.journal import cache
from arbitrator.store.maintenance import upkeep
from arbitrator.store.models import CampaignRow, EntryRow
from tests.exports.played import GAMES, history
from tests.remote import HOST_KEY, Remote, bearer
from tests.store.stored import CHARTER, Stored, refusal, restart

pytestmark = pytest.mark.django_db

DAMAGE = {
    "a changed word": lambda rows: rows.filter(number=2).update(
        events=rows.get(number=2).events.replace("one", "won")
    ),
    "broken JSON": lambda rows: rows.filter(number=2).update(events="[{"),
    "another actor": lambda rows: rows.filter(number=2).update(seat="1"),
    "another time": lambda rows: rows.filter(number=2).update(at=datetime(2001, 1, 1, tzinfo=UTC)),
    "a gap": lambda rows: rows.filter(number=2).delete(),
    "a lost end": lambda rows: rows.filter(number=3).delete(),
    "no entries": lambda rows: rows.delete(),
}


def test_a_current_campaign_costs_no_query_and_a_stale_one_costs_one(django_assert_num_queries):
    stored = Stored("one")
    before = stored.load()
    row = row_of(stored.id)
    with django_assert_num_queries(0):
        assert cache.load(row) is before
    stored.announce("two")  # Inside the test's transaction nothing commits, or is remembered.
    row = row_of(stored.id)
    with django_assert_num_queries(1):
        assert list(cache.load(row).journal.newest_first())[1] is before.latest


def test_a_worker_that_missed_an_undo_folds_again():
    stored = Stored("one", "two")
    stored.load()
    behind = cache._cache[stored.id]
    stored.do("undo", reason="A slip")
    stored.announce("three")
    cache.remember(stored.id, behind)
    assert stored.announced() == ["one", "three"]


def test_a_move_that_was_rolled_back_is_not_served_from_the_cache():
    stored = Stored("one")
    with transaction.atomic():
        stored.announce("never")
        assert stored.announced() == ["one", "never"]
        phantom = cache._cache[stored.id]
        transaction.set_rollback(True)
    assert stored.announced() == ["one"]
    for texts in (["one", "two"], ["one", "two", "three"]):
        stored.announce(texts[-1])
        cache.remember(stored.id, phantom)
        assert stored.announced() == texts


def test_a_row_read_just_before_a_move_or_a_deletion_is_not_taken_for_damage():
    stored = Stored()
    stale = row_of(stored.id)
    stored.announce("one")
    stored.load()
    assert len(cache.load(stale).journal) == 2
    CampaignRow.objects.all().delete()
    assert refusal(cache.load, stale).code == "not_found"


def test_a_time_from_another_zone_is_not_taken_for_damage():
    now = datetime(2027, 1, 4, 19, 0, 0, 999_999, timezone(timedelta(hours=9.5)))
    campaign = Campaign.found(rule_set("dominion"), CHARTER, now, Dice(Random(0)))
    made = campaigns.adopt(campaign, Submission.by(), player_keys=False)
    assert cache.replayed(row_of(made.id)).latest.at == now


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_refused_for_reading_and_writing_and_check_names_the_campaign(damage):
    sound, stored = Stored("one"), Stored("one", "two")
    DAMAGE[damage](stored.entries)
    assert [(each.id, each.code) for each in upkeep.check()] == [(stored.id, "damaged")]
    restart()
    assert "“Club night” is damaged: entry" in refusal(stored.load).detail
    assert refusal(stored.announce, "three").code == "damaged"
    assert sound.announced() == ["one"]


def test_events_that_this_version_cannot_read_are_damage_too(monkeypatch):
    stored = Stored("one")
    restart()
    for part in ("event_decoder", "stored_types"):
        monkeypatch.setitem(vars(rule_set("dominion")), part, getattr(rule_set("nest"), part))
    assert "cannot be replayed" in refusal(stored.load).detail


def test_a_damaged_campaign_says_so_over_http_and_the_others_carry_on(http):
    damaged, sound = Remote(http), Remote(http)
    EntryRow.objects.filter(campaign=damaged.id).update(events="[]")
    restart()
    for path in (damaged.home, damaged.api):
        answer = damaged.get("1", path)
        assert answer.status_code == 409
        assert "restore it from a backup" in answer.text
    sound.do("arbitrator", "start")
    for path in ("/", "/api/v1/campaigns", f"/host/{damaged.id}/"):
        assert http.get(path, headers=bearer(HOST_KEY)).status_code == 200


def test_events_in_a_newer_format_are_refused_as_such():
    stored = Stored("one")
    upkeep.refuse_newer_events()
    stored.entries.filter(number=2).update(format=ENGINE_VERSION + 1)
    restart()
    assert "newer Arbitrator" in refusal(stored.load).detail
    assert refusal(upkeep.refuse_newer_events).code == "newer_version"


def test_a_campaign_whose_game_has_been_uninstalled_says_so():
    stored = Stored()
    CampaignRow.objects.update(ruleset="chess")
    restart()
    assert "“chess”, which is not installed" in refusal(stored.load).detail


@pytest.fixture
def small_cache(monkeypatch):
    monkeypatch.setattr(cache, "CACHE_BYTES", 1_000_000)
    kept = type(cache._cache)(cache.CACHE_BYTES, cache.Folded.weight)
    monkeypatch.setattr(cache, "_cache", kept)
    return kept


@pytest.mark.parametrize("game", GAMES)
def test_the_cache_takes_about_the_memory_that_it_is_allowed(small_cache, game):
    campaign = history(game)[12]
    rows = [
        row_of(campaigns.adopt(campaign, Submission.by(), player_keys=False).id) for _ in range(16)
    ]
    cache.replayed(rows[0])
    tracemalloc.start()
    try:
        for row in rows:
            cache.load(row)
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 1 < len(small_cache) < len(rows)
    assert held < 1.3 * cache.CACHE_BYTES


def test_a_campaign_larger_than_the_cache_stays_in_it_beside_a_small_one(small_cache):
    huge, small = Stored(*["x" * MAX_TEXT] * 15), Stored()
    first = huge.load(), small.load()
    assert huge.load() is first[0]
    assert small.load() is first[1]
