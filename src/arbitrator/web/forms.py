"""Actions as HTML forms. `posted` reads what they send."""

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

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.input.real_dice import EachDie
from arbitrator.engine.input.shapes import Shape, shape_of
from arbitrator.engine.input.terms import digests_of
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import Viewer
from arbitrator.store.previews import Preview

from .posted import posted_terms, posted_value, written_actor

_MOST_RADIOS: Final = 7
_LONGEST_LINE: Final = 500
_BOUNDS: Final = {"min": "minimum", "max": "maximum", "maxlength": "maxLength"}
"""An input's attributes, and the JSON Schema keywords that they come from."""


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
        options = []
        for choice in self.choices:
            value = text_of(choice.value)
            selected = " selected" if value in self.values else ""
            label = f"{choice.label} ({choice.note})" if choice.note else choice.label
            options.append(f'<option value="{escape(value)}"{selected}>{escape(label)}</option>')
        return Markup("".join(options))

    @property
    def attributes(self) -> Markup:
        """Those of a one-line input, by which the browser checks it and picks a keyboard."""
        kind = self.widget if self.widget in ("number", "date") else "text"
        found = [f' type="{kind}"']
        for attribute, bound in _BOUNDS.items():
            if bound in self.schema:
                found.append(f' {attribute}="{self.schema[bound]}"')
        if self.widget == "dice" or self.schema.get("minimum", -1) >= 0:
            found.append(' inputmode="numeric"')
        if self.widget == "dice":
            found.append(' placeholder="Empty: the app rolls"')
        found.append(' autocomplete="off"')
        return Markup("".join(found))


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
    """Tells it from others on its page that have the same command and `fixed` values."""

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
        flags = ("repeatable", "rolls", "secret")
        marks += [f"data-{flag}" for flag in flags if getattr(action.command, flag)]
        if action.warning:
            marks.append(f'data-warning="{escape(action.warning)}"')
        return Markup(" ".join(marks))

    @property
    def acting(self) -> str:
        return written_actor(self.actor)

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

    @property
    def preview(self) -> Preview | None:
        return self.returned.preview if self.returned else None

    @property
    def primary(self) -> bool:
        """Whether its button stands out."""
        return self.action.kind == "due" or bool(self.action.fields)

    @property
    def starts_open(self) -> bool:
        """What is due is not folded away, and nor is an optional move that is only a button."""
        kind = self.action.kind
        return kind == "due" or (kind == "optional" and not self.action.fields)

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
        shape = shape_of(self.action.command, field.name)
        value = posted_value(shape, data.getlist(field.name, [""]))
        return data if terms.asked(field) and not terms.untouched(field.name, value) else None

    def groups(self, *but: str) -> list[tuple[str, list[Control]]]:
        """The controls under their headings, but for those that a page draws by hand."""
        controls = (each for name, each in self.controls.items() if name not in but)
        grouped = groupby(controls, lambda control: control.field.group)
        return [(heading, list(group)) for heading, group in grouped]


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
