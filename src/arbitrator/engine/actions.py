"""What a viewer may do now, as plain values that forms, bots and the API all use."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from .input.command_body import CommandBody
from .refusal import Malformed
from .seats import SeatId
from .state import State

Kind = Literal["due", "optional", "tool"]
"""`due`: the campaign waits for it. `optional`: it need not. `tool`: it corrects or overrides."""


class Choice(Struct, frozen=True):
    value: str | int | bool
    label: str
    note: str = ""
    seat: SeatId | None = None
    """Whose emblem goes beside it."""


class Field(Struct, frozen=True):
    """Something to fill in. Its type and bounds are those of the command's own field.

    `name` is a path into the command's body, such as `sides.2.captives[0].name`.
    """

    name: str
    label: str
    choices: Sequence[Choice] = ()
    default: Any = None
    example: Any = None
    """A value that would be accepted, for a required field that a form should leave empty."""
    hint: str = ""
    group: str = ""
    """Fields that most people can skip are folded away under this heading."""
    suggestions: Sequence[str] = ()
    """Names to offer in a field that takes any text."""


class Action(Struct, frozen=True):
    """A command that would be accepted now. `label` says its consequence.

    Its label, hint and fields are its terms: see `terms`. Keep out of them whatever changes with
    other players' moves and makes no difference to this one.
    """

    command: type[CommandBody]
    kind: Kind
    label: str
    fixed: Mapping[str, Any] = {}
    fields: Sequence[Field] = ()
    hint: str = ""
    warning: str = ""
    """What it does that cannot be undone. A page says so, and asks before it sends the move."""

    @property
    def type(self) -> str:
        return self.command.tag()

    def body(self, values: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """A whole body that would be accepted, with any `values` in place of the defaults."""
        given = {f.name: f.default if f.example is None else f.example for f in self.fields}
        given.update(values or ())
        body = nested({name: value for name, value in given.items() if value is not None})
        return {"type": self.command.tag(), **self.fixed, **body}


class Subject(Struct, frozen=True):
    """One thing in a campaign, named as commands name it: `Subject("battle", "7")`."""

    field: str
    id: str


def seat_choices(state: State, seats: Iterable[SeatId]) -> list[Choice]:
    return [Choice(seat, state.seats[seat].name, seat=seat) for seat in seats]


def steps(path: str) -> list[str]:
    """The keys along a field's path. A place in a list keeps its brackets.

    >>> steps("sides.2.captives[0].name")
    ['sides', '2', 'captives', '[0]', 'name']
    """
    return path.replace("[", ".[").split(".")


def value_at(body: Mapping[str, Any], path: str) -> Any:
    """What a body holds for a field, or None.

    >>> value_at({"captives": [{"name": "Vex"}]}, "captives[0].name")
    'Vex'
    """
    place: Any = body
    try:
        for step in steps(path):
            place = place[int(step[1:-1]) if step.startswith("[") else step]
    except (LookupError, TypeError):
        return None
    return place


def nested(values: Mapping[str, Any]) -> dict[str, Any]:
    """Values by path, as the body that they describe. Gaps in a list close up.

    >>> nested({"winner": "1", "sides.1.captives[1].name": "Vex"})
    {'winner': '1', 'sides': {'1': {'captives': [{'name': 'Vex'}]}}}
    """
    body: dict[str, Any] = {}
    for path, value in values.items():
        keys, place = steps(path), body
        last = keys.pop()
        for key in keys:
            place = place.setdefault(key, {})
            if not isinstance(place, dict):
                raise Malformed(f"“{key[:80]}” is given both whole and in parts.")
        place[last] = value
    if "[" not in "".join(values):
        return body
    return {key: _with_lists(value) for key, value in body.items()}


def _with_lists(value: Any) -> Any:
    if not isinstance(value, dict) or not value:
        return value
    inner = {key: _with_lists(item) for key, item in value.items()}
    return list(inner.values()) if all(str(key).startswith("[") for key in inner) else inner
