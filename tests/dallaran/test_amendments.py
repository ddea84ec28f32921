import pytest

from arbitrator.engine.actions import Subject
from arbitrator.engine.seats import ARBITRATOR
from tests.dallaran.cluster import CHAOS, ELDAR, JOKER, TYRANID, Cluster, three_armies


def eldar_took_b1(**settings):
    club = three_armies({"b1": "Null Planet"}, **settings)
    return club.orders("invade b1").fight("b1").report(ELDAR).close()


def test_after_the_wrap_up_the_planet_and_the_scores_are_corrected_and_the_log_says_how():
    club = eldar_took_b1().amend("2-1", CHAOS)
    assert (club.holders("b1"), club.scores) == ([CHAOS], [1, 2, 3])
    assert club.view().rounds[2].planets["b1"].holder == CHAOS
    assert club.news == (
        "The arbitrator amended a result of round 2 (reason: Misreported). "
        "Before: Eldar won the battle for Ossuary. Now: Chaos won the battle for Ossuary. "
        "Chaos gets Ossuary from Eldar. "
        "The card of Ossuary stays drawn. A new holder sees it at the next wrap-up. "
        "Scores change: Eldar from 2 to 1 and Chaos from 1 to 2."
    )
    assert club.amend("2-1", ELDAR).scores == [2, 1, 3]


def test_cards_already_seen_stay_drawn():
    club = three_armies().orders("explore a2", "explore a2").report(ELDAR)
    club.close("Null Planet", "Ash Wastes", "Archaeotech", "Chaos Artifact").amend("2-1", CHAOS)
    assert club.known(ELDAR, "a2").last_seen.card == "Chaos Artifact"
    assert (club.known(CHAOS, "a2").card, club.scores[1]) == (None, 3)
    assert club.orders().close().known(CHAOS, "a2").card == "Chaos Artifact"
    assert club.scores[1] == 4


@pytest.mark.parametrize(("next_order", "hqs"), [("hold", ["b1"]), ("hq b2", ["b2"])])
def test_razed_buildings_come_back_unless_they_were_built_again(next_order, hqs):
    club = Cluster().under_way("a1", "b1+hq b2", "c1").orders("invade b1").fight("b1").report(ELDAR)
    club.close().orders("hold", next_order).close().amend("2-1", "draw")
    assert [planet.id for planet in club.state.planets.values() if planet.hq] == hqs


@pytest.mark.parametrize(("holder", "scores"), [(TYRANID, [1, 1, 4]), (CHAOS, [1, 2, 3])])
def test_case_9_a_planet_that_has_changed_hands_since_is_the_arbitrators_choice(holder, scores):
    club = eldar_took_b1().orders("hold", "hold", "invade b1").fight("b1").report(TYRANID).close()
    [offer] = club.offers(ARBITRATOR, "amend_result", about=Subject("battle", "2-1"))
    assert {field.name: field.default for field in offer.fields}["holder"] == TYRANID
    club.amend("2-1", CHAOS, holder=holder)
    assert "Conflict: Ossuary has changed hands since, and Tyranid holds it." in club.news
    assert (club.holders("b1"), club.scores) == ([holder], scores)
    rounds = club.view().rounds
    assert [score.total for score in rounds[2].scores.values()] == [1, 2, 3]
    assert rounds[3].battles["3-1"].winner == TYRANID


def test_a_battle_still_to_be_fought_for_the_planet_is_set_up_afresh():
    club = eldar_took_b1().orders("hold", "hold", "invade b1").fight("b1").amend("2-1", CHAOS)
    assert club.battle.stage == "called_off"
    assert club.fight("b1").battle.sides == (TYRANID, CHAOS)


def test_a_planet_is_never_handed_to_a_player_who_has_left():
    club = eldar_took_b1().set_presence(CHAOS, "retired").amend("2-1", CHAOS)
    assert club.holders("b1") == [None]


def test_an_amendment_that_drops_the_total_below_the_threshold_opens_the_next_round():
    club = three_armies(threshold=7).orders("explore a2", "explore a2").report(ELDAR).close()
    assert club.state.phase == "wrap-up"
    assert club.amend("2-1", "draw").state.round == 3


def tyranid_lost_a_raid():
    club = three_armies().orders("invade b1").fight("b1").do(TYRANID, "decide_raid", raid=True)
    return club.do(TYRANID, "pick_raid_target", target=ELDAR).report(ELDAR).close()


def test_amending_a_raid_changes_the_waves_only_until_somebody_has_ordered():
    assert tyranid_lost_a_raid().amend("2-2", TYRANID).awaited == [ELDAR, CHAOS]
    club = tyranid_lost_a_raid().amend("2-2", "draw").order(ELDAR, "hold").order(CHAOS, "hold")
    club.amend("2-2", TYRANID)
    assert (club.view().board.moves, club.awaited) == ((), [TYRANID])
    assert "who ordered first and last stands" in club.news


def test_an_amendment_needs_a_change_and_waits_for_the_joker():
    club, body = eldar_took_b1(), {"battle": "2-1", "reason": "Wrong"}
    assert club.refused(ARBITRATOR, "amend_result", winner=ELDAR, **body).code == "no_change"
    assert club.refused(CHAOS, "amend_result", winner=CHAOS, **body).code == "forbidden"
    club.orders("explore a2").close(JOKER)
    assert club.refused(ARBITRATOR, "amend_result", winner=CHAOS, **body).code == "joker_out"
