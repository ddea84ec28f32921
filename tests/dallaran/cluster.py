"""A Dallaran campaign in any position, with scripted dice and cards."""

from collections import deque

from arbitrator.engine.seats import ARBITRATOR, Viewer
from arbitrator.games.dallaran.rules.tables import Card
from tests.club import Club, ScriptedDice

FACTIONS = ["Eldar", "Chaos", "Tyranid", "Imperium", "Mechanicum"]
ELDAR, CHAOS, TYRANID, IMPERIUM, MECHANICUM = "12345"
JOKER = "Instability"


def standing_in(seat):
    return Viewer(arbitrator=True, seat=seat)


class StackedDeck(ScriptedDice):
    """Deals the cards that it is given, then the dullest: the last in the deck but the Joker."""

    def __init__(self):
        super().__init__()
        self.cards = deque()
        self.decks = []
        """The names that could have been drawn, at each draw."""

    def pick(self, items):
        if not isinstance(items[0], Card):
            return super().pick(items)
        by_name = {card.name: card for card in items}
        self.decks.append(list(by_name))
        if self.cards:
            return by_name[self.cards.popleft()]
        return next(card for card in reversed(items) if not card.joker)


class Cluster(Club):
    """Armies are named for their factions. Unless told otherwise, no total ends the rounds."""

    def __init__(self, painted=(0, 0, 0), tables=None, **settings):
        names = [*FACTIONS, *(f"Army {number}" for number in range(6, 65))]
        armies = [{"name": name, "painted": each} for name, each in zip(names, painted)]  # noqa: B905
        super().__init__("dallaran", armies, {"threshold": 999} | settings, tables, StackedDeck())

    def under_way(self, *holdings, cards=None, round=2):
        """Start with each player holding planets written like "a1 a2+hq"."""
        for seat, planets in enumerate(holdings, 1):
            for planet, *buildings in (each.split("+") for each in planets.split()):
                self.give(planet, str(seat), **dict.fromkeys(buildings, True))
        self.do(ARBITRATOR, "enter_cards", cards=cards or {})
        return self.do(ARBITRATOR, "start", round=round)

    def give(self, planet, holder, **buildings):
        body = {"planet": planet, "holder": holder, "reason": "As on paper", **buildings}
        return self.do(ARBITRATOR, "adjust_planet", **body)

    def order(self, seat, words, **script):
        kind, _, planet = words.partition(" ")
        return self.do(seat, "give_order", order=kind, planet=planet or None, **script)

    def orders(self, *orders):
        """One for each seat in turn. The rest hold."""
        for seat in list(self.view().board.ordering):
            self.order(seat, orders[int(seat) - 1] if int(seat) <= len(orders) else "hold")
        return self

    def fight(self, planet):
        return self.do(self.planet(planet).holder, "answer_invasion", planet=planet, fight=True)

    def cede(self, planet):
        return self.do(self.planet(planet).holder, "answer_invasion", planet=planet, fight=False)

    def report(self, winner, battle=None):
        battle = battle or self.battle
        return self.do(battle.sides[0], "report_battle", battle=battle.id, winner=winner)

    def close(self, *cards, **checklist):
        self.dice.cards = deque(cards)
        return self.do(ARBITRATOR, "close_round", **checklist)

    def invasion(self, invader, planet, winner):
        """A whole round in which the others hold."""
        orders = ["hold"] * (int(invader) - 1) + [f"invade {planet}"]
        return self.orders(*orders).fight(planet).report(winner).close()

    def amend(self, battle, winner, **more):
        body = {"battle": battle, "winner": winner, "reason": "Misreported", **more}
        return self.do(ARBITRATOR, "amend_result", **body)

    def set_presence(self, seat, presence):
        return self.do(ARBITRATOR, "set_presence", player=seat, presence=presence)

    def planet(self, planet):
        return self.state.planets[planet]

    def history(self, planet):
        """Its holder and buildings at the end of each round that has been scored."""
        maps = [played.planets for played in self.view().rounds.values() if played.planets]
        return [(each[planet].holder, *each[planet].buildings) for each in maps]

    def holders(self, planets):
        return [self.planet(planet).holder for planet in planets.split()]

    def known(self, who, planet):
        return next(each for each in self.view(who).board.planets if each.id == planet)

    @property
    def battle(self):
        """The one that was joined last."""
        return self.view().board.battles[-1]

    @property
    def scores(self):
        return [player.score for player in self.view().players.values()]

    @property
    def awaited(self):
        return list(self.view().awaited)

    @property
    def news(self):
        return self.log()[-1]


def three_armies(cards=None, **settings):
    """Round 2. Scores of 1, 2 and 3 fix the reveal order: Eldar, Chaos, Tyranid."""
    return Cluster((0, 50, 100), **settings).under_way("a1", "b1", "c1", cards=cards)


def worked_round(tyranid_painted=149):
    """Round 3 of the worked example, before any order."""
    perks = ["Lost Settlers", "Archaeotech", "Webway Portal", "History of Suffering"]
    perks += ["Lush Biomass", "Null Planet", "Ash Wastes", "Desert Planet"]
    cards = dict(zip(["a2", "a3", "b1", "b2", "b3", "c1", "c3", "c4"], perks, strict=True))
    club = Cluster((49, 50, tyranid_painted, 100, 350), threshold=27)
    return club.under_way(
        *("b1+hq b2", "c1 c2", "a3 b3", "a1 a2", "c3 c4"),
        cards=cards | {"a1": "Imperium Artifact", "c2": "Eldar Artifact"},
        round=3,
    )
