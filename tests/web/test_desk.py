"""Each trouble on a Necromunda desk has its remedy beside it, and each task is shown first."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from tests.remote import Remote
from tests.visitor import forms, visitor


class Desk:
    def __init__(self, club):
        self.club, self.url, self.browser = club, f"{club.home}desk/", visitor()
        self.browser.enter(club.keys["arbitrator"])

    def card(self, trouble):
        """The page cut down to one card, or None if it has no such card."""
        _, found, rest = self.browser.get(self.url).text.partition(f'id="{trouble}"')
        return SimpleNamespace(text=rest.partition("</section>")[0]) if found else None

    def remedy(self, trouble, command, **values):
        form = next(f for f in forms(self.card(trouble)) if f'"{command}"' in f["_fixed"])
        self.browser.post(self.url, data=form | values).raise_for_status()


@pytest.fixture(params=["dominion", "underhells"])
def desk(request, http):
    club = Remote(http, request.param)
    club.do("arbitrator", "start")
    return Desk(club)


def arrange(club):
    club.do("arbitrator", "arrange_battle", gangs=["1", "2"], scenario="A brawl")


def test_whoever_holds_things_up_is_skipped(desk):
    first, second, _ = desk.club.view()["board"]["order"]
    assert f"?for={first}" in desk.card("awaited").text
    desk.remedy("awaited", "skip")
    assert list(desk.club.view()["awaited"]) == [second]


def test_a_dispute_shows_its_reason_and_the_result_is_upheld(desk):
    arrange(desk.club)
    desk.club.do("1", "report_battle", battle="1", winner="1")
    desk.club.do("2", "dispute_result", battle="1", reason="It was a draw")
    assert "1 result in dispute" in desk.browser.get(desk.club.home).text
    assert "It was a draw" in desk.card("disputes").text
    desk.remedy("disputes", "uphold_result")
    assert desk.card("disputes") is None


def test_an_overdue_battle_is_voided_and_the_cycle_closed(desk, monkeypatch):
    arrange(desk.club)
    a_month_on = timezone.now() + timedelta(30)
    monkeypatch.setattr(timezone, "now", lambda: a_month_on)
    desk.remedy("overdue", "end_battle", how="void")
    assert desk.club.view()["board"]["battles"] == []
    desk.remedy("overdue", "close_cycle")
    assert desk.club.view()["round"] == 2


def test_a_stale_rating_is_typed_in(desk):
    desk.club.do("arbitrator", "close_cycle")
    desk.remedy("stale", "confirm_figures", rating="1240", credits="35")
    figures = desk.club.view()["board"]["gangs"]["1"]["figures"]
    assert (figures["rating"], figures["wealth"]) == (1240, 1275)
    assert [name in desk.card("stale").text for name in ("Ash", "Bone")] == [False, True]


def test_the_last_gang_is_helped_against_a_runaway_leader(desk):
    for number in "123":
        if desk.club.view()["ruleset"] == "dominion":
            desk.club.do("arbitrator", "award_territory", territory=number, holder="1", reason="x")
        else:
            desk.club.do(
                "arbitrator", "adjust", gang="1", figure="Incursion EP", amount=1, reason="x"
            )
    desk.remedy("runaway", "adjust", figure="credits", amount="150", reason="Aid")
    assert desk.club.view()["board"]["gangs"]["3"]["figures"]["credits"] == 150


def test_a_players_first_card_tells_of_a_deal_and_of_a_nest_to_clear(desk):
    club = desk.club
    club.do("arbitrator", "arrange_battle", gangs=["1", "2"], scenario="Clearing the Nest")
    club.do("arbitrator", "adjust", gang="3", figure="credits", amount=10, reason="A find")
    club.do("3", "offer_trade", gang="1", give={"credits": 10})
    cards = [club.get(seat, club.home).text.partition("</section>")[0] for seat in "123"]
    assert ["offers you a deal" in card for card in cards] == [True, False, False]
    assert ["Clear the nest" in card for card in cards] == [True, True, False]
