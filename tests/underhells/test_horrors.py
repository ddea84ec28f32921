import pytest

from arbitrator.engine.seats import ARBITRATOR, SPECTATOR
from tests.underhells.expedition import A, B, C, D, Expedition

TYRAMITES, SCUM, LED = "2 Tyramites", "2 Brood Scum", "2 Brood Scum and a Leader"
STEALER, PRIME = "1 Genestealer", "1 Genestealer Prime"
BY_TENS = {
    "incursion": [TYRAMITES, TYRAMITES, TYRAMITES, SCUM, LED, STEALER],
    "delving": [TYRAMITES, TYRAMITES, SCUM, LED, STEALER, PRIME],
    "survival": [TYRAMITES, SCUM, LED, STEALER, STEALER, PRIME],
}


def latest(club, battle):
    return club.view().haunting(battle).sightings[-1]


@pytest.mark.parametrize("phase", BY_TENS)
def test_every_d66_roll_brings_the_phases_horror(phase):
    club = Expedition().descend_to(phase)
    battle = club.meet(A, C)
    for tens, horror in enumerate(BY_TENS[phase], 1):
        for units in range(1, 7):
            club.do(A, "roll_horror", battle=battle, dice=[tens, units], number_dice=[2])
            assert latest(club, battle).horror == (PRIME if tens == units == 6 else horror)


def test_one_tap_rolls_the_horror_and_how_many_and_both_sides_see_it():
    club = Expedition().start()
    battle = club.meet(A, C)
    club.do(C, "roll_horror", battle=battle, rolls=[2, 5, 1])
    assert club.log(A)[-1].startswith("A Roaming Horror in battle 1, on 25: 1 Tyramite.")


@pytest.mark.parametrize(
    ("modifiers", "tens", "roll"),
    [((1, 0), 3, 42), ((-1, 0), 1, 12), ((1, 1), 3, 52), ((1, 1), 5, 62), ((1, -1), 3, 32)],
)
def test_malstrain_choices_add_up_and_move_the_tens_die_within_1_to_6(modifiers, tens, roll):
    club = Expedition().start()
    battle = club.meet(B, D)
    for gang, modifier in zip((B, D), modifiers, strict=True):
        club.do(gang, "sway_horrors", battle=battle, modifier=modifier)
    club.do(B, "roll_horror", battle=battle, dice=[tens, 2])
    assert latest(club, battle).roll == roll


def test_only_a_malstrain_gang_in_the_battle_chooses_and_only_before_the_first_roll():
    club = Expedition().start()
    battle = club.meet(A, B)
    assert club.refused(A, "sway_horrors", battle=battle, modifier=1).code == "not_malstrain"
    assert club.refused(D, "sway_horrors", battle=battle, modifier=1).code == "forbidden"
    assert club.refused(B, "sway_horrors", battle=battle, modifier=2).code == "malformed"
    club.do(A, "roll_horror", battle=battle)
    assert club.refused(B, "sway_horrors", battle=battle, modifier=1).code == "battle_begun"


def test_horrors_are_rolled_by_the_sides_or_the_arbitrator_while_the_battle_is_on():
    club = Expedition().start()
    battle = club.challenge(A, B)
    assert club.refused(A, "roll_horror", battle=battle).code == "battle_issued"
    club.do(B, "accept_challenge", battle=battle).do(ARBITRATOR, "roll_horror", battle=battle)
    for outsider in (C, SPECTATOR):
        assert club.refused(outsider, "roll_horror", battle=battle).code == "forbidden"
    club.do(A, "report_battle", battle=battle, winner=A)
    assert club.refused(A, "roll_horror", battle=battle).code == "battle_fought"


def test_a_battle_takes_a_hundred_horror_rolls_at_most():
    club = Expedition().start()
    battle = club.meet(A, B)
    for _ in range(100):
        club.do(A, "roll_horror", battle=battle)
    assert club.refused(A, "roll_horror", battle=battle).code == "too_many_horrors"
