from random import Random

import pytest

from arbitrator.engine.actions import Choice, Field
from arbitrator.forecast import any_game
from arbitrator.forecast.runs import opening
from tests.forecast.forecasting import foresee, plan

DUEL = Field("winner", "Result", [Choice("1", ""), Choice("2", ""), Choice("draw", "")])


def battles(found):
    return found.measures["battles_a_player"].mean


@pytest.mark.parametrize(
    ("settings", "habits", "expected"),
    [
        ({}, {"games_a_week": 1, "declines": 0}, 3),
        ({"cycle_days": 14}, {"games_a_week": 1, "declines": 0}, 6),
        ({}, {"games_a_week": 4, "declines": 0}, 12),
        ({"challenge_cap": 1}, {"games_a_week": 4, "declines": 0}, 6),
        ({}, {"declines": 100}, 0),
    ],
)
def test_the_bots_play_as_often_as_their_time_and_the_rules_allow(settings, habits, expected):
    occupation = {"takeover_cycles": 0, "territories": 26, **settings}
    assert battles(foresee(plan("dominion", 2, occupation, **habits), runs=3)) == expected


def test_a_stronger_side_wins_as_often_as_assumed():
    trial = opening(plan("dominion", 2, skill=50, draws=20), Random(0))
    results = [trial.result(DUEL, {"1": 1.0986, "2": 0}) for _ in range(4000)]  # Odds of 3 to 1.
    assert results.count("draw") / 4000 == pytest.approx(0.2, abs=0.02)
    assert results.count("1") / 4000 == pytest.approx(0.8 * 0.75, abs=0.025)


def test_dominion_snowballs_more_where_wealth_decides_battles():
    """It takes a club that plays often: at one game a week, income has no time to compound."""
    plans = (plan("dominion", 4, games_a_week=4, skill=50, strength=odds) for odds in (50, 99))
    even, steep = (foresee(each, runs=15).measures["leaders_share"] for each in plans)
    assert steep.interval[0] > even.interval[1]


@pytest.mark.parametrize(
    ("ruleset", "players", "settings"),
    [
        ("dominion", 3, {"confirm_results": True, "advisory_order": True, "territories": 1}),
        ("underhells", 5, {"confirm_results": True, "challenge_cap": 1, "downtime_cycles": 0}),
        ("nest", 4, {"tokens": True, "loot_cards": True, "nearest_size": True}),
        ("dallaran", 15, {"confirm_results": True, "refusable_raids": True, "threshold": 15}),
    ],
)
def test_the_bots_finish_under_unusual_house_rules(ruleset, players, settings):
    assert foresee(plan(ruleset, players, settings), runs=4).finished == 4


def test_bots_that_know_nothing_of_a_game_still_play_it_out():
    trial = opening(plan("dominion", 3), Random(0))
    assert any_game.play(trial, last_round=2).length is None
    assert any_game.play(trial, last_round=60).length == 7
