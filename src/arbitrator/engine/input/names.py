"""Names that people type: telling them apart, choosing among them, and finding a free one."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import lru_cache
from itertools import count
from typing import Final
from unicodedata import normalize

from ..refusal import Refusal
from ..words import listed

_FILLER: Final = frozenset({"the", "clan", "house", "gang", "gangs"})


def folded(name: str) -> str:
    """A name without its differences of case, spacing or Unicode form, for comparing.

    >>> folded(" Iron  SAINTS")
    'iron saints'
    """
    return " ".join(normalize("NFKC", name).casefold().split())


@lru_cache(maxsize=256)
def nearest(typed: str, known: tuple[str, ...]) -> str | None:
    """The known name that `typed` is most likely a misspelling of, or None.

    >>> nearest("golaith", ("escher", "goliath")), nearest("tau", ("escher", "goliath"))
    ('goliath', None)
    """
    return next(iter(get_close_matches(typed, known, 1, cutoff=0.8)), None)


def unused_name(stem: str, taken: Iterable[str], first: int = 1) -> str:
    """
    >>> unused_name("Fighter", ["Vex", "fighter 1"])
    'Fighter 2'
    """
    used = set(map(folded, taken))
    return next(name for number in count(first) if folded(name := f"{stem} {number}") not in used)


def check_unique(kind: str, names: Iterable[str]) -> None:
    """Raise a `ValueError` if a name occurs twice. It is for the `check` of a game's tables."""
    seen = set()
    for name in names:
        if name.casefold() in seen:
            raise ValueError(f"there is more than one {kind} called “{name}”")
        seen.add(name.casefold())


def not_one_of(noun: str, names: Collection[str], given: str) -> Refusal | None:
    """
    >>> vars(not_one_of("House", ["Escher", "Orlock"], "Tau"))
    {'code': 'unknown_house', 'detail': 'The House must be Escher or Orlock.'}
    """
    if given not in names:
        return Refusal(f"unknown_{noun.lower()}", f"The {noun} must be {listed(names, 'or')}.")
    return None


@lru_cache(maxsize=1024)
def likeness(typed: str) -> str:
    """A faction's name reduced for matching: no brackets, filler words, spaces or plural.

    >>> likeness("House Van Saar (HoA)"), likeness("Archeo Hunters")
    ('vansaar', 'archeohunter')
    >>> likeness("The Clan House Goliath gang")
    'goliath'
    """
    unbracketed = re.sub(r"\(.*\)|\[.*\]", " ", folded(typed))
    words = re.findall(r"[^\W_]+", unbracketed)
    return "".join(word for word in words if word not in _FILLER).removesuffix("s")
