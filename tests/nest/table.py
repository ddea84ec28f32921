"""A nest game on the bare engine, with shorthand for what happens at the table."""

from arbitrator.engine.seats import ARBITRATOR
from tests.club import Club, ScriptedDice

RED, BLUE, GREEN, GOLD = "1", "2", "3", "4"
NAMES = ("Red", "Blue", "Green", "Gold")
FACES = {"big": 1, "normal": 2, "small": 4, "loot": 6}

# One card of each size, so that a test knows every figure.
PLAIN_CARDS = {
    "monsters": [
        {"name": "Brute", "size": "big", "value": 190, "bounty": 50, "profile": {"wounds": 3}},
        {"name": "Ghoul", "size": "normal", "value": 85, "bounty": 20},
        {"name": "Rat", "size": "small", "value": 30, "bounty": 5},
    ]
}


class ReversingDice(ScriptedDice):
    def shuffled(self, items):
        return list(items)[::-1]


class Table(Club):
    """By default a normal game: two gangs, 2, 4, 4 and 3 cards, and 16 blips."""

    def __init__(self, gangs=2, rating=1200, tables=None, dice=None, start=True, **settings):
        players = [{"name": name, "rating": rating} for name in NAMES[:gangs]]
        super().__init__("nest", players, settings, tables, dice)
        if start:
            self.do(ARBITRATOR, "start")

    @property
    def board(self):
        return self.view().board

    def reveal(self, pile=None, by=RED, **body):
        """Reveal the lowest blip, with the die that names `pile`, and give its number."""
        blip = self.state.blips[0]
        rolls = [FACES[pile]] if pile else ()
        self.do(by, "reveal_blip", **{"blip": blip, "band": "far", "rolls": rolls, **body})
        return blip

    def kill(self, size, gang=RED, name="Leader"):
        return self.do(gang, "kill_monster", monster=self.reveal(size), who=gang, name=name)

    def take_loot(self, gang=RED, name="Leader"):
        casket = self.reveal("loot")
        self.do(gang, "pick_up_loot", casket=casket, who=gang, name=name)
        return casket

    def reveal_all(self):
        while self.state.blips:
            self.reveal()
            if self.state.empty_pile:
                self.do(RED, "choose_pile", pile=self.state.piles_left[0])
        return self

    def clear(self):
        """Empty the table, with nobody scoring, and play the End phase."""
        for monster in self.reveal_all().state.monsters:
            self.do(ARBITRATOR, "kill_monster", monster=monster, who="nobody")
        return self.do(ARBITRATOR, "end_round")

    def score(self, **body):
        return self.do(ARBITRATOR, "score_game", **body).state.verdict

    def fighter(self, gang, name="Leader"):
        return next(fighter.id for fighter in self.state.crew(gang) if fighter.name == name)

    def rewards(self, gang):
        return next(rewards for rewards in self.board.rewards if rewards.gang == gang)

    def xp(self, gang):
        return {earner.fighter.name: earner.xp.total for earner in self.rewards(gang).fighters}
