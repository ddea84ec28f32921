"""The programs in the released manual run unchanged."""

import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

from arbitrator.formats.packs.pack_reader import read_pack
from tests.remote import HOST_KEY, Remote
from tests.server import client, environment, install, serving
from tests.stored.frozen import V1

pytestmark = pytest.mark.once

MANUAL = V1 / "manual"


def example(page, language):
    tokens = MarkdownIt().parse((MANUAL / page).read_text(encoding="utf-8"))
    [text] = [token.content for token in tokens if token.info == language]
    return text


def test_its_api_script_plays_a_campaign_to_its_end(server):
    script = example("api.md", "python").replace("http://127.0.0.1:8000", server.url)
    env = environment(ARBITRATOR_HOST_KEY=HOST_KEY, NO_PROXY="*")
    printed = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
    assert "The campaign is over." in printed


def test_its_packs_found_campaigns_that_play_to_their_ends(http):
    ashen_reach = (MANUAL / "ashen-reach.toml").read_bytes()
    for pack in map(read_pack, (example("rule-packs.md", "toml").encode(), ashen_reach)):
        club = Remote(http, pack.ruleset, settings=pack.settings, tables=pack.tables)
        view = club.play().view()
        assert view["status"] == "finished"
        assert view["settings"].items() >= pack.settings.items()


def test_its_plug_in_plays_to_its_end_and_is_exported_and_imported(tmp_path):
    install(MANUAL / "king-of-the-hill", packages := tmp_path / "packages")
    env = {"ARBITRATOR_HOST_KEY": HOST_KEY, "PYTHONPATH": str(packages)}
    with (
        serving(tmp_path / "data", "--workers", "1", env=env) as server,
        client(server.url) as http,
    ):
        club = Remote(http, "hill").play()
        copy = Remote.imported(http, club.export())
        assert copy.view()["status"] == "finished"
        assert copy.log() == club.log()
