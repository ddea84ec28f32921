import pytest

from arbitrator.engine.seats import ARBITRATOR, SPECTATOR
from tests.dallaran.cluster import CHAOS, ELDAR, TYRANID, Cluster, three_armies


def due(club):
    return [action.type for action in club.offers(ARBITRATOR) if action.kind == "due"]


def finale():
    return (
        three_armies(threshold=6).orders().close().do(ARBITRATOR, "begin_finale", picks=[0, 0, 0])
    )


@pytest.mark.parametrize(("painted", "points"), [(49, 0), (50, 1), (149, 2), (300, 6), (900, 6)])
def test_each_full_50_painted_points_score_1_up_to_6(painted, points):
    assert Cluster((painted, 0)).under_way("a1", "b1").scores[0] == 1 + points


def test_a16_the_step_and_the_cap_are_settings():
    club = Cluster((250, 900), painted_step=100, painted_cap=3).under_way("a1", "b1")
    assert club.scores == [3, 4]


def test_one_players_most_is_23():
    rest = " ".join([f"{system}{n}" for system in "abc" for n in range(1, 6)][1:])
    club = Cluster((300, 0)).under_way(f"a1+shrine {rest}", "", cards={"a1": "Eldar Artifact"})
    assert club.scores == [23, 0]


def test_a16_painted_points_count_from_the_next_wrap_up():
    club = three_armies().do(ELDAR, "declare_painted", points=200)
    assert (club.scores[0], club.news) == (1, "Eldar has 200 painted points (before: 0).")
    assert club.orders().close().scores[0] == 5


def test_a16_a_rival_can_dispute_painted_points_and_only_the_arbitrator_lowers_them():
    club = three_armies().do(ELDAR, "dispute_painted", player=CHAOS, reason="Only primed")
    assert club.refused(CHAOS, "declare_painted", points=0).code == "forbidden"
    assert club.view().board.armies[CHAOS].dispute.text == "Only primed"
    club.do(ARBITRATOR, "adjust_army", player=CHAOS, painted=10, reason="Quite so")
    army = club.view().board.armies[CHAOS]
    assert (army.painted, army.dispute) == (10, None)


def test_the_rounds_end_when_all_scores_together_reach_the_threshold():
    assert due(three_armies(threshold=6).orders().close()) == ["begin_finale"]
    assert three_armies(threshold=7).orders().close().state.round == 3


def test_a16_nothing_ends_before_the_earliest_final_round():
    club = three_armies(threshold=6, earliest_final_round=3).orders().close()
    assert due(club) == []
    assert due(club.orders().close()) == ["begin_finale"]


def test_a17_from_round_20_the_finale_is_due_whatever_the_scores():
    club = Cluster().under_way("a1", "b1", "c1", round=19).orders().close()
    assert due(club) == []
    assert due(club.orders().close()) == ["begin_finale"]


def test_a17_the_arbitrator_may_play_on_or_end_early():
    club = three_armies(threshold=6).orders().close().do(ARBITRATOR, "play_on")
    assert (club.state.round, club.state.phase) == (3, "maneuver")
    club.order(ELDAR, "explore a2").do(ARBITRATOR, "begin_finale")
    assert (club.state.phase, club.holders("a2")) == ("finale", [None])
    assert three_armies().orders().refused(ARBITRATOR, "begin_finale").code == "wrong_phase"


def test_a18_the_highest_score_deploys_first_and_each_rank_has_its_objectives():
    club = finale()
    lists = club.state.tables.objectives
    assert club.battle.sides == (TYRANID, CHAOS, ELDAR)
    objectives = [club.view(seat).board.dossier.objective for seat in club.battle.sides]
    assert objectives == [lists.leader[0], lists.middle[0], lists.last[0]]
    assert club.view().board.objectives == {}


def test_a18_the_winner_finishes_the_campaign_and_every_secret_is_shown_for_good():
    club = finale().do(ARBITRATOR, "write_objective", player=ELDAR, objective="Survive.")
    assert "Survive" not in club.news
    board = club.report(CHAOS).view(SPECTATOR).board
    assert (club.state.status, board.objectives[ELDAR]) == ("finished", "Survive.")
    assert all(planet.card for planet in board.planets if planet.holder)
    assert club.refused(ARBITRATOR, "undo", reason="Oops").code == "cannot_undo"
    assert club.amend(club.battle.id, ELDAR).battle.winner == ELDAR


def test_a_finale_that_everyone_has_left_is_the_arbitrators_to_end():
    club = finale()
    for seat in (ELDAR, CHAOS, TYRANID):
        club.set_presence(seat, "paused")
    assert due(club) == ["report_battle"]
