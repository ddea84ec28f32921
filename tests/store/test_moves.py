"""One command, one transaction, once."""

from datetime import UTC, datetime
from functools import partial
from random import Random

import pytest
from django.db import connection
from msgspec.structs import replace

from arbitrator.engine.campaign import Campaign, Charter
from arbitrator.engine.dice import Dice
from arbitrator.engine.history.journal import Entry
from arbitrator.engine.registry import rule_set
from arbitrator.engine.seats import Viewer
from arbitrator.store import moves
from arbitrator.store.access.keys import Submission
from arbitrator.store.catalogue import campaigns
from arbitrator.store.catalogue.rows import row_of
from arbitrator.store.journal import cache, entries
from arbitrator.store.models import CampaignRow, KeyRow
from tests.remote import HOST_KEY, Remote, bearer
from tests.store.stored import CHARTER, Stored, at_once, refusal, restart

pytestmark = pytest.mark.django_db
committing = pytest.mark.django_db(transaction=True)


def test_a_repeat_gets_the_first_answer_after_a_restart_and_after_an_undo():
    stored, request = Stored(), Submission.by("a key")
    first = stored.announce("one", request)
    stored.do("undo", reason="A slip")
    restart()
    assert stored.announce("one", request) == first
    assert stored.announced() == []
    assert refusal(stored.announce, "other", request).code == "request_reused"


def test_a_nonce_counts_for_one_caller_in_one_campaign():
    here, there = Stored(), Stored()
    for stored, caller in (here, "a"), (here, "b"), (there, "a"):
        stored.announce(caller, Submission(caller, "1"))
    assert (here.announced(), there.announced()) == (["a", "b"], ["a"])


@committing
def test_a_fault_late_in_a_move_leaves_nothing_of_it_in_the_database_or_the_cache():
    def fail(**_):
        raise RuntimeError

    stored, request = Stored("one"), Submission.by("a key")
    moves.played.connect(fail)
    try:
        with pytest.raises(RuntimeError):
            stored.announce("two", request)
    finally:
        moves.played.disconnect(fail)
    assert stored.announced() == ["one"]
    stored.announce("two", request)
    assert cache.replayed(row_of(stored.id)).state == stored.load().state
    assert stored.announced() == ["one", "two"]


@committing
def test_moves_at_the_same_moment_all_count_unless_they_conflict():
    stored = Stored()
    at_once(*(partial(stored.announce, text) for text in "abcdef"))
    assert sorted(stored.announced()) == list("abcdef")
    starts = at_once(*[partial(stored.do, "start")] * 4)
    assert sum(isinstance(each, moves.Receipt) for each in starts) == 1


@committing
def test_one_request_sent_several_times_at_once_is_played_once():
    stored = Stored()
    assert len(set(at_once(*[partial(stored.announce, "one", Submission.by("a key"))] * 6))) == 1
    assert stored.announced() == ["one"]


@committing
def test_one_founding_sent_several_times_at_once_makes_one_campaign():
    found = partial(campaigns.found, "dominion", CHARTER, Submission.by("host"), player_keys=True)
    first, *others = at_once(*[found] * 4)
    assert others == [first] * 3
    assert CampaignRow.objects.count() == 1


def test_a_founding_sent_again_with_another_name_is_refused():
    request = Submission.by("host")
    campaigns.found("dominion", CHARTER, request, player_keys=False)
    again = partial(campaigns.found, "dominion", Charter("Other"), request, player_keys=False)
    assert refusal(again).code == "request_reused"


def test_a_journal_at_its_size_limit_takes_no_more(monkeypatch):
    stored = Stored("one")
    size = row_of(stored.id).size
    assert size == sum(len(entry.events.encode()) for entry in stored.entries)
    monkeypatch.setattr(entries, "MAX_JOURNAL", size)
    assert refusal(stored.announce, "two").code == "too_long"
    monkeypatch.setattr(entries, "MAX_JOURNAL", size - 1)
    adopt = partial(campaigns.adopt, stored.load(), Submission.by(), player_keys=False)
    assert refusal(adopt).code == "too_long"
    assert CampaignRow.objects.count() == 1


@pytest.mark.parametrize("value", ["a\0b", "x" * 100])
def test_what_postgresql_could_not_store_is_refused_on_either_database(value):
    rules, now = rule_set("dominion"), datetime.now(UTC)
    sound = Campaign.found(rules, CHARTER, now, Dice(Random(0)))
    renamed = Campaign(rules, sound.journal, replace(sound.state, name=value))
    usurped = sound.caught_up([Entry(2, now, Viewer(seat=value), ())])
    for campaign in renamed, usurped:
        adopt = partial(campaigns.adopt, campaign, Submission.by(), player_keys=True)
        assert refusal(adopt).code == "malformed"
    assert not CampaignRow.objects.exists()


@pytest.mark.parametrize("odd", ["a\0b", "x" * 200])
def test_a_nul_or_an_overlong_value_gets_the_same_answer_on_either_database(http, odd):
    club = Remote(http)
    escaped, arbitrator = odd.replace("\0", "%00"), bearer(club.keys["arbitrator"])
    club.do("arbitrator", "announce", text=odd)
    restart()
    assert club.view()["announcements"][0]["text"] == odd
    assert club.get("1", f"/api/v1/campaigns/{escaped}").status_code == 403
    assert http.get(f"/host/{escaped}/", headers=bearer(HOST_KEY)).status_code == 404
    assert http.get("/enter", params={"key": odd}).status_code == 401
    for body, status in [
        ({"role": "player", "player": odd}, 409),
        ({"role": "arbitrator", "name": odd}, 400),
    ]:
        assert http.post(f"{club.api}/keys", json=body, headers=arbitrator).status_code == status
    http.enter(club.keys["arbitrator"])
    assert http.press(f"{club.home}join/", _seat=odd, _nonce=odd).status_code == 409
    assert http.press(f"{club.home}people/", _do=f"free:{odd}").status_code == 409
    assert http.press(f"{club.home}people/", _do=f"dismiss:{odd}").status_code < 500
    assert not KeyRow.objects.filter(revoked=True).exists()


@committing
def test_a_full_database_gets_507_keeps_what_was_typed_and_takes_the_move_later(http):
    club, text = Remote(http), "Bring terrain. " * 1000
    http.enter(club.keys["arbitrator"])
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA max_page_count = 1")
            make_room = "PRAGMA max_page_count = 1000000"
        else:
            cursor.execute(
                "CREATE FUNCTION full_disk() RETURNS trigger AS $$ BEGIN RAISE disk_full; END $$"
                " LANGUAGE plpgsql;"
                "CREATE TRIGGER full_disk BEFORE INSERT ON entry EXECUTE FUNCTION full_disk()"
            )
            make_room = "DROP FUNCTION full_disk CASCADE"
        try:
            refused = club.post("arbitrator", {"type": "announce", "text": text}, "once")
            page = http.submit(f"{club.home}desk/", "announce", text=text)
        finally:
            cursor.execute(make_room)
    assert (refused.status_code, refused.json()["code"]) == (507, "disk_full")
    assert page.status_code == 507
    assert "The disk is full" in page.text
    assert text.strip() in page.text
    assert club.post("arbitrator", {"type": "announce", "text": text}, "once").status_code == 200
    assert len(club.view()["announcements"]) == 1
