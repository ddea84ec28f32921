"""Half-played campaigns for `arbitrator demo`, made by bots on the real engine."""

from datetime import timedelta
from random import Random
from typing import Any, Final

from django.utils import timezone

from arbitrator.engine.campaign import Campaign, Charter
from arbitrator.engine.dice import Dice
from arbitrator.engine.registry import installed
from arbitrator.engine.ruleset import RuleSet
from arbitrator.forecast.bots import due_moves, improvise
from arbitrator.store import campaigns, keys
from arbitrator.web.site import Site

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
_CHARTERS: Final = {
    "dominion": Charter("The Sump Wars", _GANGS),
    "underhells": Charter(
        "Into Secundus",
        [
            {**gang, "allegiance": allegiance}
            for gang, allegiance in zip(_GANGS[:4], ["archeo-hunter", "malstrain"] * 2, strict=True)
        ],
    ),
    "nest": Charter("Something in the Vents", _GANGS[:2]),
    "dallaran": Charter("The Dallaran Crusade", [{**army, "painted": 100} for army in _ARMIES]),
}
_MOST_MOVES: Final = 400


def stage(site: Site) -> str:
    """Store a campaign of each kind, and say what the links are."""
    lines = [f"\nHost\n  {site.link(keys.set_host_key(keys.fresh()))}"]
    for rules in installed():
        campaign = half_played(rules)
        made = campaigns.adopt(campaign, keys.Request.by(), player_keys=True).keys
        links = {
            "Arbitrator": made.arbitrator,
            "Invitation": made.invitation,
            "Spectator": made.spectator,
            **{f"Player: {campaign.state.name_of(s)}": key for s, key in made.players.items()},
        }
        lines.append(f"\n{rules.name}: {campaign.state.name}")
        lines += [f"  {role:<24} {site.link(key)}" for role, key in links.items()]
    return "\n".join(lines)


def half_played(rules: RuleSet[Any]) -> Campaign[Any]:
    charter = _CHARTERS.get(rules.id) or Charter(
        "A demo", [{"name": g["name"]} for g in _GANGS[:4]]
    )
    random, now = Random(7), timezone.now() - timedelta(days=1)
    history = [Campaign.found(rules, charter, now, Dice(random))]
    while len(history) < _MOST_MOVES and (moves := list(due_moves(history[-1]))):
        viewer, action = random.choice(moves)
        command = rules.read_command(improvise(action, random))
        history.append(history[-1].play(viewer, command, now, Dice(random)))
    return history[len(history) * 2 // 5]
