"""A Dominion campaign with a known map, and the steps that most tests take on it."""

from arbitrator.engine.seats import ARBITRATOR
from tests.club import Club

A, B, C, D = "1", "2", "3", "4"
GANGS = ["Ash", "Brass", "Cinder", "Dross"]
POOL = "Tunnels, Sludge Sea, Workshop, Needle Ways, Generatorium, Synth Still"
"""None of these pays income or Reputation to a gang with no House."""
THE_TRAP = (4, 4)
HOME = (1, 1, 1)
"""The dice of a home Settlement: 10 credits and no recruit."""


class Dominion(Club):
    """The first cycle's order is the order of the list."""

    def __init__(self, gangs=GANGS, *, held=None, pool=POOL, cycle=1, **settings):
        super().__init__("dominion", gangs, settings)
        self.arbitrate("enter_map", held=held or {}, unclaimed=pool or None)
        if cycle:
            self.arbitrate("start_under_way", cycle=cycle)

    def arbitrate(self, command, **body):
        return self.do(ARBITRATOR, command, **body)

    def territory(self, name):
        return next(t.id for t in self.state.territories.values() if t.name == name)

    def holder(self, name):
        return self.state.territories[self.territory(name)].holder

    def figure(self, gang, name):
        return self.state.gangs[gang].figure(name)

    def lines(self, battle, gang, figure):
        """What a battle has paid a gang, by reason."""
        lines = self.state.battle(battle).lines
        return {ln.reason: ln.amount for ln in lines if (ln.gang, ln.figure) == (gang, figure)}

    def latest(self):
        return self.log()[-1]

    def challenge(self, gang, opponent, stake, rolls=THE_TRAP, **body):
        battle, stake = self.state.next_battle, self.territory(stake)
        self.do(gang, "issue_challenge", opponent=opponent, stake=stake, rolls=rolls, **body)
        return battle

    def refused_challenge(self, gang, opponent, stake):
        body = {"opponent": opponent, "stake": self.territory(stake)}
        return self.refused(gang, "issue_challenge", **body).code

    def accepted(self, gang, opponent, stake):
        battle = self.challenge(gang, opponent, stake)
        self.do(opponent, "accept_challenge", battle=battle)
        return battle

    def arrange(self, *gangs, scenario="A brawl", stake=None):
        battle, stake = self.state.next_battle, stake and self.territory(stake)
        self.arbitrate("arrange_battle", gangs=gangs, scenario=scenario, stake=stake)
        return battle

    def fight(self, *gangs, scenario="A brawl", stake=None, **report):
        """An arranged battle, which the first gang reports and, unless said, wins."""
        battle = self.arrange(*gangs, scenario=scenario, stake=stake)
        self.do(gangs[0], "report_battle", battle=battle, **{"winner": gangs[0], **report})
        return battle

    def capture(self, captor, owner, name="Vex", cost=115):
        self.fight(captor, owner, sides={captor: {"captives": [{"name": name, "cost": cost}]}})
        return str(self.state.captives_taken)

    def amend(self, battle, winner, **body):
        return self.arbitrate("amend_result", battle=battle, winner=winner, reason="A slip", **body)

    def everyone_passes(self):
        for gang in self.state.queue.waiting:
            self.do(gang, "pass")

    def close(self, times=1, **body):
        for _ in range(times):
            self.arbitrate("close_cycle", **body)
        return self
