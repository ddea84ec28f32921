"""What the home page asks of the viewer, for each command that is due."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arbitrator.engine.words import listed
from arbitrator.web.forms import Form

from ..rules.board.pieces import PlanetId
from ..rules.views import DallaranView
from .moves import fixing


class Question(NamedTuple):
    text: str = ""
    note: str = ""
    answers: Sequence[Form] = ()
    """A button each. The first is the primary one."""
    pick_a_player: Form | None = None
    forms: Sequence[Form] = ()
    """Drawn whole."""


def questions(view: DallaranView, command: str, offers: Sequence[Form]) -> Iterator[Question]:
    board = view.board
    match command:
        case "pick_planet":
            yield Question("Pick your first planet on the map.")
        case "give_order":
            yield Question("Give your secret order on the map.", _order_note(view))
        case "answer_invasion":
            for planet in sorted({form.action.fixed["planet"] for form in offers}):
                yield Question(_invasion(view, planet), answers=fixing(offers, "planet", planet))
        case "decide_raid":
            yield Question("You have no battle this round. Will you raid?", answers=offers)
        case "answer_raid" if board.raids and board.raids.lone:
            yield Question(f"{view.name_of(board.raids.lone)} would raid you.", answers=offers)
        case "pick_raid_target":
            text = "No other raider is left to pair with. Whom do you raid?"
            yield Question(text, pick_a_player=offers[0], forms=offers[1:])
        case "play_joker" if board.joker:
            drew = f"{view.planets[board.joker].name} drew the Joker."
            text = f"{drew} Tap a ringed planet to take its card unseen, or draw again."
            yield Question(text, answers=[form for form in offers if not form.action.fields])
        case _:
            yield from (_other(view, form) for form in offers)


def _order_note(view: DallaranView) -> str:
    if view.now.waves[view.now.revealed].who == "repulsed":
        return "You lost a raid, so the others see it before they give theirs."
    return "The arrows are the orders already revealed." if view.board.moves else ""


def _invasion(view: DallaranView, planet_id: PlanetId) -> str:
    planet, invaders = view.planets[planet_id], view.board.invasions[planet_id]
    names = listed(player.name for player in view.players.values() if player.id in invaders)
    buildings = f", with your {listed(planet.buildings)}," if planet.buildings else ""
    return f"{planet.name}{buildings} is invaded by {names}."


def _other(view: DallaranView, form: Form) -> Question:
    """A battle has a card with its forms further down the page, so it gets only a reminder."""
    if not (battle := view.now.battles.get(form.action.fixed.get("battle", ""))):
        return Question(forms=[form])
    title = "the raid" if battle.kind == "raid" else battle.title(view.name_of)
    if form.action.type == "report_battle":
        return Question(f"Fight {title}, and report it.")
    return Question(f"Confirm or dispute the result of {title}.")
