from itertools import cycle

from arbitrator.engine.campaign import Charter
from arbitrator.games.underhells.rules.tables import REGIONS
from arbitrator.testing.conformance import Conformance

FOUNDINGS = [
    {"enclave": "Explorer"},
    {"allegiance": "malstrain"},
    {"enclave": "Tinker"},
    {"allegiance": "archeo-hunter"},
]


class TestUnderhells(Conformance):
    ruleset = "underhells"
    sizes = (4, 2, 5, 12)

    @classmethod
    def charter(cls, players):
        gangs = zip(range(1, players + 1), cycle(FOUNDINGS))
        return Charter("Bots", [{"name": f"Gang {n}", **founding} for n, founding in gangs])

    @classmethod
    def check(cls, state):
        local = {territory.name for territory in state.here.territories}
        for gang in state.gangs.values():
            assert gang.figure("reputation") >= 1
            assert min(gang.figures.values()) >= 0
            for region in REGIONS:
                gains = [g.amount for g in state.gains.get(gang.id, ()) if g.region == region]
                assert sum(gains) == state.points(gang.id, region)
            idle = state.downtime or state.seats[gang.id].presence == "retired"
            assert set(state.holdings(gang.id)) <= (set() if idle else local)
        if not state.downtime:
            assert not state.purchases
            assert all(set(b.sides) <= state.provided for b in state.open.values() if b.scenario)
