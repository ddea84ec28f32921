"""C1 and C2: the app's dice, real dice and roll-offs."""

from contextlib import suppress
from itertools import product

import pytest

from arbitrator.engine.dice import Formula
from arbitrator.engine.input.real_dice import EachDie, dice_field
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.engine.turn import Turn
from tests.club import Club


def turn_with(*faces):
    club = Club("dallaran", ["Ash", "Bone", "Cog", "Dust"])
    club.dice.faces.extend(faces)
    return Turn(club.campaign.rules, club.state, ARBITRATOR, club.now, club.dice)


def logged(turn):
    return [event.describe(turn.state.name_of) for event in turn.events]


@pytest.mark.parametrize(
    ("written", "shown", "faces", "total"),
    [
        ("d6", "D6", [4], 4),
        ("2D6 x 10", "2D6×10", [3, 4], 70),
        ("D3*5+1", "D3×5+1", [2], 11),
        ("25", "25", [], 25),
        ("2d10", "2D10", [10, 7], 17),
        ("D20x5+1", "D20×5+1", [20], 101),
        ("d66", "D66", [4, 2], 42),
        ("2D66×10", "2D66×10", [4, 2, 1, 6], 580),
    ],
)
def test_a_roll_is_read_as_rulebooks_write_it(written, shown, faces, total):
    formula = Formula.parse(written)
    assert (str(formula), formula.total(faces)) == (shown, total)


@pytest.mark.parametrize("written", ["", "0D6", "D1", "2D", "D6-1", "1000D6", "D21", "D100", "D06"])
def test_what_is_no_roll_is_refused_with_examples(written):
    with pytest.raises(ValueError, match="such as 2D6×10"):
        Formula.parse(written)


def test_c1_the_log_shows_the_faces_what_they_were_for_and_which_kind():
    turn = turn_with(2, 5)
    totals = turn.roll("2D6", "Income", "1").total, turn.roll("D6×10", "Loot", real=[6]).total
    assert totals == (7, 60)
    assert logged(turn) == [
        "Income for Ash: 2 and 5 on 2D6 (the app).",
        "Loot: 6 on D6×10 (real dice).",
    ]


@pytest.mark.parametrize(
    ("faces", "why"),
    [
        ([3], "Income takes 2 dice, not 1."),
        ([1, 2, 3], "Income takes 2 dice, not 3."),
        ([1, 4], "Income: a D3 has no 4."),
        ([0, 1], "Income: a D3 has no 0."),
    ],
)
def test_c1_faces_that_the_dice_cannot_show_are_refused(faces, why):
    with pytest.raises(Refusal, match=why):
        turn_with().roll("2D3", "Income", real=faces)


def test_c2_the_highest_wins_and_only_those_still_tied_roll_again():
    turn = turn_with(4, 6, 4, 4, *(2, 5, 2), *(1, 3))
    assert turn.roll_off(["1", "2", "3", "4"], "order") == ["2", "3", "4", "1"]
    assert "".join(event.seat for event in turn.events) == "1234" + "134" + "14"


def test_c2_a_ranking_rolls_only_for_its_ties():
    turn, scores = turn_with(1, 6), {"1": 5, "2": 3, "3": 5, "4": 9}
    assert turn.ranked(scores, scores.get, "order") == ["2", "3", "1", "4"]
    assert [event.seat for event in turn.events] == ["1", "3"]


@pytest.mark.parametrize(
    ("dice", "typed", "faces", "result"),
    [
        ("2D6", "35", (3, 5), 8),
        ("2D6", "1, 1", (1, 1), 2),
        ("2D6", "65", (6, 5), 11),
        ("2D6", "8", (), 8),
        ("2D6", "10", (), 10),
        ("2D6", 11, (), 11),
        ("2D6×10", "7", (), 70),
        ("3D6", "11", (), 11),
        ("3D6", "111", (1, 1, 1), 3),
        ("2D3", "11", (1, 1), 2),
        ("D6×10", "4", (4,), 40),
        ("D6", 4, (4,), 4),
        ("D20", "15", (15,), 15),
        ("D10", "10", (10,), 10),
        ("2D10", "10 1", (10, 1), 11),
        ("2D10", "35", (3, 5), 8),
        ("2D10", "20", (), 20),
        ("2D20", "1, 15", (1, 15), 16),
        ("D66", "42", (4, 2), 42),
        ("D66", "4 2", (4, 2), 42),
        ("D66×10", 42, (4, 2), 420),
        ("2D66", "4216", (4, 2, 1, 6), 58),
        ("2D66", "58", (), 58),
    ],
)
def test_c1_real_dice_are_typed_as_faces_or_as_a_total(dice, typed, faces, result):
    turn = turn_with()
    roll = turn.roll(dice, "Income", real=typed)
    assert (roll.faces, turn.events[0].faces, roll.total) == (faces, faces, result)


def test_c1_the_log_invents_no_faces_for_a_total():
    turn = turn_with()
    turn.roll("2D6×10", "Income", real="7")
    assert logged(turn) == ["Income: a total of 7 on 2D6×10 (real dice)."]


@pytest.mark.parametrize(
    ("dice", "typed", "why"),
    [
        ("2D6", "11", "For a 1 and a 1, type 2. For 11 in all, type the faces, .* as in 65"),
        ("2D6", "12", "For a 1 and a 2, type 3. For 12 in all, type the faces, .* as in 66"),
        ("2D6×5", "35", "For a 3 and a 5, type 8. For 35 in all, type 7"),
        ("2D6×10", "70", "cannot show 70. Type the faces of the 2 D6s, or their total, from 2 to"),
        ("2D6", "1", "cannot show 1"),
        ("2D6", "0", "cannot show 0"),
        ("D6×10", "40", "a D6 has no 40"),
        ("2D6", "-7", "in digits"),
        ("2D6", ",", "in digits"),
        ("25", "3", "takes 0 dice"),
        ("2D10", "15", "For a 1 and a 5, type 6. For 15 in all, type the faces, with a space"),
        ("2D20", "35", "could be a 3 and a 5, or 35 in all"),
        ("2D20", "115", "cannot show 115"),
        ("D10", "0", "a D10 has no 0"),
        ("D66", "47", "a D6 has no 7"),
        ("D66", "6", "takes 2 dice, not 1"),
    ],
)
def test_c1_what_reads_two_ways_or_none_is_refused_with_what_to_type(dice, typed, why):
    with pytest.raises(Refusal, match=why):
        turn_with().roll(dice, "Income", real=typed)


@pytest.mark.parametrize("dice", ["2D6", "2D6×5", "2D6×10", "2D8", "3D6×10", "2D3×10", "2D6+3"])
def test_c1_digits_alone_can_give_every_total_and_never_give_a_wrong_one(dice):
    formula, reached = Formula.parse(dice), set()
    turn = turn_with()
    for faces in product(range(1, formula.sides + 1), repeat=formula.count):
        for typed in ("".join(map(str, faces)), str(sum(faces))):
            with suppress(Refusal):
                assert turn.roll(formula, "Income", real=typed).total == formula.total(faces)
                reached.add(sum(faces))
    assert reached == set(formula.totals)


@pytest.mark.parametrize("dice", ["D20", "2D10", "2D10×10", "2D20", "3D10", "D66", "2D66×10"])
def test_c1_larger_dice_are_never_misread_and_can_always_be_typed_with_spaces(dice):
    formula, reached = Formula.parse(dice), set()
    turn = turn_with()
    for faces in product(range(1, formula.die_sides + 1), repeat=formula.dice_thrown):
        assert turn.roll(formula, "Income", real=" ".join(map(str, faces))).faces == faces
        for typed in ("".join(map(str, faces)), str(formula.dice_total(faces))):
            with suppress(Refusal):
                assert turn.roll(formula, "Income", real=typed).total == formula.total(faces)
        reached.add(formula.dice_total(faces))
    assert reached == set(formula.totals)


def test_c1_several_larger_dice_have_a_box_each():
    assert dice_field("dice", "Income", "3D10").boxes == 3
    assert not any(isinstance(dice_field("dice", "Income", d), EachDie) for d in ("D20", "D66"))


def test_c1_the_app_rolls_a_d66_as_two_d6():
    turn = turn_with(4, 2, 17)
    assert [turn.roll(dice, "Injury").total for dice in ("D66", "D20")] == [42, 17]
    assert logged(turn) == ["Injury: 4 and 2 on D66 (the app).", "Injury: 17 on D20 (the app)."]
