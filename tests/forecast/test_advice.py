import re

import pytest

from arbitrator.engine.refusal import Refusal
from tests.forecast.crystal import foresee, plan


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


def test_a_campaign_of_a_fitting_length_gets_no_advice():
    assert foresee(plan("underhells", 4), advice_runs=40).advice is None


def test_a_length_cannot_be_asked_of_a_game_whose_calendar_sets_it():
    with pytest.raises(Refusal, match="No one setting"):
        foresee(plan("dominion", 4), aim=5)
