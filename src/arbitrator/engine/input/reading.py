"""Turning outside data into typed values, with a sentence for whatever is wrong."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import msgspec

from ..limits import MAX_NESTING
from ..refusal import Malformed
from ..words import capitalised

T = TypeVar("T")

# msgspec says what is wrong only in English. Each pattern has a test that provokes the real
# message, and the dependency is held to the minor version tested. The first match wins.
REWORDINGS = (
    (r"Object missing required field `(.+)`", r"“\1” is needed"),
    (r"Object contains unknown field `(.{0,80}).*`", r"there is no field called “\1”"),
    (r"Expected `str` of length <= (\d+)", r"at most \1 characters are allowed"),
    (r"Expected `str` matching regex '\^https.*", "this must be a link that starts with https://"),
    (r"Expected `str` matching regex '\\\\S'", "this cannot be blank"),
    (r"Expected `str` matching regex.*", "this must be one line of text, and not blank"),
    (r"Expected `(?:int|float)` >= (\S+)", r"this must be at least \1"),
    (r"Expected `(?:int|float)` <= (\S+)", r"this must be at most \1"),
    (r"Expected `(?:array|object)` of length <= (\d+)", r"at most \1 are allowed"),
    (r"Expected `(?:array|object)` of length >= (\d+)", r"give at least \1"),
    (r"Expected `int[^`]*`, got.*", "this must be a whole number"),
    (r"Expected `float[^`]*`, got.*", "this must be a number"),
    (r"Expected `str[^`]*`, got.*", "this must be text"),
    (r"Expected `bool[^`]*`, got.*", "this must be true or false"),
    (r"Expected `array[^`]*`, got.*", "this must be a list"),
    (r"Expected `object[^`]*`, got.*", "this must be a set of named fields"),
    (r"Invalid (?:enum )?value (.{1,80}).*", r"\1 is not one of the choices"),
    (r"Invalid RFC3339 encoded date|Expected `date.*", "this must be a date such as 2027-01-04"),
)


class Checked(msgspec.Struct, frozen=True):
    """A value with rules that its fields' types cannot state. Only new input is held to them."""

    def check(self) -> None:
        """Raise a `ValueError` that says what is wrong."""


def read(data: object, shape: type[T], *, place: str = "", from_text: bool = False) -> T:
    """`data` as a `shape`. With `from_text`, numbers and truth may be written as strings."""
    try:
        value = msgspec.convert(data, shape, strict=not from_text)
        msgspec.json.encode(value)  # What cannot be stored is refused now.
    except msgspec.ValidationError as error:
        raise Malformed(_sentence(str(error), place)) from None
    except UnicodeError:
        raise Malformed("The text holds a character that is not valid Unicode.") from None
    if isinstance(value, Checked):
        check(value, place)
    return value


def check(value: object, place: str, path: str = "$") -> None:
    """Run each `Checked.check` in a value, innermost first, so a whole can rely on its parts."""
    if isinstance(value, msgspec.Struct):
        for name in value.__struct_fields__:
            check(getattr(value, name), place, f"{path}.{name}")
    elif isinstance(value, Mapping):
        for item in value.values():
            check(item, place, f"{path}[...]")
    elif isinstance(value, tuple | list):
        for index, item in enumerate(value):
            check(item, place, f"{path}[{index}]")
    if isinstance(value, Checked):
        try:
            value.check()
        except ValueError as error:
            raise Malformed(_sentence(f"{error} - at `{path}`", place)) from None


def read_json(data: bytes) -> Any:
    too_deep = Malformed(f"The JSON is nested more than {MAX_NESTING} levels deep.")
    try:
        value = msgspec.json.decode(data)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Malformed(f"This is not valid JSON: {error}.") from None
    except RecursionError:
        raise too_deep from None
    level = [value]
    for _ in range(MAX_NESTING + 1):
        level = [item for parent in level for item in _children(parent)]
    if level:
        raise too_deep
    return value


def _children(value: object) -> Iterable[object]:
    if isinstance(value, Mapping):
        return value.values()
    return value if isinstance(value, list) else ()


def _sentence(message: str, place: str) -> str:
    """A msgspec message in plain words, after its place. One that is not known is kept as it is.

    >>> _sentence("Expected `int` >= 0 - at `$.sides[...].rating`", "")
    'Sides, rating: this must be at least 0.'
    """
    fault, _, path = message.partition(" - at `")
    for pattern, plain in REWORDINGS:
        if match := re.fullmatch(pattern, fault, re.DOTALL):
            fault = match.expand(plain)
            break
    path = re.sub(r"\[(\d+)\]", lambda index: f" {int(index[1]) + 1}", path)
    names = [place, *re.findall(r"\.(\w[\w ]*)", path)]
    where = ", ".join(name.replace("_", " ") for name in names if name)
    return capitalised(f"{where}: {fault}." if where else f"{fault}.")
