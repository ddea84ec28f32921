"""Half-played campaigns for `arbitrator demo`, made by bots on the real engine."""

from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from itertools import islice
from random import Random
from typing import Any, Final, NamedTuple

from django.utils import timezone

from arbitrator.engine.actions import Subject
from arbitrator.engine.campaign import Campaign, Charter
from arbitrator.engine.dice import Dice
from arbitrator.engine.registry import installed
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.seats import ARBITRATOR, SPECTATOR, Viewer
from arbitrator.forecast.bots import Move, due_moves, improvise
from arbitrator.store.access import keys
from arbitrator.store.catalogue import campaigns
from arbitrator.web.serving.site import Site


class _Scene(NamedTuple):
    """The bots play to `round`, and on until `ready` likes the view."""

    charter: Charter
    round: int
    ready: Callable[[Any], object]
    announcement: str = ""
    stories: Sequence[str] = ()
    """Battle reports that would suit either side of any result."""
    pace: timedelta = timedelta(weeks=1)
    also: Sequence[str] = ()
    """Commands that the bots play although nobody is waiting for them."""


_GANGS: Final = [
    {"name": "Iron Saints", "faction": "Goliath"},
    {"name": "The Ash Queens", "faction": "Escher"},
    {"name": "Sump Dogs", "faction": "Orlock"},
    {"name": "Cold Circuit", "faction": "Van Saar"},
    {"name": "Candle Choir", "faction": "Cawdor"},
    {"name": "The Unseen", "faction": "Delaque"},
]
_ARMIES: Final = [
    {"name": "Ninth Lancers", "faction": "Imperium"},
    {"name": "Forge Kappa", "faction": "Mechanicum"},
    {"name": "Pale Host", "faction": "Eldar"},
    {"name": "The Sundered", "faction": "Chaos"},
    {"name": "Hive Morrow", "faction": "Tyranid"},
]
_GANG_STORIES: Final = (
    "The lights failed in the second turn, and **nobody** found the switch. Our juve fell off the "
    "same gantry twice, and has asked for a raise.",
    "### Smoke on the walkway\n\nBoth leaders met on the bridge, both guns jammed, and it was "
    "settled with *a length of pipe*.",
    "What we learnt:\n\n- Count the ladders before you climb.\n- Never stand by a barrel.",
)
_ARMY_STORIES: Final = (
    "### The ridge at dawn\n\nIt changed hands three times. By the last turn **one squad a side** "
    "was left to dispute it.",
    "The reserves came in late, on the wrong flank, and facing the wrong way. The dispatches will "
    "call it *a feint*.",
)
_SCENES: Final = {
    "dominion": _Scene(
        Charter("The Sump Wars", _GANGS),
        round=3,
        ready=lambda view: len(view.board.battles) >= 2 and view.board.to_challenge,
        announcement="Club night is **Thursday, from 7**. The new sump terrain is on table 2.",
        stories=_GANG_STORIES,
    ),
    "underhells": _Scene(
        Charter(
            "Into Secundus",
            [
                {**gang, "allegiance": side}
                for gang, side in zip(_GANGS, ["archeo-hunter", "malstrain"] * 3, strict=True)
            ],
        ),
        round=4,
        ready=lambda view: len(view.board.battles) >= 2,
        announcement="Bring a torch: this week’s games are all played **in the dark**.",
        stories=_GANG_STORIES,
    ),
    "nest": _Scene(
        Charter("Something in the Vents", [{**gang, "rating": 1200} for gang in _GANGS[:2]]),
        round=1,
        ready=lambda view: len(view.board.monsters) >= 2 and view.board.kills,
        pace=timedelta(minutes=30),
        also=["kill_monster"],
    ),
    "dallaran": _Scene(
        Charter(
            "The Dallaran Crusade",
            [{**army, "painted": 50 * (n % 3)} for n, army in enumerate(_ARMIES)],
        ),
        round=12,
        ready=lambda view: view.board.invasions and len(view.board.battles) >= 2,
        announcement="The round closes on **club night**. Declare your painting by then.",
        stories=_ARMY_STORIES,
    ),
}
_PLUG_IN: Final = _Scene(
    Charter("A demo", [{"name": gang["name"]} for gang in _GANGS[:4]]), 2, lambda view: True
)
_MOST_MOVES: Final = 400


def stage(site: Site) -> str:
    """Store a campaign of each kind, and say what the links are."""
    lines = [f"\nHost\n  {site.link(keys.set_host_key(keys.fresh()))}"]
    for rules in installed():
        campaign = half_played(rules)
        made = campaigns.adopt(campaign, keys.Submission.by(), player_keys=True).keys
        links = {
            "Arbitrator": made.arbitrator,
            "Invitation": made.invitation,
            "Spectator": made.spectator,
        }
        awaited = rules.awaited(campaign.state)
        for seat, key in made.players.items():
            task = f", {awaited[seat]}" if seat in awaited else ""
            links[f"Player: {campaign.state.name_of(seat)}{task}"] = key
        lines.append(f"\n{rules.name}: {campaign.state.name}")
        width = max(map(len, links))
        lines += [f"  {role:<{width}}  {site.link(key)}" for role, key in links.items()]
    return "\n".join(lines)


def half_played(rules: RuleSet[Any]) -> Campaign[Any]:
    """At the first moment that suits its scene, or else in the middle."""
    scene, history = _SCENES.get(rules.id, _PLUG_IN), []
    for campaign in islice(_played(rules, scene), _MOST_MOVES):
        view = campaign.view(SPECTATOR)
        if view.status == "running" and view.round >= scene.round and scene.ready(view):
            return campaign
        history.append(campaign)
    return history[len(history) // 2]


def _played(rules: RuleSet[Any], scene: _Scene) -> Iterator[Campaign[Any]]:
    """The campaign before each move. Its clock reaches the present in the scene's round."""
    random, present = Random(7), timezone.now()
    news, stories = scene.announcement, list(scene.stories)
    now = began = present - scene.pace * (scene.round - 0.7)
    campaign = Campaign.found(rules, scene.charter, now, Dice(random))

    def play(viewer: Viewer, body: dict[str, Any]) -> Campaign[Any]:
        return campaign.play(viewer, rules.read_command(body), min(now, present), Dice(random))

    while moves := _moves(campaign, scene):
        if news and campaign.state.round == scene.round:
            campaign, news = play(ARBITRATOR, {"type": "announce", "text": news}), ""
        yield campaign
        now = max(now, began + scene.pace * (campaign.state.round - 1))
        now += scene.pace * random.random() / 50
        viewer, action = random.choice(moves)
        campaign = play(viewer, improvise(action, random))
        if stories and action.type == "report_battle":
            battle = Subject("battle", action.fixed["battle"])
            for offer in campaign.actions(viewer, about=battle, types=["tell_story"]):
                campaign = play(viewer, offer.body({"text": stories.pop()}))


def _moves(campaign: Campaign[Any], scene: _Scene) -> list[Move]:
    """These bots never decline a challenge, which would leave little to show."""
    moves = [move for move in due_moves(campaign) if move[1].type != "decline_challenge"]
    if moves and scene.also:
        viewer = moves[0][0]
        moves += [(viewer, each) for each in campaign.actions(viewer, types=scene.also)]
    return moves
