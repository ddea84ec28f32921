"""Pairs of bot-played campaigns that differ only in one player's secret."""

from random import Random

from hypothesis import assume
from hypothesis import strategies as st

from arbitrator.engine.dice import Dice
from arbitrator.engine.seats import Viewer
from arbitrator.forecast.bots import due_moves, improvise
from arbitrator.games.dallaran.rules.tables import Card
from arbitrator.testing.playouts import played, positions
from tests.club import MONDAY
from tests.dallaran import test_conformance

CHARTER = test_conformance.TestDallaran.charter(4)


def history(seed):
    return list(positions("dallaran", CHARTER, seed, meddling=0.05))


@st.composite
def differing_in_an_order(draw):
    """One order in the first campaign. In the second, another, and maybe changes of mind."""
    waves = [
        (campaign, seat)
        for campaign in history(draw(st.integers(0, 10_000)))
        for seat in campaign.rules.awaited(campaign.state)
        if campaign.state.phase == "maneuver" and len(campaign.rules.awaited(campaign.state)) > 1
    ]
    assume(waves)
    campaign, seat = draw(st.sampled_from(waves))
    viewer = Viewer(seat=seat)
    orders = [
        action.body({field.name: choice.value}) if field else action.body()
        for action in campaign.actions(viewer)
        if action.type == "give_order"
        for field in action.fields or [None]
        for choice in (field.choices if field else [None])
    ]
    assume(len(orders) > 1)
    first, *others = draw(st.lists(st.sampled_from(orders), min_size=2, max_size=3, unique_by=repr))
    one, other = played(campaign, viewer, first, Random(0)), campaign
    for order in others:
        other = played(other, viewer, order, Random(0))
    return one, other, seat


class SwappedCards(Dice):
    """Seeded dice for a deck in which two cards have changed places."""

    def __init__(self, seed, swap):
        super().__init__(Random(seed))
        self.swap = swap

    def pick(self, items):
        if not isinstance(items[0], Card):
            return super().pick(items)
        places = {self.swap.get(card.name, card.name): card for card in items}
        return places[super().pick(sorted(places))]


def _step(campaign, viewer, body, seed, swap):
    return campaign.play(
        viewer, campaign.rules.read_command(body), MONDAY, SwappedCards(seed, swap)
    )


def _has_been_told(campaign, seat, planet, cards):
    """Whether the rules have let anyone but `seat` learn which of the cards the planet has."""
    state = campaign.state
    rivals = {side for b in state.now.battles.values() if b.planet for side in b.sides}
    fought = any(b.planet and b.planet.id == planet for b in state.now.battles.values())
    hunts = [state.armies[side].hunts for side in rivals]
    briefed = fought and any(card.applies_to(hunts) for card in cards)
    drawn = {card.name for card in cards} & set(state.secrets.cards.values())
    moved = state.secrets.cards.get(planet) not in drawn or len(drawn) > 1
    return briefed or moved or state.planets[planet].holder != seat or state.status == "finished"


@st.composite
def differing_in_a_card(draw):
    """A planet draws one card in the first campaign and another in the second. Both then play
    on alike, for as long as the rules let nobody else learn which."""
    seed = draw(st.integers(0, 10_000))
    closing = [
        c for c in history(seed) if c.state.phase == "battle" and not c.view(Viewer()).awaited
    ]
    assume(closing)
    before = draw(st.sampled_from(closing[:3]))
    close = (Viewer(arbitrator=True), {"type": "close_round"}, seed)
    one = _step(before, *close, {})
    state, by_name = one.state, before.state.tables.cards_by_name
    new = [p for p in state.secrets.cards if p not in before.state.secrets.cards]
    new = [planet for planet in new if not state.planets[planet].shown]
    assume(new and not state.joker)
    planet = draw(st.sampled_from(new))
    seat, card = state.planets[planet].holder, by_name[state.secrets.cards[planet]]
    spare = [
        other
        for other in by_name.values()
        if other.name not in state.secrets.cards.values()
        and not other.joker
        and not state.is_artifact_of(seat, other.name)
        and (before.state.round > 1 or not other.artifact)
    ]
    assume(spare)
    swapped = draw(st.sampled_from(spare))
    swap = {card.name: swapped.name, swapped.name: card.name}
    other, random = _step(before, *close, swap), Random(seed)
    assume(other.state.secrets.cards == {**state.secrets.cards, planet: swapped.name})
    for step in range(draw(st.integers(0, 30))):
        viewer, action = random.choice(list(due_moves(one)))
        move = (viewer, improvise(action, random), step)
        if _has_been_told(after := _step(one, *move, {}), seat, planet, (card, swapped)):
            break
        one, other = after, _step(other, *move, swap)
    return one, other, seat
