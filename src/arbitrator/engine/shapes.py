"""The declared type behind each field of an action, from which forms and schemas are made."""

from collections.abc import Mapping
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec
from msgspec import Struct

from .actions import steps

_NULL = {"type": "null"}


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
        holder = _bare(declared)
        if isinstance(holder, type) and issubclass(holder, Struct):
            field = next(f for f in msgspec.structs.fields(holder) if f.name == step)
            declared, required = field.type, field.required
        else:
            arguments = get_args(holder)
            declared, required = arguments[0 if step.startswith("[") else 1], False
    schema = msgspec.json.schema(declared)
    return Shape(_without_null(schema), required, _NULL in schema.get("anyOf", ()))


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
