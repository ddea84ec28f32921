import pytest

from arbitrator.engine.seats import ARBITRATOR, SPECTATOR
from tests.dallaran.cluster import (
    CHAOS,
    ELDAR,
    IMPERIUM,
    MECHANICUM,
    TYRANID,
    Cluster,
    three_armies,
)


def joint_invasion(target="c1"):
    return Cluster((0, 50, 100)).under_way("a1", "b1", target).orders("invade c1", "invade c1")


def fortress():
    club = Cluster().under_way("a1", "b1+hq+shrine", "c1", cards={"b1": "Chaos Artifact"})
    return club.orders("invade b1")


def test_a_lone_explorer_gains_the_planet_and_several_fight_for_it():
    club = three_armies().orders("explore a2", "explore a2", "explore a3")
    assert (club.battle.kind, club.battle.sides) == ("explore", (ELDAR, CHAOS))
    assert club.report(CHAOS).holders("a2 a3") == [CHAOS, TYRANID]


def test_a6_one_win_razes_both_buildings_and_another_takes_the_planet():
    club = fortress().fight("b1").report(ELDAR)
    assert (club.planet("b1").holder, club.planet("b1").buildings) == (CHAOS, [])
    assert club.close().orders("invade b1").fight("b1").report(ELDAR).holders("b1") == [ELDAR]


def test_a6_ceding_gives_up_the_planet_and_its_buildings_at_once():
    club = fortress()
    assert club.refused(ELDAR, "answer_invasion", planet="b1", fight=False).code == "forbidden"
    assert (club.cede("b1").planet("b1").holder, club.planet("b1").buildings) == (ELDAR, [])
    assert club.news == "Chaos ceded Ossuary to Eldar. Its HQ and Shrine fell."


def test_a6_several_invaders_of_a_ceded_planet_fight_an_explore_battle():
    club = joint_invasion().cede("c1")
    assert (club.battle.kind, club.battle.sides) == ("explore", (ELDAR, CHAOS))
    assert club.holders("c1") == [None]


def test_a7_several_invaders_fight_one_battle_with_one_winner():
    club = joint_invasion().fight("c1")
    assert club.battle.sides == (ELDAR, CHAOS, TYRANID)
    assert club.report(CHAOS).holders("c1") == [CHAOS]


@pytest.mark.parametrize("answered", [False, True])
def test_a7_a_split_invasion_is_fought_against_the_holder_of_the_moment(answered):
    club = joint_invasion()
    if answered:
        club.fight("c1").do(ARBITRATOR, "split_invasion", planet="c1")
    else:
        club.do(ARBITRATOR, "split_invasion", planet="c1").fight("c1")
    assert club.battle.sides == (ELDAR, TYRANID)
    club.report(ELDAR).fight("c1")
    assert club.battle.sides == (CHAOS, ELDAR)
    assert club.report(CHAOS).holders("c1") == [CHAOS]


def test_a7_a_planet_whose_buildings_fell_cannot_also_fall_that_round():
    club = joint_invasion("c1+hq").do(ARBITRATOR, "split_invasion", planet="c1")
    club.fight("c1").report(ELDAR)
    assert club.refused(TYRANID, "answer_invasion", planet="c1", fight=False).code == "shielded"
    assert club.fight("c1").report(CHAOS).holders("c1") == [TYRANID]


def test_a8_in_a_draw_the_defender_holds_and_an_explored_planet_stays_free():
    assert fortress().fight("b1").report("draw").planet("b1").buildings == ["HQ", "Shrine"]
    assert three_armies().orders("explore a2", "explore a2").report("draw").holders("a2") == [None]


def test_a9_a_player_with_no_planets_plays_on():
    club = three_armies().orders("invade b1").cede("b1").close()
    assert club.orders("hold", "explore b2").holders("b1 b2") == [ELDAR, CHAOS]


@pytest.mark.parametrize(
    ("face", "open_ground", "fortified"),
    [
        (1, "Meat Grinder", "Sabotage"),
        (2, "Blitz", "Rescue"),
        (3, "No Mercy", "Retrieval Mission"),
        (4, "Secure and Control", "The Relic"),
        (5, "Tactical Escalation", "Cleanse and Capture"),
        (6, "Deadlock", "Cloak and Shadows"),
    ],
)
def test_each_face_gives_a_mission(face, open_ground, fortified):
    club = three_armies().orders("invade b1").fight("b1")
    assert club.do(ELDAR, "roll_mission", battle="2-1", rolls=[face]).battle.mission == open_ground
    club = fortress().fight("b1").do(CHAOS, "roll_mission", battle="2-1", dice=[face])
    assert (club.battle.mission, "real dice" in club.news) == (fortified, True)


def test_a_mission_is_rolled_once_but_the_sides_may_agree_on_another():
    club = fortress().fight("b1")
    assert club.refused(ELDAR, "roll_mission", battle="2-1", dice=[7]).code == "impossible_face"
    club.do(ELDAR, "roll_mission", battle="2-1").do(
        CHAOS, "agree_mission", battle="2-1", mission="X"
    )
    assert club.battle.mission == "X"
    assert club.refused(ELDAR, "roll_mission", battle="2-1").code == "already_rolled"


def test_a_kill_team_game_has_no_mission_table():
    club = three_armies().orders("explore a2", "explore a2")
    assert club.refused(ELDAR, "roll_mission", battle="2-1").code == "no_table"


def briefing(card, invader=ELDAR):
    club = Cluster([0] * 5).under_way("a1", "b1", "c1", "a2", "a3", cards={"b1": card})
    club.orders(*["hold"] * (int(invader) - 1), "invade b1").fight("b1")
    seen = [
        club.view(seat).board.dossier.briefings.get("2-1") for seat in (invader, CHAOS, TYRANID)
    ]
    assert (seen[1], seen[2], club.view(SPECTATOR).board.dossier) == (seen[0], None, None)
    return seen[0]


def test_a15_both_sides_see_an_effect_that_applies():
    assert briefing("Null Planet").effect == "Every HQ character can Deny the Witch."
    assert briefing("Webway Portal").card == "Webway Portal"
    assert briefing("History of Suffering").card == "History of Suffering"


def test_a15_an_artifact_and_an_effect_for_neither_side_read_alike():
    assert briefing("Tyranid Artifact") == briefing("Lush Biomass") == briefing("")
    assert not briefing("Lush Biomass").effect


def test_a15_mechanicum_counts_as_imperial_but_not_the_other_way():
    assert briefing("Lost Settlers", MECHANICUM).effect
    assert not briefing("Archaeotech", IMPERIUM).effect


def test_c4_a_player_can_undo_ceding_but_not_a_fight_that_showed_the_card():
    club = fortress().cede("b1").do(CHAOS, "undo").fight("b1")
    assert club.refused(CHAOS, "undo").code == "forbidden"


def test_c3_only_a_side_reports_and_only_a_side_wins():
    club = fortress().fight("b1")
    assert club.refused(TYRANID, "report_battle", battle="2-1", winner=ELDAR).code == "forbidden"
    assert club.refused(ELDAR, "report_battle", battle="2-1", winner=TYRANID).code == "not_a_side"


def test_c3_a_result_can_be_made_to_wait_for_confirmation():
    club = three_armies(confirm_results=True).orders("invade b1").fight("b1").report(ELDAR)
    assert club.holders("b1") == [CHAOS]
    assert club.refused(ELDAR, "confirm_result", battle="2-1").code == "own_report"
    club.do(CHAOS, "dispute_result", battle="2-1", reason="We have not played").report(ELDAR)
    assert club.do(CHAOS, "confirm_result", battle="2-1").holders("b1") == [ELDAR]
    assert club.battle.dispute is None


def test_c14_each_side_can_write_its_account():
    club = fortress().fight("b1").report(CHAOS).close()
    club.do(ELDAR, "tell_story", battle="2-1", text="We were *robbed*.")
    assert club.view().rounds[2].battles["2-1"].stories == {ELDAR: "We were *robbed*."}
