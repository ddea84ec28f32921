from itertools import permutations

import pytest

from arbitrator.engine.seats import ARBITRATOR
from arbitrator.games.dallaran.rules.board.pieces import Order
from tests.dallaran.cluster import CHAOS, ELDAR, TYRANID, Cluster, three_armies


def revealed(club):
    return [(move.seat, move.order.kind) for move in club.view().board.moves]


def test_a3_an_order_can_be_changed_until_the_last_one_is_in():
    club = three_armies().order(ELDAR, "explore a2").order(ELDAR, "explore a3")
    assert club.view(ELDAR).board.dossier.order == Order("explore", "a3")
    assert (club.view(CHAOS).board.sealed, revealed(club)) == ([ELDAR], [])
    club.order(CHAOS, "hold").order(TYRANID, "hold")
    assert club.holders("a2 a3") == [None, ELDAR]
    assert club.refused(ELDAR, "give_order", order="hold").code == "wrong_phase"


def test_a3_when_the_arbitrator_closes_orders_a_missing_one_is_hold():
    club = three_armies().order(CHAOS, "explore a2").do(ARBITRATOR, "close_orders")
    assert revealed(club) == [(ELDAR, "hold"), (CHAOS, "explore"), (TYRANID, "hold")]
    assert "closed orders without Eldar and Tyranid" in club.news


def test_orders_are_revealed_from_the_lowest_score_up_with_roll_offs_for_ties():
    club = Cluster((50, 0, 0)).under_way("a1", "b1", "c1")
    club.order(ELDAR, "hold").order(CHAOS, "hold").order(TYRANID, "hold", rolls=[3, 3, 2, 5])
    assert [seat for seat, _ in revealed(club)] == [TYRANID, CHAOS, ELDAR]


@pytest.mark.parametrize(
    ("order", "planet", "code"),
    [
        ("explore", "b1", "illegal_order"),
        ("invade", "a1", "illegal_order"),
        ("invade", "a2", "illegal_order"),
        ("hq", "b1", "illegal_order"),
        ("shrine", "a1", "illegal_order"),
        ("invade", None, "planet_needed"),
        ("hold", "a1", "needless_planet"),
        ("explore", "z9", "unknown_planet"),
        ("flee", None, "malformed"),
    ],
)
def test_an_illegal_order_is_refused(order, planet, code):
    assert three_armies().refused(ELDAR, "give_order", order=order, planet=planet).code == code


def test_a_page_left_open_cannot_order_for_the_next_round():
    club = three_armies().orders().close()
    assert club.refused(ELDAR, "give_order", order="hold", round=2).code == "stale"


def test_a_shrine_needs_ones_own_artifact_and_scores_a_point():
    club = three_armies({"a1": "Eldar Artifact", "b1": "Tyranid Artifact"})
    assert club.refused(CHAOS, "give_order", order="shrine", planet="b1").code == "illegal_order"
    assert club.orders("shrine a1").close().scores == [3, 2, 3]
    assert club.refused(ELDAR, "give_order", order="shrine", planet="a1").code == "illegal_order"


@pytest.mark.parametrize("planets", list(permutations(["a1", "b1"])))
def test_a4_mutual_invasions_swap_planets_whichever_is_reported_first(planets):
    club = three_armies().orders("invade b1", "invade a1")
    for planet in planets:
        club.fight(planet).report(club.battle.attackers[0])
    assert club.holders("a1 b1") == [CHAOS, ELDAR]


def test_a5_an_earlier_invasion_cancels_a_build_even_if_it_fails():
    club = three_armies().orders("invade b1", "hq b1").fight("b1").report(CHAOS)
    assert (club.planet("b1").holder, club.planet("b1").hq) == (CHAOS, False)
    assert [move.foiled for move in club.view().board.moves] == [False, True, False]


def test_a5_a_later_invasion_meets_the_finished_building():
    club = three_armies().orders("hq a1", "invade a1").fight("a1")
    assert club.battle.fortified


def test_a5_an_invasion_of_another_planet_cancels_nothing_and_a_new_hq_moves_the_old():
    club = Cluster().under_way("a1", "b1+hq b2", "c1").orders("invade b1", "hq b2").fight("b1")
    assert (club.planet("b1").hq, club.planet("b2").hq) == (False, True)
    assert not club.battle.fortified
    assert "Chaos built their HQ on Quillon. Their HQ left Ossuary." in club.log()[-2]


def test_an_order_that_a_ruling_has_made_illegal_lapses_at_the_reveal():
    club = three_armies().order(ELDAR, "explore a2").give("a2", CHAOS)
    club.do(ARBITRATOR, "close_orders")
    assert club.holders("a2") == [CHAOS]
    assert "The order of Eldar lapsed. Harrow is held" in club.news


def test_c4_an_order_can_be_undone_with_its_changes_but_a_reveal_cannot():
    club = three_armies().order(ELDAR, "explore a2").order(ELDAR, "hold").do(ELDAR, "undo")
    assert (club.view(ELDAR).board.dossier.order, club.awaited) == (None, [ELDAR, CHAOS, TYRANID])
    club.orders()
    assert club.refused(ARBITRATOR, "undo", reason="Oops").code == "cannot_undo"
    club.close()
    assert club.refused(ARBITRATOR, "undo", reason="Oops").code == "cannot_undo"


def test_a_changed_order_goes_back_if_the_planet_that_it_names_is_undone():
    club = three_armies().order(ELDAR, "explore a2")
    systems = [*club.campaign.rules.standard_tables["systems"], {"name": "New", "planets": ["Far"]}]
    club.do(ARBITRATOR, "change_tables", tables={"systems": systems}).order(ELDAR, "explore d1")
    club.do(ARBITRATOR, "undo", reason="The wrong pack")
    assert club.order(CHAOS, "hold").order(TYRANID, "hold").holders("a2") == [ELDAR]
