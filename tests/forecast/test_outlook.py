"""Playing on from a campaign's position, on public knowledge only."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from arbitrator.engine.campaign import Charter
from arbitrator.engine.dice import Dice
from arbitrator.engine.seats import SPECTATOR
from arbitrator.forecast.model import top_scores
from arbitrator.forecast.runs import Plan, line_up
from arbitrator.games.dallaran.rules import RULES
from arbitrator.games.dallaran.rules.board.resampling import resample_secrets
from arbitrator.testing.playouts import positions
from tests.forecast.forecasting import foresee
from tests.underhells.expedition import A, Expedition


@cache
def history(ruleset, meddling=0.0):
    settings = {"latest_final_round": 6} if ruleset == "dallaran" else {}
    charter = Charter("Bots", line_up(ruleset, 4), settings)
    return [campaign.state for campaign in positions(ruleset, charter, 2, meddling)][:-1]


@pytest.mark.parametrize("ruleset", ["dominion", "underhells", "dallaran"])
def test_the_bots_play_on_from_any_position_that_meddling_reaches(ruleset):
    states = [state for state in history(ruleset, 0.3) if state.status == "running"]
    for state in states[:: len(states) // 15]:
        found = foresee(Plan(ruleset, state), runs=1)
        assert all(length >= state.round for length in found.length)
        assert sum(chance.value for chance in found.leaders.values()) == pytest.approx(1, abs=0.01)


def test_the_outlook_starts_from_the_points_already_earned():
    club = Expedition().descend_to("survival").grant(A, 30)
    found = foresee(Plan("underhells", club.state))
    assert (found.length, found.leaders[A].value) == ({5: 10}, 1)


def test_a_score_below_zero_takes_nothing_from_the_total_that_the_leader_shares_in():
    view = Expedition().view()
    players = zip(view.players.values(), (3, 1, -4), strict=False)
    view = replace(view, players={p.id: replace(p, score=score) for p, score in players})
    assert top_scores(view) == ([A], 0.75)


def test_the_outlook_is_the_same_whatever_the_cards_and_sealed_orders():
    state = next(s for s in history("dallaran") if s.round == 3 and len(s.secrets.orders) == 2)
    hidden = [planet for planet in state.secrets.cards if not state.planets[planet].shown]
    moved = dict(zip(hidden, (state.secrets.cards[p] for p in reversed(hidden)), strict=True))
    orders = dict(zip(state.secrets.orders, reversed(state.secrets.orders.values()), strict=True))
    twin = state.with_secrets(cards={**state.secrets.cards, **moved}, orders=orders, sightings={})
    assert twin.secrets.cards != state.secrets.cards
    assert foresee(Plan("dallaran", twin)) == foresee(Plan("dallaran", state))


def test_imagining_a_position_never_touches_its_secrets():
    for state in history("dallaran")[::10]:
        blind = replace(state, secrets=None)
        assert resample_secrets(blind, Dice(Random(1))) == resample_secrets(state, Dice(Random(1)))


def test_an_imagined_deal_fits_all_that_is_public():
    scored = [s for s in history("dallaran") if s.phase == "maneuver" and not s.secrets.orders]
    for seed, state in enumerate(scored * 10):
        imagined = resample_secrets(state, Dice(Random(seed)))
        cards = imagined.secrets.cards
        assert RULES.view(imagined, SPECTATOR) == RULES.view(state, SPECTATOR)
        assert cards.keys() == state.secrets.cards.keys()
        assert len(set(cards.values())) == len(cards)
        for planet in map(state.planets.get, cards):
            if not planet.shown:
                assert not state.is_artifact_of(planet.holder, cards[planet.id])
            assert state.round > 2 or not state.tables.cards_by_name[cards[planet.id]].artifact
