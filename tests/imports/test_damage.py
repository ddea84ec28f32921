"""Whatever is done to a file, a reader gives a result or a sentence."""

import json
from functools import cache
from io import BytesIO
from zipfile import ZipFile

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arbitrator.engine.refusal import Malformed
from arbitrator.engine.registry import rule_set
from arbitrator.formats.campaigns.campaign_files import read_campaign_file
from arbitrator.formats.packs.pack_reader import read_pack
from arbitrator.formats.packs.pack_writer import write_pack
from arbitrator.formats.rosters.detection import read_roster
from arbitrator.formats.sheets.sign_up import read_pasted, read_sheet
from tests.imports import files
from tests.imports.damage import SPLICES, spliced

CSV = "\n".join(";".join(map(str, row)) for row in files.SIGN_UPS).encode()
FILES = {
    "yaktribe": (read_roster, files.yaktribe()),
    "new recruit": (read_roster, files.new_recruit(files.army())),
    "munda manager": (lambda data: read_campaign_file(BytesIO(data)), files.munda_manager()),
    "ros": (read_roster, files.battlescribe(files.army())),
    "rosz": (read_roster, files.zipped({"a.ros": files.battlescribe(files.army())})),
    "csv": (read_sheet, CSV),
    "xlsx": (read_sheet, files.workbook(files.SIGN_UPS)),
    "pack": (read_pack, write_pack(rule_set("dominion")).encode()),
}

ODD_VALUES = st.sampled_from(
    [None, True, -1, 1.5, 1e300, 10**30, "", "x", "\0", [], [[]], {}, [{}]]
)


def check_answer(reader, data):
    try:
        answer = msgspec.json.encode(reader(data)).decode()
    except Malformed as refusal:
        answer = refusal.detail
    assert answer[-1] in "}.?", "neither a value that can be stored nor a sentence"


def places(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from places(node[key])


@cache
def parts_of_workbook():
    with ZipFile(BytesIO(FILES["xlsx"][1])) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("kind", FILES)
@given(splices=SPLICES)
def test_damaged_bytes_never_crash_a_reader(kind, splices):
    reader, data = FILES[kind]
    check_answer(reader, spliced(data, splices))


@pytest.mark.parametrize(
    "kind", ["yaktribe", "new recruit", "munda manager", "ros", "rosz", "xlsx"]
)
@given(share=st.floats(0, 0.99))
def test_a_file_that_is_cut_short_is_refused(kind, share):
    reader, data = FILES[kind]
    with pytest.raises(Malformed):
        reader(data[: int(share * len(data))])


@pytest.mark.parametrize("kind", ["yaktribe", "new recruit", "munda manager"])
@given(draws=st.data(), value=ODD_VALUES)
def test_a_value_of_the_wrong_kind_never_crashes_a_reader(kind, draws, value):
    reader, data = FILES[kind]
    everywhere = list(places(document := json.loads(data)))
    node, key = everywhere[draws.draw(st.integers(0, len(everywhere) - 1))]
    node[key] = value
    check_answer(reader, json.dumps(document).encode())


@given(
    part=st.sampled_from(["xl/workbook.xml", "xl/worksheets/sheet1.xml", "xl/styles.xml"]),
    splices=SPLICES,
)
def test_damage_inside_a_workbook_never_crashes_the_reader(part, splices):
    parts = parts_of_workbook()
    check_answer(read_sheet, files.zipped(parts | {part: spliced(parts[part], splices)}))


@given(st.lists(st.sampled_from([*',;\t|"\n -1', "Gang", "Rating", "Player", "250", "A", "\0"])))
def test_any_typing_gets_a_list_or_a_sentence(scraps):
    check_answer(read_pasted, "".join(scraps))
