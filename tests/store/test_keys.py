"""Keys and seats, when requests are repeated or arrive together."""

from base64 import urlsafe_b64decode
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from arbitrator.engine.registry import rule_set
from arbitrator.store.access import keys, seating
from arbitrator.store.access.keys import Submission
from arbitrator.store.access.permissions import Access
from arbitrator.store.models import CampaignRow, EntryRow, KeyRow
from tests.store.stored import Stored, at_once, refusal

pytestmark = pytest.mark.django_db
committing = pytest.mark.django_db(transaction=True)


def newcomer(name):
    return rule_set("dominion").read_command({"type": "add_player", "name": name})


def test_keys_have_128_bits_and_only_those_that_can_be_shown_again_are_stored():
    stored = Stored()
    request = Submission.by(stored.keys.arbitrator)
    stored.announce("one", request)
    claimed = seating.claim(stored.id, "2", Submission.by(stored.keys.invitation))
    hashed = [keys.set_host_key(keys.fresh()), stored.keys.arbitrator, stored.keys.players["1"]]
    shown = [stored.keys.invitation, stored.keys.spectator]
    everything = str([list(table.objects.values()) for table in (CampaignRow, EntryRow, KeyRow)])
    assert all(len(urlsafe_b64decode(key)) >= 16 for key in [*hashed, claimed, *shown])
    assert not [secret for secret in [*hashed, claimed, request.nonce] if secret in everything]
    assert sorted(keys.shared(stored.id).values()) == sorted(shown)
    assert stored.keys.arbitrator not in repr([request, *keys.grants(hashed)])


def test_grants_keep_the_order_of_their_keys_and_leave_out_what_opens_nothing():
    made = Stored().keys
    keys.revoke(KeyRow.objects.filter(role="spectator"))
    ring = [made.players["2"], "wrong", made.spectator, made.arbitrator, made.players["1"]]
    found = [(grant.role, grant.seat, grant.used) for grant in keys.grants(ring)]
    assert found == [("player", "2", False), ("arbitrator", None, False), ("player", "1", False)]
    assert keys.grants([]) == []


def test_a_stranger_cannot_tell_a_campaign_from_none():
    mine, theirs = Stored(), Stored()
    held = keys.grants([mine.keys.arbitrator])
    assert refusal(Access.to, theirs.id, held).args == refusal(Access.to, "nothing", held).args


def test_freeing_a_seat_stops_a_key_made_by_a_server_whose_clock_is_ahead():
    stored = Stored()
    KeyRow.objects.update(created=timezone.now() + timedelta(minutes=5))
    seating.free(stored.id, "1", Submission.by("arbitrator"))
    assert not keys.grants([stored.keys.players["1"]])


def test_freeing_sent_again_leaves_the_next_players_key_alone():
    stored, request = Stored(), Submission.by("arbitrator")
    seating.free(stored.id, "1", request)
    key = seating.claim(stored.id, "1", Submission.by("invitation"))
    seating.free(stored.id, "1", request)
    assert keys.grants([key])


def test_a_claim_sent_again_after_the_seat_was_freed_does_not_bring_its_key_back():
    stored, request = Stored(), Submission.by("invitation")
    key = seating.claim(stored.id, "1", request)
    seating.free(stored.id, "1", Submission.by("arbitrator"))
    assert refusal(seating.claim, stored.id, "1", request).code == "key_revoked"
    assert not keys.grants([key])


@pytest.mark.parametrize("first", ["1", newcomer("Cog")])
@pytest.mark.parametrize("second", ["2", newcomer("Dust")])
def test_a_claim_sent_again_for_another_seat_is_refused(first, second):
    stored, request = Stored(), Submission.by("invitation")
    assert seating.claim(stored.id, first, request) == seating.claim(stored.id, first, request)
    assert refusal(seating.claim, stored.id, second, request).code == "request_reused"
    assert len(seating.taken(stored.id)) == 1


def test_a_deputy_sent_again_under_another_name_is_refused():
    stored = Stored()
    assert seating.appoint(stored.id, "Sam", "key") == seating.appoint(stored.id, "Sam", "key")
    assert refusal(seating.appoint, stored.id, "Kim", "key").code == "request_reused"


def test_an_old_renewal_sent_again_does_not_stop_the_newer_link():
    stored = Stored()
    for key in "old", "new":
        keys.share(stored.id, "invitation", key)
    assert refusal(keys.share, stored.id, "invitation", "old").code == "key_revoked"
    assert keys.shared(stored.id)["invitation"] == "new"


@committing
def test_of_several_who_claim_a_seat_at_once_one_gets_it():
    stored = Stored()
    claims = [partial(seating.claim, stored.id, "1", Submission.by("invitation")) for _ in range(4)]
    assert at_once(*claims).count("seat_taken") == 3


@committing
def test_renewals_at_once_leave_one_link():
    stored = Stored()
    at_once(*(partial(keys.share, stored.id, "invitation", key) for key in "abcd"))
    at_once(*(partial(keys.set_host_key, key) for key in "efgh"))
    assert keys.live(stored.id, "invitation").count() == keys.live(None, "host").count() == 1


@committing
def test_a_lost_phone_cannot_copy_its_key_while_the_seat_is_being_freed():
    stored = Stored()
    for _ in range(5):
        key = seating.claim(stored.id, "1", Submission.by("invitation"))
        copies = [partial(keys.copy, key, keys.fresh()) for _ in range(3)]
        at_once(partial(seating.free, stored.id, "1", Submission.by("arbitrator")), *copies)
        assert not keys.live(stored.id, "player").filter(seat="1").exists()
