"""The ready-made battles, in the smallest game that can use them."""

import pytest

from arbitrator.engine.battles import simple
from arbitrator.engine.battles.results import ConfirmResults
from arbitrator.engine.campaign import Campaign, Charter
from arbitrator.engine.lifecycle import Start
from arbitrator.engine.roster import AddPlayer
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.engine.state import Settings
from arbitrator.engine.views import outline
from arbitrator.testing.conformance import stored_and_read_back
from tests.club import MONDAY, Club, ScriptedDice

A, B, C = "123"


class DuelSettings(Settings, frozen=True, kw_only=True):
    confirm_results: ConfirmResults = False


class DuelState(simple.SimpleState, frozen=True, kw_only=True):
    settings: DuelSettings


def settle(turn):
    if turn.state.status == "running" and not turn.state.open_battles:
        simple.call_battle(turn, (A, B), "Ambush")


def view(state, viewer):
    shared = outline(state, state.wins)
    return simple.SimpleView(
        **shared, awaited=simple.awaited(state), board={}, battles=state.battles
    )


class Duels(Club):
    def __init__(self, rules, **settings):
        self.dice, self.now = ScriptedDice(), MONDAY
        charter = Charter("Duels", [{"name": name} for name in ("Ash", "Bone", "Cog")], settings)
        self.campaign = Campaign.found(rules, charter, self.now, self.dice)
        self.do(ARBITRATOR, "start")

    def scores(self):
        assert stored_and_read_back(self.campaign).state == self.state
        return [self.view().players[seat].score for seat in (A, B)]


@pytest.fixture
def rules(tmp_path):
    (tables := tmp_path / "tables.toml").touch()
    return RuleSet(
        id="duels",
        name="Duels",
        summary="Two players fight again and again.",
        state=DuelState,
        tables=tables,
        join=AddPlayer,
        commands=(Start, *simple.COMMANDS),
        events=simple.EVENTS,
        settle=settle,
        awaited=simple.awaited,
        view=view,
    )


@pytest.fixture
def club(rules):
    return Duels(rules).do(A, "report_battle", battle="1", winner=A)


def test_a_report_counts_at_once(club):
    summary = club.view().battle_summary("1")
    assert (club.scores(), summary.result) == ([1, 0], "Ash won battle 1.")
    assert club.refused(B, "report_battle", battle="1", winner=B).code == "battle_fought"


def test_only_a_side_reports_and_only_a_side_wins(club):
    assert club.refused(C, "report_battle", battle="2", winner=A).code == "forbidden"
    assert club.refused(A, "report_battle", battle="2", winner=C).code == "not_a_side"


def test_a_report_can_wait_for_the_other_side_who_may_dispute_it(rules):
    club = Duels(rules, confirm_results=True).do(A, "report_battle", battle="1", winner=A)
    assert (club.scores(), club.view().awaited) == ([0, 0], {B: "to confirm a result"})
    assert club.refused(A, "confirm_result", battle="1").code == "own_report"
    club.do(B, "dispute_result", battle="1", reason="I won")
    club.do(B, "report_battle", battle="1", winner=B)
    assert club.refused(A, "confirm_result", battle="1", winner=A).code == "stale"
    assert club.do(A, "confirm_result", battle="1", winner=B).scores() == [0, 1]


def test_the_arbitrator_upholds_a_disputed_result(club):
    club.do(B, "dispute_result", battle="1", reason="I won")
    assert club.view().battle_summary("1").dispute.text == "I won"
    club.do(ARBITRATOR, "uphold_result", battle="1")
    assert (club.scores(), club.view().battle_summary("1").dispute) == ([1, 0], None)


def test_an_amendment_changes_the_scores_and_closes_any_proposal(club):
    club.do(B, "propose_correction", battle="1", winner=B, reason="A slip")
    body = {"battle": "1", "reason": "I watched"}
    assert club.refused(ARBITRATOR, "amend_result", winner=A, **body).code == "no_change"
    club.do(ARBITRATOR, "amend_result", winner="draw", **body)
    assert (club.scores(), club.state.corrections) == ([0, 0], {})
    assert club.log()[-1].endswith("Before: Ash won battle 1. Now: Battle 1 was a draw.")


@pytest.mark.parametrize(("agree", "scores"), [(True, [0, 1]), (False, [1, 0])])
def test_a_correction_applies_if_agreed_and_is_otherwise_a_dispute(club, agree, scores):
    club.do(B, "propose_correction", battle="1", winner=B, reason="A slip")
    club.do(A, "answer_correction", battle="1", agree=agree)
    assert (club.scores(), not club.view().battle_summary("1").dispute) == (scores, agree)


def test_every_offer_is_accepted(club):
    club.do(B, "dispute_result", battle="1", reason="I won")
    club.do(B, "propose_correction", battle="1", winner=B, reason="A slip")
    before = club.campaign
    offers = [(who, action) for who in (ARBITRATOR, A, B, C) for action in club.offers(who)]
    for who, action in offers:
        body, club.campaign = action.body(), before
        club.do(who, body.pop("type"), **body).scores()
