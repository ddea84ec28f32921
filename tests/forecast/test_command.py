import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from arbitrator.cli import app
from arbitrator.engine.refusal import Refusal
from arbitrator.forecast.habits import Habits
from tests.server import environment, run

MANUAL = (Path(__file__).parents[2] / "docs" / "forecast.md").read_text(encoding="utf-8")


def forecast(arguments, *more):
    line = ["forecast", *arguments.split(), *map(str, more), "--workers", "1"]
    return CliRunner().invoke(app, line, catch_exceptions=False).stdout


def test_a_seed_gives_one_answer_whatever_the_workers_and_progress_stays_off_standard_output():
    line = ["forecast", "dominion", "--players", 5, "--runs", 9, "--seed", 3, "--json"]
    one = run(*line, "--workers", 1, env=environment(PYTHONHASHSEED="1"))
    three = run(*line, "--workers", 3, env=environment(PYTHONHASHSEED="2", FORCE_COLOR="1"))
    assert one.stdout == three.stdout
    assert (one.stderr, "9/9" in three.stderr) == ("", True)
    assert json.loads(one.stdout).items() >= {"runs": 9, "finished": 9, "length": {"7": 9}}.items()


def test_painted_points_change_nothing_in_a_game_that_has_none():
    assert forecast("dominion --runs 2 --json --painted 50") == forecast("dominion --runs 2 --json")


def test_another_seed_gives_other_runs():
    one, other = (json.loads(forecast(f"nest --runs 5 --json --seed {n}")) for n in (1, 2))
    assert one["measures"] != other["measures"]


def test_two_sets_of_house_rules_are_compared():
    line = "dominion --runs 4 --set occupation_cycles=2 --versus takeover-cycles=1"
    found = json.loads(forecast(line, "--json"))
    assert (found["length"], found["versus"]["length"]) == ({"6": 4}, {"4": 4})
    assert found["differences"]["length"] == {"value": -2, "interval": [-2, -2]}
    assert re.search(r"Length in cycles +-2\.0", forecast(line))


def test_a_rule_pack_is_played_by_and_only_in_its_own_game(tmp_path):
    pack = tmp_path / "short.toml"
    pack.write_text('ruleset = "dominion"\n[settings]\ntakeover_cycles = 0\n')
    assert json.loads(forecast("dominion --runs 2 --json --pack", pack))["length"] == {"4": 2}
    with pytest.raises(Refusal, match="a pack for dominion"):
        forecast("nest --pack", pack)


def test_the_report_shows_the_answer_and_its_assumptions():
    decided = "--assume declines=0 --assume draws=0"  # A draw earns a point less than a win.
    report = forecast(f"underhells --runs 3 --assume games_a_week=1 {decided}")
    assert "It ends in cycle 8 in every run." in report
    assert "games_a_week=1 " in report


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chess", "There is no game “chess”"),
        ("dominion --players 1", "so few players"),
        ("nest --players 5", "at most 4 players"),
        ("dallaran --set threshold", "needs a value"),
        ("dallaran --set threshold=lots", "threshold: this must be a whole number"),
        ("dallaran --versus treshold=30", "no field called “treshold”"),
        ("dominion --assume painting=50", "no assumption “painting”"),
        ("dominion --assume draws=101", "at most 100"),
        ("dominion --assume games_a_week=nan", "games a week"),
        ("dallaran --aim 5 --versus threshold=30", "not both"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(Refusal, match=cause):
        forecast(arguments)


def test_the_manual_gives_every_assumption_with_its_default():
    for name in Habits.__struct_fields__:
        assert f"| `{name}` | {getattr(Habits(), name)} |" in MANUAL
