"""Rulings that come after the last wrap-up, or under sealed orders."""

import pytest

from arbitrator.engine.actions import Subject
from arbitrator.engine.seats import ARBITRATOR
from tests.dallaran.cluster import CHAOS, ELDAR, TYRANID, Cluster, three_armies
from tests.secrecy import leaks, outsiders

CARDS = {"a1": "Null Planet", "b1": "Ash Wastes", "c1": "Eldar Artifact"}


def at_the_end():
    """Scores of 1, 2 and 3. Tyranid's planet would be worth 2 to Eldar."""
    return three_armies(CARDS, latest_final_round=2).orders().close()


def objectives(club):
    """The rank that each player's objective is for."""
    lists, drawn = club.state.tables.objectives, club.state.secrets.objectives
    ranks = {aim: rank for rank in ("leader", "middle", "last") for aim in getattr(lists, rank)}
    return [ranks.get(drawn[seat], drawn[seat]) for seat in (ELDAR, CHAOS, TYRANID)]


def test_a_ruling_after_the_last_wrap_up_reaches_the_scores_and_the_finales_ranks():
    club = at_the_end().give("c1", ELDAR).give("c2", ELDAR).give("b1", CHAOS, shrine=True)
    assert (club.scores, club.history("c1")) == ([4, 3, 2], [(ELDAR,)])
    club.do(ARBITRATOR, "begin_finale")
    assert club.battle.sides == (ELDAR, CHAOS, TYRANID)
    assert objectives(club) == ["leader", "middle", "last"]


def test_so_does_a_ruling_on_an_army():
    club = at_the_end().do(ARBITRATOR, "adjust_army", player=TYRANID, painted=0, reason="Primed")
    assert club.scores == [1, 2, 1]


def test_ending_early_counts_the_rulings_since_the_last_wrap_up():
    club = three_armies(CARDS).orders().close().give("c1", ELDAR)
    assert club.scores == [1, 2, 3]
    club.do(ARBITRATOR, "begin_finale")
    assert (club.scores, club.battle.sides[0]) == ([3, 2, 2], ELDAR)
    assert club.history("c1") == [(TYRANID,)]


def test_a_ruling_during_the_finale_reorders_it_and_redraws_for_those_whose_rank_changes():
    club = at_the_end().do(ARBITRATOR, "begin_finale")
    club.do(ARBITRATOR, "write_objective", player=CHAOS, objective="Hold the bridge.")
    club.give("c1", ELDAR)
    assert (club.scores, club.battle.sides) == ([3, 2, 2], (ELDAR, TYRANID, CHAOS))
    assert objectives(club) == ["leader", "Hold the bridge.", "middle"]
    assert club.news.endswith("A new secret objective was drawn for Eldar and Tyranid.")


def test_an_artifact_won_by_an_amendment_in_the_finale_is_scored_by_its_end():
    club = three_armies(CARDS, latest_final_round=2).invasion(ELDAR, "c1", TYRANID)
    club.do(ARBITRATOR, "begin_finale").amend("2-1", ELDAR)
    assert (club.scores, club.planet("c1").shown) == ([2, 2, 2], None)
    assert club.report(CHAOS).scores == [3, 2, 2]


def test_a_planets_form_opens_as_the_planet_is():
    club = Cluster().under_way("a1", "b1+hq", "c1")
    [offer] = club.offers(ARBITRATOR, "adjust_planet", about=Subject("planet", "b1"))
    assert [field.default for field in offer.fields] == [CHAOS, True, False, None]


@pytest.mark.parametrize(("holder", "buildings"), [(CHAOS, ["HQ"]), (ELDAR, [])])
def test_a_building_left_empty_stays_if_the_holder_does(holder, buildings):
    club = Cluster().under_way("a1", "b1+hq", "c1").give("b1", holder, hq=None, shrine=None)
    assert club.planet("b1").buildings == buildings


RULINGS = pytest.mark.parametrize(
    "ruling",
    [
        lambda club: club.amend("2-1", CHAOS),
        lambda club: club.give("b1", CHAOS),
        lambda club: club.set_presence(ELDAR, "paused"),
        lambda club: club.set_presence(ELDAR, "retired"),
    ],
    ids=["amendment", "planet", "pause", "retirement"],
)


def chaos_sealed(order):
    return three_armies().invasion(ELDAR, "b1", ELDAR).order(CHAOS, order)


@RULINGS
def test_a_player_is_told_while_their_sealed_order_is_spoiled(ruling):
    club = chaos_sealed("invade b1")
    assert not club.view(CHAOS).board.dossier.spoiled
    assert ruling(club).view(CHAOS).board.dossier.spoiled.startswith("Ossuary ")
    assert not club.order(CHAOS, "invade c1").view(CHAOS).board.dossier.spoiled


@RULINGS
def test_nobody_else_can_tell_that_an_order_would_be_spoiled_or_has_been(ruling):
    one, other = chaos_sealed("invade b1"), chaos_sealed("invade c1")
    for step in (lambda club: club, ruling):
        here, there = step(one).campaign, step(other).campaign
        assert leaks(here, there, outsiders(here, CHAOS)) == []


def test_the_log_warns_whoever_has_sealed_an_order_of_a_planet_that_changed():
    warning = "Anyone who has sealed an order for Ossuary should check it."
    assert chaos_sealed("hold").amend("2-1", CHAOS).news.endswith(warning)
    assert warning not in three_armies().give("b1", ELDAR).news


def test_a_player_back_from_a_pause_is_safe_until_they_can_order():
    club = three_armies().set_presence(CHAOS, "paused").orders().close()
    club.set_presence(CHAOS, "active")
    assert club.view().board.next_round == [CHAOS]
    assert club.refused(ELDAR, "give_order", order="invade", planet="b1").code == "illegal_order"
    assert club.orders().close().orders("invade b1").awaited == [CHAOS]


def test_one_who_is_back_before_their_wave_is_revealed_orders_and_can_be_invaded():
    club = three_armies().set_presence(CHAOS, "paused").set_presence(CHAOS, "active")
    assert club.orders("invade b1", "explore b2").holders("b2") == [CHAOS]


def test_a_late_joiner_who_was_given_a_planet_is_safe_until_they_can_order():
    club = three_armies().do(ARBITRATOR, "add_player", name="Late").give("a5", "4")
    assert club.refused(ELDAR, "give_order", order="invade", planet="a5").code == "illegal_order"
