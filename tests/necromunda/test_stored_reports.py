"""Each game stores, and reads back, its own kind of report."""

import msgspec
import pytest

from arbitrator.engine.refusal import Malformed
from arbitrator.engine.registry import rule_set
from arbitrator.engine.storage.decoder import Decoder
from arbitrator.engine.storage.upgrades import Version
from arbitrator.games.necromunda.rules.battles.battle import SideReport
from tests.dominion.club import A, B, Dominion


def read_back(game, side, version=None):
    rules, result = rule_set(game), {"winners": [A], "sides": {A: side}}
    fought = {"battle": "1", "sides": [A, B], "result": result, "reporter": A}
    stored = msgspec.json.encode([{"type": "battle_fought", **fought}])
    return Decoder(rules).decode(1, stored, version or rules.version)[0].result.side(A)


def test_dominion_takes_no_answer_that_only_underhells_asks_for():
    with pytest.raises(Malformed, match="no field called “genestealers”"):
        Dominion().fight(A, B, sides={A: {"genestealers": 1}})


def test_such_answers_in_a_dominion_of_version_1_are_dropped():
    side = {"bottled": True, "genestealers": 2, "feat": True, "exploration": 3}
    assert read_back("dominion", side, Version(1, 1)) == SideReport(bottled=True)


@pytest.mark.parametrize(("game", "answer"), [("dominion", "lost"), ("underhells", "genestealers")])
def test_a_stored_answer_is_read_whatever_the_bounds_are_now(game, answer):
    assert getattr(read_back(game, {answer: 500}), answer) == 500
