"""C1 and C2: the app's dice, real dice and roll-offs."""

import pytest

from arbitrator.engine.dice import Formula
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
    ],
)
def test_a_roll_is_read_as_rulebooks_write_it(written, shown, faces, total):
    formula = Formula.parse(written)
    assert (str(formula), formula.total(faces)) == (shown, total)


@pytest.mark.parametrize("written", ["", "0D6", "D1", "2D", "D6-1", "1000D6"])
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
