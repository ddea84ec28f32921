"""Four gangs in Hive Secundus, with short ways to bring them to any point of the descent."""

from arbitrator.engine.seats import ARBITRATOR
from tests.club import Club

A, B, C, D = "1", "2", "3", "4"
GANGS = (
    {"name": "Ash Diggers", "rating": 1000},
    {"name": "Brood Kin", "rating": 1010, "allegiance": "malstrain"},
    {"name": "Cog Seekers", "rating": 1020},
    {"name": "Deep Ones", "rating": 1030, "allegiance": "malstrain"},
)


class Expedition(Club):
    """Challenges come in any order, and the gangs have no enclave, unless a test says otherwise."""

    def __init__(self, gangs=GANGS, tables=None, **settings):
        super().__init__("underhells", gangs, {"advisory_order": True, **settings}, tables)

    def start(self, territories=()):
        return self.do(ARBITRATOR, "start", rolls=territories)

    def close(self, **body):
        return self.do(ARBITRATOR, "close_cycle", **body)

    def descend_to(self, phase):
        if self.state.status == "setup":
            self.start()
        while self.state.phase != phase:
            self.close(then="move_on")
        return self

    def challenge(self, challenger, defender, dice=(3, 3)):
        battle = self.state.next_battle
        self.do(challenger, "issue_challenge", opponent=defender, dice=dice)
        return battle

    def meet(self, challenger, defender, dice=(3, 3)):
        battle = self.challenge(challenger, defender, dice)
        self.do(defender, "accept_challenge", battle=battle)
        return battle

    def arrange(self, *gangs, scenario="Zone Exploration"):
        battle = self.state.next_battle
        self.do(ARBITRATOR, "arrange_battle", gangs=gangs, scenario=scenario)
        return battle

    def fight(self, winner, loser, /, scenario="Zone Exploration", **report):
        battle = self.arrange(winner, loser, scenario=scenario)
        self.do(winner, "report_battle", **{"battle": battle, "winner": winner, **report})
        return battle

    def grant(self, gang, points):
        figure = f"{self.state.region.capitalize()} EP"
        return self.do(ARBITRATOR, "adjust", gang=gang, figure=figure, amount=points, reason="Aid")

    def scores(self):
        return [player.score for player in self.view().players.values()]

    def figure(self, gang, name):
        return self.view().board.gangs[gang].figure(name)

    def held(self, gang):
        return [territory.name for territory in self.view().holdings(gang)]

    def triumphs(self):
        return {race.name: list(race.leaders) for race in self.view().board.triumphs}
