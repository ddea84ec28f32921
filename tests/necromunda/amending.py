"""What the tests of amendments share, in Dominion and in Underhells."""

from arbitrator.engine.actions import Subject
from arbitrator.engine.seats import ARBITRATOR
from tests.club import ScriptedDice


class SteadyDice(ScriptedDice):
    """Each kind of die always shows one face, so that the order of the rolls cannot matter."""

    def face(self, sides):
        return sides - 1

    def pick(self, items):
        return items[-1]


def form(club, battle):
    [offer] = club.offers(ARBITRATOR, "amend_result", Subject("battle", battle))
    return offer


def shown(club):
    """Every gang's figures, holdings and challenges used, and how each captive stands."""
    state, names = club.state, club.state.tables.figure_names
    figures = {gang: {name: club.figure(gang, name) for name in names} for gang in state.gangs}
    held = {gang: (sorted(state.holdings(gang)), state.challenges_used(gang)) for gang in figures}
    captives = [(c.name, c.owner, c.captor, c.cost, c.abandoned) for c in state.captives.values()]
    return figures, held, sorted(captives)


def ledger(club, battle):
    """The lines that a battle's page shows, in any order."""
    lines = club.state.closed[battle].lines
    return sorted(
        (line.gang, line.figure, line.amount, line.reason) for line in lines if line.reason
    )
