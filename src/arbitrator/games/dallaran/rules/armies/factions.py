"""Telling from what a player typed which faction their army counts as (A2)."""

import re
from collections.abc import Mapping
from itertools import combinations
from typing import Final, NamedTuple

from arbitrator.engine.input.names import folded

Words = tuple[str, ...]

_APOSTROPHES: Final = re.compile("['`\N{RIGHT SINGLE QUOTATION MARK}]")


class Spelling(NamedTuple):
    faction: str
    broad: bool
    """Other factions use it too, as Chaos does "Space Marines"."""


def words_of(text: str) -> Words:
    """The words of a name, without case, punctuation or plurals.

    >>> words_of("Chaos - Emperor's Children"), words_of("ORKS")
    (('chao', 'emperor', 'children'), ('ork',))
    """
    words = re.findall(r"\w+", _APOSTROPHES.sub("", folded(text)))
    return tuple(word.removesuffix("s") for word in words)


def factions_named(text: str, spellings: Mapping[Words, Spelling]) -> set[str]:
    """The factions that a description names, in whole words.

    A spelling inside a longer one does not count, and a broad one counts only on its own.
    """
    words = words_of(text)
    found = [
        (set(range(start, end)), spellings[words[start:end]])
        for start, end in combinations(range(len(words) + 1), 2)
        if words[start:end] in spellings
    ]
    whole = [each for span, each in found if not any(span < other for other, _ in found)]
    exact = [each for each in whole if not each.broad]
    return {each.faction for each in exact or whole}
