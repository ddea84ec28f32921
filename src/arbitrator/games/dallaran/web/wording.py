"""The phrases that templates need put together. They are plain text, which templates escape."""

from types import SimpleNamespace
from typing import Final

from arbitrator.engine.actions import Action
from arbitrator.engine.events import Namer
from arbitrator.engine.seats import SeatId
from arbitrator.engine.words import counted, listed
from arbitrator.web.drawing.phrases import dotted

from ..rules.board.pieces import Battle, Order, Planet, Score
from ..rules.tables import Card, DallaranSettings
from ..rules.views import DallaranView, KnownPlanet

_ATTACKS: Final = {"invasion": "Invades", "explore": "Explores", "raid": "Raids"}
_GAMES: Final = {
    "invasion": "Warhammer 40,000",
    "explore": "Kill Team",
    "raid": "Kill Team, aboard ship",
    "finale": "One large battle, with secret objectives",
}


def counts_as(view: DallaranView, seat: SeatId) -> str:
    """The faction that was typed, and the one that the rules take it for."""
    typed, hunts = view.players[seat].faction, view.board.armies[seat].hunts
    return f"{typed}, counts as {hunts}" if typed and typed != hunts else f"Counts as {hunts}"


def default_hunt(view: DallaranView, seat: SeatId) -> str:
    """Why an army hunts an artifact that nobody chose."""
    reason, hunts = view.board.default_hunts[seat], view.board.armies[seat].hunts
    return f"{reason}, so this army hunts the {hunts} artifact, which fewest are after."


def order(view: DallaranView, given: Order) -> str:
    return given.in_words(view.planets[given.planet].name if given.planet else "")


def card_text(card: Card) -> str:
    if card.artifact:
        return "A point, and a place for a Shrine, for an army that hunts it. No effect in battle."
    if card.joker:
        return "Draw again, or take the card of another planet in the system."
    return card.effect


def planet_label(planet: Planet | KnownPlanet, public_card: str | None, name: Namer) -> str:
    """What a screen reader says for a planet on the map."""
    holder = name(planet.holder) if planet.holder else "free"
    facts = (holder, "HQ" if planet.hq else "", "Shrine" if planet.shrine else "", public_card)
    return f"{planet.name}, {planet.system} {planet.number}: {', '.join(filter(None, facts))}"


def planet_button(planet: Planet, action: Action) -> tuple[str, str]:
    """The label and the hint of the button that makes a move on a planet."""
    win = "takes the planet"
    if planet.buildings:
        win = f"razes the {listed(planet.buildings)}, and leaves the planet theirs"
    shields = "shields the planet from one lost battle"
    verb, hint = {
        "pick_planet": ("Start on", "It draws a card when the round closes."),
        "play_joker": ("Take the card of", action.hint),
        "explore": (
            "Explore",
            "It is yours, unless a rival explores it too. Then you fight for it.",
        ),
        "invade": ("Invade", f"Its holder fights or cedes. A win {win}."),
        "hq": ("Build your HQ on", f"It {shields}. If you have an HQ already, it moves here."),
        "shrine": ("Build your Shrine on", f"It scores a point, and {shields}."),
    }[action.fixed.get("order", action.type)]
    return f"{verb} {planet.name}", hint


def game(battle: Battle) -> str:
    return _GAMES[battle.kind]


def side(view: DallaranView, battle: Battle, seat: SeatId) -> str:
    """A side's part in a battle, and its faction."""
    if battle.kind == "finale":
        part = f"Deployment pick\N{NO-BREAK SPACE}{battle.sides.index(seat) + 1}"
    else:
        part = "Defends" if seat == battle.defender else _ATTACKS[battle.kind]
    return dotted(part, view.players[seat].faction or view.board.armies[seat].hunts)


def fixture(battle: Battle, name: Namer) -> str:
    """Who fought, and the mission if they named one."""
    sides = " v ".join(map(name, battle.sides))
    return f"{sides}, {battle.mission}" if battle.mission else sides


def stake(battle: Battle) -> str:
    planet = battle.planet
    if battle.kind == "finale":
        return "The campaign"
    if not planet:
        return "A raider who wins orders last next round. One who loses orders first, in the open"
    if battle.shielded:
        fell = f"the buildings of {planet.name} fell this round"
        return f"Honour alone: {fell}, so it cannot fall too"
    if planet.buildings:
        return f"The {listed(planet.buildings)} on {planet.name}. The planet holds either way"
    return f"{planet.name} ({planet.designation})"


def score_parts(score: Score) -> str:
    extras = {
        "for the artifact": score.artifact,
        "for the Shrine": score.shrine,
        "for painting": score.painting,
        "by ruling": score.granted,
    }
    parts = (f"{points}\N{NO-BREAK SPACE}{why}" for why, points in extras.items() if points)
    return dotted(counted(score.planets, "planet"), *parts).replace("-", "\N{MINUS SIGN}")


def when_rounds_end(settings: DallaranSettings, current_round: int) -> str:
    when = f"when everyone’s points add up to {settings.threshold} at a wrap-up"
    if settings.earliest_final_round > current_round:
        when += f", in round {settings.earliest_final_round} at the earliest"
    return f"The rounds end {when}, or else after round {settings.latest_final_round}."


FOR_TEMPLATES: Final = SimpleNamespace(
    card_text=card_text,
    counts_as=counts_as,
    default_hunt=default_hunt,
    dotted=dotted,
    fixture=fixture,
    game=game,
    order=order,
    planet_label=planet_label,
    score_parts=score_parts,
    side=side,
    stake=stake,
    when_rounds_end=when_rounds_end,
)
"""Templates know it as `wording`. The module itself would also hand them all that it imports."""
