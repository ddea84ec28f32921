"""Situations that real clubs report, as they arise in Underhells."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arbitrator.engine.seats import ARBITRATOR
from tests.underhells.expedition import GANGS, A, B, C, D, Expedition

E = "5"
ENCOUNTER = "Underhells Encounter"


@pytest.fixture
def club():
    return Expedition().start([1, 2, 3, 4])


def amend(club, battle, **result):
    return club.do(ARBITRATOR, "amend_result", battle=battle, reason="Misreported", **result)


def test_case_1_a_late_joiner_has_no_points_rolls_on_this_table_and_plays_next_cycle(club):
    club.descend_to("delving").do(ARBITRATOR, "add_player", name="Echo", rolls=[5])
    club.do(ARBITRATOR, "adjust", gang=E, figure="credits", amount=150, reason="Joining late")
    assert "+150 credits (from the arbitrator: Joining late)" in club.log(A)[-1]
    assert (club.scores()[-1], club.held(E), club.view().board.threshold) == (0, ["Hab Scrap"], 12)
    assert club.refused(A, "issue_challenge", opponent=E).code == "not_playing"
    board = club.close().view().board
    assert (E in board.order, board.threshold) == (True, 15)


def test_case_2_fourteen_players_each_get_a_territory_and_need_42_points():
    board = Expedition([f"Gang {number}" for number in range(14)]).start().view().board
    assert (len({t.holder for t in board.territories}), board.threshold) == (14, 42)


def test_case_3_with_a_cap_of_one_challenge_further_games_are_side_battles_that_pay_nothing():
    club = Expedition(challenge_cap=1).start()
    club.do(A, "report_battle", battle=club.meet(A, B), winner=A)
    before = club.view().board.gangs
    assert club.refused(A, "issue_challenge", opponent=C).code == "challenge_cap"
    club.do(A, "log_side_battle", opponent=C, outcome="win")
    assert club.view().board.gangs == before


def test_case_4_a_runaway_leader_is_shown_and_the_last_gang_can_be_aided_or_given_a_nest(club):
    runaway = club.grant(A, 8).grant(B, 1).grant(C, 1).view().runaway()
    assert (runaway.leader, runaway.last, runaway.gap) == (A, D, 8)
    club.grant(D, 2).do(
        D, "report_battle", battle=club.arrange(D, scenario="clearing the nest"), winner=D
    )
    assert club.scores()[-1] == 4


def test_case_5_a_fortnightly_campaign_runs_to_cycle_12_and_a_paused_gang_keeps_its_territory():
    club = Expedition(cycle_days=14).start([1, 2, 3, 6])
    club.do(ARBITRATOR, "set_presence", player=D, presence="paused").close().close()
    assert (D in club.view().board.order, club.held(D)) == (False, ["Fallen Crane"])
    assert club.refused(A, "issue_challenge", opponent=D).code == "not_playing"
    assert club.do(ARBITRATOR, "set_presence", player=D, presence="active").held(D) == [
        "Fallen Crane"
    ]
    for _ in range(9):
        club.close()
    view = club.view()
    assert (view.round, D in view.board.order) == (12, True)
    assert view.period.first == date(2027, 1, 4) + timedelta(11 * 14)


def test_case_6_a_house_rule_changes_only_what_follows(club):
    club.fight(A, B)
    before = club.close().log()
    points = {"win": 5, "draw": 2, "loss": 0, "feat": 1, "conceded": 2}
    club.do(ARBITRATOR, "change_tables", tables={"points": points})
    club.do(ARBITRATOR, "change_settings", points_per_player=2).fight(A, B)
    assert (club.scores()[:2], club.log()[: len(before)]) == ([7, 1], before)
    assert club.close().view().phase == "downtime"


def test_an_amendment_pays_by_the_house_rules_of_its_own_time(club):
    battle = club.fight(A, B)
    points = {"win": 5, "draw": 2, "loss": 0, "feat": 1, "conceded": 2}
    club.do(ARBITRATOR, "change_tables", tables={"points": points})
    assert amend(club, battle, winner=B).scores()[:2] == [1, 2]


def test_case_7_a_gang_that_quits_frees_all_that_it_holds_and_keeps_its_history(club):
    club.fight(A, B, sides={A: {"captives": [{"name": "Vex"}]}})
    battle = club.challenge(A, C)
    view = club.do(ARBITRATOR, "set_presence", player=A, presence="retired").view()
    assert (club.held(A), view.board.captives, view.battle(battle).stage) == ([], [], "void")
    assert (club.scores()[0], len(view.gains[A])) == (2, 1)
    assert club.triumphs()["Explorator"] == [B]


@pytest.mark.parametrize(
    ("how", "stage", "scores"),
    [
        ("usual", "accepted", [0, 0]),
        ("void", "void", [0, 0]),
        (f"forfeit:{B}", "forfeited", [2, 0]),
    ],
)
def test_case_8_a_battle_unplayed_at_the_weeks_end_is_carried_voided_or_forfeited(
    club, how, stage, scores
):
    battle = club.meet(A, B)
    club.close(battles={battle: how})
    assert (club.view().battle(battle).stage, club.scores()[:2]) == (stage, scores)


def test_case_9_an_amendment_corrects_its_own_phase_and_later_battles_stand(club):
    wrong = club.fight(A, B, ENCOUNTER, sides={A: {"genestealers": 1}})
    club.descend_to("delving").fight(C, A, ENCOUNTER)
    credits = [club.figure(gang, "credits") for gang in (A, B, C)]
    amend(club, wrong, winner=B)
    assert [list(depth.points.values()) for depth in club.view().board.descent[:2]] == [
        [1, 2, 0, 0],
        [1, 0, 2, 0],
    ]
    assert [club.figure(gang, "credits") for gang in (A, B, C)] == credits
    assert [club.figure(A, figure) for figure in ("wins", "genestealers")] == [0, 0]
    assert [(gain.amount, gain.reason) for gain in club.view().gains[B]] == [
        (1, "a loss"),
        (-1, "taken back on an amendment"),
        (2, "a win"),
    ]


def test_points_already_spent_keep_what_they_bought_when_an_amendment_takes_them_back(club):
    battle = club.fight(A, B)
    club.descend_to("downtime").do(A, "spend_points", pick="Hab Scrap")
    assert amend(club, battle, winner="void").view().board.purses[A] == 0
    assert club.close().held(A) == ["Hab Scrap"]


SIDE = st.fixed_dictionaries(
    {"feat": st.booleans(), "bottled": st.booleans(), "genestealers": st.integers(0, 3)},
    optional={"exploration": st.integers(0, 5)},
)
RESULT = st.fixed_dictionaries(
    {"winner": st.sampled_from([A, B, "draw"]), "sides": st.fixed_dictionaries({A: SIDE, B: SIDE})}
)


@given(wrong=RESULT, right=RESULT)
def test_amending_the_latest_result_equals_reporting_it_rightly(wrong, right):
    amended, direct = Expedition().start(), Expedition().start()
    for club in (amended, direct):
        club.dice.face = lambda sides: 2
    amend(amended, amended.fight(A, B, **wrong), **right)
    direct.do(A, "report_battle", battle=direct.arrange(A, B), **right)
    for figure in direct.view().figure_names:
        assert [amended.figure(g, figure) for g in (A, B)] == [
            direct.figure(g, figure) for g in (A, B)
        ]


def test_case_12_three_gangs_fight_and_two_win(club):
    club.do(A, "report_battle", battle=club.arrange(A, B, C), winner=A, also_won=[C])
    assert club.scores() == [2, 1, 2, 0]
    assert [club.figure(gang, "wins") for gang in (A, B, C)] == [1, 0, 1]


def test_case_13_a_result_sent_by_both_players_pays_once_and_the_second_can_dispute_it(club):
    battle = club.fight(A, B)
    assert "dispute it" in club.refused(B, "report_battle", battle=battle, winner=B).detail
    club.do(B, "dispute_result", battle=battle, reason="We won")
    assert (club.scores()[:2], [b.id for b in club.view().disputes]) == ([2, 1], [battle])


def test_case_14_a_player_cannot_take_a_territory_or_points_without_a_battle(club):
    grab = {"gang": A, "reason": "Mine"}
    assert club.refused(A, "award_territory", **grab, territory="Fallen Crane").code == "forbidden"
    assert club.refused(A, "adjust", **grab, figure="Incursion EP", amount=9).code == "forbidden"


def test_case_16_neither_the_clocks_changing_nor_an_early_close_moves_a_later_date():
    club = Expedition(start_date="2027-03-22", time_zone="Europe/London").start().close().close()
    assert (club.view().period.first, club.view().period.last) == (
        date(2027, 4, 5),
        date(2027, 4, 11),
    )


def test_case_19_every_tally_and_triumph_counts_past_a_hundred_battles(club):
    for _ in range(105):
        club.fight(A, B, ENCOUNTER, sides={B: {"genestealers": 1}})
    races = {race.name: race.figures for race in club.view().board.triumphs}
    assert (races["Explorator"][A], races["Slayer of the Malstrain"][B]) == (210, 105)
    assert races["Warmonger"][A] == races["Conqueror of the Underhells"][A] == 105
    assert len(club.view().gains[B]) == 105


def test_case_20_a_club_moves_in_from_a_spreadsheet_and_plays_on():
    club = Expedition(GANGS)
    figures = {"Incursion EP": 7, "Delving EP": 9, "wins": 5}
    club.do(ARBITRATOR, "set_figures", gang=A, figures=figures)
    held = {"territories": {A: "Hab Scrap"}, "second_territories": {A: "Gutted Rig"}}
    club.do(ARBITRATOR, "start_under_way", stage="delving", cycle=4, phase_cycle=2, **held)
    assert (club.view().round, club.held(A)) == (4, ["Hab Scrap", "Gutted Rig"])
    club.fight(A, B)
    assert club.scores()[0] == sum(gain.amount for gain in club.view().gains[A]) == 18
    assert club.close().view().board.purses[A] == 11


def test_a_club_can_move_in_during_downtime_and_spend_its_points():
    club = Expedition().do(ARBITRATOR, "set_figures", gang=A, figures={"Delving EP": 2})
    start = {"stage": "second_downtime", "cycle": 5}
    held = {"territories": {A: "Hab Scrap"}}
    assert club.refused(ARBITRATOR, "start_under_way", **start, **held).code == "downtime"
    assert (
        club.refused(ARBITRATOR, "start_under_way", stage="survival", cycle=2).code == "too_early"
    )
    club.do(ARBITRATOR, "start_under_way", **start).do(A, "spend_points", pick="Thermal Abyss")
    assert (club.close().view().phase, club.held(A)) == ("survival", ["Thermal Abyss"])
