"""A rule set's settings and tables as a TOML file to edit and use again (C13)."""

from collections.abc import Mapping
from typing import Any, Final

import msgspec
import tomli_w

from arbitrator.engine.input.shapes import shape_of
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.state import Settings, Tables

_PREFACE: Final = """\
# A rule pack for Arbitrator. Edit it, then choose it when you create a campaign.
# A setting or a table that you delete goes back to the standard one.
"""
NOT_RULES: Final = ("start_date", "time_zone")
"""The settings that packs leave out: they belong to one campaign, and would not suit the next."""


def write_pack(
    rules: RuleSet[Any], settings: Settings | None = None, tables: Tables | None = None
) -> str:
    """A campaign's rules, or with only `rules` the standard ones."""
    settings = settings or rules.settings_type()
    engine, game = rules.version
    heading = {"ruleset": rules.id, "version": engine, "game_version": game}
    lines = [_PREFACE, tomli_w.dumps(heading), "[settings]"]
    for field in msgspec.structs.fields(settings):
        if (name := field.encode_name) not in NOT_RULES:
            about = shape_of(rules.settings_type, name).schema
            lines.append(f"# {about.get('title', name)}. {about.get('description', '')}".strip())
            lines.append(_setting(name, getattr(settings, field.name)))
    chosen = rules.standard_tables if tables is None else _as_written(tables)
    return "\n".join([*lines, tomli_w.dumps({"tables": chosen})])


def _setting(name: str, value: object) -> str:
    """A setting's line of TOML. An empty one is commented out, since TOML has no null."""
    return f"# {name} =\n" if value is None else f"{name} = {_inline(_without_defaults(value))}\n"


def _inline(value: object) -> str:
    """A value as TOML on one line. A table's header would capture the settings that follow it."""
    if isinstance(value, dict):
        pairs = (f"{_inline(key)} = {_inline(item)}" for key, item in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"value": value}).removeprefix("value = ").strip()


def _as_written(tables: Tables) -> dict[str, Any]:
    """Every table as plain data, since one left out is standard, but no row's defaults."""
    each = zip(tables.__struct_encode_fields__, msgspec.structs.astuple(tables), strict=True)
    return {name: _without_defaults(table) for name, table in each if table is not None}


def _without_defaults(value: object) -> Any:
    if isinstance(value, msgspec.Struct):
        fields = ((field, getattr(value, field.name)) for field in msgspec.structs.fields(value))
        return {f.encode_name: _without_defaults(item) for f, item in fields if item != _default(f)}
    if isinstance(value, Mapping):
        return {str(key): _without_defaults(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_without_defaults(item) for item in value]
    return msgspec.to_builtins(value)


def _default(field: msgspec.structs.FieldInfo) -> object:
    return field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
