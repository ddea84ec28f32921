"""Rule packs: a rule set's settings and tables as TOML, edited by a club (C13)."""

import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches
from math import isfinite
from typing import Annotated, Any, Final

import msgspec
from msgspec import Meta, Struct

from arbitrator.engine.input.reading import read, read_json
from arbitrator.engine.limits import MAX_NESTING
from arbitrator.engine.refusal import Malformed, Refusal, ensure
from arbitrator.engine.registry import rule_set
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.storage.upgrades import Version
from arbitrator.engine.tools.house_rules import plain

from ..reading.files import check_size, decode
from .pack_writer import NOT_RULES

MAX_PACK: Final = 500_000

_TOO_DEEP: Final = f"The pack is nested more than {MAX_NESTING} levels deep."
_KEY_PART: Final = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_DEEP_KEY: Final = re.compile(rf"(?m)(?:^|[{{,])[\[ \t]*+(?:{_KEY_PART}){{{MAX_NESTING}}}")


class Pack(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's house rules, as a `Charter` takes them. What they leave out stays standard."""

    ruleset: str
    settings: dict[str, Any] = {}
    tables: dict[str, Any] = {}

    def in_full(self) -> "Pack":
        """With the standard rules written in, so that it can replace a campaign's house rules."""
        rules = rule_set(self.ruleset)
        standard = plain(rules.settings_type())
        settings = {key: standard[key] for key in standard if key not in NOT_RULES} | self.settings
        tables = msgspec.convert(rules.standard_tables | self.tables, rules.tables_type)
        typed = plain(msgspec.convert(settings, rules.settings_type, strict=False))
        return Pack(self.ruleset, {key: typed[key] for key in settings}, plain(tables))


class _PackFile(Pack, frozen=True):
    """A pack as its file has it. One that names no version is read as the first."""

    version: Annotated[int, Meta(ge=1)] = 1
    game_version: Annotated[int, Meta(ge=1)] = 1


def read_pack(data: bytes, wanted: RuleSet[Any] | None = None) -> Pack:
    """A pack that its rule set accepts, and that is for the `wanted` one if that is given."""
    check_size(data)
    if len(data) > MAX_PACK:
        raise Malformed(f"A rule pack is at most {MAX_PACK // 1000} kB.")
    document = _toml(decode(data).text)
    if "ruleset" not in document:
        raise Malformed('A rule pack starts by naming its game, as in: ruleset = "dominion".')
    _check_names("The pack", document, _PackFile)
    pack = read(document, _PackFile, place="The pack")
    try:
        rules = rule_set(pack.ruleset.strip().casefold())
    except Refusal as unknown:
        raise Malformed(unknown.detail) from None
    if wanted and rules is not wanted:
        raise Malformed(f"This pack is for {rules.name}, and not for {wanted.name}.")
    _upgrade(pack, rules)
    _check_names("Settings", pack.settings, rules.settings_type)
    _check_names("Tables", pack.tables, rules.tables_type)
    read(pack.settings, rules.settings_type, place="Settings", from_text=True)
    rules.read_tables(rules.standard_tables | pack.tables)
    return Pack(rules.id, pack.settings, pack.tables)


def _upgrade(pack: _PackFile, rules: RuleSet[Any]) -> None:
    version = Version(pack.version, pack.game_version)
    ensure(rules.too_new(version, "The pack"))
    for upgrade in rules.upgrades_from(version):
        # A pack is typed by hand, so it may not have the shape that an upgrade expects. The
        # checks that follow then name the fault.
        with suppress(AttributeError, LookupError, TypeError):
            upgrade.settings(pack.settings)
            upgrade.tables(pack.tables)


def _toml(text: str) -> dict[str, Any]:
    """The document as a journal would store it, so a date is a string."""
    # Text that is copied from a web page or a chat has no-break spaces.
    lines = re.sub(r"\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ")
    if _DEEP_KEY.search(lines):
        raise Malformed(_TOO_DEEP)  # The parser's cost grows with the square of a key's depth.
    try:
        parsed = tomllib.loads(lines, parse_float=_finite)
        document: dict[str, Any] = read_json(msgspec.json.encode(parsed))
    except RecursionError:
        raise Malformed(_TOO_DEEP) from None
    except ValueError as error:
        raise Malformed(f"The pack is not valid TOML: {error}.") from None
    return document


def _finite(written: str) -> float:
    if not isfinite(number := float(written)):
        raise Malformed(f"The pack holds “{written[:80]}”, which is not a number.")
    return number


def _check_names(place: str, given: Mapping[str, Any], shape: type[Struct]) -> None:
    """Refuse a name that `shape` has no field for, and suggest the nearest one."""
    for name in given:
        if name not in shape.__struct_encode_fields__:
            near = get_close_matches(name[:80].casefold(), shape.__struct_encode_fields__, 1)
            hint = f" Did you mean “{near[0]}”?" if near else ""
            raise Malformed(f"{place}: there is nothing called “{name[:80]}”.{hint}")
