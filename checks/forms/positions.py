"""Campaigns in which each command is offered, and moves that make a page of one stale."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from random import Random

from arbitrator.engine.actions import Subject
from arbitrator.engine.campaign import Campaign, Charter
from arbitrator.engine.input.shapes import shape_of
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import Viewer
from arbitrator.forecast.bots import due_moves
from arbitrator.formats.campaigns import archive_writer
from arbitrator.testing.playouts import played, positions, viewers
from checks.fixtures import CURRENT, RELEASED, exports, opened

PLAYERS = [{"name": name} for name in ("Ash", "Bone", "Cog", "Dust")]
WITHOUT_A_FORM = {
    "import_gang": "Its body is read from an uploaded file, by a plain form.",
    "change_tables": "Its body is read from the pack editor, which is a plain form.",
}
MOST_SEEDS = 200
MOST_DABBLES = 120
MOST_MOVES_ON = 40


@dataclass(frozen=True, eq=False)
class Stance:
    """A campaign as it stands, and somebody who is looking at it."""

    campaign: Campaign
    viewer: Viewer

    @cached_property
    def offers(self):
        return self.campaign.actions(self.viewer)

    @cached_property
    def uses(self):
        """The ways in which commands are offered, since each way may be drawn somewhere else."""
        return {
            (offer.type, offer.kind, self.viewer.arbitrator, *offer.fixed)
            for offer in self.offers
            if not offer.command.repeatable or self._can_play_twice(offer)
        }

    def _can_play_twice(self, offer):
        once = _after(self.campaign, self.viewer, offer.body())
        return once and _after(once, self.viewer, offer.body())


def export(campaign):
    return b"".join(archive_writer.lines(archive_writer.Archive(campaign)))


def prefix(campaign, length):
    entries = list(campaign.journal.newest_first())[::-1]
    return Campaign.replay(campaign.rules, entries[:length])


def offers_like(campaign, actor, fixed):
    """The offers of a command with these fixed values, listed or given only about a subject."""
    subjects = [Subject(name, value) for name, value in fixed.items() if isinstance(value, str)]
    return [
        offer
        for about in (None, *subjects)
        for offer in campaign.actions(actor, about=about, types=[fixed["type"]])
        if {"type": offer.type, **offer.fixed} == fixed
    ]


def words_of(offer):
    return offer.label, offer.hint


@cache
def founding(rules):
    return next(positions(rules.id, Charter("Club night", PLAYERS), seed=0))


@cache
def stances(rules):
    """A few stances that between them hold every use of every command that could be found."""
    found = _every_stance(rules)
    wanted, chosen = {use for stance in found for use in stance.uses}, []
    while wanted:
        chosen.append(max(found, key=lambda stance: len(stance.uses & wanted)))
        wanted -= chosen[-1].uses
    return chosen


def commands_with_forms(rules):
    return [tag for tag in rules.command_types if tag not in WITHOUT_A_FORM]


def _every_stance(rules):
    """Those of bots and of stored campaigns. Dabblers then look for any command that is missing."""
    found = {}

    def look_at(campaigns):
        for stance in (Stance(each, viewer) for each in campaigns for viewer in viewers(each)):
            found.setdefault(frozenset(stance.uses), stance)

    look_at(positions(rules.id, Charter("Club night", PLAYERS), seed=0, meddling=0.3))
    for folder in (CURRENT, RELEASED):
        for stored in map(opened, exports(folder, rules.id)):
            look_at(prefix(stored, length + 1) for length in range(len(stored.journal)))
    wanted = set(commands_with_forms(rules))
    for seed in range(MOST_SEEDS):
        if not (missing := wanted - {use[0] for uses in found for use in uses}):
            break
        look_at(each for each in _dabbling(rules, Random(seed)) if _offers_any(each, missing))
    return list(found.values())


def _offers_any(campaign, commands):
    return any(campaign.actions(viewer, types=sorted(commands)) for viewer in viewers(campaign))


def _dabbling(rules, random):
    """Unlike the bots, it fills in optional fields, and so takes captives and sets house rules."""
    campaign = founding(rules)
    for _ in range(MOST_DABBLES):
        moves = list(due_moves(campaign))
        if not moves or random.random() < 0.5:
            viewer = random.choice(viewers(campaign))
            moves = [(viewer, offer) for offer in campaign.actions(viewer)]
        if moves:
            viewer, offer = random.choice(moves)
            campaign = _dabbled(campaign, viewer, offer, random)
            yield campaign


def _dabbled(campaign, viewer, offer, random):
    """Fill in some fields, one at a time, and keep each value that is accepted."""
    values, seed = {}, random.random()
    after = _after(campaign, viewer, offer.body(), seed) or campaign
    for field in (each for each in offer.fields if random.random() < 0.5):
        tried = values | {field.name: _any_value(offer, field, random)}
        if accepted := _after(campaign, viewer, offer.body(tried), seed):
            values, after = tried, accepted
    return after


def _any_value(offer, field, random):
    if field.choices:
        return random.choice(field.choices).value
    by_type = {"boolean": not field.default, "integer": random.randint(1, 3), "string": "Vex"}
    return by_type.get(shape_of(offer.command, field.name).schema.get("type"))


def _after(campaign, viewer, body, seed=0):
    with suppress(Refusal):
        return played(campaign, viewer, body, Random(seed))
    return None


def moves_on(campaign, actor, offer):
    """The moves that do most to outdate an offer: a list of (viewer, body).

    Best is that it stands in other words, then that it stands in another round, then that it goes.
    """
    fixed = {"type": offer.type, **offer.fixed}

    def staleness(path):
        _, after = path
        standing = offers_like(after, actor, fixed)
        reworded = bool(standing) and words_of(offer) not in map(words_of, standing)
        later = bool(standing) and after.state.round != campaign.state.round
        return reworded, later, not standing

    paths = [*islice(_due_paths(campaign), MOST_MOVES_ON), *_single_moves(campaign)]
    seated = [path for path in paths if actor in viewers(path[1]) or actor.arbitrator]
    moves, _ = max(seated, key=staleness)
    return moves


def _single_moves(campaign):
    for viewer in viewers(campaign):
        for offer in campaign.actions(viewer):
            if after := _after(campaign, viewer, offer.body()):
                yield [(viewer, offer.body())], after


def _due_paths(campaign):
    moves = []
    while move := next(due_moves(campaign), None):
        viewer, offer = move
        campaign = _after(campaign, viewer, offer.body())
        moves = [*moves, (viewer, offer.body())]
        yield moves, campaign
