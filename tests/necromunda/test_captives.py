import pytest

from arbitrator.engine.actions import Subject
from tests.dominion.club import HOME, A, B, C, Dominion


def condition(club, gang=A):
    return club.state.gangs[gang].fighters[0].condition


def rescue(club, captive):
    battle = club.state.next_battle
    club.do(A, "attempt_rescue", captive=captive).do(B, "accept_challenge", battle=battle)
    return battle


def test_n9_a_rescue_needs_a_captive_uses_the_challenge_and_counts_as_received():
    club = Dominion()
    assert club.refused(A, "attempt_rescue", captive="1").code == "unknown_captive"
    battle = rescue(club, club.capture(B, A))
    opened = club.state.open[battle]
    assert (opened.stake, opened.roll, opened.scenario) == (None, None, "Rescue Mission")
    assert A not in club.state.queue.waiting
    club.do(B, "pass").do(B, "decline_challenge", battle=club.challenge(C, B, "Tunnels"))
    assert club.holder("Tunnels") is None


def test_n9_rescued_is_apart_from_won_and_moves_reputation_for_each_captive():
    club = Dominion().do(B, "enter_figures", reputation=5)
    freed = [club.capture(B, A), club.capture(B, A, "Nix")]
    battle = rescue(club, freed[0])
    club.do(A, "report_battle", battle=battle, winner=B, freed=freed, rolls=[*HOME, *HOME])
    assert not club.state.captives
    assert (club.figure(A, "reputation"), club.figure(B, "reputation")) == (6, 3)
    assert club.figure(A, "wins") == 0


def test_a_captor_who_declines_a_rescue_with_a_penalty_loses_the_captive():
    club = Dominion()
    club.do(A, "attempt_rescue", captive=club.capture(B, A)).do(B, "decline_challenge", battle="2")
    assert not club.state.captives


@pytest.mark.parametrize(
    "opens_it",
    [
        lambda club: club.do(A, "waive_rescue", captive="1"),
        lambda club: club.do(A, "report_battle", battle=rescue(club, "1"), winner=B),
        lambda club: club.close(2),
    ],
    ids=["waived", "failed", "a cycle passed"],
)
def test_selling_opens_only_once_the_rescue_is_past(opens_it):
    club = Dominion().do(A, "list_fighter", name="Vex")
    captive = club.capture(B, A, cost=115)
    assert club.refused(B, "sell_captive", captive=captive).code == "rescue_possible"
    opens_it(club)
    credits = club.figure(B, "credits")
    club.do(B, "sell_captive", captive=captive)
    assert (club.figure(B, "credits") - credits, condition(club)) == (60, "dead")


def test_the_owner_has_all_of_the_next_cycle_to_try_a_rescue():
    club = Dominion()
    captive = club.capture(B, A)
    assert club.close().refused(B, "sell_captive", captive=captive).code == "rescue_possible"


@pytest.mark.parametrize(("cost", "price"), [(0, 0), (100, 50), (101, 55), (110, 55), (115, 60)])
def test_a_captive_is_worth_half_their_cost_rounded_up_to_five(cost, price):
    club = Dominion()
    captive = club.capture(B, A, cost=cost)
    assert club.state.captives[captive].price == price


def test_a_listed_fighter_brings_their_cost_and_follows_the_captivity():
    club = Dominion().do(A, "list_fighter", name="Vex", cost=140)
    captive = club.capture(B, A, "vex", cost=None)
    assert (club.state.captives[captive].cost, condition(club)) == (140, "captured")
    assert condition(club.do(B, "release_captive", captive=captive)) == "ready"


def test_a_captive_follows_their_fighters_new_name():
    club = Dominion().do(A, "list_fighter", name="Vex")
    captive = club.capture(B, A)
    club.do(A, "list_fighter", fighter="1", name="Vex the Lost", condition="captured")
    club.do(B, "release_captive", captive=captive)
    assert club.latest() == "Vex the Lost of Ash was released by Brass."
    assert condition(club) == "ready"


def test_a_ransom_can_be_any_agreed_price_a_territory_too():
    club = Dominion(held={A: "Drinking Hole"})
    captive = club.capture(B, A)
    credits = club.figure(B, "credits")
    give = {"credits": 10, "territories": [club.territory("Drinking Hole")]}
    club.do(A, "offer_trade", gang=B, give=give, take={"captives": [captive]})
    assert club.refused(A, "answer_trade", trade="1", agree=True).code == "own_offer"
    club.do(B, "answer_trade", trade="1", agree=True)
    assert (club.state.captives, club.holder("Drinking Hole")) == ({}, B)
    assert club.figure(B, "credits") == credits + 10
    assert (club.figure(A, "reputation"), club.figure(B, "reputation")) == (2, 3)


def test_a_trade_is_checked_again_when_it_is_agreed():
    club = Dominion(held={A: "Wastes"})
    club.do(A, "offer_trade", gang=B, give={"territories": [club.territory("Wastes")]})
    club.arrange(A, C, stake="Wastes")
    assert club.refused(B, "answer_trade", trade="1", agree=True).code == "not_tradeable"


def test_a_trade_is_offered_only_where_there_is_something_to_trade():
    club = Dominion(held={B: "Wastes"})
    assert not club.offers(A, "offer_trade", Subject("gang", C))
    [offer] = club.offers(A, "offer_trade", Subject("gang", B))
    club.do(A, offer.type, **offer.body())
    assert club.latest() == "Ash offered Brass nothing for Wastes."


def test_downtime_sends_captives_home_for_half_their_cost_and_banks_nothing_else():
    club = Dominion(cycle=3).do(A, "list_fighter", name="Vex")
    club.do(C, "list_fighter", name="Limp", condition="recovering")
    club.capture(B, A, cost=115)
    before = {gang: club.figure(gang, "credits") for gang in (A, B)}
    club.close()
    assert "250 credits to spend at once" in club.latest()
    assert (club.state.captives, condition(club, A), condition(club, C)) == ({}, "ready", "ready")
    assert [club.figure(gang, "credits") - before[gang] for gang in (A, B)] == [0, 60]
    assert club.refused_challenge(A, B, "Tunnels") == "downtime"
