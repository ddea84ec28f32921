"""The shape of all that a game stores, as lines of text, and which changes to it are safe.

A line is a path, a type and any default: `battle_fought.result.draw: bool = false`. Class names
and bounds are left out, since neither is stored.
"""

from typing import NamedTuple

import msgspec
from msgspec import inspect

STANDARD = "the standard one"


class Shape(NamedTuple):
    type: str
    default: str = ""


def schema_of(rules):
    """The shape at each path. Every event, the settings and the tables start one."""
    roots = {**rules.stored_types, "settings": rules.settings_type, "tables": rules.tables_type}
    schema = {}
    for name, root in sorted(roots.items()):
        schema |= _shapes(name, inspect.type_info(root))
    for table in rules.standard_tables:
        schema[f"tables.{table}"] = schema[f"tables.{table}"]._replace(default=STANDARD)
    return schema


def _shapes(path, info, default=""):
    options = _options(info)
    shapes = {path: Shape(" | ".join(sorted(name for o in options for name in _names(o))), default)}
    for option in options:
        for step, part, its_default in _parts(option):
            shapes |= _shapes(path + step, part, its_default)
    return shapes


def _options(info):
    if isinstance(info, inspect.Metadata):
        return _options(info.type)
    if isinstance(info, inspect.UnionType):
        return [option for each in info.types for option in _options(each)]
    return [info]


def _names(info):
    if isinstance(info, inspect.LiteralType):
        return map(repr, info.values)
    if isinstance(info, inspect.EnumType):
        return (repr(member.value) for member in info.cls)
    if isinstance(info, inspect.CollectionType):
        return ["list"]
    return [type(info).__name__.removesuffix("Type").lower()]


def _parts(info):
    """Each step into a type, with the type that is there and its default."""
    if isinstance(info, inspect.StructType):
        fields = sorted(info.fields, key=lambda field: field.encode_name)
        return [(f".{field.encode_name}", field.type, _default(field)) for field in fields]
    if isinstance(info, inspect.CollectionType):
        return [("[]", info.item_type, "")]
    if isinstance(info, inspect.TupleType):
        return [(f"[{place}]", item, "") for place, item in enumerate(info.item_types)]
    if isinstance(info, inspect.DictType):
        return [("{key}", info.key_type, ""), ("{}", info.value_type, "")]
    return []


def _default(field):
    if field.required:
        return ""
    value = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    # A struct's own fields have lines of their own.
    return "{}" if _is_plain_struct(value) else msgspec.json.encode(value, order="sorted").decode()


def _is_plain_struct(value):
    if not isinstance(value, msgspec.Struct):
        return False
    return not any(f.required for f in msgspec.structs.fields(value)) and value == type(value)()


def as_text(schema):
    return "".join(
        f"{path}: {shape.type}" + (f" = {shape.default}\n" if shape.default else "\n")
        for path, shape in schema.items()
    )


def from_text(text):
    lines = (line.split(": ", 1) for line in text.splitlines())
    return {path: Shape(*shape.split(" = ", 1)) for path, shape in lines}


def breaking_changes(before, after):
    """Each way in which what was stored as `before` would be refused or misread as `after`."""
    for path, was in before.items():
        if path not in after:
            if _parent(path) in after or not _parent(path):
                yield f"{path} is gone"
        elif not {*was.type.split(" | ")} <= {*after[path].type.split(" | ")}:
            yield f"{path} was {was.type}, and is now {after[path].type}"
        elif was.default and after[path].default != was.default:
            yield f"the default of {path} was {was.default}"
    for path, now in after.items():
        if path not in before and _parent(path) in before and not now.default:
            yield f"{path} is new, and has no default"


def _parent(path):
    return path[: max(0, *map(path.rfind, ".[{"))]
