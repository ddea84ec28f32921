import pytest

from arbitrator.engine.seats import ARBITRATOR, Viewer
from tests.dominion.club import GANGS, HOME, A, B, C, D, Dominion


def test_c3_a_report_applies_at_once_and_can_be_disputed():
    club = Dominion()
    battle = club.accepted(A, B, "Tunnels")
    assert club.refused(C, "report_battle", battle=battle, winner=A).code == "forbidden"
    club.do(A, "report_battle", battle=battle, winner=A)
    assert club.offers(A, "dispute_result"), "the reporter can dispute it too"
    club.do(B, "dispute_result", battle=battle, reason="We won")
    assert club.holder("Tunnels") == A
    assert [each.dispute.text for each in club.view().disputes] == ["We won"]
    assert not club.arbitrate("uphold_result", battle=battle).view().disputes


def test_c3_a_result_can_wait_for_confirmation():
    club = Dominion(confirm_results=True)
    battle = club.accepted(A, B, "Tunnels")
    club.do(A, "report_battle", battle=battle, winner=A)
    assert club.refused(A, "confirm_result", battle=battle).code == "own_report"
    club.do(B, "dispute_result", battle=battle, reason="We won")
    assert [each.id for each in club.view().disputes] == [battle]
    club.do(B, "report_battle", battle=battle, winner=B)
    assert (club.holder("Tunnels"), club.figure(B, "battles")) == (None, 0)
    club.do(A, "confirm_result", battle=battle)
    assert (club.holder("Tunnels"), club.view().disputes) == (B, [])


def test_case_13_a_second_report_pays_nothing_and_points_to_a_dispute():
    club = Dominion()
    battle = club.accepted(A, B, "Tunnels")
    club.do(A, "report_battle", battle=battle, winner=A)
    for gang in (A, B):
        assert "dispute it" in club.refused(gang, "report_battle", battle=battle, winner=B).detail
    assert club.offers(B, "dispute_result")


def test_c8_the_arbitrator_can_act_for_anyone_and_the_log_says_so():
    club = Dominion()
    battle = club.challenge(A, B, "Tunnels")
    club.do(Viewer(arbitrator=True, seat=B), "accept_challenge", battle=battle)
    assert club.latest().endswith("The arbitrator acted for Brass.")
    assert club.arbitrate("report_battle", battle=battle, winner=B).holder("Tunnels") == B


def test_case_12_three_gangs_fight_two_win_and_the_named_one_takes_the_stake():
    club = Dominion()
    club.fight(A, B, C, stake="Tunnels", winner=C, also_won=[A])
    assert [club.figure(gang, "wins") for gang in (A, B, C)] == [1, 0, 1]
    assert [club.figure(gang, "battles") for gang in (A, B, C, D)] == [1, 1, 1, 0]
    assert club.holder("Tunnels") == C
    assert club.state.queue.waiting == (A, B, C, D), "it uses nobody's challenge (N10)"


def test_n10_an_arranged_battle_is_for_one_to_eight_gangs():
    club = Dominion([f"Gang {number}" for number in range(9)])
    for gangs in ([], club.state.active):
        refusal = club.refused(ARBITRATOR, "arrange_battle", gangs=gangs, scenario="A riot")
        assert refusal.code == "malformed"
    club.fight(*club.state.active[:8])
    assert sum(gang.figure("battles") for gang in club.state.gangs.values()) == 8


def test_a_report_sets_the_rating_and_adds_to_the_tallies():
    club = Dominion()
    club.fight(A, B, sides={A: {"rating": 1200, "out_of_action": 3, "wrecked": 1}})
    assert club.figure(A, "rating") == 1200
    races = {race.name: race for race in club.view().board.triumphs}
    assert races["Slaughterer"].figures[A] == 4
    assert races["Creditor"].leaders == [A]


def test_typed_rewards_replace_the_rolls():
    club = Dominion()
    sides = {A: {"credits": 35, "reputation": 4}, B: {"credits": 0, "reputation": 0}}
    club.fight(A, B, scenario="The Trap", sides=sides, rolls=[*HOME, *HOME])
    assert (club.figure(A, "credits"), club.figure(A, "reputation")) == (45, 6)
    assert (club.figure(B, "credits"), club.figure(B, "reputation")) == (10, 2)


def test_reputation_never_falls_below_one():
    club = Dominion()
    club.fight(A, B, sides={B: {"reputation": -5}})
    assert club.figure(B, "reputation") == 1
    assert "it can go no lower" in club.latest()


def test_a_gang_with_real_dice_gets_a_payout_form_that_holds_nobody_up():
    club = Dominion(GANGS[:2]).do(A, "describe_gang", real_dice=True)
    club.everyone_passes()
    battle = club.fight(A, B, rolls=HOME)
    assert (club.figure(A, "credits"), club.view().awaited) == (0, {})
    club.do(A, "collect_income", battle=battle, earnings={"1": {"dice": [5]}}, rolls=[6, 1])
    assert club.figure(A, "credits") == 50
    assert club.refused(A, "collect_income", battle=battle).code == "nothing_owed"


def test_income_left_uncollected_is_rolled_when_the_campaign_ends():
    club = Dominion(GANGS[:2], cycle=7).do(A, "describe_gang", real_dice=True)
    club.fight(A, B)
    club.close(rolls=[4, 1, 1])
    assert (club.state.status, club.figure(A, "credits")) == ("finished", 40)


@pytest.mark.parametrize(
    ("patronage", "crew", "help_"),
    [
        (False, 901, ""),
        (False, 900, "1 extra random tactic"),
        (False, 650, "3 extra random tactics"),
        (True, 601, ""),
        (True, 600, "400 credits of House Patronage, for this battle only"),
        (True, 450, "500 credits of House Patronage, for this battle only"),
    ],
)
def test_the_underdog_is_helped_for_each_full_hundred(patronage, crew, help_):
    club = Dominion(house_patronage=patronage)
    battle = club.accepted(A, B, "Tunnels")
    view = club.do(B, "declare_crew", battle=battle, credits=crew).view()
    assert [view.underdog_help(view.battle(battle), gang) for gang in (A, B)] == ["", help_]


def test_n12_a_tie_is_shared_and_zero_wins_nothing():
    club = Dominion()
    club.fight(A, B, stake="Tunnels")
    leaders = {race.name: race.leaders for race in club.view().board.triumphs}
    assert (leaders["Dominator"], leaders["Warmonger"], leaders["Slaughterer"]) == ([A], [A, B], [])
    assert leaders["Powerbroker"] == [A, B, C, D]


def test_case_19_past_a_hundred_battles_all_are_counted_and_the_first_dispute_still_shows():
    club = Dominion(GANGS[:2])
    club.do(B, "dispute_result", battle=club.fight(A, B), reason="We won")
    for _ in range(119):
        club.fight(A, B, sides={A: {"out_of_action": 1}})
    view = club.view()
    figures = {race.name: race.figures[A] for race in view.board.triumphs}
    assert (figures["Warmonger"], figures["Slaughterer"]) == (120, 119)
    assert len(list(view.history())) == 120
    assert [battle.id for battle in view.disputes] == ["1"]


def test_c14_each_side_writes_its_own_account():
    club = Dominion()
    battle = club.fight(A, B)
    club.do(A, "tell_story", battle=battle, text="Glory").do(
        B, "tell_story", battle=battle, text="Luck"
    )
    assert club.state.closed[battle].stories == {A: "Glory", B: "Luck"}
    assert club.refused(C, "tell_story", battle=battle, text="Hearsay").code == "forbidden"
