"""`list`, `backup`, `restore` and `check`, and bad input to the host's commands."""

import json

import pytest

from tests.remote import Remote
from tests.server import client, environment, free_port, query, run, serving


def message(done):
    """The one message of a command that failed, without Typer's usage and frame."""
    assert (done.returncode != 0, done.stdout) == (True, "")
    assert "Traceback" not in done.stderr
    return " ".join(done.stderr.replace("│", " ").split())


def test_a_damaged_campaign_is_found_spares_the_others_and_is_restored_while_serving(tmp_path):
    data, file = tmp_path / "data", tmp_path / "club.sqlite3"
    with serving(data) as server, client(server.url) as http:
        damaged, sound = Remote(http).play(moves=3), Remote(http, "nest", name="The vents")
        assert run("backup", file, data=data).returncode == 0
        query(data, f"DELETE FROM entry WHERE campaign_id = '{damaged.id}' AND number = 2")
        checked = run("check", "--json", data=data)
        assert checked.returncode == 1
        assert [each["id"] for each in json.loads(checked.stdout)["findings"]] == [damaged.id]
        listed = json.loads(run("list", "--json", data=data).stdout)
        assert [(each["id"], each["name"], each["status"]) for each in listed] == [
            (sound.id, "The vents", "setup"),
            (damaged.id, "Club night", "running"),
        ]
        sound.do("arbitrator", "start")
        assert "Restored 2 campaigns" in run("restore", file, "--force", data=data).stdout
        assert sound.view()["status"] == "setup"
        damaged.play(moves=1)
    assert "found no damage" in run("check", data=data).stdout


def test_data_from_a_newer_version_is_refused_and_left_as_it_is(tmp_path):
    assert run("list", data=tmp_path).stdout == "There are no campaigns yet.\n"
    newer = "('store', '9999_later', '2030-01-01')"
    query(tmp_path, f"INSERT INTO django_migrations (app, name, applied) VALUES {newer}")
    done = run("serve", "--port", free_port(), data=tmp_path, timeout=60)
    assert "written by a newer Arbitrator. Upgrade" in message(done)
    assert not query(tmp_path, "SELECT * FROM access_key")


@pytest.mark.once
def test_a_file_that_is_not_a_database_is_named_as_damaged_and_kept(tmp_path):
    (file := tmp_path / "arbitrator.sqlite3").write_text("name,faction\n" * 500)
    assert "The database file is damaged" in message(run("list", data=tmp_path))
    assert file.read_text() == "name,faction\n" * 500


@pytest.mark.once
@pytest.mark.parametrize(
    ("line", "variables", "cause"),
    [
        ("serve --port 70000", {}, "65535"),
        ("serve --workers 0", {}, "--workers"),
        ("serve --public-url club.example", {}, "--public-url takes an address"),
        ("serve --data file", {}, "is a file"),
        ("demo --port eight", {}, "integer"),
        ("host-link --public-url https://club.example/games", {}, "with no path"),
        ("list --data file/below", {}, "Not a directory"),
        ("list", {"DATABASE_URL": "mysql://me:a-password@localhost/club"}, "must look like"),
        ("list", {"DATABASE_URL": "postgresql://me:a-password@127.0.0.1:{port}/a"}, "is not open"),
        ("backup nowhere/copy", {}, "There is no folder"),
        ("backup file", {}, "add --force"),
        ("restore file", {}, "is not a backup"),
    ],
)
def test_bad_input_gets_one_message_that_names_the_cause(tmp_path, line, variables, cause):
    (tmp_path / "file").write_text("precious")
    variables = {name: value.format(port=free_port()) for name, value in variables.items()}
    env = environment(ARBITRATOR_DATA=str(tmp_path / "data"), **variables)
    said = message(run(*line.split(), env=env, cwd=tmp_path, timeout=60))
    assert cause in said
    assert "a-password" not in said
    assert (tmp_path / "file").read_text() == "precious"
