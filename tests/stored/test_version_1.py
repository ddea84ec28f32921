"""What version 1 exported opens as it was, can be amended, and plays to its end."""

import json
from hashlib import sha256
from random import Random

import msgspec
import pytest

from arbitrator.engine.actions import Subject
from arbitrator.engine.dice import Dice
from arbitrator.engine.seats import ARBITRATOR, SPECTATOR, Viewer
from arbitrator.engine.storage.decoder import Decoder
from arbitrator.engine.storage.upgrades import Version
from arbitrator.engine.tools.house_rules import plain
from arbitrator.engine.views import View
from arbitrator.formats.campaigns import archive_writer
from arbitrator.formats.packs.pack_reader import read_pack
from arbitrator.testing.conformance import stored_and_read_back
from arbitrator.testing.playouts import onward, played
from checks import fixtures
from tests.club import MONDAY
from tests.stored.frozen import NAMES, V1, as_far_as, as_json, campaign, export, shown

pytestmark = pytest.mark.once

NECROMUNDA = [name for name in NAMES if shown(name).get("battles")]


class NoDice(Dice):
    def __init__(self):
        super().__init__(None)


def log_of(campaign, viewer):
    return [entry.text for entry in campaign.log(viewer)][::-1]


def test_no_frozen_file_has_changed():
    sums = dict(line.split()[::-1] for line in (V1 / "SHA256SUMS").read_text().splitlines())
    files = [file for file in V1.rglob("*") if file.is_file() and file.name != "SHA256SUMS"]
    found = {
        file.relative_to(V1).as_posix(): sha256(file.read_bytes()).hexdigest() for file in files
    }
    assert found == sums, "these stand for clubs' data: put them back, and write an upgrade"


@pytest.mark.parametrize("name", NAMES)
def test_it_shows_everyone_what_it_showed(name):
    opened, then = campaign(name), shown(name)
    view = opened.view(SPECTATOR)
    public = as_json({field: getattr(view, field) for field in View.__struct_fields__})
    assert as_far_as(public, then["view"]) == then["view"]
    assert log_of(opened, SPECTATOR) == then["log"]
    for seat in opened.state.seats:
        own = then["seats"].get(seat, {"board": {}, "log": []})
        board = then["view"]["board"] | own["board"]
        assert as_far_as(as_json(opened.view(Viewer(seat=seat)).board), board) == board
        log = log_of(opened, Viewer(seat=seat))
        assert [text for text in log if text not in then["log"]] == own["log"]


@pytest.mark.parametrize("name", NECROMUNDA)
def test_its_past_battles_read_as_they_did(name):
    then = shown(name)["battles"]
    assert as_far_as(as_json(dict(campaign(name).state.closed.items())), then) == then


def dropped(stored, value, path):
    """The paths of the stored values that no field of `value` took."""
    if isinstance(value, msgspec.Struct):
        fields = dict(
            zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True)
        )
        yield from (f"{path}.{name}" for name in stored.keys() - fields.keys() - {"type"})
        for name in stored.keys() & fields.keys():
            yield from dropped(stored[name], fields[name], f"{path}.{name}")
    elif isinstance(value, dict | tuple | list):
        inner = (stored.values(), value.values()) if isinstance(value, dict) else (stored, value)
        for part, item in zip(*inner, strict=True):
            yield from dropped(part, item, path)


def test_no_stored_value_is_dropped_on_the_way_in():
    short = [each for game in fixtures.GAMES for each in fixtures.exports(V1 / "short", game)]
    for file in (*map(export, NAMES), *short):
        opened = fixtures.opened(file)
        decoder, lines = Decoder(opened.rules), file.splitlines()[1:-1]
        for entry, line in zip([*opened.journal.newest_first()][::-1], lines, strict=True):
            stored = decoder.upgraded(entry.number, json.loads(line)["events"], Version(1, 1))
            for event, read in zip(stored, entry.events, strict=True):
                assert not list(dropped(event, read, event["type"])), "it needs an upgrade"


@pytest.mark.parametrize("name", NECROMUNDA)
def test_a_result_that_is_amended_to_itself_rolls_nothing_and_pays_the_same(name):
    before = campaign(name)
    waiting = {payout.battle for payout in before.state.payouts}
    for battle in before.state.closed.values():
        if battle.stage == "fought" and battle.id not in waiting:
            about = Subject("battle", battle.id)
            [offer] = before.actions(ARBITRATOR, about=about, types=["amend_result"])
            command = before.rules.read_command(offer.body())
            after = before.play(ARBITRATOR, command, MONDAY, NoDice())
            assert after.state.payouts == before.state.payouts
            assert next(after.log(SPECTATOR)).sentences[-1] == "In all: no figure changes."


@pytest.mark.parametrize("name", [name for name in NAMES if name.startswith("dallaran")])
def test_a_dallaran_result_can_be_amended(name):
    before = campaign(name)
    for battle in before.view(SPECTATOR).battles():
        about = Subject("battle", battle.id)
        for offer in before.actions(ARBITRATOR, about=about, types=["amend_result"]):
            after = played(before, ARBITRATOR, offer.body(), Random(0))
            assert (after.state.battle(battle.id).winner or "draw") == offer.body()["winner"]


def test_a_roll_that_was_undone_is_used_again():
    before = campaign("nest-mid-play")
    spare = before.journal.spare[0]
    reveal = {"type": "reveal_blip", "blip": before.state.blips[0], "band": "far"}
    after = before.play(Viewer(seat="1"), before.rules.read_command(reveal), MONDAY, NoDice())
    assert after.latest.events[0] == spare


@pytest.mark.parametrize("name", NAMES)
def test_it_plays_to_its_end_and_is_exported_as_todays_version(name):
    *_, finished = onward(campaign(name), Random(0))
    assert finished.state.status == "finished"
    assert stored_and_read_back(finished).state == finished.state
    file = b"".join(archive_writer.lines(archive_writer.Archive(finished)))
    assert file.startswith(b'{"format":"arbitrator-campaign","version":2,')
    assert fixtures.opened(file).state == finished.state


@pytest.mark.parametrize("game", fixtures.GAMES)
def test_a_downloaded_pack_gives_the_rules_of_the_campaign_that_it_came_from(game):
    pack = read_pack((V1 / "packs" / f"{game}-house-rules.toml").read_bytes()).in_full()
    state = campaign(f"{game}-house-rules").state
    assert pack.tables == plain(state.tables)
    assert pack.settings.items() <= plain(state.settings).items()


@pytest.mark.parametrize("game", fixtures.GAMES)
def test_a_downloaded_pack_of_the_standard_rules_is_still_the_standard_rules(game):
    pack = read_pack((V1 / "packs" / f"{game}-standard.toml").read_bytes())
    assert pack.in_full() == type(pack)(game).in_full()
