"""Campaigns of each kind at the usual and the large size, played by bots."""

from itertools import cycle
from random import Random

from django.utils import timezone

from arbitrator.engine.campaign import Campaign, Charter
from arbitrator.engine.dice import Dice
from arbitrator.engine.registry import rule_set
from arbitrator.engine.seats import SPECTATOR
from arbitrator.forecast.bots import due_moves, improvise

SIZES = {"usual": (8, 30), "large": (32, 300)}
"""Players and battles."""

_HOUSES = ["Escher", "Goliath", "Van Saar", "Orlock", "Cawdor", "Delaque"]
_FACTIONS = ["Imperium", "Mechanicum", "Eldar", "Chaos", "Tyranid"]


def _players(number, field, values):
    return [
        {"name": f"The Band of {n + 1}", field: v} for n, v in zip(range(number), cycle(values))
    ]


def charter(ruleset, players, battles):
    """Long enough for that many battles. Dallaran has a seat for each of its 15 planets."""
    cycles = min(52, battles // players + 2)
    match ruleset:
        case "dominion":
            settings = {"takeover_cycles": cycles, "occupation_cycles": max(3, cycles - 10)}
            return Charter("Dominion", _players(players, "faction", _HOUSES), settings)
        case "underhells":
            gangs = _players(players, "allegiance", ["archeo-hunter", "malstrain"])
            return Charter("Underhells", gangs, {"fewest_cycles": cycles // 3 + 1})
        case "dallaran":
            armies = _players(min(players, 15), "faction", _FACTIONS)
            return Charter("Dallaran", armies, {"threshold": 10_000, "latest_final_round": 1000})
    gangs = _players(2 if players <= 8 else 4, "rating", [1200 if players <= 8 else 3000])
    return Charter("The nest", gangs)


def _far_enough(ruleset, view, battles):
    match ruleset:
        case "nest":  # Half of its blips have been revealed.
            return view.round and view.board.blips * 2 <= view.board.deal.amounts.blips
        case "dallaran":
            return sum(len(past.battles) for past in view.past) >= battles and view.board.ordering
    return len(view.closed) >= battles and view.board.to_challenge and view.board.battles


def sample(ruleset, players, battles, seed=0):
    """A campaign in which some player has a move to make."""
    rules, random, now = rule_set(ruleset), Random(seed), timezone.now()
    campaign = Campaign.found(rules, charter(ruleset, players, battles), now, Dice(random))
    while not _far_enough(ruleset, campaign.view(SPECTATOR), battles):
        viewer, action = random.choice(list(due_moves(campaign)))
        command = rules.read_command(improvise(action, random))
        campaign = campaign.play(viewer, command, now, Dice(random))
    return campaign
