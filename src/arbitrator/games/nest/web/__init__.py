"""The pages of Clearing the Nest: set-up, the table screen, the cards and the reward sheet."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import Final

from arbitrator.engine.words import capitalised
from arbitrator.web.drawing.heraldry import icon
from arbitrator.web.game_pages import GamePages, Tab, plain

from ..rules import control, ending, layout, monsters, odds, parent, reveals, tables
from . import rewards, screens, wording
from .home import home, numbers_to_offer

PAGES: Final = GamePages(
    folders={"nest": Path(__file__).parent},
    icon="skull",
    tabs=(Tab("crews", "Crews", "swords"), Tab("cards", "Cards", "cards")),
    screens={
        "home": home,
        "crews": screens.crews,
        "layout": plain,
        "cards": screens.cards,
        "print": screens.printable,
        "desk": screens.desk,
    },
    helpers={
        "BANDS": odds.BANDS,
        "BEHAVIOUR": monsters.BEHAVIOUR,
        "DECKS": tables.DECKS,
        "DEPLOYMENT": layout.DEPLOYMENT,
        "ENDINGS": ending.ENDINGS,
        "NEAR_NEST": layout.NEAR_NEST,
        "TOKENS": reveals.TOKENS,
        "VALID": control.VALID,
        "capitalised": capitalised,
        "card_address": screens.card_address,
        "glyph": partial(icon, sprites="nest/pictures.svg", kind="glyph"),
        "headline": ending.headline,
        "numbers_to_offer": numbers_to_offer,
        "reward_cards": rewards.cards,
        "tally": Counter,
        "toll_in_words": parent.in_words,
        "wording": wording.FOR_TEMPLATES,
    },
    subjects=("fighter",),
    shelves=dict.fromkeys(("call_time", "take_down_announcement"), "Running the campaign"),
    players_example="Iron Saints, 1200\nThe Ash Queens, 1150",
    score_word="Points",
)
