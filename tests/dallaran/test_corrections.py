"""C3: the sides of a battle put its result right, with no arbitrator."""

import pytest

from arbitrator.engine.actions import Subject
from arbitrator.engine.seats import ARBITRATOR
from tests.dallaran.cluster import CHAOS, ELDAR, TYRANID, three_armies


def wrongly_reported():
    """The Eldar invaded b1 and lost, and reported that they had won."""
    return three_armies().orders("invade b1").fight("b1").report(ELDAR)


def propose(club, seat, winner):
    return club.do(seat, "propose_correction", battle="2-1", winner=winner, reason="A slip")


def answer(club, seat, agree=True):
    return club.do(seat, "answer_correction", battle="2-1", agree=agree)


def test_the_reporter_proposes_and_it_applies_once_the_other_side_agrees():
    club = propose(wrongly_reported(), ELDAR, CHAOS)
    assert club.holders("b1") == [ELDAR]
    assert (
        club.refused(TYRANID, "answer_correction", battle="2-1", agree=True).code == "not_awaited"
    )
    assert answer(club, CHAOS).holders("b1") == [CHAOS]
    assert "The players amended a result of round 2 (reason: A slip)." in club.log()[-1]
    assert not club.view().corrections


def test_disagreeing_puts_it_before_the_arbitrator():
    club = answer(propose(wrongly_reported(), CHAOS, CHAOS), ELDAR, agree=False)
    assert (club.state.battle("2-1").dispute.by, club.holders("b1")) == (CHAOS, [ELDAR])


def test_one_that_would_call_off_a_third_players_battle_goes_to_the_arbitrator():
    club = wrongly_reported().close().orders("hold", "hold", "invade b1").fight("b1")
    answer(propose(club, ELDAR, CHAOS), CHAOS)
    assert (club.holders("b1"), club.battle.stage) == ([ELDAR], "open")
    assert club.state.battle("2-1").dispute


def test_the_arbitrators_amendment_ends_a_proposal():
    club = propose(wrongly_reported(), ELDAR, CHAOS).amend("2-1", CHAOS)
    assert club.refused(CHAOS, "answer_correction", battle="2-1", agree=True).code == "stale"


def test_the_reporter_can_dispute_it_too():
    assert wrongly_reported().offers(ELDAR, "dispute_result", Subject("battle", "2-1"))


def test_a_page_left_open_cannot_confirm_another_result():
    club = three_armies(confirm_results=True).orders("invade b1").fight("b1")
    club.do(ELDAR, "report_battle", battle="2-1", winner=CHAOS)
    body = club.offers(CHAOS, "confirm_result")[0].body()
    club.do(ELDAR, "dispute_result", battle="2-1", reason="My slip")
    club.do(ELDAR, "report_battle", battle="2-1", winner=ELDAR)
    assert club.refused(CHAOS, body.pop("type"), **body).code == "stale"


@pytest.mark.parametrize(("holder", "buildings"), [(CHAOS, ["HQ"]), (ELDAR, []), ("nobody", [])])
def test_buildings_that_open_ticked_stay_with_their_holder_and_pass_to_no_other(holder, buildings):
    club = three_armies()
    club.give("b1", CHAOS, hq=True)
    [offer] = club.offers(ARBITRATOR, "adjust_planet", Subject("planet", "b1"))
    body = offer.body({"holder": holder})
    assert club.do(ARBITRATOR, body.pop("type"), **body).planet("b1").buildings == buildings
