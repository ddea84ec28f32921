"""Each seat's colour and emblem. No two of a campaign's seats share both."""

from functools import lru_cache
from typing import Final

from markupsafe import Markup

from .assets import asset

COLOURS: Final = 8
"""The classes `p0` to `p7` of the stylesheet."""
EMBLEMS: Final = (
    *("skull", "bolt", "cog", "flame", "star", "crown"),
    *("eye", "trident", "drop", "moon", "shield"),
)

_PICTURE: Final = Markup('<svg class="{}" aria-hidden="true"><use href="{}"/></svg>')


def colour(seat: str) -> str:
    return f"p{(int(seat) - 1) % COLOURS}"


def symbol(name: str, sprites: str = "icons.svg") -> str:
    return f"{asset(sprites)}#{name}"


def emblem_symbol(seat: str) -> str:
    return symbol(EMBLEMS[(int(seat) - 1) % len(EMBLEMS)])


@lru_cache(maxsize=256)
def emblem(seat: str) -> Markup:
    return _PICTURE.format(f"emblem {colour(seat)}", emblem_symbol(seat))


@lru_cache(maxsize=256)
def icon(name: str, sprites: str = "icons.svg", kind: str = "icon") -> Markup:
    return _PICTURE.format(kind, symbol(name, sprites))
