"""Campaigns of every kind, played by bots."""

from functools import cache

from arbitrator.engine.campaign import Charter
from arbitrator.engine.seats import ARBITRATOR, SPECTATOR, Viewer
from arbitrator.testing.playouts import positions

GAMES = ["dominion", "underhells", "nest", "dallaran"]


@cache
def history(game, seed=0, meddling=0.2):
    painted = {"painted": 200} if game == "dallaran" else {}
    players = [{"name": f"Bot {number}", **painted} for number in (1, 2, 3)]
    return list(positions(game, Charter("Bots", players), seed, meddling))


def roles(campaign):
    return [SPECTATOR, ARBITRATOR, *(Viewer(seat=seat) for seat in campaign.state.seats)]
