"""What is tapped and typed is what is saved, whatever the thumb and the Wi-Fi do."""

import pytest

from tests.nest.table import FACES
from tests.remote import Remote


@pytest.fixture
def nest(live):
    """Red has revealed a big monster."""
    game = Remote(live, "nest", ["Red"])
    game.do("arbitrator", "start")
    game.do("1", "reveal_blip", blip=1, band="far", dice=[FACES["big"]])
    return game


def test_another_players_move_arrives_by_itself_and_leaves_a_half_typed_form_alone(phone, live):
    club = Remote(live, players=["Ash", "Bone", "Cog"], settings={"advisory_order": True})
    club.do("arbitrator", "start")
    club.do("arbitrator", "arrange_battle", gangs=["1", "2"], scenario="The Trap")
    phone.enter(club.keys["1"])
    phone.touch("Ash won")
    phone.fill("New Gang Rating: Ash", "9")

    club.do("3", "pass")
    phone.wait_for("Cog passed")
    phone.type("40")
    phone.tap("Report the result")

    assert club.view()["board"]["gangs"]["1"]["figures"]["rating"] == 940


def test_a_double_tap_on_end_phase_does_not_also_start_the_next_round(phone, nest):
    phone.enter(nest.keys["1"])
    before = len(nest.log())

    phone.double_tap("End phase")

    assert len(nest.log()) == before + 1
    assert phone.sees("Start round 2")


def test_taps_in_an_outage_wait_and_then_all_land_in_order(phone, wifi, nest):
    phone.enter(nest.keys["1"])
    before = len(nest.log())

    with wifi.cut():
        phone.touch("Wound")
        phone.touch("Wound")
        phone.touch("Kill")
        phone.touch("Leader")
        phone.touch("Reach the nest")
        phone.touch("Leader")
        phone.touch("Reveal blip 2")
        phone.touch("Over 12″ from the nest")
        phone.wait(lambda: len(phone.texts("#taps li.waiting")) == 5, "five taps to be listed")
        assert len(nest.log()) == before
    phone.settle()

    landed = reversed(nest.log()[:-before])
    expected = ["wound", "wound", "Leader of Red killed", "reached the nest", "Blip 2"]
    for entry, words in zip(landed, expected, strict=True):
        assert words in entry
    assert phone.texts("#taps .refusal") == []
