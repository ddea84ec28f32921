"""A campaign on the bare engine, with scripted dice, for tests of the rules."""

from collections import deque
from random import Random

import pytest

from arbitrator.engine.campaign import Campaign, Charter
from arbitrator.engine.dice import Dice
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.registry import rule_set
from arbitrator.engine.seats import ARBITRATOR, Viewer
from arbitrator.testing.playouts import MONDAY


class ScriptedDice(Dice):
    """Shows the faces that it is given, then seeded ones. Its shuffles change nothing."""

    def __init__(self, seed=0):
        super().__init__(Random(seed))
        self.faces = deque()
        self.picks = deque()

    def face(self, sides):
        if not self.faces:
            return super().face(sides)
        face = self.faces.popleft()
        assert face <= sides, f"the script has a {face} for a D{sides}"
        return face

    def pick(self, items):
        return items[self.picks.popleft()] if self.picks else super().pick(items)

    def shuffled(self, items):
        return list(items)


def viewer(who):
    """A seat's id stands for its player."""
    return Viewer(seat=who) if isinstance(who, str) else who


class Club:
    def __init__(self, ruleset, players, settings=None, tables=None, dice=None):
        self.dice = dice or ScriptedDice()
        self.now = MONDAY
        players = [{"name": each} if isinstance(each, str) else each for each in players]
        charter = Charter("Club night", players, settings or {}, tables or {})
        self.campaign = Campaign.found(rule_set(ruleset), charter, self.now, self.dice)

    @property
    def state(self):
        return self.campaign.state

    def do(self, who, command, /, *, rolls=(), picks=(), **body):
        """Play a command. It must use up the `rolls` and `picks` that are scripted for it."""
        if rolls or picks:
            self.dice.faces, self.dice.picks = deque(rolls), deque(picks)
        read = self.campaign.rules.read_command({"type": command, **body})
        self.campaign = self.campaign.play(viewer(who), read, self.now, self.dice)
        if rolls or picks:
            assert not self.dice.faces, "fewer dice were rolled than the script has"
            assert not self.dice.picks, "fewer things were picked than the script has"
        return self

    def refused(self, who, command, /, **body):
        with pytest.raises(Refusal) as refusal:
            self.do(who, command, **body)
        return refusal.value

    def view(self, who=ARBITRATOR):
        return self.campaign.view(viewer(who))

    def offers(self, who, command=None, about=None):
        actions = self.campaign.actions(viewer(who), about=about)
        return [action for action in actions if command in (None, action.type)]

    def log(self, who=ARBITRATOR):
        """Oldest first."""
        return [entry.text for entry in self.campaign.log(viewer(who))][::-1]
