"""Half-played campaigns for `arbitrator demo`, made by bots on the real engine."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import islice
from random import Random
from typing import Any, Final, NamedTuple

from arbitrator.engine.actions import Subject
from arbitrator.engine.campaign import Campaign, Charter
from arbitrator.engine.dice import Dice
from arbitrator.engine.registry import part_of
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.seats import ARBITRATOR, SPECTATOR, Viewer

from .bots import Move, due_moves, improvise


class Scene(NamedTuple):
    """How to stage a game's demo. Bots play to `round`, and on until `ready(view)` is true."""

    charter: Charter
    round: int
    ready: Callable[[Any], object]
    announcement: str = ""
    stories: Sequence[str] = ()
    """Battle reports that would suit either side of any result."""
    pace: timedelta = timedelta(weeks=1)
    also: Sequence[str] = ()
    """Commands that the bots play although nobody is waiting for them."""


_ANY_GAME: Final = Scene(
    Charter("A demo", [{"name": name} for name in ("Ash", "Brass", "Cinder", "Dross")]),
    round=2,
    ready=lambda view: True,
)
_MOST_MOVES: Final = 400


def half_played(rules: RuleSet[Any], present: datetime) -> Campaign[Any]:
    """A campaign played until it suits its scene, or to its middle if it never does."""
    scene: Scene = part_of(rules.id, "demos") or _ANY_GAME
    history = []
    for campaign in islice(_played(rules, scene, present), _MOST_MOVES):
        view = campaign.view(SPECTATOR)
        if view.status == "running" and view.round >= scene.round and scene.ready(view):
            return campaign
        history.append(campaign)
    return history[len(history) // 2]


def _played(rules: RuleSet[Any], scene: Scene, present: datetime) -> Iterator[Campaign[Any]]:
    """The campaign before each move. Its clock reaches the present in the scene's round."""
    random = Random(7)
    news, stories = scene.announcement, list(scene.stories)
    now = began = present - scene.pace * (scene.round - 0.7)
    campaign = Campaign.found(rules, scene.charter, now, Dice(random))

    def play(viewer: Viewer, body: dict[str, Any]) -> Campaign[Any]:
        return campaign.play(viewer, rules.read_command(body), min(now, present), Dice(random))

    while moves := _moves(campaign, scene):
        if news and campaign.state.round == scene.round:
            campaign = play(ARBITRATOR, {"type": "announce", "text": news})
            news = ""
        yield campaign
        now = max(now, began + scene.pace * (campaign.state.round - 1))
        now += scene.pace * random.random() / 50
        viewer, action = random.choice(moves)
        campaign = play(viewer, improvise(action, random))
        if stories and action.type == "report_battle":
            battle = Subject("battle", action.fixed["battle"])
            for offer in campaign.actions(viewer, about=battle, types=["tell_story"]):
                campaign = play(viewer, offer.body({"text": stories.pop()}))


def _moves(campaign: Campaign[Any], scene: Scene) -> list[Move]:
    """The moves that the bots choose from. Declining a challenge would leave little to show."""
    moves = [move for move in due_moves(campaign) if move[1].type != "decline_challenge"]
    if moves and scene.also:
        viewer = moves[0][0]
        moves += [(viewer, each) for each in campaign.actions(viewer, types=scene.also)]
    return moves
