"""Links changing hands in each game: deputies, lost phones, several seats, and deletion."""

import pytest
from msgspec.structs import replace

from arbitrator.store.access.keys import digest
from tests.remote import HOST_KEY, Remote
from tests.visitor import visitor
from tests.web.test_pages import browser_of, link_on

GAMES = ("dominion", "underhells", "nest", "dallaran")
CLOSING = {"dominion": "close_cycle", "underhells": "close_cycle", "dallaran": "close_round"}


def started(http, game="dominion"):
    club = Remote(http, game)
    club.do("arbitrator", "start")
    return club


def statuses(club, *browsers):
    return [browser.get(club.home).status_code for browser in browsers]


def deputy_of(club):
    page = browser_of(club, "arbitrator").press(f"{club.home}people/", _do="deputy", name="Sam")
    club.keys["deputy"] = link_on(page)
    return browser_of(club, "deputy")


@pytest.mark.parametrize("game", CLOSING)
def test_case_10_a_deputy_closes_the_cycle_of_any_campaign(http, game):
    club = started(http, game)
    if game == "dallaran":  # Its rounds close once the orders are revealed.
        club.play(until=lambda view: view["phase"] == "battle")
    deputy_of(club).submit(f"{club.home}desk/", CLOSING[game]).raise_for_status()
    assert club.play(until=lambda view: view["phase"] != "wrap-up").view()["round"] == 2


def test_a_dismissed_deputy_is_shut_out_and_their_rulings_stand(http):
    club = started(http)
    deputy = deputy_of(club)
    deputy.submit(f"{club.home}desk/", "announce", text="From the deputy")
    desk = browser_of(club, "arbitrator")
    desk.press(f"{club.home}people/", _do=f"dismiss:{digest(club.keys['deputy'])}")
    assert statuses(club, desk, deputy) == [200, 401]
    assert "From the deputy" in club.log()[0]


@pytest.mark.parametrize("game", GAMES)
def test_case_11_the_arbitrator_switches_between_two_seats_and_an_override_is_public(http, game):
    club = started(http, game)
    phone = browser_of(club, "arbitrator", "1", "2")
    for seat in "12":
        phone.press(f"{club.home}me/", _do=f"use:{seat}")
        phone.submit(f"{club.home}player/{seat}/", "rename", name=f"Mine {seat}")
        assert "arbitrator" not in club.log()[0]
    assert phone.press(f"{club.home}me/", _do="use:3").status_code == 403
    phone.submit(f"{club.home}player/3/?for=3", "rename", name="Theirs")
    assert club.log()[0].endswith("The arbitrator acted for Theirs.")
    assert [player["name"] for player in club.view()["players"]] == ["Mine 1", "Mine 2", "Theirs"]


@pytest.mark.parametrize("game", GAMES)
def test_case_21_a_freed_seat_goes_to_a_new_phone_and_the_old_link_and_cookie_stop(http, game):
    club = started(http, game)
    lost, before = browser_of(club, "1"), club.view()["board"]
    browser_of(club, "arbitrator").press(f"{club.home}people/", _do="free:1")
    new = browser_of(club, "invitation")
    new.press(f"{club.home}join/", _seat="1")

    assert statuses(club, lost, new) == [401, 200]
    assert lost.get("/enter", params={"key": club.keys["1"]}).status_code == 401
    assert club.log()[0] == "Ash was claimed with a new link. Its earlier links stopped."
    new.submit(f"{club.home}player/1/", "rename", player="Somebody else").raise_for_status()
    assert club.view()["players"][0]["player"] == "Somebody else"
    assert club.view()["board"] == before


def test_a_browser_that_loses_the_seat_in_use_goes_on_with_its_other(http):
    club = started(http)
    both = browser_of(club, "2", "1")
    browser_of(club, "arbitrator").press(f"{club.home}people/", _do="free:1")
    both.submit(f"{club.home}player/2/", "rename", name="Still here").raise_for_status()
    assert both.press(f"{club.home}me/", _do="use:1").status_code == 403


def test_forgetting_a_campaign_drops_all_its_keys_from_one_browser_and_no_others(http):
    club, other = started(http), started(http)
    borrowed = browser_of(club, "arbitrator", "1")
    borrowed.enter(other.keys["1"])
    borrowed.press(f"{club.home}me/", _do="leave")
    assert statuses(club, borrowed, browser_of(club, "1")) == [403, 200]
    assert statuses(other, borrowed) == [200]


def test_a_new_spectator_link_stops_the_old_one(http):
    club = started(http)
    old = browser_of(club, "spectator")
    page = browser_of(club, "arbitrator").press(f"{club.home}people/", _do="renew:spectator")
    links = {part.split('"')[0] for part in page.text.split("/enter?key=")[1:]}
    (club.keys["spectator"],) = links - {club.keys["invitation"]}
    assert statuses(club, old, browser_of(club, "spectator")) == [401, 200]


def test_the_front_page_lists_only_the_campaigns_that_a_browser_has_a_key_to(http):
    mine, other = started(http), started(http)
    pages = [browser.get("/").text for browser in (browser_of(mine, "1"), visitor())]
    assert [(mine.id in page, other.id in page) for page in pages] == [
        (True, False),
        (False, False),
    ]


def test_deleting_a_campaign_stops_its_links_and_no_others(http, settings, tmp_path):
    settings.SITE = replace(settings.SITE, folder=str(tmp_path))
    club, other = started(http), started(http)
    browsers = [browser_of(club, who) for who in ("arbitrator", "1", "spectator")]
    http.enter(HOST_KEY)
    assert http.press(f"/host/{club.id}/", _do="delete").status_code == 400
    assert statuses(club, *browsers) == [200] * 3
    http.press(f"/host/{club.id}/", _do="delete", name="Club night")
    assert statuses(club, *browsers) == [401] * 3
    assert other.view("1")["status"] == "running"
