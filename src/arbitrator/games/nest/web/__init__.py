"""The pages of Clearing the Nest: set-up, the table screen, the cards and the reward sheet."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, Final, cast
from zlib import crc32

from msgspec.structs import replace

from arbitrator.web.drawing.heraldry import icon
from arbitrator.web.forms import Control, Form
from arbitrator.web.game_pages import GamePages, Tab, plain
from arbitrator.web.visit import Visit

from ..rules import layout
from ..rules.control import MOST_UNNAMED, VALID
from ..rules.ending import ENDINGS, headline
from ..rules.monsters import BEHAVIOUR
from ..rules.odds import BANDS
from ..rules.parent import in_words
from ..rules.reveals import TOKENS
from ..rules.state import KILL_POINTS
from ..rules.tables import DECKS
from ..rules.views import NestView

_CORRECTIONS: Final = ("correct_kill", "correct_casket", "correct_first_to_nest")
_TICKS: Final = ("tick_blip", "tick_fighter", "count_unnamed")
_USUAL_UNNAMED: Final = 5


def home(visit: Visit) -> Mapping[str, Any]:
    """Anyone may take any step, so a playing arbitrator has only the start besides their own."""
    page = visit.page
    forms = page.forms(tools=False, actor=page.viewer)
    if page.view.status == "setup":
        forms += page.desk_forms("start")
    ticks = page.forms(*_TICKS, actor=page.viewer)
    wounding = _by_fixed(forms, "wounds")
    return {
        "steps": {form.action.type: form for form in forms},
        "wound": wounding.get(1),
        "heal": wounding.get(-1),
        "tick_blip": _by_fixed(ticks, "moved"),
        "tick_fighter": _by_fixed(ticks, "there"),
        "count_unnamed": _by_fixed(ticks, "gang"),
    }


def _by_fixed(forms: Iterable[Form], name: str) -> dict[Any, Form]:
    """The forms whose offers fix this field, by its value."""
    return {form.action.fixed[name]: form for form in forms if name in form.action.fixed}


def numbers_to_offer(counted: int) -> range:
    """The buttons for a gang's unnamed fighters: the usual numbers, and always one more.

    >>> numbers_to_offer(0), numbers_to_offer(5), numbers_to_offer(30)
    (range(0, 6), range(0, 7), range(0, 31))
    """
    highest = max(counted + 1, _USUAL_UNNAMED)
    return range(min(highest, MOST_UNNAMED) + 1)


def out_of_action(filing: Form) -> dict[str, Control]:
    """The filing form's counts, which a page insists on: an empty box must not pass for none."""
    controls = filing.controls.items()
    return {name: replace(c, required=True) for name, c in controls if not c.field.group}


def crews(visit: Visit) -> Mapping[str, Any]:
    """Anyone can correct a slip. A playing arbitrator can also end play for everyone."""
    page = visit.page
    endings = page.desk_forms("call_time") if page.viewer.seat else []
    return {
        "corrections": page.forms(*_CORRECTIONS),
        "calls": page.forms("call_time", actor=page.viewer),
        "endings": endings,
    }


def cards(visit: Visit) -> Mapping[str, Any]:
    page = visit.page
    tables = cast("NestView", page.view).tables
    names = (card.name for each in (tables.monsters, tables.items) for card in each)
    name = next((name for name in names if card_address(name) == page.subject), None)
    return {"editing": page.desk_forms(about=("was", name)) if name else []}


def card_address(name: str) -> str:
    """A card that has been renamed or removed has lost its address, which then lists them all."""
    return str(crc32(name.encode()))


def printable(visit: Visit) -> Mapping[str, Any]:
    view = cast("NestView", visit.page.view)
    deal = view.board.deal
    if visit.page.subject == "all" or not deal:
        return {"monsters": view.tables.monsters, "items": view.tables.items, "blips": 32}
    items = deal.items if view.settings.loot_cards else [None] * len(deal.items)
    return {"monsters": deal.monsters, "items": items, "blips": deal.amounts.blips}


PAGES: Final = GamePages(
    folders={"nest": Path(__file__).parent},
    icon="skull",
    tabs=(Tab("crews", "Crews", "swords"), Tab("cards", "Cards", "cards")),
    screens={
        "home": home,
        "crews": crews,
        "layout": plain,
        "cards": cards,
        "print": printable,
    },
    helpers={
        "CORRECTIONS": _CORRECTIONS,
        "BANDS": BANDS,
        "BEHAVIOUR": BEHAVIOUR,
        "DECKS": DECKS,
        "DEPLOYMENT": layout.DEPLOYMENT,
        "ENDINGS": ENDINGS,
        "KILL_POINTS": KILL_POINTS,
        "NEAR_NEST": layout.NEAR_NEST,
        "TICKS": _TICKS,
        "TOKENS": TOKENS,
        "VALID": VALID,
        "card_address": card_address,
        "glyph": partial(icon, sprites="nest/pictures.svg", kind="glyph"),
        "headline": headline,
        "numbers_to_offer": numbers_to_offer,
        "out_of_action": out_of_action,
        "tally": Counter,
        "toll_in_words": in_words,
    },
    subjects=("fighter",),
    shelves=dict.fromkeys(("call_time", "take_down_announcement"), "Running the campaign"),
    players_example="Iron Saints, 1200\nThe Ash Queens, 1150",
    score_word="Points",
)
