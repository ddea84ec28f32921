from zipfile import ZIP_BZIP2

import pytest

from arbitrator.engine.refusal import Malformed
from arbitrator.formats.reading.files import NOT_UNICODE
from arbitrator.formats.rosters.detection import read_roster
from arbitrator.formats.rosters.roster import Member
from tests.imports.files import (
    army,
    battlescribe,
    ganger,
    munda_manager,
    new_recruit,
    selection,
    yaktribe,
    zipped,
)

XML = battlescribe(army())


def test_a_yaktribe_gang_keeps_its_stated_figures():
    gang = read_roster(yaktribe())
    assert (gang.name, gang.faction, gang.outlaw) == ("Mother’s Ruin", "Cawdor", True)
    assert (gang.rating, gang.credits, gang.reputation, gang.wealth) == (1185, 35, 7, 1260)
    assert gang.members == [
        Member(id="901", name='"Wick" Tallow', type="Ganger", cost=245, xp=6),
        Member(id="902", name="Snuff", type="Ganger", cost=60, xp=0, status="recovering"),
        Member(id="903", name="Rat", type="Ganger", cost=0, xp=0, status="dead"),
    ]
    assert gang.warnings == []


def test_an_older_yaktribe_gang_has_no_wealth_or_alignment():
    gang = read_roster(
        yaktribe(wealth=..., alignment=..., credits=-15, reputation="", gangers=None)
    )
    assert (gang.wealth, gang.outlaw, gang.credits, gang.reputation) == (None, None, -15, None)
    assert gang.members == []


def test_yaktribe_text_is_unescaped_only_once():
    assert read_roster(yaktribe(gang_name="R &amp;amp; R")).name == "R &amp; R"


def test_an_unknown_status_is_mentioned():
    gang = read_roster(yaktribe(gangers=[ganger(1, "Snuff", status="Sulking")]))
    assert gang.warnings == ["Snuff is “Sulking”, and was taken as ready."]


CONTAINERS = {
    ".ros": XML,
    ".ros from Notepad": b"\r\n" + XML,
    ".ros in UTF-16": XML.decode().encode("utf-16"),
    ".rosz": zipped({"Third.ros": XML}),
    ".rosz from macOS": zipped({"a/": "", "a/Third.ros": XML, "__MACOSX/a/._Third.ros": "x"}),
    "JSON": new_recruit(army()),
    "JSON with a byte-order mark": b"\xef\xbb\xbf" + new_recruit(army()),
}


@pytest.mark.parametrize("container", CONTAINERS)
def test_an_army_reads_the_same_in_every_container(container):
    roster = read_roster(CONTAINERS[container])
    assert (roster.name, roster.faction, roster.rating) == ("Third Company", "Ash Guard", 350)
    assert [(unit.id, unit.name, unit.type, unit.cost) for unit in roster.members] == [
        ("1", "Old Brásk", "Captain", 120),
        ("2", "Squad", "Squad", 85),
        ("3", "Squad", "Squad", 85),
        ("4", "Shrine", "Shrine", 60),
    ]
    assert (roster.credits, roster.warnings) == (None, [])


def test_a_total_that_differs_from_the_units_is_kept_with_a_warning():
    roster = read_roster(battlescribe(army(costs=[{"name": "pts", "value": 1400}])))
    assert roster.rating == 1400
    assert roster.warnings == ["The roster's total is 1,400, but its units add up to 350."]


def test_the_limit_is_not_taken_for_a_missing_total():
    roster = read_roster(battlescribe(army(costs=[])))
    assert (roster.rating, roster.members[0].cost) == (None, 120)


@pytest.mark.parametrize("currency", ["Credits", " Points", "Point(s)", "Pts.", "Credit(s)"])
def test_other_games_count_in_other_words(currency):
    costs = [{"name": "pts", "value": 0}, {"name": currency, "value": 62.5}]
    forces = [{"selections": [selection("Juve", "model", costs=costs)]}]
    roster = read_roster(battlescribe(army(costs=costs, forces=forces)))
    assert (roster.rating, roster.members[0].cost, roster.faction) == (62.5, 62.5, None)


def test_a_roster_that_is_not_unicode_says_so():
    roster = read_roster(battlescribe(army()).decode().encode("cp1252"))
    assert (roster.members[0].name, roster.warnings) == ("Old Brásk", [NOT_UNICODE])


def test_units_in_a_game_without_points_have_no_cost():
    forces = [{"selections": [selection("Scout", "model")]}]
    assert read_roster(new_recruit(army(costs=[], forces=forces))).members[0].cost is None


def test_a_unit_profile_from_an_old_battlescribe_counts():
    old = selection("Tank", "upgrade", 90, profiles=[{"profileTypeName": "Unit"}])
    assert len(read_roster(battlescribe(army(forces=[{"selections": [old]}]))).members) == 1


REFUSED = {
    "not a YakTribe gang": b"Player,Gang\nZoe,Iron Saints",
    "a whole campaign": munda_manager(),
    "starts with <catalogue>": b"<catalogue name='Ash Guard'/>",
    "no name and no forces": b'{"roster": {}}',
    "XML is damaged or cut short": XML[:-30],
    "not valid JSON": yaktribe()[:-30],
    "file is damaged, cut short": zipped({"a.ros": XML})[:-30],
    "holds 2 rosters": zipped({"a.ros": XML, "b.ros": XML}),
    "unpacks to more than 50 MB": zipped({"a.ros": b" " * 50_000_001}),
    "unusual compression": zipped({"a.ros": XML}, ZIP_BZIP2),
    "entities": b'<!DOCTYPE r [<!ENTITY a "aa">]><roster name="&a;"/>',
    "XML is nested more than 100": b"<roster>" + b"<forces><force>" * 5000,
    "JSON is nested more than 100": b'{"roster":' + b"[" * 200 + b"]" * 200 + b"}",
    "300,000 objects and lists": b'{"roster":{"forces":[%s{}]}}' % (b"{}," * 300_000),
    "101 fighters": yaktribe(gangers=[ganger(n, "Scum") for n in range(101)]),
    "ganger_id “1”": yaktribe(gangers=[ganger(1, "A"), ganger(1, "B")]),
    "rating: “lots”": yaktribe(gang_rating="lots"),
    "501 units": new_recruit(army(forces=[{"selections": [selection("A", "unit")] * 501}])),
    "costs 1, value": battlescribe(army(costs=[{"name": "pts", "value": "NaN"}])),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(Malformed, match=cause):
        read_roster(REFUSED[cause])
