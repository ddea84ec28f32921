from datetime import date, timedelta

from arbitrator.engine.seats import ARBITRATOR
from arbitrator.engine.state import Period
from tests.dominion.club import GANGS, A, B, C, D, Dominion


def test_c7_an_unanswered_challenge_is_declined_with_the_usual_penalty():
    club = Dominion()
    club.challenge(A, D, "Tunnels")
    club.challenge(B, D, "Workshop")
    club.close()
    assert (club.holder("Tunnels"), club.holder("Workshop")) == (A, None)


def test_c7_voiding_a_first_battle_at_the_close_does_not_penalise_the_second_challenge():
    club = Dominion(cycle=3, advisory_order=True)
    club.accepted(A, D, "Tunnels")
    club.challenge(B, D, "Workshop")
    assert club.close().holder("Workshop") is None


def test_case_8_an_unplayed_battle_carries_over_once_and_is_then_void():
    club = Dominion()
    battle = club.accepted(A, B, "Tunnels")
    assert "carries over" in club.close().latest()
    assert [each.id for each in club.view().overdue(club.now.date())] == [battle]
    assert "The battle of Ash and Brass is void." in club.close().latest()
    assert not club.state.locked


def test_case_8_a_forfeit_gives_the_other_side_the_stake_and_pays_no_income():
    club = Dominion()
    battle = club.accepted(A, B, "Tunnels")
    club.close(battles={battle: f"forfeit:{A}"})
    assert (club.holder("Tunnels"), club.figure(B, "credits"), club.figure(B, "battles")) == (
        B,
        0,
        0,
    )


def test_c7_a_battle_is_void_at_a_change_of_phase_unless_the_arbitrator_carries_it():
    club = Dominion(cycle=3)
    left, carried = club.arrange(A, B), club.arrange(C, D)
    club.close(battles={carried: "carry"})
    assert (club.state.closed[left].stage, list(club.state.open)) == ("void", [carried])


def test_c7_nothing_carries_past_the_end():
    club = Dominion(cycle=7)
    battle = club.arrange(A, B)
    assert club.close(battles={battle: "carry"}).state.closed[battle].stage == "void"


def test_c7_a_result_that_waits_for_confirmation_is_confirmed():
    club = Dominion(confirm_results=True)
    club.fight(A, B, stake="Tunnels")
    assert club.close().holder("Tunnels") == A


def test_case_10_a_deputy_closes_the_cycle_and_the_arbitrators_stale_form_closes_no_other():
    club = Dominion().close(cycle=1)
    assert club.refused(ARBITRATOR, "close_cycle", cycle=1).code == "stale"


def test_c6_nothing_advances_by_the_clock_but_overdue_battles_are_marked():
    club = Dominion()
    battle = club.accepted(A, B, "Tunnels")
    assert club.view().overdue(date(2027, 1, 10)) == []
    assert [each.id for each in club.view().overdue(date(2027, 1, 11))] == [battle]
    club.now += timedelta(days=30)
    assert club.do(A, "report_battle", battle=battle, winner=A).state.round == 1


def test_case_16_neither_closing_early_nor_summer_time_moves_a_later_date():
    club = Dominion(start_date="2027-03-15", time_zone="Europe/London").close(2)
    assert club.view().period == Period(date(2027, 3, 29), date(2027, 4, 4))


def test_case_5_a_fortnightly_campaign_runs_on_to_cycle_12():
    club = Dominion(cycle_days=14).close(6)
    for _ in range(5):
        club.arbitrate("add_cycle").close()
    assert (club.state.round, club.state.phase, club.state.status) == (12, "takeover", "running")
    assert club.view().period.first == date(2027, 1, 4) + timedelta(weeks=22)
    assert club.close().state.status == "finished"


def test_case_5_a_paused_gang_is_out_of_the_order_cannot_be_challenged_and_keeps_its_holdings():
    club = Dominion(held={B: "Wastes"}).arbitrate("set_presence", player=B, presence="paused")
    assert club.latest() == "Brass is sitting out."
    assert club.refused_challenge(A, B, "Tunnels") == "not_playing"
    assert B not in club.close().state.queue.order
    club.arbitrate("set_presence", player=B, presence="active").close()
    assert (B in club.state.queue.order, club.holder("Wastes")) == (True, B)


def test_case_7_a_gang_quits_holding_two_territories_a_captive_and_an_open_challenge():
    club = Dominion(held={A: "Wastes, Drinking Hole"}).do(A, "describe_gang", real_dice=True)
    club.capture(A, B)
    battle = club.challenge(A, C, "Tunnels")
    club.arbitrate("set_presence", player=A, presence="retired")
    state = club.state
    assert (club.holder("Wastes"), club.holder("Drinking Hole")) == (None, None)
    assert (state.captives, state.locked, state.payouts) == ({}, set(), ())
    assert (state.closed[battle].stage, club.figure(A, "wins")) == ("void", 1)
    assert all(A not in race.figures for race in club.view().board.triumphs)


def test_case_1_a_sixth_gang_joins_in_cycle_3_with_a_grant_and_the_pool_grows():
    club = Dominion([*GANGS, "Ember"], cycle=None, occupation_cycles=4)
    club.arbitrate("redraw").arbitrate("start").close(2)
    club.arbitrate("add_player", name="Flint", rating=900, grant=200)
    assert club.latest() == "Flint joined. Flint: +200 credits (a newcomer's grant)."
    assert club.refused("6", "issue_challenge", opponent=A, stake="1").code == "not_playing"
    [more] = [o for o in club.offers(ARBITRATOR, "add_territories") if o.kind == "optional"]
    club.arbitrate(more.type, **more.body())
    assert len({territory.card for territory in club.state.territories.values()}) == 18
    assert club.close().state.queue.order[0] == "6"


def test_a_rating_is_stale_once_a_whole_cycle_has_passed_without_one():
    club = Dominion()
    assert club.view().stale_ratings() == {}
    club.fight(A, B, sides={A: {"rating": 1000}})
    club.do(B, "enter_figures", rating=1100).arbitrate("set_presence", player=D, presence="paused")
    assert club.close().view().stale_ratings() == {C: 0}
    assert club.close().view().stale_ratings() == {A: 1, B: 1, C: 0}


def test_case_4_the_arbitrator_is_shown_a_runaway_leader_and_can_grant_aid():
    held = {A: "AD, 2D, 3D, 4D", B: "5D, 6D", C: "7D, 8D"}
    club = Dominion(held=held, pool=None)
    runaway = club.view().runaway()
    assert (runaway.leader, runaway.last, runaway.gap) == (A, D, 4)
    club.arbitrate("adjust", gang=D, figure="credits", amount=100, reason="Hard times")
    assert club.latest() == "Dross: +100 credits (from the arbitrator: Hard times)."
    club.fight(A, scenario="Clearing the Nest", stake="Old Ruins", winner="nobody")
    club.fight(D, scenario="Clearing the Nest", stake="Old Ruins")
    assert (club.holder("Old Ruins"), club.view().runaway()) == (D, None)
