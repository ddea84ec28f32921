from itertools import cycle

from arbitrator.engine.campaign import Charter
from arbitrator.testing.conformance import Conformance

HOUSES = ["Escher", "Goliath", "Van Saar", "Orlock", "Cawdor", "Delaque", "Corpse Grinder Cult"]


class TestDominion(Conformance):
    ruleset = "dominion"
    sizes = (4, 2, 3, 8, 9, 14)

    @classmethod
    def charter(cls, players):
        gangs = zip(range(1, players + 1), cycle(HOUSES))
        return Charter("Bots", [{"name": f"Gang {n}", "faction": house} for n, house in gangs])

    @classmethod
    def check(cls, state):
        held = {(t.holder, t.id) for t in state.territories.values() if t.holder}
        assert held == {(gang, t) for gang, territories in state.held.items() for t in territories}
        stakes = [battle.stake for battle in state.open.values() if battle.stake]
        assert len(stakes) == len(state.locked), "a territory is staked twice"
        assert all(state.territories[stake.id].holder == stake.holder for stake in stakes)
        for gang in state.gangs.values():
            assert gang.figure("reputation") >= 1
            assert min(gang.figures.values()) >= 0
