"""C3: the sides of a battle put its result right, with no arbitrator."""

import pytest

from arbitrator.engine.actions import Subject
from arbitrator.engine.history.chronicle import in_hindsight, round_ends
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.games.necromunda.rules.battles.battle import Capture, Result, SideReport
from arbitrator.games.necromunda.rules.battles.summary import side_in_words
from arbitrator.games.underhells.rules.state import UnderhellsState
from tests.club import Club
from tests.dominion.club import GANGS, A, B, C, Dominion
from tests.necromunda.amending import SteadyDice, shown


def propose(club, gang, battle, winner, **body):
    return club.do(
        gang, "propose_correction", battle=battle, winner=winner, reason="A slip", **body
    )


def answer(club, gang, battle, agree=True):
    return club.do(gang, "answer_correction", battle=battle, agree=agree)


def reported(winner):
    gangs = [{"name": name, "rating": 1000 + 10 * place} for place, name in enumerate(GANGS)]
    club = Dominion(gangs, pool="Drinking Hole, Tunnels")
    club.dice = SteadyDice()
    club.fight(A, B, scenario="The Trap", stake="Drinking Hole", winner=winner)
    return club


@pytest.mark.parametrize(("proposer", "other"), [(A, B), (B, A)])
def test_either_side_proposes_and_it_applies_once_the_other_agrees(proposer, other):
    club = propose(reported(A), proposer, "1", B)
    assert shown(club) == shown(reported(A))
    assert club.refused(proposer, "answer_correction", battle="1", agree=True).code == "not_awaited"
    assert club.refused(C, "answer_correction", battle="1", agree=True).code == "not_awaited"
    assert shown(answer(club, other, "1")) == shown(reported(B))
    assert "The players amended battle 1 (A slip)" in club.latest()
    assert not club.view().corrections


def test_in_underhells_too():
    club = Club("underhells", ["Ash", "Brass"]).do(ARBITRATOR, "start")
    club.do(ARBITRATOR, "arrange_battle", gangs=[A, B], scenario="A brawl")
    club.do(A, "report_battle", battle="1", winner=A, sides={A: {"genestealers": 4}})
    answer(propose(club, A, "1", B), B, "1")
    assert [club.state.gangs[A].figure("genestealers"), club.view().standings[0].id] == [0, B]


def test_every_other_side_must_agree():
    club = Dominion()
    battle = club.fight(A, B, C)
    answer(propose(club, A, battle, C), B, battle)
    assert club.state.closed[battle].result.winners == (A,)
    assert answer(club, C, battle).state.closed[battle].result.winners == (C,)


def test_disagreeing_puts_it_before_the_arbitrator():
    club = answer(propose(reported(A), B, "1", B), A, "1", agree=False)
    [disputed] = club.view().disputes
    assert (disputed.dispute.by, club.holder("Drinking Hole")) == (B, A)
    assert disputed.dispute.text.startswith("A slip (proposed: Brass beat Ash.")


def test_the_proposer_can_take_it_back():
    club = answer(propose(reported(A), B, "1", B), B, "1", agree=False)
    assert not club.view().disputes
    assert not club.offers(A, "answer_correction")


@pytest.mark.parametrize("since", ["staked", "passed on"])
def test_one_that_would_touch_a_third_gang_goes_to_the_arbitrator(since):
    club = propose(reported(A), B, "1", B)
    later = club.arrange(C, A, stake="Drinking Hole")
    if since == "passed on":
        club.do(C, "report_battle", battle=later, winner=C)
    before = shown(club)
    assert "the arbitrator must rule" in club.offers(A, "answer_correction")[0].hint
    assert shown(answer(club, A, "1")) == before
    assert [battle.id for battle in club.view().disputes] == ["1"]


def test_a_page_left_open_cannot_agree_to_a_later_proposal():
    club = propose(reported(A), B, "1", B)
    body = club.offers(A, "answer_correction")[0].body()
    propose(club, B, "1", B, sides={B: {"credits": 900}})
    assert club.refused(A, body.pop("type"), **body).code == "stale"


def test_the_arbitrators_amendment_ends_a_proposal():
    club = propose(reported(A), B, "1", B).amend("1", "draw")
    assert club.refused(A, "answer_correction", battle="1", agree=True).code == "stale"


def test_it_must_change_something_and_be_of_ones_own_battle_with_somebody_to_agree():
    club, body = reported(A), {"battle": "1", "winner": A, "reason": "A slip"}
    assert club.refused(A, "propose_correction", **body).code == "no_change"
    assert club.refused(C, "propose_correction", **body).code == "forbidden"
    club.arbitrate("set_presence", player=B, presence="retired")
    assert not club.offers(A, "propose_correction", Subject("battle", "1"))


TYPED = {
    A: {"reputation": 9, "credits": 70, "captives": [{"name": "Vex", "cost": 90}], "wrecked": 1},
    B: {"rating": 700, "bottled": True, "out_of_action": 2},
}
IN_WORDS = [
    "Ash beat Brass.",
    "Ash: 0 enemies Out of Action; 1 vehicle wrecked; captured Vex (90 credits); "
    "70 credits from the scenario; +9 Reputation.",
    "Brass: 2 enemies Out of Action; bottled out; Gang Rating now 700 (-300).",
]


def test_whoever_confirms_or_agrees_is_shown_all_that_was_typed():
    club = Dominion(confirm_results=True)
    battle = club.fight(A, B, sides=TYPED)
    assert club.offers(B, "confirm_result")[0].hint.splitlines() == IN_WORDS
    club.do(A, "dispute_result", battle=battle, reason="My slip")
    club.do(A, "report_battle", battle=battle, winner=A).do(B, "confirm_result", battle=battle)
    assert (
        list(propose(club, A, battle, A, sides=TYPED).view().corrections[battle].words) == IN_WORDS
    )


@pytest.mark.parametrize("report", [SideReport, UnderhellsState.side_report])
def test_every_field_of_a_report_has_its_words(report):
    battle = reported(A).state.closed["1"]

    def words(side):
        return list(side_in_words(battle, Result((A,), sides={A: side}), A, 1000, {}))

    for name in report.__struct_fields__:
        value = (Capture("Vex"),) if name == "captives" else 2
        assert words(report(**{name: value})) != words(report()), name


def first_cycles_end(club):
    return in_hindsight(round_ends(club.campaign), club.view())[1]


def test_the_chronicle_shows_an_earlier_cycle_as_it_has_been_corrected():
    amended, right = reported(A).close(2).amend("1", B), reported(B).close(2)
    then, expected = first_cycles_end(amended), first_cycles_end(right)
    assert (then.board.territories, then.players) == (expected.board.territories, expected.players)
    for name in ("reputation", "wealth"):
        for gang in (A, B):
            assert then.board.gangs[gang].figure(name) == expected.board.gangs[gang].figure(name)


def test_so_does_the_chronicle_of_underhells():
    club = Club("underhells", ["Ash", "Brass"]).do(ARBITRATOR, "start")
    club.do(ARBITRATOR, "arrange_battle", gangs=[A, B], scenario="A brawl")
    club.do(A, "report_battle", battle="1", winner=A).do(ARBITRATOR, "close_cycle")
    won, lost = (player.score for player in first_cycles_end(club).players.values())
    then = first_cycles_end(answer(propose(club, A, "1", B), B, "1"))
    assert won > lost
    assert [player.score for player in then.players.values()] == [lost, won]
    assert then.board.descent[0].points == {A: lost, B: won}


def test_a_page_left_open_cannot_confirm_a_later_report():
    club = Dominion(confirm_results=True)
    battle = club.fight(A, B)
    body = club.offers(B, "confirm_result")[0].body()
    club.do(A, "dispute_result", battle=battle, reason="My slip")
    club.do(A, "report_battle", battle=battle, winner=A, sides=TYPED)
    assert club.refused(B, body.pop("type"), **body).code == "stale"


@pytest.mark.parametrize("agreed", [True, False])
def test_one_that_waits_for_a_gang_which_leaves_can_be_applied_if_another_agreed(agreed):
    club = Dominion()
    battle = club.fight(A, B, C)
    propose(club, A, battle, B)
    if agreed:
        answer(club, B, battle)
    else:
        club.arbitrate("set_presence", player=B, presence="retired")
    club.arbitrate("set_presence", player=C, presence="retired")
    if agreed:
        assert answer(club, A, battle).state.closed[battle].result.winners == (B,)
    else:
        assert club.refused(A, "answer_correction", battle=battle, agree=True).code == "not_awaited"
