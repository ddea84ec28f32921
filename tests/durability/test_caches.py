"""No cache grows with what users send. tests/store weighs the cache of campaigns."""

import ast
import gc
import tracemalloc
from pathlib import Path

import pytest

import arbitrator
from tests.remote import Remote

pytestmark = pytest.mark.once

SOURCE = Path(arbitrator.__file__).parent
FEW_VALUES = {"ruleset", "ruleset_id", "game_pages", "group", "part"}
"""Arguments that name one of the installed games, or a group of entry points."""
KEYED_BY_THE_PROGRAM = {
    "a static file's name": {"asset", "_text"},
    "a route's name": {"_pattern", "_campaign_pattern"},
    "a game's type of settings or of command": {"of", "editable_fields"},
    "a test's class": {"history"},
    "gone when its forecast ends": {"length"},
}


def test_a_cache_with_no_bound_is_keyed_only_by_the_program():
    endless = {
        node.name
        for file in SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.FunctionDef)
        and {"cache", "lru_cache(maxsize=None)"} & set(map(ast.unparse, node.decorator_list))
        and {argument.arg for argument in node.args.args} - FEW_VALUES
    }
    assert "asset" in endless
    assert not endless.difference(*KEYED_BY_THE_PROGRAM.values())


def long_field(club, filler):
    fixed = {"_fixed": '{"type": "set_figures"}', "_as": "arbitrator"}
    return club.http.press(f"{club.home}desk/", **fixed, **{f"figures.{filler}": "1"})


def long_dice(club, filler):
    relics = {"intact": f"D6{filler}", "defiled": "0", "reputation": "0"}
    return tables(club, scenarios=[{"name": "Padded", "relics": relics}])


def long_gang_type(club, filler):
    return tables(club, counts_as={f"Cult{filler}": "Orlock"})


def tables(club, **tables):
    """With a faulty setting, so that sound tables are not stored."""
    return club.post(
        "arbitrator", {"type": "change_tables", "tables": tables, "settings": {"a": 1}}
    )


@pytest.mark.parametrize("send", [long_field, long_dice, long_gang_type])
def test_nothing_is_kept_of_a_long_value_that_is_refused(http, send, caplog):
    caplog.set_level("ERROR", "django.request")  # pytest would keep each request that is logged.
    club = Remote(http)
    http.enter(club.keys["arbitrator"])
    send(club, " 1")
    tracemalloc.start()
    try:
        for number in range(5):
            assert send(club, " " * (500_000 + number)).is_client_error
        gc.collect()
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < 1_000_000
