"""The declared type behind each field of an action, from which forms and schemas are made."""

from collections.abc import Mapping
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec
from msgspec import Struct

from ..actions import steps
from ..refusal import Malformed

_NULL = {"type": "null"}
_LONGEST_PATH = 200
"""A longer path is refused, since paths come from forms and accepted ones are cached."""


class Shape(Struct, frozen=True):
    schema: Mapping[str, Any]
    """The JSON Schema of a value that is not null."""
    required: bool
    """Whether the object that holds the field must have it."""
    nullable: bool


@lru_cache(maxsize=4096)
def shape_of(owner: type[Struct], path: str) -> Shape:
    declared: Any = owner
    required = False
    for step in steps(path):
        if len(path) > _LONGEST_PATH or not (inner := _member_type(_bare(declared), step)):
            raise Malformed(f"There is no field called “{path[:80]}”.")
        declared, required = inner
    schema = msgspec.json.schema(declared)
    return Shape(_without_null(schema), required, _NULL in schema.get("anyOf", ()))


@cache
def editable_fields(owner: type[Struct]) -> frozenset[str]:
    """The fields that leave something as it is when they are left out."""
    fields = msgspec.structs.fields(owner)
    return frozenset(field.encode_name for field in fields if field.default is msgspec.UNSET)


def _member_type(holder: Any, step: str) -> tuple[Any, bool] | None:
    """The type one step into a struct, a list or a mapping, and whether it is required."""
    if isinstance(holder, type) and issubclass(holder, Struct):
        fields = msgspec.structs.fields(holder)
        return next(((f.type, f.required) for f in fields if f.encode_name == step), None)
    place = 0 if step.startswith("[") else 1
    arguments = [argument for argument in get_args(holder) if argument is not ...]
    return (arguments[place], False) if len(arguments) == place + 1 else None


def _bare(declared: Any) -> Any:
    """A type without its constraints or its `| None`."""
    while get_origin(declared) in (Annotated, Union, UnionType):
        declared = next(part for part in get_args(declared) if part is not NoneType)
    return declared


def _without_null(schema: dict[str, Any]) -> dict[str, Any]:
    options = [option for option in schema.get("anyOf", ()) if option != _NULL]
    if len(options) != 1:
        return schema
    return {**{key: value for key, value in schema.items() if key != "anyOf"}, **options[0]}
