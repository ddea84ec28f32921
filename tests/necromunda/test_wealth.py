"""N1: Wealth is always Gang Rating, credits and the Stash."""

import pytest

from arbitrator.engine.seats import ARBITRATOR, SPECTATOR
from tests.dominion.club import HOME, A, B, C, D, Dominion
from tests.stored import frozen

GANGS = [{"name": "Ash", "credits": 120}, {"name": "Brass", "rating": 1300}]


def wealth(campaign):
    return [gang.figure("wealth") for gang in campaign.state.gangs.values()]


def creditors(campaign):
    return next(
        race.leaders for race in campaign.view(SPECTATOR).board.triumphs if race.name == "Creditor"
    )


def test_a_new_rating_adds_to_the_credits_and_creditor_goes_to_the_richer_gang():
    club = Dominion(GANGS, cycle=4).do(A, "enter_figures", rating=1250)
    assert (wealth(club.campaign), creditors(club.campaign)) == ([1370, 1300], [A])


@pytest.mark.parametrize("way", ["typed", "reported", "adjusted"])
def test_a_rating_that_falls_lowers_it(way):
    club = Dominion(GANGS)
    if way == "typed":
        club.do(B, "enter_figures", rating=900)
    elif way == "adjusted":
        club.arbitrate("adjust", gang=B, figure="rating", amount=-400, reason="A slip")
    else:
        club.fight(B, sides={B: {"rating": 900}}, rolls=HOME)
    assert club.figure(B, "wealth") == 900 + club.figure(B, "credits")


def test_a_typed_wealth_sets_the_stash_which_then_stays():
    club = Dominion(GANGS).do(A, "enter_figures", wealth=1200)
    assert club.do(A, "enter_figures", rating=1100, credits=20).figure(A, "wealth") == 1200
    club.arbitrate("adjust", gang=A, figure="wealth", amount=-500, reason="The Stash burned")
    assert club.figure(A, "wealth") == 1120
    assert "-80 Wealth (from the arbitrator: The Stash burned: it can go no lower)" in club.latest()


def test_a_wealth_that_is_too_low_is_pointed_out():
    club = Dominion(GANGS).do(A, "enter_figures", wealth=900)
    assert club.latest().endswith("Wealth includes rating and credits, so it is 1,120.")


def test_a_rating_given_without_the_credits_has_both_asked_for():
    club = Dominion(GANGS)
    assert not club.view().asks_for_figures(A)
    club.fight(A, B, sides={A: {"rating": 1100}})
    assert [club.view().asks_for_figures(gang) for gang in (A, B)] == [True, False]
    club.do(A, "confirm_figures", rating=1100, credits=20)
    assert (club.view().asks_for_figures(A), club.figure(A, "wealth")) == (False, 1120)


def test_a_form_left_open_does_not_undo_a_payout():
    club = Dominion(GANGS)
    [offer] = club.offers(A, "confirm_figures")
    club.fight(A, rolls=HOME)
    body = offer.body()
    assert "1,000 and 130 credits" in club.refused(A, body.pop("type"), **body).detail


def test_nor_a_newer_rating():
    club = Dominion(GANGS)
    body = club.offers(A, "confirm_figures")[0].body()
    club.do(A, "confirm_figures", rating=1250, credits=120)
    assert club.refused(A, body.pop("type"), **body).code == "stale"


def test_final_figures_are_asked_for_once_a_gang_has_done_fighting():
    club = Dominion(cycle=7)
    assert "to confirm their final figures" not in club.view().awaited.values()
    club.everyone_passes()
    battle = club.arrange(A, B)
    assert club.view().awaited[C] == club.view().awaited[D] == "to confirm their final figures"
    club.do(C, "confirm_figures", rating=1400, credits=5).do(
        A, "confirm_figures", rating=1, credits=1
    )
    club.do(A, "report_battle", battle=battle, winner=A)
    assert set(club.view().awaited) == {A, B, D}
    [close] = club.offers(ARBITRATOR, "close_cycle")
    assert (close.kind, "for Ash, Brass and Dross" in close.hint) == ("tool", True)
    for gang in (A, B, D):
        club.do(gang, "confirm_figures", rating=1000, credits=0)
    [close] = club.offers(ARBITRATOR, "close_cycle")
    assert (close.kind, close.hint) == ("due", "")
    assert creditors(club.close().campaign) == [C]


def test_nothing_is_asked_where_no_triumph_counts_wealth():
    club = Dominion(cycle=7)
    triumph = {"name": "Dominator", "counts": "territories", "figures": ["score"]}
    club.arbitrate("change_tables", tables={"triumphs": [triumph]}).everyone_passes()
    assert not club.view().awaited


def test_a_rating_that_was_typed_back_after_a_battle_survives_its_amendment():
    club = Dominion()
    battle = club.fight(A, B, sides={A: {"rating": 1100}})
    club.do(A, "enter_figures", rating=1000).amend(battle, B, sides={A: {"rating": 1100}})
    assert club.figure(A, "rating") == 1000


def test_a_version_1_campaign_in_play_has_its_wealth_put_right():
    campaign = frozen.campaign("dominion-stale-wealth")
    assert (wealth(campaign), creditors(campaign)) == ([1370, 1300, 980], [A])


def test_a_version_1_campaign_that_is_over_keeps_its_triumphs_unless_it_is_reopened():
    club = Dominion()
    club.campaign = frozen.campaign("dominion-stale-wealth-finished")
    assert (wealth(club.campaign), creditors(club.campaign)) == ([1250, 1300, 1280], [B])
    assert wealth(club.arbitrate("undo", reason="One more week").campaign) == [1370, 1300, 980]


def test_a_rating_that_was_only_confirmed_is_still_corrected_by_an_amendment():
    club = Dominion()
    battle = club.fight(A, B, sides={A: {"rating": 11000}})
    club.do(A, "confirm_figures", rating=11000, credits=5)
    assert club.amend(battle, A, sides={A: {"rating": 1100}}).figure(A, "rating") == 1100


def test_a_later_rating_that_was_voided_no_longer_stands_in_the_way():
    club = Dominion()
    first, second = (club.fight(A, B, sides={A: {"rating": rating}}) for rating in (1100, 1200))
    club.amend(second, "void").amend(first, A, sides={A: {"rating": 1050}})
    assert club.figure(A, "rating") == 1050


def test_the_wealth_that_a_version_1_campaign_kept_never_falls_below_0():
    club = Dominion()
    club.campaign = frozen.campaign("dominion-stale-wealth-finished")
    for figure in ("rating", "credits"):
        club.arbitrate("adjust", gang=A, figure=figure, amount=-5000, reason="Robbed")
    assert club.figure(A, "wealth") == 0
