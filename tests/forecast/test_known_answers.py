"""The forecast against values that can be worked out exactly."""

from functools import cache
from math import sqrt

import pytest
from icepool import d6

from tests.forecast.forecasting import foresee, plan


@cache
def dominion():
    return foresee(plan("dominion", 8), runs=60)


def test_dominion_lasts_seven_cycles():
    assert (dominion().finished, dominion().length) == (60, {7: 60})


@pytest.mark.parametrize(
    ("row", "rolls"),
    [
        ("A gang chooses", (2, 3, 10, 11, 12)),
        ("Border Dispute or Fuel Hunt", (4, 5)),
        ("Smash & Grab or Settlement Raid", (6, 7)),
        ("The Trap or Cargo Run", (8, 9)),
    ],
)
def test_the_scenario_tables_odds_are_those_of_2d6_within_sampling_error(row, rolls):
    exact = float(sum((2 @ d6).probability(roll) for roll in rolls))
    challenges = 60 * 8 * dominion().measures["battles_a_player"].mean / 2
    assert abs(dominion().mix[row].value - exact) < 3 * sqrt(exact * (1 - exact) / challenges)


def test_a_long_dominion_is_played_to_its_end():
    long = plan("dominion", 2, {"occupation_cycles": 40, "takeover_cycles": 40}, games_a_week=0)
    assert foresee(long, runs=1).length == {81: 1}


def test_four_painted_armies_end_dallaran_in_round_one():
    assert foresee(plan("dallaran", 4, each={"painted": 300}), runs=30).length == {1: 30}


def test_five_unpainted_armies_never_end_dallaran_and_are_counted_as_unfinished():
    found = foresee(plan("dallaran", 5))
    assert (found.runs, found.finished, found.length, found.median_length) == (10, 0, {}, None)
    assert found.assumptions["painting"] == 0


def test_painting_progress_ends_it_only_when_asked_for():
    assert foresee(plan("dallaran", 5, painting=50)).finished == 10


@pytest.mark.parametrize(("games", "cycles"), [(2, 5), (1, 8)])
def test_underhells_lasts_five_cycles_or_eight_by_how_often_people_play(games, cycles):
    found = foresee(plan("underhells", 4, games_a_week=games, declines=0, draws=0), runs=5)
    assert found.length == {cycles: 5}
    assert found.measures["battles_a_player"].mean == 6


def test_an_underhells_that_nobody_plays_is_cut_off():
    assert foresee(plan("underhells", 2, games_a_week=0), runs=2).finished == 0


def test_a_normal_nest_game_reveals_its_thirteen_cards():
    found = foresee(plan("nest", 2)).measures
    assert [found[pile].mean for pile in ("big", "normal", "small", "loot")] == [2, 4, 4, 3]
    assert found["kill_points"].mean == (2 * 5 + 4 * 3 + 4 * 1) / 2 + 10
    assert found["credits"].spread[0] > 0


def test_the_chance_of_a_big_monster_in_a_lone_first_reveal_is_the_reveal_tables():
    exact = 4 / 8 * 1 / 6 + 3 / 8 * 2 / 6 + 1 / 8 * 3 / 6
    runs = 1000
    found = foresee(plan("nest", 1, {"round_limit": 1}, reveals=1), runs)
    assert abs(found.measures["big_in_round_1"].mean - exact) < 3 * sqrt(exact * (1 - exact) / runs)
