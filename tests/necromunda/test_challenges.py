"""The shared rules are tested as Dominion plays them."""

from collections import Counter
from itertools import product

import pytest

from arbitrator.engine.seats import ARBITRATOR
from tests.dominion.club import GANGS, A, B, C, D, Dominion


def rated(*ratings):
    return [{"name": name, "rating": rating} for name, rating in zip(GANGS, ratings, strict=False)]


def test_the_first_order_is_shuffled_whatever_the_ratings():
    club = Dominion(rated(900, 1000, 1100), cycle=None)
    club.dice.shuffled = lambda items: items[::-1]
    assert club.arbitrate("start").state.queue.order == (C, B, A)


def test_c2_later_orders_go_by_rating_and_those_still_tied_roll_again():
    club = Dominion(rated(1000, 1000, 1000, 900))
    club.close(rolls=[3, 5, 5, 2, 6])
    assert club.state.queue.order == (D, C, B, A)


def test_n2_a_new_rating_does_not_move_this_cycles_order():
    club = Dominion(rated(900, 1000), cycle=2).do(B, "enter_figures", rating=500)
    assert club.refused_challenge(B, A, "Tunnels") == "not_your_turn"


def test_n2_those_who_pass_or_are_skipped_can_challenge_after_the_queue():
    club = Dominion().do(A, "pass").arbitrate("skip", gang=B)
    assert club.latest() == "The arbitrator skipped the turn of Brass."
    assert club.refused_challenge(A, B, "Tunnels") == "not_your_turn"
    club.everyone_passes()
    club.challenge(A, B, "Tunnels")
    club.challenge(B, C, "Workshop")
    assert len(club.state.open) == 2


def test_n2_an_advisory_order_awaits_everyone_at_once():
    club = Dominion(advisory_order=True)
    assert set(club.view().awaited) == {A, B, C, D}
    club.challenge(D, A, "Tunnels")
    assert club.state.queue.waiting == (A, B, C)
    refusal = club.refused(D, "issue_challenge", opponent=B, stake=club.territory("Workshop"))
    assert "first challenge" in refusal.detail


def test_n3_second_goes_by_time_of_issue_and_not_of_answer():
    club = Dominion()
    first, second = club.challenge(A, D, "Tunnels"), club.challenge(B, D, "Workshop")
    labels = [offer.label for offer in club.offers(D, "decline_challenge")]
    assert labels == ["Decline: Tunnels goes to Ash", "Decline: it costs nothing"]
    club.do(D, "decline_challenge", battle=second).do(D, "decline_challenge", battle=first)
    assert (club.holder("Tunnels"), club.holder("Workshop")) == (A, None)


@pytest.mark.parametrize(
    ("who", "command", "body"),
    [(A, "withdraw_challenge", {}), (ARBITRATOR, "end_battle", {"how": "void"})],
)
def test_n3_a_withdrawn_or_void_challenge_does_not_make_the_next_one_free(who, command, body):
    club = Dominion()
    first, second = club.challenge(A, D, "Tunnels"), club.challenge(B, D, "Workshop")
    club.do(who, command, battle=first, **body).do(D, "decline_challenge", battle=second)
    assert club.holder("Workshop") == B


def test_n3_a_challenge_that_made_a_later_decline_free_cannot_be_withdrawn():
    club = Dominion()
    first, second = club.challenge(A, D, "Tunnels"), club.challenge(B, D, "Workshop")
    club.do(D, "decline_challenge", battle=second)
    assert club.refused(A, "withdraw_challenge", battle=first).code == "challenge_binding"


def test_n4_after_a_free_decline_the_challenger_goes_again_but_not_at_that_gang():
    club = Dominion()
    club.challenge(A, D, "Tunnels")
    club.do(D, "decline_challenge", battle=club.challenge(B, D, "Workshop"))
    assert club.refused_challenge(B, D, "Workshop") == "already_declined"
    club.challenge(B, C, "Workshop")
    assert club.state.queue.waiting == (C, D)


def test_n5_an_extra_challenge_needs_the_queue_done_and_nothing_open_either_way():
    club = Dominion()
    club.do(B, "report_battle", battle=club.accepted(A, B, "Tunnels"), winner=A)
    assert club.refused_challenge(A, C, "Workshop") == "not_your_turn"
    incoming = club.challenge(B, A, "Sludge Sea")
    club.everyone_passes()
    assert club.refused_challenge(A, C, "Workshop") == "battle_outstanding"
    assert club.refused_challenge(B, C, "Workshop") == "battle_outstanding"
    club.do(A, "decline_challenge", battle=incoming)
    assert [offer.label for offer in club.offers(A, "issue_challenge")] == ["Challenge again"]


def test_case_3_past_the_cap_games_are_side_battles_that_pay_nothing():
    club = Dominion(challenge_cap=1)
    club.do(A, "report_battle", battle=club.accepted(A, B, "Tunnels"), winner=A)
    club.everyone_passes()
    assert club.refused_challenge(A, C, "Workshop") == "challenge_cap"
    before = club.state.gangs
    club.do(A, "log_side_battle", opponent=C, outcome="win")
    assert club.state.gangs == before
    assert club.latest().endswith("which earns nothing. Ash beat Cinder.")


def test_n6_two_gangs_that_challenge_each_other_fight_twice():
    club = Dominion(GANGS[:3])
    club.accepted(A, B, "Tunnels")
    club.accepted(B, A, "Workshop")
    assert [battle.sides for battle in club.state.open.values()] == [(A, B), (B, A)]


def test_n7_the_row_is_seen_before_answering_and_settled_on_acceptance():
    club = Dominion()
    battle = club.challenge(A, B, "Tunnels", rolls=[2, 3])
    assert "Scenario: Border Dispute or Fuel Hunt." in club.latest()
    assert club.state.open[battle].scenario == ""
    club.do(B, "accept_challenge", battle=battle)
    assert club.state.open[battle].scenario == "Border Dispute"
    assert club.refused(A, "withdraw_challenge", battle=battle).code == "battle_accepted"


def test_n7_withdrawing_keeps_the_roll_for_the_next_challenge_to_that_gang_only():
    club = Dominion()
    club.do(A, "withdraw_challenge", battle=club.challenge(A, B, "Tunnels", rolls=[2, 3]))
    again = club.challenge(A, B, "Workshop", rolls=(), dice=[6, 6])
    assert club.state.open[again].roll == 5
    club.do(B, "decline_challenge", battle=again)
    club.everyone_passes()
    extra = club.challenge(A, B, "Tunnels", rolls=[3, 4])
    assert club.state.open[extra].roll == 7


def test_n7_a_kept_roll_keeps_its_roll_off_but_counts_territories_again():
    club = Dominion()
    club.do(A, "withdraw_challenge", battle=club.challenge(A, B, "Tunnels", rolls=[1, 1, 6, 1]))
    level = club.challenge(A, B, "Tunnels", rolls=())
    assert club.state.open[level].chooser == A
    assert "Roll-off" not in club.latest()
    club.do(A, "withdraw_challenge", battle=level)
    club.arbitrate("award_territory", territory=club.territory("Workshop"), holder=B, reason="Aid")
    behind = club.challenge(A, B, "Tunnels", rolls=())
    assert club.state.open[behind].chooser == B


def test_the_scenario_table_has_the_printed_odds():
    rows = Counter()
    for faces in product(range(1, 7), repeat=2):
        club = Dominion(GANGS[:2], held={A: "Wastes"})
        club.challenge(A, B, "Tunnels", rolls=faces)
        battle = club.state.open["1"]
        rows[battle.chooser or battle.options] += 1
    assert rows == {
        A: 3,
        ("Border Dispute", "Fuel Hunt"): 7,
        ("Smash & Grab", "Settlement Raid"): 11,
        ("The Trap", "Cargo Run"): 9,
        B: 6,
    }


def test_n8_the_chooser_is_fixed_at_the_challenge_and_picks_anything_but_the_rescue():
    club = Dominion(held={A: "Old Ruins"})
    battle = club.challenge(A, B, "Tunnels", rolls=[6, 6])
    for name in ("Workshop", "Sludge Sea"):
        club.arbitrate("award_territory", territory=club.territory(name), holder=B, reason="Aid")
    refusal = club.refused(B, "accept_challenge", battle=battle, scenario="Rescue Mission")
    assert refusal.code == "unknown_scenario"
    club.do(B, "accept_challenge", battle=battle, scenario="Fuel Hunt")
    assert club.state.open[battle].scenario == "Fuel Hunt"
    refusal = club.refused(A, "choose_scenario", battle=battle, scenario="The Trap")
    assert refusal.code == "not_chooser"
    club.do(B, "choose_scenario", battle=battle, scenario="The Trap")
    assert club.state.open[battle].attacker == A


def test_n8_any_other_scenario_needs_both_players():
    club = Dominion()
    battle = club.accepted(A, B, "Tunnels")
    for _ in range(2):
        club.do(A, "propose_scenario", battle=battle, scenario="clearing the nest")
    assert club.state.open[battle].scenario == "The Trap"
    club.do(B, "propose_scenario", battle=battle, scenario="Clearing the Nest")
    assert club.state.open[battle].scenario == "Clearing the Nest"


def test_c1_real_dice_are_logged_as_such_and_must_be_possible():
    club = Dominion()
    body = {"opponent": B, "stake": club.territory("Tunnels")}
    assert club.refused(A, "issue_challenge", dice=[7, 1], **body).code == "impossible_face"
    assert club.refused(A, "issue_challenge", dice=[4], **body).code == "wrong_dice"
    club.do(A, "issue_challenge", dice=[3, 4], **body)
    assert club.latest().endswith("Scenario roll for Ash: 3 and 4 on 2D6 (real dice).")


def test_c4_a_player_undoes_a_pass_but_only_the_arbitrator_undoes_a_roll():
    club = Dominion().do(A, "pass").do(A, "undo")
    club.challenge(A, B, "Tunnels")
    assert club.refused(A, "undo").code == "forbidden"
    club.arbitrate("undo", reason="Wrong gang")
    assert not club.state.open
    assert club.log()[-2].startswith("(Undone)")
    assert "4 and 4 on 2D6" in club.log()[-2]
