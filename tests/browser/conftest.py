"""Campaigns at the moments when taps go wrong."""

import pytest

from tests.remote import Remote


@pytest.fixture
def nest(live):
    """Round 1 for Red and Blue, with one big monster on the table. It has two wounds or more."""
    game = Remote(live, "nest", ["Red", "Blue"])
    game.do("arbitrator", "start")
    game.do("1", "reveal_blip", blip=1, band="far", dice=[1])
    return game


@pytest.fixture
def red(nest, phone):
    return phone().enter(nest.keys["1"])


@pytest.fixture
def crusade(live):
    """Dallaran's first orders are due. Cinderfall, Harrow and Ossuary are held, and Pyre is not."""
    api = Remote(live, "dallaran", ["Eldar", "Chaos", "Tyranid"])
    planets = {each["name"]: each["id"] for each in api.view()["board"]["planets"]}
    api.do("arbitrator", "start")
    homes = {"1": "Cinderfall", "2": "Harrow", "3": "Ossuary"}
    for seat in api.view()["board"]["to_pick"]:
        api.do(seat, "pick_planet", planet=planets[homes[seat]])
    api.planets = planets
    return api


@pytest.fixture
def contest(crusade):
    """Eldar and Chaos are to fight for Pyre."""
    for seat in "12":
        crusade.do(seat, "give_order", order="explore", planet=crusade.planets["Pyre"])
    crusade.do("3", "give_order", order="hold")
    return crusade


@pytest.fixture
def battle(live):
    """In Dominion, Ash and Bone are to fight battle 1."""
    club = Remote(live)
    club.do("arbitrator", "start")
    club.do("arbitrator", "arrange_battle", gangs=["1", "2"], scenario="The Trap")
    return club
