import re
from pathlib import Path

from arbitrator.engine.registry import installed
from arbitrator.formats.packs.pack_reader import read_pack

PAGE = (Path(__file__).parents[2] / "docs/rule-packs.md").read_text("utf-8")


def test_the_example_pack_is_accepted():
    example = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]
    assert read_pack(example.encode()).settings == {"cycle_days": 14}


def test_each_games_tables_are_listed():
    rows = dict(re.findall(r"^\| \[`(\w+)`\]\S+ \| (.*) \|$", PAGE, re.MULTILINE))
    listed = {game: set(re.findall(r"\w+", tables)) for game, tables in rows.items()}
    assert listed == {rules.id: set(rules.tables_type.__struct_fields__) for rules in installed()}
