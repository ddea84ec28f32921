"""What a form posted, as an actor, terms and a command."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec
from django.http import QueryDict

from arbitrator.engine.actions import nested
from arbitrator.engine.commands import Command
from arbitrator.engine.history.bookmarks import Bookmark
from arbitrator.engine.input.reading import read_json
from arbitrator.engine.input.shapes import Shape, shape_of
from arbitrator.engine.input.terms import Terms
from arbitrator.engine.refusal import Malformed
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.seats import SeatId, Viewer


def written_actor(actor: Viewer) -> str:
    """The value of a form's `_as` field, which `posted_actor` reads."""
    role = "arbitrator" if actor.arbitrator else "player"
    return f"{role}:{actor.seat or ''}"


def posted_actor(data: QueryDict) -> Viewer:
    role, _, seat = data.get("_as", "").partition(":")
    if role not in ("player", "arbitrator"):
        raise Malformed("The form does not say whose move it is.")
    return Viewer(role == "arbitrator", SeatId(seat) or None)


def posted_terms(data: QueryDict) -> Terms | None:
    seen = data.get("_seen")
    if not seen:
        return None
    return Terms(Bookmark.parse(seen), data.get("_terms", ""), data.getlist("_edited"))


def posted_command(rules: RuleSet[Any], data: QueryDict) -> Command[Any]:
    fixed = read_json(data.get("_fixed", "").encode())
    command = rules.command_type(fixed)
    values = posted_values(command, data)
    if terms := posted_terms(data):
        values = terms.changes_in(command, values)
    return rules.read_command({**values, **fixed}, from_text=True)


def posted_values(owner: type[msgspec.Struct], data: QueryDict) -> dict[str, Any]:
    """The fields of a form, as the body that they describe. Its own fields start with `_`."""
    values: dict[str, Any] = {}
    for name, texts in data.lists():
        if name.startswith("_") or name == "csrfmiddlewaretoken":
            continue
        shape = shape_of(owner, name)
        value = posted_value(shape, texts)
        if value is not None or ("." not in name and shape.nullable):
            values[name] = value
    return nested(values)


def posted_value(shape: Shape, texts: Sequence[str]) -> list[str] | str | None:
    """One field's value, from the texts that were posted under its name. A blank is None."""
    if shape.schema.get("format") == "dice":
        return _dice(texts, shape)
    if shape.schema.get("type") == "array":
        return [line for text in texts for line in text.splitlines() if line.strip()]
    return texts[-1].replace("\r\n", "\n") if texts[-1].strip() else None


def _dice(texts: Sequence[str], shape: Shape) -> list[str] | str:
    """A box for each die gives a list of faces. The rules read one box that may hold a total."""
    if len(texts) > 1:
        return [text.strip() for text in texts if text.strip()]
    if shape.schema.get("type") == "array":
        return _faces(texts[0])
    return texts[0].strip()


def _faces(text: str) -> list[str]:
    """`Faces` are of dice with at most nine sides, so they need nothing between them.

    >>> _faces("3, 5"), _faces("35")
    (['3', '5'], ['3', '5'])
    """
    return re.findall(r"[^\s,;+&/.]", text)
