import json

import pytest

from tests.imports import files
from tests.server import run


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (path := tmp_path / "any name.bin").write_bytes(content)
        return path

    return save


def test_roster_prints_the_fixed_fields(saved):
    path = saved(files.battlescribe(files.army()))
    roster = json.loads(run("roster", path, "--json").stdout)
    wanted = {"name": "Third Company", "faction": "Ash Guard", "rating": 350, "warnings": []}
    assert roster.items() >= (wanted | {"credits": None, "reputation": None}).items()
    assert roster["members"][0].items() >= {"name": "Old Brásk", "cost": 120}.items()
    assert "Old Brásk  Captain  120" in run("roster", path).stdout


def test_players_prints_a_sheet(saved):
    path = saved(b"Gang;Rating\n[b]Rats;1.250\nDogs;tbc")
    sheet, shown = json.loads(run("players", path, "--json").stdout), run("players", path)
    assert sheet["players"] == [
        {"name": "[b]Rats", "faction": None, "rating": 1250},
        {"name": "Dogs", "faction": None, "rating": None},
    ]
    assert ("[b]Rats  1250" in shown.stdout, sheet["warnings"][0] in shown.stderr) == (True, True)


@pytest.mark.parametrize("command", ["roster", "players", "import", "export"])
def test_bad_input_gets_one_line_on_standard_error(saved, data, command):
    done = run(command, saved(b"PK\x03\x04 and no more"), data=data)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)


def test_a_failed_export_leaves_the_earlier_copy_alone(saved, data):
    run("export", "unknown", "--output", copy := saved(b"last week"), data=data)
    assert copy.read_bytes() == b"last week"


def test_a_campaign_moves_from_one_data_folder_to_another(saved, tmp_path):
    here, there = tmp_path / "here", tmp_path / "there"
    first = run("import", saved(files.munda_manager()), "--cycle", 2, "--json", data=here)
    export = run("export", json.loads(first.stdout)["id"], "--data", here).stdout
    made = json.loads(run("import", "/dev/stdin", "--json", data=there, input=export).stdout)
    assert set(made["keys"]["players"]) == {"1", "2"}
    run("export", made["id"], "--output", again := tmp_path / "again.jsonl", data=there)
    assert again.read_text("utf-8").splitlines()[1:-2] == export.splitlines()[1:-1]
    kept = again.read_bytes()
    assert "exists" in run("export", made["id"], "--output", again, data=there).stderr
    assert again.read_bytes() == kept, "it could as well have been a backup, or the database"
