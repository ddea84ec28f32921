"""Amendments that reach through later rounds of razing, building and ceding."""

import pytest

from arbitrator.engine.actions import Subject
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.games.dallaran.rules.battles.amendments import amended_to, needs_a_choice
from tests.dallaran.cluster import CHAOS, ELDAR, JOKER, TYRANID, Cluster, three_armies


def chaos_has_a_shrine():
    cards = {"a1": "Null Planet", "b1": "Chaos Artifact", "c1": "Ash Wastes"}
    return Cluster((0, 50, 100)).under_way("a1", "b1+shrine", "c1", cards=cards)


def asked(club, battle):
    [offer] = club.offers(ARBITRATOR, "amend_result", about=Subject("battle", battle))
    return {field.name: field for field in offer.fields}


def test_a_shrine_that_was_rebuilt_since_stands():
    club = chaos_has_a_shrine().invasion(ELDAR, "b1", CHAOS).invasion(TYRANID, "b1", TYRANID)
    club.orders("hold", "shrine b1").close().amend("2-1", ELDAR)
    assert club.history("b1") == [(CHAOS,), (CHAOS,), (CHAOS, "Shrine")]
    assert (club.planet("b1").shrine, club.scores) == (True, [1, 4, 3])
    assert club.view().rounds[2].scores[CHAOS].total == 3


def test_a_shrine_that_was_razed_since_does_not_come_back():
    club = chaos_has_a_shrine().invasion(ELDAR, "b1", ELDAR).orders("hold", "shrine b1").close()
    club.invasion(TYRANID, "b1", TYRANID)
    assert asked(club, "2-1")["holder"].group == "If it was ceded"
    club.amend("2-1", CHAOS)
    assert club.history("b1") == [(CHAOS, "Shrine"), (CHAOS, "Shrine"), (CHAOS,)]
    assert (club.planet("b1").shrine, club.scores) == (False, [1, 3, 3])


def test_a_shrine_does_not_come_back_once_the_joker_has_taken_its_artifact():
    club = chaos_has_a_shrine().invasion(ELDAR, "b1", ELDAR).orders("explore b2").close(JOKER)
    club.do(ELDAR, "play_joker", planet="b1").amend("2-1", CHAOS)
    assert club.history("b1") == [(CHAOS, "Shrine"), (CHAOS,)]


def test_an_hq_that_was_moved_to_a_planet_never_won_goes_back():
    club = Cluster().under_way("a1+hq", "b1", "c1").invasion(ELDAR, "b1", ELDAR)
    club.orders("hq b1").close().amend("2-1", CHAOS)
    assert (club.history("a1"), club.history("b1")) == ([(ELDAR, "HQ")] * 2, [(CHAOS,)] * 2)
    assert club.planet("a1").hq


def test_a_ruling_on_the_buildings_since_stands():
    club = chaos_has_a_shrine().invasion(ELDAR, "b1", CHAOS).give("b1", CHAOS, hq=True, shrine=True)
    assert club.amend("2-1", ELDAR).planet("b1").buildings == ["HQ"]


def two_won_invasions():
    club = chaos_has_a_shrine().invasion(ELDAR, "b1", CHAOS).invasion(TYRANID, "b1", TYRANID)
    return club.orders("hold", "shrine b1").close()


def test_a_second_won_invasion_leaves_the_arbitrator_a_choice():
    club = two_won_invasions()
    holder, battle = asked(club, "2-1")["holder"], club.state.battle("2-1")
    assert (holder.group, holder.hint[:29]) == ("", "Tyranid won there in round 3.")
    assert needs_a_choice(club.state, amended_to(battle, ELDAR))
    assert not needs_a_choice(club.state, amended_to(battle, "draw"))
    club.amend("2-1", ELDAR, holder=TYRANID)
    assert "the win by Tyranid would have taken Ossuary, but Chaos holds it" in club.news
    assert club.history("b1") == [(CHAOS,), (TYRANID,), (TYRANID,)]
    assert (club.holders("b1"), club.scores) == ([TYRANID], [1, 1, 4])


def test_the_arbitrators_choice_outlasts_a_later_amendment():
    club = two_won_invasions().amend("2-1", ELDAR, holder=TYRANID).amend("2-1", "draw")
    assert club.history("b1") == [(CHAOS, "Shrine"), (TYRANID,), (TYRANID,)]


def test_a_result_that_raises_no_doubt_takes_no_other_holder():
    club, body = two_won_invasions(), {"battle": "2-1", "winner": "draw", "reason": "Wrong"}
    assert club.refused(ARBITRATOR, "amend_result", holder=ELDAR, **body).code == "no_conflict"
    assert "Conflict" not in club.amend("2-1", "draw", holder=CHAOS).news


def test_a_later_result_is_amended_against_the_map_as_an_earlier_amendment_left_it():
    club = three_armies().invasion(ELDAR, "b1", ELDAR).invasion(TYRANID, "b1", TYRANID)
    assert club.amend("2-1", CHAOS).amend("3-1", "draw").history("b1") == [(CHAOS,), (CHAOS,)]


def test_in_a_split_invasion_the_buildings_fall_to_whichever_invader_won():
    club = chaos_has_a_shrine().orders("invade b1", "hold", "invade b1")
    club.do(ARBITRATOR, "split_invasion", planet="b1")
    club.fight("b1").report(ELDAR).fight("b1").report(TYRANID).close()
    assert club.amend("2-1", CHAOS).history("b1") == [(CHAOS,)]
    assert "Conflict" not in club.amend("2-1", ELDAR).news
    assert club.amend("2-1", CHAOS).amend("2-2", CHAOS).history("b1") == [(CHAOS, "Shrine")]


@pytest.mark.parametrize(
    ("winner", "left", "scores"),
    [(CHAOS, (CHAOS, "Shrine"), [1, 4, 3]), (ELDAR, (CHAOS,), [1, 3, 3])],
)
def test_a_cession_can_be_amended_to_the_battle_that_was_fought(winner, left, scores):
    club = chaos_has_a_shrine().orders("invade b1").close()
    assert club.history("b1") == [(ELDAR,)]
    club.amend("2-b1", winner)
    assert "Before: Chaos ceded Ossuary to Eldar." in club.news
    assert (club.history("b1"), club.scores) == ([left], scores)
    assert [battle.winner for battle in club.view().battles()] == [winner]


def test_a_battle_can_be_amended_to_a_cession():
    club = chaos_has_a_shrine().invasion(ELDAR, "b1", ELDAR).amend("2-1", "ceded")
    assert (club.history("b1"), club.scores) == ([(ELDAR,)], [2, 1, 3])


def test_amending_a_cession_to_several_calls_off_their_explore_battle():
    club = chaos_has_a_shrine().orders("invade b1", "hold", "invade b1").cede("b1")
    club.amend("2-b1", CHAOS)
    assert (club.state.battle("2-1").stage, club.state.now.fronts) == ("called_off", {})
    assert club.planet("b1").holding == (CHAOS, False, True)
    body = {"battle": "2-b1", "winner": "ceded", "reason": "Wrong"}
    assert club.refused(ARBITRATOR, "amend_result", **body).code == "not_a_side"


def test_an_invasion_that_was_voided_unanswered_can_be_given_its_result():
    club = three_armies().orders("invade b1").close(invasions={"b1": "void"})
    assert club.amend("2-b1", ELDAR).history("b1") == [(ELDAR,)]
