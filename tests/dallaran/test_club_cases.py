"""What real clubs run into. Case 9 is among the amendments."""

from datetime import date

import pytest

from arbitrator.engine.seats import ARBITRATOR, SPECTATOR
from arbitrator.games.dallaran.rules.board.pieces import Order
from tests.dallaran.cluster import CHAOS, ELDAR, TYRANID, Cluster, standing_in, three_armies

LATECOMER = "4"


def test_case_1_a_late_joiner_picks_a_planet_as_the_next_round_opens_with_a_grant():
    club = three_armies().do(ARBITRATOR, "add_player", name="Late", painted=100)
    assert club.refused(LATECOMER, "give_order", order="hold").code == "not_this_round"
    club.orders().close()
    assert (club.state.phase, club.awaited) == ("draft", [LATECOMER])
    club.do(LATECOMER, "pick_planet", planet="a2")
    club.do(ARBITRATOR, "adjust_army", player=LATECOMER, points=2, reason="Joined late")
    assert (
        club.news
        == "The arbitrator adjusted Late (reason: Joined late). Late gains 2 campaign points."
    )
    assert LATECOMER in club.awaited
    assert club.scores[3] == club.orders().close().scores[3] == 5


def test_a2_a_late_joiner_who_is_granted_a_planet_cannot_then_choose_what_to_hunt():
    club = three_armies().do(ARBITRATOR, "add_player", name="Late")
    club.do(LATECOMER, "choose_artifact", hunts="Chaos").give("a2", LATECOMER)
    assert club.offers(LATECOMER, "choose_artifact") == []
    assert club.refused(LATECOMER, "choose_artifact", hunts="Eldar").code == "forbidden"


def test_a9_a_late_joiner_with_no_free_planet_starts_with_none():
    club = Cluster((0, 0)).under_way("a1 a2 a3 a4 a5 b1 b2", "b3 b4 b5 c1 c2 c3 c4 c5")
    club.do(ARBITRATOR, "add_player", name="Late").orders().close()
    assert "No planet is free, so Late starts with none." in club.news
    assert club.awaited == ["1", "2", "3"]


def test_case_4_the_arbitrator_can_aid_a_player_with_nothing():
    club = three_armies().orders("invade b1").cede("b1").close().give("b2", CHAOS, hq=True)
    assert club.news == (
        "The arbitrator adjusted Quillon (reason: As on paper). "
        "Chaos gets Quillon. It has their HQ."
    )
    assert club.orders().close().scores == [2, 2, 3]


def test_case_5_a_paused_player_gives_no_order_cannot_be_invaded_and_keeps_their_planets():
    club = three_armies().set_presence(CHAOS, "paused")
    assert club.refused(ELDAR, "give_order", order="invade", planet="b1").code == "illegal_order"
    assert club.orders().close().awaited == [ELDAR, TYRANID]
    assert club.set_presence(CHAOS, "active").awaited == [ELDAR, TYRANID]
    assert (club.orders().close().awaited, club.scores) == ([ELDAR, CHAOS, TYRANID], [1, 2, 3])


def test_pausing_the_last_player_awaited_reveals_the_orders():
    club = three_armies().order(ELDAR, "explore a2").order(CHAOS, "hold")
    assert club.set_presence(TYRANID, "paused").holders("a2") == [ELDAR]


def test_case_6_a_new_house_rule_leaves_earlier_rounds_as_they_read():
    club = three_armies().orders().close()
    log, played = club.log(), club.view().rounds[2]
    club.do(ARBITRATOR, "change_settings", painted_step=25, threshold=500).orders().close()
    assert (club.log()[: len(log)], club.view().rounds[2]) == (log, played)
    assert club.scores == [1, 3, 5]


def test_case_7_a_drop_outs_planets_go_free_with_their_cards_and_the_battle_is_void():
    club = Cluster().under_way("a1", "b1+hq b2", "c1", cards={"b1": "Null Planet"})
    club.orders("invade b1", "hold", "invade b2").fight("b1").set_presence(CHAOS, "retired")
    assert (club.holders("b1 b2"), club.planet("b1").hq) == ([None, None], False)
    assert (club.view().board.battles[0].stage, club.view().board.total) == ("void", 2)
    club.close().orders("explore b1").close()
    assert club.known(ELDAR, "b1").card == "Null Planet"


def test_a_joint_invasion_goes_on_without_an_invader_who_leaves():
    club = (
        three_armies().orders("invade c1", "invade c1").fight("c1").set_presence(ELDAR, "retired")
    )
    assert (club.battle.sides, club.battle.stage) == ((CHAOS, TYRANID), "open")


@pytest.mark.parametrize(
    ("how", "stage", "holder", "hq"),
    [
        (None, "void", CHAOS, True),
        (f"forfeit:{CHAOS}", "forfeited", ELDAR, False),
        (f"forfeit:{ELDAR}", "forfeited", CHAOS, True),
        (f"result:{ELDAR}", "fought", CHAOS, False),
    ],
)
def test_case_8_an_unplayed_battle_is_void_forfeited_or_entered(how, stage, holder, hq):
    club = Cluster().under_way("a1", "b1+hq", "c1").orders("invade b1").fight("b1")
    assert [action.kind for action in club.offers(ARBITRATOR, "close_round")] == ["tool"]
    assert (
        club.refused(ARBITRATOR, "close_round", battles={"2-1": "carry"}).code == "unknown_ending"
    )
    club.close(battles={"2-1": how} if how else {})
    assert (club.planet("b1").holder, club.planet("b1").hq) == (holder, hq)
    assert club.view().rounds[2].battles["2-1"].stage == stage
    assert "battle for Ossuary" in club.news


def test_c7_an_unanswered_invasion_is_ceded_unless_the_arbitrator_voids_it():
    assert three_armies().orders("invade b1").close().holders("b1") == [ELDAR]
    club = three_armies().orders("invade b1").close(invasions={"b1": "void"})
    assert club.holders("b1") == [CHAOS]
    assert "The invasion of Ossuary by Eldar is void." in club.news


def test_case_10_two_arbitrators_cannot_close_two_rounds_by_accident():
    club = three_armies().orders().close(round=2).orders()
    assert club.refused(ARBITRATOR, "close_round", round=2).code == "stale"


def test_case_11_acting_for_a_player_is_public_each_time_and_shows_no_secret():
    club = three_armies({"a1": "Null Planet"}).order(ELDAR, "explore a2")
    assert club.view(standing_in(ELDAR)).board.dossier is None
    club.order(standing_in(ELDAR), "explore a3")
    assert club.log(CHAOS)[-1] == "Eldar sealed an order. The arbitrator acted for Eldar."
    assert club.view(ELDAR).board.dossier.order == Order("explore", "a3")


def test_c11_looking_at_a_secret_is_logged_for_good_and_shows_only_that_moment():
    club = three_armies({"a1": "Null Planet"}).order(ELDAR, "explore a2")
    club.do(ARBITRATOR, "look_at_secrets", player=ELDAR).order(ELDAR, "explore a3")
    seen = club.view(ARBITRATOR).board.looked_at[ELDAR]
    assert (seen.order, seen.cards) == (Order("explore", "a2"), {"a1": "Null Planet"})
    assert club.view(CHAOS).board.looked_at == club.view(SPECTATOR).board.looked_at == {}
    club.do(ARBITRATOR, "undo", reason="Hiding it")
    assert club.log(SPECTATOR)[-2] == "The arbitrator looked at the secrets of Eldar."


def test_case_13_a_result_sent_twice_counts_once_and_can_be_disputed():
    club = three_armies().orders("invade b1").fight("b1").report(ELDAR)
    assert "dispute it" in club.refused(CHAOS, "report_battle", battle="2-1", winner=CHAOS).detail
    assert club.do(CHAOS, "dispute_result", battle="2-1", reason="I won").battle.dispute
    assert not club.do(ARBITRATOR, "uphold_result", battle="2-1").battle.dispute
    assert club.holders("b1") == [ELDAR]


def test_case_14_a_player_cannot_take_a_planet_with_no_battle():
    club = three_armies()
    body = {"planet": "b1", "holder": ELDAR, "reason": "Mine"}
    assert club.refused(ELDAR, "adjust_planet", **body).code == "forbidden"
    assert club.refused(ELDAR, "pick_planet", planet="b1").code == "wrong_phase"


def test_case_15_saved_orders_count_with_nothing_else_pressed():
    club = three_armies().orders("explore a2", "explore b2", "explore c2")
    assert club.holders("a2 b2 c2") == [ELDAR, CHAOS, TYRANID]


def test_case_16_closing_early_moves_no_date():
    club = three_armies().do(ARBITRATOR, "move_deadline", cycle=2, last_day="2027-01-17")
    assert club.news.startswith("Round 2 now ends on Sun 17 Jan")
    assert club.orders().close().view().period.last == date(2027, 1, 24)


def test_case_19_every_battle_is_kept_past_a_hundred():
    club = three_armies(latest_final_round=200)
    for _ in range(51):
        club.orders("invade b1", "invade a1").fight("a1").fight("b1").close()
    assert sum(len(played.battles) for played in club.view().past) == 102
    assert club.amend("2-1", CHAOS).scores == [0, 3, 3]


def test_case_20_a_club_moves_in_at_round_3_and_plays_on():
    club = Cluster().under_way("a1+hq a2", "b1", "", cards={"a1": "Eldar Artifact"}, round=3)
    assert (club.state.round, club.awaited) == (3, [TYRANID])
    assert len(club.view().periods) == 3
    assert club.do(TYRANID, "pick_planet", planet="c1").scores == [3, 1, 1]
    assert all(planet.has_card for planet in club.orders().close().state.held_by(ELDAR))


@pytest.mark.parametrize(
    ("cards", "code"),
    [
        ({"a1": "Null Planet", "a2": "Null Planet"}, "duplicate_card"),
        ({"a1": "Instability"}, "unknown_card"),
        ({"z1": "Null Planet"}, "unknown_planet"),
    ],
)
def test_cards_entered_for_a_campaign_under_way_must_be_possible(cards, code):
    assert Cluster().refused(ARBITRATOR, "enter_cards", cards=cards).code == code
