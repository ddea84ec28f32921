import re
from datetime import date

import pytest
from msgspec.structs import replace

from arbitrator.engine.refusal import Refusal
from tests.forecast.forecasting import foresee, plan


@pytest.mark.parametrize(
    ("ruleset", "players", "settings", "each"),
    [
        ("dallaran", 4, {}, {"painted": 300}),
        ("dallaran", 5, {}, {}),
        ("dallaran", 3, {"earliest_final_round": 3}, {"painted": 400}),
        ("underhells", 4, {"points_per_player": 9}, {}),
    ],
)
def test_the_advice_gives_its_promised_median_on_other_seeds(ruleset, players, settings, each):
    advice = foresee(plan(ruleset, players, settings, each), runs=4, advice_runs=40).advice
    taken = plan(ruleset, players, settings | {advice.setting: advice.value, **advice.also}, each)
    assert abs(foresee(taken, runs=40, seed=1).median_length - advice.median_length) <= 1
    assert re.search(rf"to {advice.value}\b", advice.sentence)


@pytest.mark.parametrize(("players", "settings"), [(15, {}), (3, {"earliest_final_round": 12})])
def test_where_no_threshold_will_do_the_earliest_final_round_moves_too(players, settings):
    advice = foresee(plan("dallaran", players, settings), runs=1, advice_runs=8).advice
    assert advice.sentence == (
        f"For about 6 rounds, set the threshold to {advice.value} "
        "and the earliest final round to 6."
    )
    taken = plan("dallaran", players, {advice.setting: advice.value, **advice.also})
    assert foresee(taken, runs=5, seed=1).median_length == 6


def test_a_length_can_be_asked_for():
    found = foresee(plan("dallaran", 4, each={"painted": 300}), aim=3, advice_runs=40)
    assert found.advice.sentence.startswith("For about 3 rounds, set the threshold to")


def test_underhells_aims_at_its_target_end_date():
    dates = {"start_date": "2027-01-04", "target_end": "2027-04-11"}
    habits = {"games_a_week": 1, "declines": 0, "draws": 0}
    advice = foresee(plan("underhells", 2, dates, **habits), runs=2, advice_runs=2).advice
    assert (advice.median_length, advice.value) == (14, 5)


def steady_club(**settings):
    """Two gangs earn 3 points a cycle, so 3 points a player take 8 cycles and 1 takes 5."""
    planned = plan("underhells", 2, settings, games_a_week=1, declines=0, draws=0)
    return foresee(replace(planned, today=date(2027, 1, 4)), runs=2, advice_runs=2)


def test_the_target_counts_from_today_if_there_is_no_first_day():
    advice = steady_club(target_end="2027-04-11").advice
    assert (advice.median_length, advice.last_day) == (14, date(2027, 4, 11))


def test_a_campaign_that_ends_on_its_target_fits():
    found = steady_club(target_end="2027-02-28")
    assert found.advice is None
    assert found.sentence.endswith("That ends on Sun 28 Feb 2027, in time for your target.")


@pytest.mark.parametrize("target", ["2027-02-27", "2027-01-10", "2026-12-25"])
def test_a_campaign_that_ends_late_is_shortened_as_far_as_it_takes_or_can_be(target):
    found = steady_club(target_end=target)
    assert "That ends on Sun 28 Feb 2027, after your target of" in found.sentence
    assert (found.advice.value, found.advice.last_day) == (1, date(2027, 2, 7))


def test_a_longer_campaign_is_not_advised_if_it_would_end_late():
    assert steady_club(target_end="2027-03-14").advice is None  # 10 cycles fit, and 11 are next.


def test_a_campaign_of_a_fitting_length_gets_no_advice():
    assert foresee(plan("underhells", 4), advice_runs=40).advice is None


def test_a_length_cannot_be_asked_of_a_game_whose_calendar_sets_it():
    with pytest.raises(Refusal, match="No one setting"):
        foresee(plan("dominion", 4), aim=5)
