"""A gang from YakTribe's Underhive Tools."""

import html
import re
from collections import Counter
from typing import Final

from msgspec import Struct

from arbitrator.engine.input.reading import read
from arbitrator.engine.limits import MAX_FIGHTERS
from arbitrator.engine.refusal import Malformed

from ..reading.values import Loose, figure, shortened, words
from .roster import Condition, Member, Roster

_STATUSES: Final[dict[str, Condition]] = {
    "": "ready",
    "alive": "ready",
    "recovery": "recovering",
    "captured": "captured",
    "dead": "dead",
}


class _Ganger(Struct):
    name: Loose
    ganger_id: Loose = None
    type: Loose = None
    cost: Loose = None
    xp: Loose = None
    status: Loose = None


class _Gang(Struct):
    gang_name: Loose
    gang_type: Loose = None
    gang_rating: Loose = None
    credits: Loose = None
    reputation: Loose = None
    wealth: Loose = None
    alignment: Loose = None
    gangers: list[_Ganger] | None = None


def read_gang(document: object) -> Roster:
    """The roster in `document`, which is what the file holds under `gang`."""
    gang = read(document, _Gang, place="The gang")
    gangers = gang.gangers or []
    if len(gangers) > MAX_FIGHTERS:
        raise Malformed(f"The gang has {len(gangers):,} fighters. At most {MAX_FIGHTERS} fit.")
    warnings: list[str] = []
    members = [_member(ganger, number, warnings) for number, ganger in enumerate(gangers, 1)]
    for ganger_id, uses in Counter(member.id for member in members).items():
        if uses > 1:
            raise Malformed(f"More than one fighter has the ganger_id “{shortened(ganger_id)}”.")
    alignment = _text(gang.alignment).casefold()
    return Roster(
        source="YakTribe",
        name=_text(gang.gang_name) or None,
        faction=re.sub(r" ?\([^()]*\)$", "", _text(gang.gang_type)) or None,  # "Cawdor (HoF)"
        rating=figure(gang.gang_rating, "The gang's rating"),
        credits=figure(gang.credits, "The gang's credits"),
        reputation=figure(gang.reputation, "The gang's reputation"),
        wealth=figure(gang.wealth, "The gang's wealth"),
        outlaw=alignment == "outlaw" if alignment else None,
        members=members,
        warnings=warnings,
    )


def _member(ganger: _Ganger, number: int, warnings: list[str]) -> Member:
    name = _text(ganger.name) or _text(ganger.type) or f"Fighter {number}"
    status = _text(ganger.status)
    if status.casefold() not in _STATUSES:
        warnings.append(f"{shortened(name)} is “{shortened(status)}”, and was taken as ready.")
    return Member(
        id=words(ganger.ganger_id) or f"fighter-{number}",
        name=name,
        type=_text(ganger.type),
        cost=figure(ganger.cost, f"The cost of {shortened(name)}"),
        xp=figure(ganger.xp, f"The XP of {shortened(name)}"),
        status=_STATUSES.get(status.casefold(), "ready"),
    )


def _text(value: Loose) -> str:
    """A value as tidy text, without the HTML escapes that YakTribe puts inside its JSON."""
    return words(html.unescape(words(value)))
