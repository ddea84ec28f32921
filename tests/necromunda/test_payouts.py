"""What decides a payout is asked for."""

import pytest

from arbitrator.engine.refusal import Malformed
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.formats.packs.pack_reader import read_pack
from arbitrator.formats.publishing.news import placed
from tests.club import Club
from tests.dominion.club import HOME, A, B, C, Dominion
from tests.necromunda.amending import form
from tests.stored import frozen

SMASH = "Smash & Grab"


def asked(club, gang=A):
    [report] = club.offers(gang, "report_battle")
    return {field.name: field for field in report.fields}


def test_the_attacker_rolls_for_each_casket_opened_and_the_defender_for_each_left_shut():
    club = Dominion()
    contents, plain, rich, reputation, shut = [1, 3, 6], [4], [1, 2, 3], [2], [5, 6]
    rolls = [*contents, *plain, *rich, *reputation, *shut, *HOME, *HOME]
    battle = club.fight(A, B, scenario=SMASH, caskets=3, rolls=rolls)
    assert [club.figure(gang, "credits") for gang in (A, B)] == [40 + 60 + 10, 110 + 10]
    assert "1 empty (3 caskets opened)" in club.latest()
    assert club.lines(battle, B, "credits")["2 caskets left shut"] == 110


def test_an_amendment_keeps_the_dice_of_the_caskets_that_it_leaves():
    club = Dominion()
    battle = club.fight(
        A, B, scenario=SMASH, caskets=2, rolls=[2, 3, 4, 5, 1, 1, 2, 3, *HOME, *HOME]
    )
    club.amend(battle, A, caskets=3, rolls=[1])
    assert [club.figure(gang, "credits") for gang in (A, B)] == [90 + 10, 30 + 10]


def test_the_caskets_must_be_answered_on_the_form_and_a_program_that_skips_them_is_told():
    club = Dominion()
    battle = club.arrange(A, B, scenario=SMASH)
    caskets = asked(club)["caskets"]
    assert (caskets.label, caskets.group, caskets.default) == ("Caskets opened by Ash", "", None)
    assert (
        club.refused(A, "report_battle", battle=battle, winner=A, caskets=6).code
        == "too_many_caskets"
    )
    assert (
        "none reported, so nothing is paid"
        in club.do(A, "report_battle", battle=battle, winner=A).latest()
    )


def test_a_version_1_campaign_asks_for_caskets_from_now_on_and_not_for_its_past_battles():
    club = Dominion()
    club.campaign = frozen.campaign("dominion-ledgers")
    past = next(battle for battle in club.state.closed.values() if battle.scenario == SMASH)
    assert "caskets" not in form(club, past.id).body()
    club.arrange(A, B, scenario=SMASH)
    assert "caskets" in asked(club)


@pytest.mark.parametrize(
    ("scenario", "question"),
    [("Border Dispute", "relic_defiled"), ("Fuel Hunt", "fuel_points"), ("A brawl", "credits")],
)
@pytest.mark.parametrize("gangs", [(A, B), (A, B, C)])
def test_what_a_scenario_pays_by_is_never_folded_away(scenario, question, gangs):
    club = Dominion()
    club.arrange(*gangs, scenario=scenario)
    assert [asked(club)[f"sides.{gang}.{question}"].group for gang in gangs] == [""] * len(gangs)


@pytest.mark.parametrize("freed", [True, False])
def test_a_rescue_asks_outright_whether_each_captive_was_freed(freed):
    club = Dominion()
    captive = club.capture(B, A)
    club.do(A, "attempt_rescue", captive=captive).do(B, "accept_challenge", battle="2")
    assert "Ash challenged Brass to rescue Vex." in club.log()[-2]
    question = asked(club)[f"rescued.{captive}"]
    assert (question.label, question.default) == ("Was Vex freed?", None)
    club.do(A, "report_battle", battle="2", winner=A, rescued={captive: freed})
    assert bool(club.offers(B, "sell_captive")) is not freed
    assert form(club, "2").body()["rescued"] == {captive: freed}


def test_a_captives_cost_can_be_given_later_by_either_gang():
    club = Dominion()
    captive = club.capture(A, B, cost=None)
    assert club.refused(C, "price_captive", captive=captive, cost=500).code == "already_priced"
    club.do(B, "price_captive", captive=captive, cost=115).do(B, "waive_rescue", captive=captive)
    assert club.refused(A, "price_captive", captive=captive, cost=500).code == "already_priced"
    assert [offer.label for offer in club.offers(A, "sell_captive")] == ["Sell Vex for 60 credits"]


@pytest.mark.parametrize("fate", ["sold", "sent home"])
def test_the_price_of_a_captive_with_no_cost_is_owed_until_it_is_given(fate):
    club = Dominion(cycle=3)
    captive = club.capture(A, B, cost=None)
    before = club.figure(A, "credits")
    if fate == "sold":
        club.do(B, "waive_rescue", captive=captive).do(A, "sell_captive", captive=captive)
    else:
        club.close()
    assert "Ash will be paid once the cost of Vex is given." in club.latest()
    assert (
        club.do(A, "price_captive", captive=captive, cost=115).figure(A, "credits") == before + 60
    )
    assert not club.offers(A, "price_captive") + club.view().board.captives


def test_one_fighter_cannot_be_taken_twice():
    club = Dominion()
    twice = {A: {"captives": [{"name": "Vex"}, {"name": " vex"}]}}
    refusal = club.refused(A, "report_battle", battle=club.arrange(A, B), winner=A, sides=twice)
    assert refusal.detail == "Vex of Brass is named twice. Name each captive once."
    club.capture(C, B)
    again = {A: {"captives": [{"name": "VEX"}]}}
    assert (
        "held captive already"
        in club.refused(A, "report_battle", battle="1", winner=A, sides=again).detail
    )


def test_the_enemys_fighters_are_offered_as_captives():
    club = (
        Dominion()
        .do(B, "list_fighter", name="Vex")
        .do(B, "list_fighter", name="Nix", condition="dead")
    )
    club.arrange(A, B)
    assert asked(club)[f"sides.{A}.captives[0].name"].suggestions == ("Vex",)


def test_a_deal_that_can_no_longer_be_met_says_why():
    club = Dominion([{"name": "Ash", "credits": 50}, "Brass"])
    club.do(A, "offer_trade", gang=B, give={"credits": 50}).do(A, "enter_figures", credits=10)
    for gang in (A, B):
        [offer] = club.offers(gang, "answer_trade")
        assert offer.hint == "It cannot go ahead: Ash has only 10 credits."


def test_a_gang_that_has_left_ranks_below_those_that_play_on():
    club = Club("underhells", ["Ash", "Brass", "Cinder"]).do(ARBITRATOR, "start")
    club.do(ARBITRATOR, "adjust", gang=A, figure="Incursion EP", amount=5, reason="A find")
    club.do(ARBITRATOR, "set_presence", player=A, presence="retired")
    assert [(place, player.id) for place, player in placed(club.view())] == [(1, B), (1, C), (3, A)]


def test_a_triumph_must_say_what_it_counts():
    with pytest.raises(Malformed, match=r"triumphs 1, counts: .* not blank"):
        Club(
            "dominion", [], tables={"triumphs": [{"name": "Showman", "counts": "", "figures": []}]}
        )


def test_a_clubs_own_payout_for_smash_and_grab_survives_the_upgrade():
    pack = (frozen.V1 / "packs" / "dominion-standard.toml").read_text(encoding="utf-8")
    own = pack.replace("typed_credits =", 'credits = { win = "100" }\ntyped_credits =')
    [smash] = [
        each for each in read_pack(own.encode()).tables["scenarios"] if each["name"] == SMASH
    ]
    assert (smash["credits"], smash.get("caskets")) == ({"win": "100"}, None)


def test_an_unrelated_house_rule_does_not_change_what_a_version_1_gang_counts_as():
    club = Dominion()
    club.campaign = frozen.campaign("dominion-ledgers")
    assert club.arbitrate("track_resource", name="Meat").state.house_of(B) == "Chaos Cult"


def sold_with_no_cost():
    club = Dominion(cycle=7)
    club.capture(A, B, cost=None)
    return club.do(B, "waive_rescue", captive="1").do(A, "sell_captive", captive="1")


def test_only_the_captor_can_give_up_a_price_that_is_owed():
    club = sold_with_no_cost()
    assert club.refused(B, "price_captive", captive="1", cost=0).code == "no_cost"
    assert not club.do(A, "price_captive", captive="1", cost=0).view().board.unpaid


@pytest.mark.parametrize("way", ["an amendment", "after the end"])
def test_a_price_that_is_owed_is_paid_however_the_cost_comes(way):
    club = sold_with_no_cost()
    before = club.figure(A, "wealth")
    if way == "an amendment":
        club.amend("1", A, sides={A: {"captives": [{"name": "Vex", "cost": 100}]}})
    else:
        club.close().do(A, "price_captive", captive="1", cost=100)
    assert (club.figure(A, "wealth"), club.view().board.unpaid) == (before + 50, [])


def test_a_captive_is_found_on_the_list_whatever_the_hyphens():
    club = Dominion().do(B, "list_fighter", name="Uta-Rah", cost=120)
    club.capture(A, B, "uta rah", None)
    [captive] = club.view().board.captives
    assert (captive.name, captive.cost) == ("Uta-Rah", 120)
    assert club.state.gangs[B].fighters[0].condition == "captured"
