"""C1 in each game: totals, faces that matter, and typed dice that would not count."""

import pytest

from tests.dominion.club import A, B, Dominion
from tests.nest.table import RED, Table
from tests.remote import Remote
from tests.underhells.expedition import Expedition
from tests.visitor import forms


def owed(territory):
    """Ash has income to collect: 1 and 2 are its home's credits and recruits, and 3 is this."""
    club = Dominion(held={A: territory}).do(A, "describe_gang", real_dice=True)
    return club, club.fight(A, B)


def test_a_page_refuses_11_on_2d6_and_takes_a_total_or_faces(http):
    campaign = Remote(http, "underhells", settings={"advisory_order": True})
    campaign.do("arbitrator", "start")
    http.enter(campaign.keys["1"])
    refused = http.submit(campaign.home, "issue_challenge", opponent="2", dice="11")
    assert "11 could be a 1 and a 1, or 11 in all" in refused.text
    assert campaign.view()["board"]["battles"] == []
    http.submit(campaign.home, "issue_challenge", opponent="2", dice="65")
    campaign.do("2", "issue_challenge", opponent="3", dice=11)
    assert [battle["roll"] for battle in campaign.view()["board"]["battles"]] == [11, 11]
    assert "a total of 11 on 2D6 (real dice)" in campaign.log()[0]


def test_a_page_has_a_box_for_each_die_where_the_faces_matter(http):
    campaign = Remote(http, "dominion")
    campaign.do("1", "describe_gang", real_dice=True)
    campaign.do("arbitrator", "start")
    campaign.do("arbitrator", "arrange_battle", gangs=["1", "2"], scenario="A brawl")
    campaign.do("1", "report_battle", battle="1", winner="1")
    http.enter(campaign.keys["1"])
    page = http.get(campaign.home)
    assert page.text.count('name="earnings.2.dice"') == 2
    (form,) = (each for each in forms(page) if "collect_income" in each.get("_fixed", ""))
    as_a_total = http.post(campaign.home, data=form | {"earnings.2.dice": ["11", ""]})
    assert "takes 2 dice, not 1" in as_a_total.text
    http.post(campaign.home, data=form | {"earnings.2.dice": ["6", "5"]})
    assert "a free Juve" in campaign.log()[0]


@pytest.mark.parametrize("typed", [11, "11", "7"])
@pytest.mark.parametrize(
    ("territory", "place"), [("Tunnels", "2"), ("Collapsed Dome", "3"), ("Refuse Drift", "3")]
)
def test_a_total_is_no_use_for_recruits_a_pool_or_a_double(territory, place, typed):
    club, battle = owed(territory)
    earnings = {place: {"dice": typed}}
    assert (
        club.refused(A, "collect_income", battle=battle, earnings=earnings).code == "faces_needed"
    )


def test_an_amendment_keeps_a_total_and_refuses_other_dice_for_it():
    club, battle = owed("Bone Shrine")
    club.do(A, "collect_income", battle=battle, earnings={"3": {"dice": "9"}})
    assert club.lines(battle, A, "credits")["Bone Shrine"] == 45
    for winner in (B, A):
        club.amend(battle, winner)
        assert club.lines(battle, A, "credits")["Bone Shrine"] == 45
        assert not club.state.payouts


def test_dice_typed_for_income_whose_dice_are_kept_are_refused():
    club = Dominion(pool="Bone Shrine").do(A, "describe_gang", real_dice=True)
    battle = club.fight(A, B, stake="Bone Shrine", winner=B)
    club.do(A, "collect_income", battle=battle).amend(battle, A)
    refusal = club.refused(A, "collect_income", battle=battle, earnings={"1": {"dice": [6]}})
    assert "keeps its dice from before the amendment" in refusal.detail


@pytest.mark.parametrize(
    ("territory", "throw"), [("Gambling Den", {"dice": [6]}), ("Bone Shrine", {"pool": 3})]
)
def test_dice_for_a_card_and_a_pool_for_a_fixed_roll_are_refused(territory, throw):
    club, battle = owed(territory)
    refusal = club.refused(A, "collect_income", battle=battle, earnings={"3": throw})
    assert refusal.code == "dice_not_needed"


def test_n7_a_roll_that_stands_is_named_before_and_after_other_dice_are_typed():
    club = Dominion()
    club.do(A, "withdraw_challenge", battle=club.challenge(A, B, "Tunnels", rolls=[2, 3]))
    dice = club.offers(A, "issue_challenge")[0].fields[-1]
    assert "Your roll of 5 against Brass stands." in dice.hint
    club.challenge(A, B, "Workshop", rolls=(), dice=[6, 6])
    assert "do not count: the roll of 5 for the withdrawn challenge stands" in club.latest()
    club.do(A, "undo").challenge(A, B, "Workshop", rolls=())
    assert "do not count" not in club.latest()


def test_the_log_says_when_a_die_for_the_number_of_horrors_was_not_needed():
    club = Expedition().start()
    battle, said = club.meet(A, B), set()
    for tens in range(1, 7):
        club.do(A, "roll_horror", battle=battle, dice=[tens, 1], number_dice=[2])
        news = club.log()[-1]
        assert ("does not count" in news) != ("Number of Horrors" in news)
        said.add("does not count" in news)
    assert said == {True, False}


@pytest.mark.parametrize("dice", ["gear_dice", "territory_dice"])
def test_dice_for_what_is_not_bought_in_downtime_are_refused(dice):
    club = Expedition().descend_to("downtime")
    assert club.refused(A, "spend_points", **{dice: [2]}).code == "dice_not_needed"


def test_the_nest_refuses_dice_for_rolls_that_are_not_made():
    table = Table(round_limit=1).do(RED, "end_round")
    assert table.refused(RED, "next_round", dice=[3, 4]).code == "dice_not_needed"
    table.do(RED, "next_round")
    for dice in ("first_dice", "nest_dice"):
        assert table.refused(RED, "score_game", **{dice: [2]}).code == "dice_not_needed"


def test_s9_a_typed_total_is_kept_through_an_undo():
    table = Table().do(RED, "end_round").do(RED, "next_round", dice="9")
    assert table.do(RED, "undo").do(RED, "next_round").board.reveal_distance == 9
    assert "a total of 9" in table.log()[-1]
