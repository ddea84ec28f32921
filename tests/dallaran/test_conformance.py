from collections import Counter

from arbitrator.engine.campaign import Charter
from arbitrator.games.dallaran.rules.board.retracing import retrace
from arbitrator.testing.conformance import Conformance


def holdings(planets):
    return {planet.id: planet.holding for planet in planets.values()}


class TestDallaran(Conformance):
    ruleset = "dallaran"
    sizes = (5, 2, 6, 15)

    @classmethod
    def charter(cls, players):
        armies = [{"name": f"Army {n + 1}", "painted": 50 * (n % 2)} for n in range(players)]
        settings = {"threshold": 17 + players // 2, "latest_final_round": 8}
        return Charter("Bots", armies, settings | {"refusable_raids": players % 2 == 1})

    @classmethod
    def check(cls, state):
        planets, cards = state.planets.values(), state.secrets.cards
        assert len(set(cards.values())) == len(cards), "a card is dealt twice"
        assert {planet.id for planet in planets if planet.has_card} == cards.keys()
        assert all(planet.shown in (None, cards.get(planet.id)) for planet in planets)
        assert {planet.holder for planet in planets} <= {None, *state.remaining}
        buildings = Counter((p.holder, building) for p in planets for building in p.buildings)
        assert all(holder and count == 1 for (holder, _), count in buildings.items())
        contested = [battle.planet for battle in state.now.open_battles if battle.planet]
        assert len({planet.id for planet in contested}) == len(contested)
        assert all(state.planets[planet.id].holder == planet.holder for planet in contested)
        assert not any(played.open_battles or played.fronts for played in state.past)
        if battle := next((b for r in state.past for b in r.contests if b.planet), None):
            assert holdings(retrace(state, battle).now) == holdings(state.planets)
        for played in state.past:
            held = Counter(planet.holder for planet in played.planets.values())
            assert all(score.planets == held[seat] for seat, score in played.scores.items())


class TestDallaranWithEverySwitchOn(TestDallaran):
    sizes = (3,)

    @classmethod
    def charter(cls, players):
        switches = dict.fromkeys(("confirm_results", "early_artifacts", "refusable_raids"), True)
        usual = super().charter(players)
        return Charter(usual.name, usual.players, usual.settings | switches)
