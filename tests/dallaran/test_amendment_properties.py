"""With the dice fixed, an amended result is as good as one that was reported so."""

from random import Random

import pytest

from arbitrator.engine.actions import Subject
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import ARBITRATOR, Viewer
from arbitrator.forecast.bots import due_moves, improvise
from arbitrator.games.dallaran.rules.battles.amendments import amended_to, needs_a_choice
from arbitrator.testing.playouts import played, positions
from tests.dallaran import test_conformance
from tests.dallaran.cluster import Cluster

SEEDS = pytest.mark.parametrize("seed", range(12))


def then(campaign, body, viewer=ARBITRATOR):
    return played(campaign, viewer, body, Random(0))


def amend(campaign, battle, winner):
    body = {"type": "amend_result", "battle": battle, "winner": winner, "reason": "Wrong"}
    return then(campaign, body)


def position(campaign):
    """All that play goes on from, and that past rounds show."""
    state = campaign.state
    rounds = [
        (each.planets, each.scores, each.fronts, each.waves) for each in state.newest_rounds()
    ]
    results = [(battle.stage, battle.winner) for battle in state.now.battles.values()]
    cards = {seat: state.secrets.dossier(seat, state.planets).cards for seat in state.seats}
    return state.planets, state.scores, state.phase, rounds, results, cards


@SEEDS
def test_amending_the_latest_result_is_as_good_as_reporting_it_rightly(seed):
    random, charter = Random(seed), test_conformance.TestDallaran.charter(6)
    reports = [
        (campaign, action)
        for campaign in positions("dallaran", charter, seed, meddling=0.1)
        for action in campaign.actions(ARBITRATOR, types=["report_battle"])
        if len(action.fields[0].choices) > 1
    ]
    assert reports
    for campaign, report in reports:
        wrong, right = random.sample([choice.value for choice in report.fields[0].choices], 2)
        amended = amend(
            then(campaign, report.body({"winner": wrong})), report.fixed["battle"], right
        )
        reported = then(campaign, report.body({"winner": right}))
        assert position(amended) == position(reported)
        if reported.state.phase == "battle":
            close = {"type": "close_round"}
            assert position(then(amended, close)) == position(then(reported, close))


def fortified_cluster():
    """Every planet in play has its card, so that no wrap-up turns on who draws first."""
    cards = {"a1": "Eldar Artifact", "b1": "Chaos Artifact", "c1": "Tyranid Artifact"}
    cards |= {"a2": "Null Planet", "b2": "Ash Wastes", "c2": "Desert Planet"}
    holdings = ("a1+shrine a2+hq", "b1+hq+shrine b2", "c1+shrine c2")
    return Cluster((0, 150, 300)).under_way(*holdings, cards=cards).campaign


def script(seed, rounds=4):
    """The moves of some rounds of building and invading, with the position before each."""
    random, campaign = Random(seed), fortified_cluster()
    while campaign.state.round < 2 + rounds:
        moves = [
            (viewer, action)
            for viewer, action in due_moves(campaign)
            if action.fixed.get("order") != "explore" and not action.fixed.get("raid")
        ]
        viewer, action = random.choice(moves)
        body = improvise(action, random)
        yield campaign, viewer, body
        campaign = then(campaign, body, viewer)
    yield campaign, Viewer(), None


def maps_and_scores(campaign):
    rounds = [(each.planets, each.scores) for each in campaign.state.past]
    return campaign.state.planets, campaign.state.scores, rounds


def test_so_is_amending_it_rounds_later_if_all_since_could_have_gone_the_same_way():
    compared = 0
    for seed in range(40):
        *moves, (end, _, _) = script(seed)
        for place, (before, viewer, body) in enumerate(moves):
            if body["type"] != "report_battle":
                continue
            battle = end.state.battle(body["battle"])
            for right in sorted({*battle.sides, "draw"} - {body["winner"]}):
                if needs_a_choice(end.state, amended_to(battle, right)):
                    continue
                try:
                    reported = then(before, body | {"winner": right}, viewer)
                    for _, mover, move in moves[place + 1 :]:
                        reported = then(reported, move, mover)
                except Refusal:
                    continue
                if same_orders(reported, end):
                    amended = amend(end, battle.id, right)
                    assert maps_and_scores(amended) == maps_and_scores(reported), (seed, place)
                    compared += maps_and_scores(amended) != maps_and_scores(end)
    assert compared >= 20


def same_orders(one, other):
    """Other scores can change the order of a reveal, and so which builds are cancelled."""
    here, there = (
        [{(move.seat, move.foiled) for move in each.moves} for each in campaign.state.past]
        for campaign in (one, other)
    )
    return here == there


@SEEDS
def test_amending_any_result_and_amending_it_back_changes_nothing(seed):
    *_, (end, _, _) = script(seed)
    for battle in end.view(ARBITRATOR).contests():
        about = Subject("battle", battle.id)
        [offer] = end.actions(ARBITRATOR, about=about, types=["amend_result"])
        was = "ceded" if battle.stage == "ceded" else battle.winner or "draw"
        for other in offer.fields[0].choices if len(battle.attackers) == 1 else ():
            there = amend(end, battle.id, other.value)
            test_conformance.TestDallaran.check(there.state)
            assert maps_and_scores(amend(there, battle.id, was)) == maps_and_scores(end)
