"""What goes out must be the same for two campaigns that differ only in one player's secret."""

import re

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.seats import Viewer
from arbitrator.formats.publishing import news
from arbitrator.games.dallaran.rules.orders.sealing import OrderGiven
from arbitrator.store import moves
from arbitrator.store.access import keys
from arbitrator.store.catalogue import campaigns
from arbitrator.store.notifications import outbox
from arbitrator.store.notifications.outbox import PostRow, WebhookRow
from tests.club import MONDAY
from tests.dallaran.cluster import ELDAR, three_armies
from tests.dallaran.twins import differing_in_a_card, differing_in_an_order
from tests.remote import bearer

FILES = ["standings.csv", "battles.csv", "calendar.ics", "print/cards/", "print/battles/"]
FEW = settings(max_examples=5, suppress_health_check=list(HealthCheck))


@pytest.fixture(autouse=True)
def _that_week(monkeypatch):
    monkeypatch.setattr("django.utils.timezone.now", lambda: MONDAY)


def posts(row, campaign):
    """What the outbox gains as the whole journal is played again."""
    WebhookRow.objects.create(campaign=row, address="", not_before=MONDAY)
    first, *later = reversed(list(campaign.journal.newest_first()))
    before = Campaign.replay(campaign.rules, [first])
    for entry in later:
        after = before.caught_up([entry])
        moves.played.send(None, row=row, before=before, after=after)
        before = after
    return list(PostRow.objects.order_by("pk").values_list("content", flat=True))


@transaction.atomic
def what_goes_out(http, campaign, seat):
    """Even the one who knows the secret shares and prints nothing of it."""
    request = keys.Submission("host", "the same id and keys")
    made = campaigns.adopt(campaign, request, player_keys=True)
    out = {"posts": posts(campaigns.row_of(made.id), campaign)}
    for who, key in ((seat, made.keys.players[seat]), ("arbitrator", made.keys.arbitrator)):
        summary = http.get(f"/api/v1/campaigns/{made.id}/summary", headers=bearer(key))
        out[who, "summary"] = summary.json()["text"]
        for path in FILES:
            text = http.get(f"/c/{made.id}/{path}", headers=bearer(key)).raise_for_status().text
            out[who, path] = re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", text)
    transaction.set_rollback(True)
    return out


def leaks(http, one, other, seat):
    here, there = what_goes_out(http, one, seat), what_goes_out(http, other, seat)
    assert here["posts"]
    return [what for what in here if here[what] != there[what]]


@FEW
@given(twins=differing_in_an_order())
def test_nothing_that_goes_out_tells_an_order(http, twins):
    assert leaks(http, *twins) == []


@FEW
@given(twins=differing_in_a_card())
def test_nothing_that_goes_out_tells_a_card(http, twins):
    assert leaks(http, *twins) == []


def test_the_comparison_catches_posts_made_from_a_players_log(http, monkeypatch):
    monkeypatch.setattr(OrderGiven, "describe", lambda given, name: repr(given.order))
    monkeypatch.setattr(outbox, "SPECTATOR", Viewer(seat=ELDAR))
    monkeypatch.setattr(news, "HEADLINES", news.HEADLINES | {"order_given"})
    one, other = (three_armies().order(ELDAR, order).campaign for order in ("hold", "explore a2"))
    assert leaks(http, one, other, ELDAR) == ["posts"]
