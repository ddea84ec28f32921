"""What the headings of a sign-up sheet mean."""

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import Final

FIGURES: Final = ("rating", "painted", "credits", "wealth", "reputation")

_HEADINGS: Final = {
    "name": "gang, gangs, gang name, name gang, gang called, army name, name army, gang army, "
    "army gang, gang army name, warband, warband name, team, team name, force name, "
    "list name, roster name",
    "player": "player, players, player name, real name, full name, owner, member, participant",
    "faction": "house, faction, house faction, faction house, gang type, gang house, gang faction, "
    "army faction, army type, type, clan, clan house, codex, race",
    "rating": "rating, gang rating, army rating, points, pts, army points, gr, gang value, "
    "gang cost, army cost, list cost, total cost, gang points, total points, crew points, "
    "crew rating",
    "allegiance": "allegiance, gang allegiance",
    "painted": "painted, painted points, painted pts, points painted, pts painted",
    "credits": "credits, creds, stash",
    "wealth": "wealth, gang wealth",
    "reputation": "reputation, rep, gang reputation",
    "link": "link, gang link, link to gang list, roster link, gyrinx, gyrinx link, "
    "yaktribe, yaktribe link",
    "Name": "name, names",
    "Army": "army, armies",
}
"""The headings that mean each key. `meanings` settles “Name” and “Army” by the other columns."""

_MEANINGS: Final = {words: key for key, known in _HEADINGS.items() for words in known.split(", ")}
_USUAL: Final = ("gang", "player", "house", "faction", "rating", "allegiance", "painted")
_FILLER: Final = frozenset(
    re.findall(
        r"\w+",
        "what which is are s your the of or and you will be playing starting current how many",
    )
)


def meanings(cells: Sequence[str]) -> dict[int, str]:
    """What each known column holds, by its place.

    >>> meanings(["Timestamp", "Your name", "What is your gang's name?", "RATING (credits)"])
    {1: 'player', 2: 'name', 3: 'rating'}
    >>> meanings(["Player", "Name", "Army"])
    {0: 'player', 1: 'name', 2: 'faction'}
    """
    found = {place: key for place, cell in enumerate(cells) if (key := _meaning(cell))}
    keys = set(found.values())
    has_gang = "name" in keys
    name_is_gang = not has_gang and ("player" in keys or "Army" not in keys)
    army_is_gang = not has_gang and not ("Name" in keys and name_is_gang)
    settled = {
        "Name": "name" if name_is_gang else "" if "player" in keys else "player",
        "Army": "name" if army_is_gang else "" if "faction" in keys else "faction",
    }
    return {place: settled.get(key, key) for place, key in found.items() if settled.get(key, key)}


def likely_meant(heading: str, found: Collection[str]) -> str | None:
    """The usual heading that an unknown one resembles, unless the sheet has that column already.

    >>> [likely_meant(each, {"name"}) for each in ("Ratting", "Chosen House", "Gang notes", "Paid")]
    ['Rating', 'House', None, None]
    """
    missing = [usual for usual in _USUAL if _MEANINGS[usual] not in found]
    near = (get_close_matches(word, missing, 1, cutoff=0.8) for word in _words(heading))
    if "rating" in missing and {"cost", "value"}.intersection(_words(heading)):
        return "Rating"
    return next((match.capitalize() for matches in near for match in matches), None)


def _meaning(heading: str) -> str | None:
    if heading.casefold().startswith("the "):  # "The Gang" is somebody's name.
        return None
    if whole := _MEANINGS.get(" ".join(_words(heading))):
        return whole
    # "House or gang type" gives two names for one thing.
    alternatives = re.split(r"\bor\b|/", heading[:100], flags=re.IGNORECASE)
    meant = {_MEANINGS.get(" ".join(_words(each))) for each in alternatives}
    return meant.pop() if len(meant) == 1 else None


def _words(heading: str) -> list[str]:
    """A heading's meaningful words. “#” is one, since “Player #” is not the column of players."""
    plain = re.sub(r"\(.*?\)|\[.*?\]|^#", " ", heading[:100])
    words = re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", plain).casefold())
    return [word for word in words if word not in _FILLER]
