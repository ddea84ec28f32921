"""Closing a cycle does only what its offer says that it will, or may."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from arbitrator.engine.campaign import Charter
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.testing.playouts import played, positions
from tests.dominion.club import A, B, C, D, Dominion
from tests.underhells.expedition import GANGS, Expedition

EXPLORERS = [{**GANGS[0], "enclave": "Explorer"}, *GANGS[1:]]


def closing(club):
    [offer] = club.offers(ARBITRATOR, "close_cycle")
    return offer


def notes(offer, name):
    [field] = [field for field in offer.fields if field.name == name]
    return {choice.label: choice.note for choice in field.choices}


def test_a_roll_that_may_end_the_phase_is_announced_with_what_it_would_void():
    club = Expedition(EXPLORERS).start().grant(B, 10)
    battle = club.meet(C, D)
    offer = closing(club)
    assert offer.label == "Close cycle 1, which may end Incursion"
    assert offer.hint.startswith("Incursion ends if closing earns 2 more Exploration points.")
    assert offer.hint.endswith("Enclaves add 1 to 3, on a roll.")
    choices = notes(offer, f"battles.{battle}")
    assert choices["Carry it over within this phase"] == "Void if Incursion ends"
    assert choices["Carry it over regardless"] == ""


def test_a_decline_that_may_end_the_campaign_is_announced_with_what_it_would_void():
    club = Expedition().descend_to("survival").grant(C, 10)
    club.challenge(A, B)
    battle = club.meet(C, D)
    offer = closing(club)
    assert offer.label == "Close cycle 5, which may end the campaign"
    assert offer.hint == (
        "The campaign ends if closing earns 2 more Exploration points. "
        "That depends on the choices below: the usual ones earn 2."
    )
    choices = notes(offer, f"battles.{battle}")
    assert choices["Carry it over regardless"] == "Void if the campaign ends"
    assert club.close(battles={battle: "carry"}).state.closed[battle].stage == "void"


@pytest.mark.parametrize(
    ("points", "settings", "label"),
    [
        (8, {}, "Close cycle 1"),
        (9, {}, "Close cycle 1, which may end Incursion"),
        (11, {}, "Close cycle 1 and begin Downtime"),
        (11, {"fewest_cycles": 2}, "Close cycle 1"),
    ],
)
def test_the_label_is_certain_when_no_roll_could_change_the_outcome(points, settings, label):
    club = Expedition(EXPLORERS, **settings).start().grant(B, points)
    assert closing(club).label == label


def test_moving_on_regardless_says_what_becomes_of_battles_to_carry():
    club = Expedition().start()
    club.meet(C, D)
    assert "void" in notes(closing(club), "then")["Move on to Downtime"]


@pytest.mark.parametrize(("command", "name"), [("close_cycle", "battles.1"), ("end_battle", "how")])
def test_each_ending_says_who_gets_the_territory(command, name):
    club = Dominion(held={B: "Tunnels"}, pool=None)
    club.challenge(A, B, "Tunnels")
    choices = notes(club.offers(ARBITRATOR, command)[0], name)
    assert choices["Count it as declined"] == "Tunnels goes to Ash"
    assert choices["Brass forfeits"] == "Tunnels goes to Ash"
    assert choices["Ash forfeits"] == "Tunnels stays with Brass"


def test_each_ending_of_a_rescue_says_what_becomes_of_the_captive():
    club = Dominion()
    battle = str(int(club.capture(B, A)) + 1)
    club.do(A, "attempt_rescue", captive="1")
    choices = notes(closing(club), f"battles.{battle}")
    assert choices["Count it as declined"] == "Vex goes free"
    assert choices["Ash forfeits"] == "Vex stays captive"


def test_confirming_says_who_won_and_what_they_get():
    dominion = Dominion(confirm_results=True)
    dominion.fight(A, B, stake="Tunnels")
    note = notes(closing(dominion), "battles.1")["Confirm the result"]
    assert note == "Ash beat Brass. Tunnels goes to Ash"
    underhells = Expedition(confirm_results=True).start()
    underhells.fight(A, B, sides={A: {"feat": True}})
    note = notes(closing(underhells), "battles.1")["Confirm the result"]
    assert note.endswith("3 Exploration points go to Ash Diggers and 1 to Brood Kin")


def test_a_decline_that_is_offered_as_free_stays_free_though_the_first_challenge_is_voided():
    club = Dominion()
    first = club.challenge(A, D, "Tunnels")
    second = club.challenge(B, D, "Workshop")
    assert notes(closing(club), f"battles.{second}")["Count it as declined"] == "It costs nothing"
    assert club.close(battles={first: "void"}).holder("Workshop") is None


def test_a_report_names_the_scenario_since_the_other_side_can_change_it():
    club = Dominion()
    club.arrange(A, B, scenario="A brawl")
    assert club.offers(A, "report_battle")[0].hint == "The scenario is A brawl."


def test_setting_up_a_nest_has_a_warning():
    club = Dominion()
    club.arrange(A, B, scenario="Clearing the Nest")
    assert club.offers(A, "open_nest")[0].warning


def any_mix(offer, random):
    """A choice for each battle, and now and then one that overrules the points."""
    fields = [f for f in offer.fields if f.name != "then" or random.random() < 0.3]
    return {field.name: random.choice(field.choices) for field in fields}


def check_the_phase(offer, then, before, after):
    said = then.label if then else offer.label
    if after.status == "finished":
        assert "end the campaign" in said.lower() or "the last cycle" in said
    elif after.phase != before.phase:
        began, ended = after.phase.capitalize(), before.phase.capitalize()
        assert said.endswith((f"begin {began}", f"Move on to {began}", f"may end {ended}"))
    else:
        assert not any(words in said for words in ("begin", "last cycle", "Move on", "End the"))


def check_a_battle(choice, then, battle, after):
    overruled = then.note if then else ""
    if choice.label.startswith("Carry") and battle.stage == "void":
        assert "void" in f"{choice.note} {overruled}".lower()
    if choice.label.startswith("Void") and battle.stage != "void":
        assert "carries over" in overruled
    if choice.value == "decline":
        assert battle.penalised == (choice.note != "It costs nothing")
    if battle.stake and (taker := choice.note.partition(" goes to ")[2]):
        assert after.name_of(after.territories[battle.stake.id].holder) == taker


@pytest.mark.parametrize("ruleset", ["underhells", "dominion"])
def test_no_mix_of_choices_ends_a_phase_or_voids_a_carried_battle_unannounced(ruleset):
    seen = Counter()
    for seed in range(6):
        random = Random(seed)
        gangs = EXPLORERS if ruleset == "underhells" else [{"name": g["name"]} for g in GANGS]
        charter = Charter("Bots", gangs, {"confirm_results": seed % 2 == 1})
        for campaign in islice(positions(ruleset, charter, seed, meddling=0.1), 0, None, 2):
            for offer in campaign.actions(ARBITRATOR, types=["close_cycle"]) * 4:
                mix = any_mix(offer, random)
                body = offer.body({name: choice.value for name, choice in mix.items()})
                before, after = campaign.state, played(campaign, ARBITRATOR, body, random).state
                then = mix.pop("then", None)
                check_the_phase(offer, then, before, after)
                for name, choice in mix.items():
                    battle = after.battle(name.removeprefix("battles."))
                    check_a_battle(choice, then, battle, after)
                    lost = choice.label.startswith("Carry") and battle.stage == "void"
                    seen[after.status] += lost and not then
                seen["phases"] += after.phase != before.phase
    assert seen["phases"]
    assert bool(seen["running"]) == bool(seen["finished"]) == (ruleset == "underhells")
