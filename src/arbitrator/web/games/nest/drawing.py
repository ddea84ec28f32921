"""Helpers for the nest's templates."""

from collections.abc import Callable
from functools import cache
from threading import Lock
from typing import Final

import msgspec
from cachetools import LRUCache, cached
from markupsafe import Markup

from ...assets import asset

_KEPT_CHARACTERS: Final = 2_000_000
_FACTS: Final = msgspec.json.Encoder(enc_hook=repr)


@cached(
    LRUCache(_KEPT_CHARACTERS, lambda markup: len(markup) + 1000),
    key=lambda macro, *arguments: (macro, _FACTS.encode(arguments)),
    lock=Lock(),
)
def memo(macro: Callable[..., Markup], *arguments: object) -> Markup:
    """A macro's output for these plain values, kept.

    A tap changes one part of the table screen, and every phone then fetches all of it.
    """
    return macro(*arguments)


@cache
def glyph(name: str) -> Markup:
    """A symbol of `static/pictures.svg`."""
    svg = Markup('<svg class="glyph" aria-hidden="true"><use href="{}#{}"/></svg>')
    return svg.format(asset("nest/pictures.svg"), name)
