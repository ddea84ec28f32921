import time
from datetime import timedelta

import httpx
import pytest
from django.utils import timezone

from arbitrator.store.notifications import outbox, sender
from arbitrator.store.notifications.outbox import PostRow, WebhookRow
from tests.remote import HOST_KEY, Remote, bearer
from tests.server import serving


def webhook(club, method="GET", who="arbitrator", **body):
    headers = bearer(club.keys[who])
    return club.http.request(method, f"{club.api}/webhook", json=body or None, headers=headers)


def drain():
    while sender.deliver():
        pass


def later(monkeypatch, **gap):
    then = timezone.now() + timedelta(**gap)
    monkeypatch.setattr(timezone, "now", lambda: then)


@pytest.fixture
def club(http, discord):
    club = Remote(http, players=["@everyone", "**Bone**", "Cog"])
    webhook(club, "PUT", url=f"{discord.address}?thread_id=7").raise_for_status()
    drain()
    assert "will be posted here" in discord.messages.pop()
    discord.requests.clear()
    return club


def announce(club, *texts):
    for text in texts:
        club.do("arbitrator", "announce", text=text)


def last_words(discord):
    return [message.split()[-1] for message in discord.messages]


def test_news_is_posted_in_order_with_who_is_awaited(club, discord):
    club.play(4).do("3", "rename", name="Gear")
    drain()
    start, challenge, accepted, result = discord.messages
    assert ["Cycle 1" in start, "challenged" in challenge, " beat " in result] == [True] * 3
    assert "\n> Waiting for" in accepted
    assert r"\@everyone" in start
    assert r"\*\*Bone\*\*" in start
    for request in discord.requests:
        assert request["allowed_mentions"] == {"parse": []}
        assert request["query"] == {"thread_id": ["7"], "wait": ["true"]}
    assert webhook(club).json() == {"state": "working", "waiting": 0, "trouble": ""}


def test_a_refused_or_repeated_move_posts_nothing(club, discord):
    club.post("1", {"type": "announce", "text": "mine"})
    for _ in range(2):
        club.post("arbitrator", {"type": "announce", "text": "once"}, nonce="n")
    drain()
    assert last_words(discord) == ["once"]


def test_sealed_orders_post_nothing_until_the_reveal(http, discord):
    club = Remote(http, "dallaran").play(until=lambda view: view["phase"] == "maneuver")
    webhook(club, "PUT", url=discord.address)
    club.play(2)
    assert webhook(club).json()["waiting"] == 1
    club.play(until=lambda view: view["phase"] != "maneuver")
    drain()
    assert all(name in discord.messages[1] for name in ("Ash", "Bone", "Cog"))


@pytest.mark.parametrize(
    "answer",
    [
        (429, {"message": "You are being rate limited.", "retry_after": 1800.5, "global": False}),
        (429, "<html>Slow down</html>", {"Retry-After": "1801"}),
    ],
)
def test_a_rate_limit_is_waited_out_however_long(club, discord, monkeypatch, answer):
    discord.script.append(answer)
    announce(club, "one", "two")
    drain()
    later(monkeypatch, seconds=1799)
    drain()
    assert len(discord.requests) == 1
    later(monkeypatch, seconds=3)
    drain()
    assert last_words(discord) == ["one", "two"]


def test_a_spent_allowance_is_waited_out_before_discord_complains(club, discord, monkeypatch):
    discord.script.append((200, {}, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 60.5}))
    announce(club, "one", "two")
    drain()
    assert len(discord.requests) == 1
    later(monkeypatch, seconds=61)
    drain()
    assert last_words(discord) == ["two"]


def test_a_failing_discord_loses_nothing(club, discord, monkeypatch):
    discord.script += [(502, "Bad gateway")] * 3
    announce(club, "one", "two")
    for seconds in (6, 11, 21):
        drain()
        assert "failing (502)" in webhook(club).json()["trouble"]
        later(monkeypatch, seconds=seconds)
    drain()
    assert last_words(discord) == ["one", "two"]
    assert webhook(club).json()["trouble"] == ""


def test_a_discord_that_does_not_answer_is_tried_again(club, discord, monkeypatch):
    monkeypatch.setattr(sender, "TIMEOUT", 0.05)
    discord.free.clear()
    announce(club, "one")
    drain()
    assert webhook(club).json()["waiting"] == 1
    assert "cannot be reached" in webhook(club).json()["trouble"]


@pytest.mark.parametrize("status", [401, 404, 307])
def test_a_dead_or_moved_webhook_stops_and_the_arbitrator_is_told(club, discord, status):
    discord.script.append((status, {}, {"Location": f"{discord.origin}/elsewhere"}))
    announce(club, "one", "two")
    drain()
    announce(club, "three")
    drain()
    assert len(discord.requests) == 1
    assert webhook(club).json()["state"] == "stopped"
    for screen in ("desk/", "share/"):
        assert "posting has stopped" in club.get("arbitrator", club.home + screen).text


def test_one_refused_message_does_not_block_the_rest(club, discord):
    discord.script.append((400, {"code": 50035}))
    announce(club, "one", "two")
    drain()
    assert last_words(discord) == ["two"]


def test_a_message_held_by_a_courier_that_died_goes_once_its_lease_ends(club, discord, monkeypatch):
    announce(club, "one")
    WebhookRow.objects.update(not_before=timezone.now() + sender.LEASE)
    assert sender.deliver() == 0
    later(monkeypatch, seconds=sender.LEASE.total_seconds())
    drain()
    assert last_words(discord) == ["one"]


def test_disconnecting_drops_what_was_waiting(club, discord):
    announce(club, "one")
    assert webhook(club, "DELETE").status_code == 204
    assert (sender.deliver(), PostRow.objects.count()) == (0, 0)


def test_an_address_that_the_host_no_longer_allows_is_not_used(club, discord, monkeypatch):
    announce(club, "one")
    monkeypatch.delenv(outbox.OTHER_ORIGINS)
    drain()
    assert discord.requests == []
    assert webhook(club, "PUT", url=discord.address).status_code == 400


def test_the_address_is_never_given_back(club, discord, caplog):
    caplog.set_level("DEBUG")
    announce(club, "one")
    drain()
    export = club.http.post(f"{club.api}/export", headers=bearer(HOST_KEY))
    pages = [club.get("arbitrator", club.home + screen) for screen in ("share/", "desk/", "log/")]
    for text in (caplog.text, *(answer.text for answer in (export, webhook(club), *pages))):
        assert "the-secret-token" not in text


@pytest.mark.parametrize(
    ("address", "allowed"),
    [
        ("https://discord.com/api/webhooks/1/a-B_c", True),
        ("https://canary.discordapp.com/api/v10/webhooks/1/a?thread_id=2", True),
        ("http://discord.com/api/webhooks/1/a", False),
        ("https://discord.com.example/api/webhooks/1/a", False),
        ("https://discord.com@chat.example/api/webhooks/1/a", False),
        ("https://discord.com/api/webhooks/1/a/../../../users", False),
        ("https://discord.com/channels/1/2", False),
        ("https://chat.example/hooks/a", True),
        ("https://chat.example.example/hooks/a", False),
    ],
)
def test_which_addresses_are_webhooks(monkeypatch, address, allowed):
    monkeypatch.setenv(outbox.OTHER_ORIGINS, "https://chat.example")
    assert outbox.is_allowed(address) == allowed


def test_two_workers_and_a_stalled_discord_delay_no_move_and_post_each_once(discord, data):
    env = {"ARBITRATOR_HOST_KEY": HOST_KEY, outbox.OTHER_ORIGINS: discord.origin}
    words = [f"n{number}" for number in range(12)]
    discord.free.clear()
    with serving(data, "--workers", "2", env=env) as server:
        # Without keep-alive the moves reach both workers, and wake both senders.
        headers = {"Connection": "close"}
        club = Remote(httpx.Client(base_url=server.url, trust_env=False, headers=headers))
        webhook(club, "PUT", url=discord.address)
        assert discord.asked.wait(10)
        announce(club, *words)
        assert (len(discord.requests), webhook(club).json()["waiting"]) == (1, 13)
        discord.free.set()
        for _ in range(500):
            if not webhook(club).json()["waiting"]:
                break
            time.sleep(0.02)
    assert last_words(discord) == ["here.", *words]
