"""Stored values as today's types, without today's bounds.

A bound such as `Meta(le=100)` is for new input. What was accepted under an earlier one is history.
"""

from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, cast, get_args, get_origin

import msgspec
from msgspec import Struct, StructMeta

T = TypeVar("T")


def restored(data: object, shape: type[T]) -> T:
    """JSON's values as a `shape`. They must be of the right types, and may be of any size.

    >>> restored([7], tuple[Annotated[int, msgspec.Meta(le=6)], ...])
    (7,)
    """
    try:
        return msgspec.convert(data, shape, str_keys=True)
    except msgspec.ValidationError:
        # msgspec cannot be told to skip bounds, so the value that it refused is built in parts.
        if (value := _from_parts(data, shape)) is None:
            raise
        return cast("T", value)


def _from_parts(data: object, shape: Any) -> object:
    """Build the value from its parts, each restored separately. None if it has none that fit."""
    origin, parts = get_origin(shape), get_args(shape)
    if origin is Annotated:
        return restored(data, parts[0])
    if origin in (Union, UnionType):
        return _from_optional(data, parts)
    if isinstance(data, dict) and isinstance(origin or shape, StructMeta):
        return _struct(data, shape)
    if isinstance(data, dict) and origin in (dict, Mapping):
        return {_key(key, parts[0]): restored(item, parts[1]) for key, item in data.items()}
    if isinstance(data, list) and origin is tuple and ... not in parts:
        return tuple(restored(item, part) for item, part in zip(data, parts, strict=True))
    if isinstance(data, list) and parts:
        collection = origin if origin in (tuple, set, frozenset) else list
        return collection(restored(item, parts[0]) for item in data)
    return None


def _from_optional(data: object, options: tuple[Any, ...]) -> object:
    only, *others = (option for option in options if option is not NoneType)
    return None if others else restored(data, only)


def _struct(data: dict[str, Any], shape: type[Struct]) -> Struct | None:
    fields = {field.encode_name: field for field in msgspec.structs.fields(shape)}
    names = data.keys() - {(get_origin(shape) or shape).__struct_config__.tag_field}
    required = {name for name, field in fields.items() if field.required}
    if not required <= names <= fields.keys():
        return None
    return shape(**{fields[name].name: restored(data[name], fields[name].type) for name in names})


def _key(text: str, shape: Any) -> object:
    """Convert a mapping's key, which JSON always writes as text, to its declared type."""
    bare = get_args(shape)[0] if get_origin(shape) is Annotated else shape
    return msgspec.convert(text, bare, strict=False)
