import pytest

from arbitrator.engine.seats import ARBITRATOR
from tests.underhells.expedition import GANGS, A, B, C, D, Expedition


def phases_played(club, pairs):
    phases = []
    while club.state.status == "running":
        phases.append(club.view().phase)
        for winner, loser in () if club.state.downtime else pairs:
            club.fight(winner, loser)
        club.close()
    return phases


def with_enclave(enclave):
    return Expedition([{**GANGS[0], "enclave": enclave}, *GANGS[1:]])


def test_with_a_decided_challenge_from_every_player_the_campaign_lasts_five_cycles():
    phases = phases_played(Expedition().start(), [(A, B), (B, C), (C, D), (D, A)])
    assert phases == ["incursion", "downtime", "delving", "downtime", "survival"]


def test_with_one_battle_each_it_lasts_eight():
    phases = phases_played(Expedition().start(), [(A, B), (C, D)])
    assert phases == [
        *["incursion"] * 2,
        "downtime",
        *["delving"] * 2,
        "downtime",
        *["survival"] * 2,
    ]


@pytest.mark.parametrize(
    ("settings", "points", "phase"),
    [
        ({}, 11, "incursion"),
        ({}, 12, "downtime"),
        ({"points_per_player": 5}, 19, "incursion"),
        ({"points_per_player": 5}, 20, "downtime"),
        ({"fewest_cycles": 2}, 50, "incursion"),
        ({"downtime_cycles": 0}, 12, "delving"),
    ],
)
def test_a_phase_ends_at_the_close_of_the_cycle_that_reaches_the_points(settings, points, phase):
    club = Expedition(**settings).start().grant(A, points - 4).grant(B, 4)
    assert club.view().phase == "incursion"
    assert club.close().view().phase == phase


def test_a_phase_held_to_its_fewest_cycles_ends_once_they_are_played():
    assert Expedition(fewest_cycles=2).start().grant(A, 12).close().close().state.downtime


def test_the_length_of_downtime_is_a_setting():
    club = Expedition(downtime_cycles=2).descend_to("downtime")
    assert [club.close().view().phase, club.close().view().phase] == ["downtime", "delving"]


def test_points_beyond_the_threshold_do_not_carry_into_the_next_phase():
    club = Expedition().start().grant(A, 40).close().close().close()
    assert (club.view().phase, club.scores()[0]) == ("delving", 40)


def test_the_arbitrator_may_stay_or_move_on_regardless_and_the_log_says_so():
    club = Expedition().start().grant(A, 12).close(then="stay")
    assert club.view().phase == "incursion"
    assert "The arbitrator chose to stay in this phase." in club.log()[-1]
    assert Expedition().start().close(then="move_on").view().phase == "downtime"


@pytest.mark.parametrize("presence", ["paused", "retired"])
def test_paused_and_retired_gangs_do_not_count_as_players_and_their_points_stay(presence):
    club = Expedition().start().grant(D, 9)
    club.do(ARBITRATOR, "set_presence", player=D, presence=presence)
    assert club.view().board.threshold == 9
    assert club.close().view().phase == "downtime"


def test_a_challenge_left_unanswered_at_the_close_counts_towards_ending_that_phase():
    club = Expedition().start().grant(C, 10)
    club.challenge(A, B)
    assert club.close().view().phase == "downtime"


@pytest.mark.parametrize(
    ("face", "phase", "stage"), [(1, "incursion", "accepted"), (2, "downtime", "void")]
)
def test_an_explorers_roll_can_end_the_phase_and_so_void_an_open_battle(face, phase, stage):
    club = with_enclave("Explorer").start().grant(B, 10)
    battle = club.meet(C, D)
    body = club.offers(ARBITRATOR, "close_cycle")[0].body()
    club.do(ARBITRATOR, body.pop("type"), **body, rolls=[face])
    assert (club.scores()[0], club.view().phase) == (face, phase)
    assert club.view().battle(battle).stage == stage


def test_a_tinker_gives_gear_that_is_never_banked():
    club = with_enclave("Tinker").start().close(rolls=[4])
    assert "Ash Diggers: +20 credits of gear (Tinker enclave)." in club.log()[-1]
    assert club.figure(A, "credits") == 0


def test_enclaves_do_nothing_in_downtime_and_leave_before_survival():
    club = with_enclave("Explorer").descend_to("survival")
    assert "The Ferrymen will go no deeper" in club.log()[-1]
    assert not club.view().ferrymen(A)
    assert [gain.cycle for gain in club.close().view().gains[A]] == [1, 3]


def test_downtime_has_no_territory_and_no_challenge():
    club = Expedition().descend_to("downtime")
    assert not club.view().board.territories
    assert club.refused(A, "issue_challenge", opponent=B).code == "downtime"


def test_captives_go_home_in_each_downtime():
    club = Expedition()
    for region in ("incursion", "delving"):
        club.descend_to(region).fight(A, B, sides={A: {"captives": [{"name": "Vex", "cost": 85}]}})
        credits = club.figure(A, "credits")
        club.descend_to("downtime")
        assert (club.view().board.captives, club.figure(A, "credits")) == ([], credits + 45)


def test_the_picture_of_the_descent_has_each_region_and_who_explored_it():
    club = Expedition().start().grant(A, 12).descend_to("delving").grant(B, 5)
    descent = club.view().board.descent
    assert [(d.region, d.progress, d.points[A], d.points[B]) for d in descent] == [
        ("incursion", "explored", 12, 0),
        ("delving", "here", 0, 5),
        ("survival", "ahead", 0, 0),
    ]
