import json
from hashlib import sha256
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arbitrator.engine.refusal import Malformed
from arbitrator.formats.campaigns import archive_reader
from arbitrator.formats.campaigns.archive_reader import read_archive
from arbitrator.formats.campaigns.archive_writer import Archive, lines
from arbitrator.formats.campaigns.campaign_files import read_campaign_file
from tests.club import Club
from tests.exports.played import GAMES, history, roles
from tests.imports.damage import SPLICES, spliced

CAMPAIGN = Club("dominion", ["Iron Saints", "Żelazne 💀"]).campaign
LINES = list(lines(Archive(CAMPAIGN)))
FILE = b"".join(LINES)


def resealed(*records):
    kept = [json.dumps(record).encode() for record in records]
    seal = b'{"sha256":"%s"}' % sha256(b"".join(kept)).hexdigest().encode()
    return b"\n".join([*kept, seal])


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=8)
@given(seed=st.integers(0, 1), share=st.floats(0, 1))
def test_export_then_import_looks_the_same_to_every_role(game, seed, share):
    played = history(game, seed)
    campaign = played[round((1 - share) * (len(played) - 1))]
    copy = read_archive(BytesIO(b"".join(lines(Archive(campaign))))).campaign
    for viewer in roles(campaign):
        assert copy.view(viewer) == campaign.view(viewer)
        assert copy.actions(viewer) == campaign.actions(viewer)
        assert list(copy.log(viewer)) == list(campaign.log(viewer))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_file_that_an_editor_or_a_shell_saved_again_still_imports(encoding, line_end):
    saved = f"\n{FILE.decode()}\n".replace("\n", line_end).encode(encoding)
    assert read_campaign_file(BytesIO(saved)).campaign.state == CAMPAIGN.state


@given(splices=SPLICES)
def test_damage_is_refused_or_changes_nothing(splices):
    try:
        state = read_archive(BytesIO(spliced(FILE, splices))).campaign.state
    except Malformed:
        return
    assert state == CAMPAIGN.state


HEADER, FOUNDING = map(json.loads, LINES[:2])
STRAY = {"type": "presence_changed", "seat": "9", "presence": "paused"}
REFUSED = {
    "not a campaign that Arbitrator exported": b'{"campaign": {}}',
    "format version 3": FILE.replace(b'"version":2', b'"version":3', 1),
    "file is cut short": b"".join(LINES[:-1]),
    "Line 2 is damaged or cut short": FILE[:900],
    "changed or damaged": FILE.replace(b"Iron", b"Zinc"),
    "has been changed": FILE.replace(b"Iron", b"\xcdron"),
    "first line is not the header": json.dumps([HEADER, FOUNDING], indent=2).encode(),
    "since it was exported": FILE + FILE,
    "from 1 to 200,000": resealed(HEADER | {"entries": 200_001}),
    "Line 2 is damaged": LINES[0] + b'{"events":' + b"[" * 100_000,
    "empty lines": LINES[0] + b"\n" * 2000,
    "do not make up": resealed(HEADER, FOUNDING | {"events": [*FOUNDING["events"], STRAY]}),
    "events do not make": resealed(HEADER | {"games": 1}, FOUNDING, HEADER, FOUNDING),
    "Line 3 is not the header": resealed(HEADER | {"games": 1}, FOUNDING, FOUNDING),
    "make up a campaign": resealed(HEADER, FOUNDING | {"events": []}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(Malformed, match=cause):
        read_archive(BytesIO(REFUSED[cause]))


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(archive_reader, "MAX_IMPORT", len(FILE) // 2)
    with pytest.raises(Malformed, match="file is at most"):
        read_archive(BytesIO(FILE))
