"""Offers say what they will do, and warn of what cannot be undone."""

from random import Random

import pytest

from arbitrator.engine.events import Undoable
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.testing.conformance import unwarned
from arbitrator.testing.playouts import played, positions
from tests.dallaran import test_conformance
from tests.dallaran.cluster import CHAOS, ELDAR, JOKER, TYRANID, Cluster, three_armies


def notes(club):
    """Those of the first question in closing the round."""
    [offer] = club.offers(ARBITRATOR, "close_round")
    return {choice.label: choice.note for choice in offer.fields[0].choices}


def warnings(club, who, command):
    return {offer.warning for offer in club.offers(who, command)}


def beyond_undo(club):
    return club.campaign.latest.undoable == Undoable.NEVER


def fortified(**settings):
    """Eldar invades a planet on which Chaos has its HQ."""
    return Cluster(**settings).under_way("a1", "b1+hq", "c1").orders("invade b1")


def test_counting_a_planet_as_ceded_says_what_the_defenders_own_button_says():
    club = fortified()
    own = club.offers(CHAOS, "answer_invasion")[1].label.removeprefix("Cede ")
    assert own.endswith("and its HQ: Eldar gets the planet")
    assert notes(club)["Count it as ceded"] == f"The defender loses {own}"


def test_a_planet_ceded_to_several_at_the_close_is_said_to_go_free():
    club = three_armies().orders("invade b1", "hold", "invade b1")
    assert "the planet goes free" in notes(club)["Count it as ceded"]
    assert club.close().planet("b1").holder is None


def test_a_forfeit_is_said_to_give_up_even_a_fortified_planet():
    club = fortified().fight("b1")
    name = club.planet("b1").name
    assert notes(club)["Eldar forfeits"] == f"Chaos wins. {name} stays with its holder"
    assert notes(club)["Chaos forfeits"] == f"Eldar wins. They take {name}"
    assert club.close(battles={club.battle.id: f"forfeit:{CHAOS}"}).planet("b1").holder == ELDAR


def test_confirming_says_who_won_and_what_comes_of_it():
    club = fortified(confirm_results=True).fight("b1").report(ELDAR)
    won = f"Eldar won the battle for {club.planet('b1').name}."
    assert notes(club)["Confirm the result"] == f"{won} They destroy the HQ, but the planet holds"


def test_closing_names_an_invader_who_is_still_waiting_for_their_turn():
    club = three_armies().orders("invade b1", "hold", "invade b1")
    club.do(ARBITRATOR, "split_invasion", planet="b1").fight("b1")
    assert "by Tyranid is void." in club.offers(ARBITRATOR, "close_round")[0].hint


def test_closing_says_whether_it_is_or_may_be_the_last_round():
    seen = set()
    for seed in range(6):
        charter = test_conformance.TestDallaran.charter(3 + seed)
        for campaign in positions("dallaran", charter, seed, meddling=0.05):
            for offer in campaign.actions(ARBITRATOR, types=["close_round"]):
                random = Random(len(campaign.journal))
                mix = {field.name: random.choice(field.choices).value for field in offer.fields}
                after = played(campaign, ARBITRATOR, offer.body(mix), random).state
                if after.joker:
                    continue
                certain, possible = "This is the last" in offer.hint, "last round" in offer.hint
                assert certain <= after.rounds_are_over <= possible
                seen.add((certain, possible))
    assert len(seen) == 3


def test_setting_a_mission_says_which_one_it_replaces():
    club = fortified().fight("b1")
    assert not club.offers(ELDAR, "roll_mission")[0].hint
    club.do(CHAOS, "agree_mission", battle=club.battle.id, mission="Ambush")
    assert club.offers(ELDAR, "roll_mission")[0].hint == "It replaces Ambush."


def test_only_the_last_order_of_a_wave_has_a_warning():
    club = three_armies().order(ELDAR, "hold")
    assert warnings(club, CHAOS, "give_order") == warnings(club, ARBITRATOR, "set_presence") == {""}
    club.order(CHAOS, "hold")
    assert warnings(club, CHAOS, "give_order") == {""}
    assert all(warnings(club, TYRANID, "give_order"))
    assert all("If it is Tyranid" in each for each in warnings(club, ARBITRATOR, "set_presence"))
    assert beyond_undo(club.set_presence(TYRANID, "paused"))


def test_every_way_past_the_joker_has_a_warning():
    club = three_armies().orders().close().orders("explore a2").close(JOKER)
    assert club.state.joker
    assert all(warnings(club, ARBITRATOR, "set_presence"))
    assert not list(unwarned(club.campaign))


@pytest.mark.parametrize("cards", [{}, {"a2": "Ash Wastes"}, {"a1": "Ash Wastes"}])
def test_starting_has_a_warning_just_when_it_shows_a_card(cards):
    club = Cluster().give("a1", ELDAR).do(ARBITRATOR, "enter_cards", cards=cards)
    [warning] = warnings(club, ARBITRATOR, "start")
    assert bool(warning) == beyond_undo(club.do(ARBITRATOR, "start")) == ("a1" in cards)


def test_a_report_of_the_final_battle_that_waits_leaves_the_warning_to_the_confirmation():
    club = three_armies(confirm_results=True).do(ARBITRATOR, "begin_finale")
    assert warnings(club, ELDAR, "report_battle") == {""}
    assert all(warnings(club, ARBITRATOR, "report_battle"))
    club.do(ELDAR, "report_battle", battle=club.battle.id, winner=ELDAR)
    assert all(warnings(club, CHAOS, "confirm_result"))


def test_agreeing_to_a_correction_that_draws_new_objectives_has_a_warning():
    club = three_armies().orders("invade c1").fight("c1").report(TYRANID)
    battle = club.battle.id
    club.close().do(ELDAR, "propose_correction", battle=battle, winner=ELDAR, reason="A slip")
    assert warnings(club, TYRANID, "answer_correction") == {""}
    club.give("a2", ELDAR).do(ARBITRATOR, "begin_finale")
    agree, disagree = club.offers(TYRANID, "answer_correction")
    assert (bool(agree.warning), disagree.warning) == (True, "")
    assert beyond_undo(club.do(TYRANID, "answer_correction", battle=battle, agree=True))


def test_adding_a_player_has_a_warning_only_once_they_could_not_be_removed():
    assert warnings(Cluster(), ARBITRATOR, "add_player") == {""}
    assert all(warnings(three_armies(), ARBITRATOR, "add_player"))
