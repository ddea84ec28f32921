from arbitrator.engine.campaign import Charter
from arbitrator.testing.conformance import Conformance


class TestNest(Conformance):
    ruleset = "nest"
    sizes = (2, 1, 3, 4)

    @classmethod
    def check(cls, state):
        assert {fighter.gang for fighter in state.fighters.values()} == set(state.gangs)
        assert all(sum(f.leader for f in state.crew(gang)) <= 1 for gang in state.gangs)
        assert all(state.fighters[fighter].gang in state.present for fighter in state.at_nest)
        assert state.moved <= {move.blip for move in state.moves}
        assert state.phase == "tally" or not (state.fighter_ticks or state.unnamed_ticks)
        if state.status == "setup":
            return
        in_piles = sum(map(len, state.piles.values()))
        drawn = len(state.monsters) + len(state.kills) + len(state.caskets)
        assert in_piles + drawn == sum(state.deal.amounts.piles.values()), "a card is lost"
        numbers = [*state.blips, *state.monsters, *state.caskets]
        assert len(numbers) == len(set(numbers)), "a blip is in two places"
        assert all(0 <= m.wounds <= m.card.profile.wounds for m in state.monsters.values())
        assert state.bag


class TestNestWithBothVariants(TestNest):
    sizes = (3, 4)

    @classmethod
    def charter(cls, players):
        gangs = [{"name": f"Gang {number}", "rating": 1200} for number in range(players)]
        return Charter("Bots", gangs, {"tokens": True, "loot_cards": True})
