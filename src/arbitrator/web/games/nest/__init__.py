"""The pages of Clearing the Nest: set-up, the table screen, the cards and the reward sheet."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from functools import cache, lru_cache
from typing import Any, Final, cast

from django.http import HttpResponse
from django.urls import path
from markupsafe import Markup

from arbitrator.engine.refusal import Refusal
from arbitrator.rules.nest import layout
from arbitrator.rules.nest.ending import ENDINGS, headline
from arbitrator.rules.nest.monsters import BEHAVIOUR
from arbitrator.rules.nest.odds import BANDS
from arbitrator.rules.nest.reveals import TOKENS
from arbitrator.rules.nest.state import KILL_POINTS
from arbitrator.rules.nest.tables import DECKS
from arbitrator.rules.nest.views import NestView
from arbitrator.store.nests import game_of

from ...assets import asset
from ...looks import Look, Tab, plain
from ...page import Page, campaign_view, see_other


def home(page: Page) -> Mapping[str, Any]:
    return {"steps": {form.action.type: form for form in page.moves}}


def cards(page: Page) -> Mapping[str, Any]:
    name = page.request.GET.get("edit")
    return {"editing": page.desk_forms(about=("was", name)) if name else []}


def printable(page: Page) -> Mapping[str, Any]:
    view = cast("NestView", page.view)
    deal = view.board.deal
    if page.subject == "all" or not deal:
        return {"monsters": view.tables.monsters, "items": view.tables.items, "blips": 32}
    items = deal.items if view.settings.loot_cards else [None] * len(deal.items)
    return {"monsters": deal.monsters, "items": items, "blips": deal.amounts.blips}


@campaign_view()
def from_battle(page: Page, battle: str) -> HttpResponse:
    """The way from a campaign's battle sheet to its game."""
    if not (game := game_of(page.id, battle)):
        raise Refusal("not_found", "That battle has no game on this server. Report it by hand.")
    return see_other(f"/c/{game}/")


@lru_cache(maxsize=512)
def memo(macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    """A macro's output, kept. A tap changes one row of the table screen, and redraws them all."""
    return macro(*arguments)


@cache
def glyph(name: str) -> Markup:
    """A symbol of `static/pictures.svg`."""
    svg = Markup('<svg class="glyph" aria-hidden="true"><use href="{}#{}"/></svg>')
    return svg.format(asset("nest/pictures.svg"), name)


LOOK: Final = Look(
    folders=("nest",),
    tabs=(Tab("crews", "Crews", "swords"), Tab("cards", "Cards", "cards")),
    screens={"home": home, "crews": plain, "layout": plain, "cards": cards, "print": printable},
    helpers={
        "BANDS": BANDS,
        "BEHAVIOUR": BEHAVIOUR,
        "DECKS": DECKS,
        "DEPLOYMENT": layout.DEPLOYMENT,
        "ENDINGS": ENDINGS,
        "KILL_POINTS": KILL_POINTS,
        "NEAR_NEST": layout.NEAR_NEST,
        "TOKENS": TOKENS,
        "glyph": glyph,
        "headline": headline,
        "memo": memo,
        "tally": Counter,
    },
    urls=(path("c/<slug:campaign_id>/nest/<slug:battle>/", from_battle),),
    subjects=("fighter",),
    players_example="Iron Saints, 1200\nThe Ash Queens, 1150",
    score_word="Points",
)
