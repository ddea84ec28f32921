"""Secrecy by comparison: two campaigns that differ only in a secret must look alike to others."""

from random import Random

from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import ARBITRATOR, SPECTATOR, Viewer
from tests.conformance import everyone, played

PREVIEWED = {"amend_result"}
"""Commands whose log lines the arbitrator can read without making them."""


def outsiders(campaign, *knowers):
    """Everyone but the `knowers`, and the arbitrator standing in for anyone, knowers too."""
    return [SPECTATOR, *(each for each in everyone(campaign) if each.confidant not in knowers)]


def attempts(*campaigns):
    """Every body that anyone is offered, with each choice of each of its fields."""
    bodies = {}
    for campaign in campaigns:
        for viewer in [ARBITRATOR, *(Viewer(seat=seat) for seat in campaign.state.seats)]:
            for action in campaign.actions(viewer):
                fields = action.fields if action.kind != "tool" or action.type in PREVIEWED else ()
                values = [{f.name: choice.value} for f in fields for choice in f.choices]
                bodies |= {repr(body): body for body in map(action.body, [{}, *values])}
    return list(bodies.values())


def answer(campaign, viewer, body):
    """What the viewer learns by trying a command, short of really making it."""
    try:
        after = played(campaign, viewer, body, Random(0))
    except Refusal as refusal:
        return refusal.code, refusal.detail
    return next(after.log(viewer)) if body["type"] in PREVIEWED else "accepted"


def observed(campaign, viewer, bodies=()):
    return {
        "view": campaign.view(viewer),
        "actions": campaign.actions(viewer),
        "log": list(campaign.log(viewer)),
        "version": campaign.journal.version(viewer),
        "refusals": [answer(campaign, viewer, body) for body in bodies],
    }


def leaks(one, other, viewers, observe=observed):
    """Who can tell the two campaigns apart, and by what."""
    bodies = attempts(one, other)
    found = []
    for viewer in viewers:
        here, there = observe(one, viewer, bodies), observe(other, viewer, bodies)
        found += [(viewer, what) for what in {*here, *there} if here.get(what) != there.get(what)]
    return found
