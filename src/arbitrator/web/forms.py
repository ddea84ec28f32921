"""Actions as HTML forms, and what was posted as a command's body."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from itertools import groupby
from typing import Any, Final
from zlib import crc32

import msgspec
from django.http import QueryDict
from markupsafe import Markup

from arbitrator.engine.actions import Action, Choice, Field, nested
from arbitrator.engine.commands import Command
from arbitrator.engine.history.bookmarks import Bookmark
from arbitrator.engine.input.reading import read_json
from arbitrator.engine.input.real_dice import EachDie
from arbitrator.engine.input.shapes import Shape, shape_of
from arbitrator.engine.input.terms import Terms, digests_of
from arbitrator.engine.refusal import Malformed, Refusal
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.store.previews import Preview

_MOST_RADIOS: Final = 7
_LONGEST_LINE: Final = 500


class Control(msgspec.Struct, frozen=True):
    """A field, ready to draw. Its `widget` follows from the type that the command declares."""

    id: str
    field: Field
    widget: str
    choices: Sequence[Choice]
    values: Sequence[str]
    required: bool
    schema: Mapping[str, Any]

    @property
    def value(self) -> str:
        return self.values[-1] if self.values else ""

    @property
    def boxes(self) -> list[str]:
        """What is in each box, for a field that has one for each die."""
        count = self.field.boxes if isinstance(self.field, EachDie) else 0
        return [*self.values, *[""] * count][:count]

    @property
    def terse(self) -> bool:
        """Whether its choices are short enough to stand several to a line."""
        return all(len(choice.label) <= 2 and not choice.note for choice in self.choices)

    @property
    def options(self) -> Markup:
        # A large campaign has hundreds of these on a page, and a template's loop is slower.
        return Markup(
            "".join(
                f'<option value="{escape(value)}"{" selected" * (value in self.values)}>'
                f"{escape(choice.label)}{choice.note and f' ({escape(choice.note)})'}</option>"
                for choice in self.choices
                for value in [text_of(choice.value)]
            )
        )

    @property
    def attributes(self) -> Markup:
        """Those of a one-line input, by which the browser checks it and picks a keyboard."""
        bounds = {"min": "minimum", "max": "maximum", "maxlength": "maxLength"}
        given = "".join(f' {a}="{self.schema[b]}"' for a, b in bounds.items() if b in self.schema)
        kind = self.widget if self.widget in ("number", "date") else "text"
        digits = self.widget == "dice" or self.schema.get("minimum", -1) >= 0
        keyboard = ' inputmode="numeric"' if digits else ""
        empty = ' placeholder="Empty: the app rolls"' if self.widget == "dice" else ""
        return Markup(f' type="{kind}"{given}{keyboard}{empty} autocomplete="off"')


class Sent(msgspec.Struct, frozen=True):
    """A form that comes back to its sender with what they typed: refused, or to be confirmed."""

    data: QueryDict
    refusal: Refusal | None = None
    preview: Preview | None = None


@dataclass(frozen=True)
class Form:
    action: Action
    actor: Viewer
    sent: Sent | None = None
    """Whichever form of the page was sent, if any."""
    name: str = ""
    """What tells it from others on its page with the same command and `fixed` values."""

    def part(self, name: object) -> "Form":
        """The same offer under another id, for a page that draws it more than once."""
        return Form(self.action, self.actor, self.sent, f"{self.name} {name}")

    @cached_property
    def fixed(self) -> str:
        return msgspec.json.encode({"type": self.action.type, **self.action.fixed}).decode()

    @cached_property
    def id(self) -> str:
        """The same for the same offer on every page, so that what was typed can be kept."""
        return f"f{crc32(f'{self.acting} {self.fixed} {self.name}'.encode()):x}"

    @property
    def attributes(self) -> Markup:
        """Those of the form element, which tell the page's script how to treat a tap."""
        action = self.action
        marks = [f'data-move="{action.type}"']
        if action.command.repeatable:
            marks.append("data-repeatable")
        if action.command.rolls:
            marks.append("data-rolls")
        if action.warning:
            marks.append(f'data-warning="{escape(action.warning)}"')
        return Markup(" ".join(marks))

    @property
    def acting(self) -> str:
        return f"{'arbitrator' if self.actor.arbitrator else 'player'}:{self.actor.seat or ''}"

    @property
    def hidden(self) -> Markup:
        """The inputs that say which offer this is, whose, and on what terms."""
        return Markup(
            f'<input type="hidden" name="_form" value="{self.id}">'
            f'<input type="hidden" name="_as" value="{self.acting}">'
            f'<input type="hidden" name="_fixed" value="{escape(self.fixed)}">'
            f'<input type="hidden" name="_terms" value="{digests_of(self.action)}">'
        )

    @cached_property
    def returned(self) -> Sent | None:
        return self.sent if self.sent and self.sent.data.get("_form") == self.id else None

    @cached_property
    def controls(self) -> dict[str, Control]:
        command, fields = self.action.command, self.action.fields
        return {each.name: control(command, each, self.id, self._typed(each)) for each in fields}

    def _typed(self, field: Field) -> QueryDict | None:
        """What was sent, unless this field was left alone: then it shows today's default."""
        if not self.returned:
            return None
        data = self.returned.data
        if not (terms := posted_terms(data)):
            return data
        value = _value(shape_of(self.action.command, field.name), data.getlist(field.name, [""]))
        return data if terms.asked(field) and not terms.untouched(field.name, value) else None

    def groups(self, *but: str) -> list[tuple[str, list[Control]]]:
        """The controls under their headings, but for those that a page draws by hand."""
        controls = (each for name, each in self.controls.items() if name not in but)
        return [(group, list(each)) for group, each in groupby(controls, lambda c: c.field.group)]


def control(
    owner: type[msgspec.Struct], field: Field, form_id: str, typed: QueryDict | None
) -> Control:
    shape = shape_of(owner, field.name)
    choices = field.choices or [
        Choice(value, str(value).replace("_", " ").capitalize())
        for value in shape.schema.get("enum", ())
    ]
    if typed is not None:
        values = typed.getlist(field.name)
    elif isinstance(field.default, list | tuple):
        values = [text_of(each) for each in field.default]
    else:
        values = [] if field.default is None else [text_of(field.default)]
    needed = shape.required and "." not in field.name
    required = needed or (bool(choices) and field.example is not None)
    widget = _widget(shape, len(choices), settled=required or field.default is not None)
    return Control(
        f"{form_id}-{field.name}", field, widget, choices, values, required, shape.schema
    )


def text_of(value: object) -> str:
    """A value as a form writes it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def _widget(shape: Shape, choices: int, *, settled: bool) -> str:
    kind = shape.schema.get("type")
    if form := shape.schema.get("format"):
        return str(form)  # A date, or dice.
    if kind == "array":
        return "checkboxes" if choices else "lines"
    if choices:  # Radio buttons cannot be cleared, so a choice that may be left out is a list.
        return "radios" if settled and choices <= _MOST_RADIOS else "select"
    if kind == "string":
        return "textarea" if shape.schema.get("maxLength", 0) > _LONGEST_LINE else "text"
    return {"boolean": "checkbox", "integer": "number"}.get(str(kind), "text")


def posted_actor(data: QueryDict) -> Viewer:
    role, _, seat = data.get("_as", "").partition(":")
    if role not in ("player", "arbitrator"):
        raise Malformed("The form does not say whose move it is.")
    return Viewer(role == "arbitrator", SeatId(seat) or None)


def posted_terms(data: QueryDict) -> Terms | None:
    seen = data.get("_seen")
    return Terms(Bookmark.parse(seen), data.get("_terms", "")) if seen else None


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
        value = _value(shape, texts)
        if value is not None or ("." not in name and shape.nullable):
            values[name] = value
    return nested(values)


def _value(shape: Shape, texts: Sequence[str]) -> list[str] | str | None:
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
    """No die has more than nine sides, so faces need nothing between them.

    >>> _faces("3, 5"), _faces("35")
    (['3', '5'], ['3', '5'])
    """
    return re.findall(r"[^\s,;+&/.]", text)
