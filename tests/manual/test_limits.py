"""The figures in docs/limits.md are those that the code enforces."""

import re

from msgspec.inspect import Metadata, UnionType, type_info

from arbitrator.engine import limits
from arbitrator.engine.registry import rule_set
from tests.manual.pages import sources, text

UNITS = {"": 1, "kB": 1000, "MB": 1_000_000}
CONSTANTS = {
    "Seats": "MAX_SEATS",
    "Events": "MAX_EVENTS",
    "Stored events": "MAX_JOURNAL",
    "Characters in a name": "MAX_NAME",
    "Characters in a text": "MAX_TEXT",
    "A typed figure": "MAX_FIGURE",
    "Fighters in a gang": "MAX_FIGHTERS",
    "Territories on a Dominion map": "MAX_TERRITORIES",
    "Gangs in a nest game": "MAX_GANGS",
    "Points in a nest game's crew": "MAX_RATING",
    "An upload": "MAX_UPLOAD",
    "An upload, unpacked": "MAX_UNPACKED",
    "Files in a packed upload": "MAX_MEMBERS",
    "A whole campaign's file": "MAX_IMPORT",
    "A rule pack": "MAX_PACK",
    "Levels of nesting": "MAX_NESTING",
    "Elements in a file": "MAX_ELEMENTS",
    "Rows in a sheet": "MAX_ROWS",
    "Columns in a sheet": "MAX_COLUMNS",
    "Sheets in a workbook": "_MAX_SHEETS",
    "Units in a roster": "MAX_UNITS",
}


def stated():
    rows = re.findall(r"^\| (.+?) \| (\d[\d,]*) ?(\w*) \|", text("limits.md"), re.MULTILINE)
    return {what: int(figure.replace(",", "")) * UNITS[unit] for what, figure, unit in rows}


def field(struct, name):
    """A field's type with its bounds, leaving out None."""
    [kind] = [each.type for each in struct.fields if each.name == name]
    kind = kind.type if isinstance(kind, Metadata) else kind
    return kind.types[0] if isinstance(kind, UnionType) else kind


def enforced():
    """Each row's figures: a constant may be defined in several modules, and all must agree."""
    code = "\n".join(sources("src/**/*.py").values())
    nest = type_info(rule_set("nest").settings_type)
    systems = field(type_info(rule_set("dallaran").tables_type), "systems")
    piles = ("big", "normal", "small", "loot")
    constants = {
        what: set(map(int, re.findall(rf"^{name}: Final = ([\d_]+)$", code, re.MULTILINE)))
        for what, name in CONSTANTS.items()
    }
    return constants | {
        "Characters in a reason": {type_info(limits.Reason).max_length},
        "Cards in a nest game's pile": {field(nest, pile).le for pile in piles},
        "Blips in a nest game": {field(nest, "blips").le},
        "Systems in Dallaran": {systems.max_length},
        "Planets in a system": {field(systems.item_type, "planets").max_length},
    }


def test_each_figure_is_the_one_in_the_code():
    assert {what: {figure} for what, figure in stated().items()} == enforced()


def test_each_of_the_engines_limits_is_stated():
    assert {name for name in vars(limits) if name.startswith("MAX_")} <= {*CONSTANTS.values()}


def test_the_readmes_headline_agrees():
    headline = re.search(r"up to (\d+) players \(.*the nest: (\d+)\)", text("README.md"))
    assert [*map(int, headline.groups())] == [stated()["Seats"], stated()["Gangs in a nest game"]]


def test_the_proxy_lets_the_largest_files_through():
    upload, campaign = re.findall(r"client_max_body_size (\d+)m", text("hosting.md"))
    assert int(upload) * 2**20 > stated()["An upload"]
    assert int(campaign) * 2**20 > stated()["A whole campaign's file"]
