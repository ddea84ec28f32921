"""D10, D20 and D66 in a club's own tables."""

import pytest

from arbitrator.engine.refusal import Malformed
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.games.dominion.rules import RULES
from tests.dominion.club import A, B, Dominion


def test_an_amendment_keeps_a_d66_whole_and_rolls_only_what_is_missing():
    club = Dominion()
    club.do(ARBITRATOR, "add_scenario", name="Heist", win="2D66", loss="D66", draw="D20")
    club.do(ARBITRATOR, "arrange_battle", gangs=[A, B], scenario="Heist")

    def paid():
        lines = club.state.closed["1"].lines
        return {line.gang: line.amount for line in lines if line.code == "scenario_credits"}

    club.dice.faces.extend([4, 2, 1, 6, 3, 5])
    club.do(A, "report_battle", battle="1", winner=A)
    assert paid() == {A: 42 + 16, B: 35}
    club.do(ARBITRATOR, "amend_result", battle="1", winner=B, reason="A slip", rolls=[6, 1])
    assert paid() == {A: 42, B: 35 + 61}


def test_a_pool_cannot_be_of_d66():
    card = {"name": "Settlement", "standard": {"income": {"dice": "D66", "kind": "pool"}}}
    with pytest.raises(Malformed, match="cannot be of D66"):
        RULES.read_tables(RULES.standard_tables | {"territories": [card]})
