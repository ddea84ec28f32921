import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arbitrator.engine.refusal import Malformed
from arbitrator.engine.registry import installed, rule_set
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.formats.publishing.exports import exports_of
from arbitrator.formats.publishing.spreadsheets import standings
from arbitrator.formats.reading.files import NOT_UNICODE
from arbitrator.formats.sheets.headings import FIGURES, meanings
from arbitrator.formats.sheets.sign_up import Sheet, read_pasted, read_sheet
from tests.club import Club
from tests.imports.files import SIGN_UPS, saved, workbook, zipped

CLEAN = 'Player,Gang,House,Rating\nZoë,Iron Saints,Goliath,1250\nBo,"Café Rats, Ltd",Van Saar,990\n'
PLAYERS = [
    {"name": "Iron Saints", "player": "Zoë", "faction": "Goliath", "rating": 1250},
    {"name": "Café Rats, Ltd", "player": "Bo", "faction": "Van Saar", "rating": 990},
]
HEADER = "Gang,Rating\n"


def separated(separator, rows=SIGN_UPS):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


SAVED_AS = {
    "clean": CLEAN,
    "semicolons": separated(";"),
    "tabs": separated("\t"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a title": f"Sign-ups; spring, 2027\nName,The Long Drip\n\n{CLEAN}",
    "Excel's separator line": f"sep=;\n{separated(';')}",
    "empty rows": CLEAN.replace("\n", "\n,,,\n \n") + ",,,\n" * 6000,
    "a totals row": f"{CLEAN}Total,,,2240\n",
    "a labelled total": f"{CLEAN}Total: 2 gangs,,,2240\n",
    "numbered rows": "Player #," + CLEAN.replace("\n", "\n1,", 2),
    "a figure kept as text": CLEAN.replace("1250", "'1250"),
    "bare thousands before spare columns": CLEAN.replace("Rating", "Rating,,").replace(
        "1250", "1,250"
    ),
    "a repeated header": CLEAN.replace("Bo,", "Player,Gang,House,Rating\nBo,"),
    "other letter case": CLEAN.replace("Player,Gang,House", "PLAYER , gang_name,faction"),
    "a form's questions": CLEAN.replace("Player,Gang", "Your name,What is your gang's name?"),
    "another order": separated(",", [[*row[::-1], "Notes"] for row in SIGN_UPS]),
    "quoted thousands": CLEAN.replace("1250", '"1,250"'),
    "bare thousands": CLEAN.replace("1250", "1,250"),
    "continental thousands": separated(";").replace("1250", "1.250,00"),
    "a unit": CLEAN.replace("1250", "1\u00a0250 credits"),
    "separate accents": CLEAN.replace("é", "e\u0301"),
    "a Markdown table": "```\n"
    + separated("|", [["", *row, ""] for row in (SIGN_UPS[0], ["---"] * 4, *SIGN_UPS[1:])])
    + "```",
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_sheet_reads_the_same_however_it_was_saved(way):
    assert read_sheet(SAVED_AS[way].encode()) == read_pasted(SAVED_AS[way]) == Sheet(PLAYERS, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_sheet_reads_the_same_in_the_encodings_of_windows(encoding):
    assert read_sheet(CLEAN.encode(encoding)).players == PLAYERS


@pytest.mark.parametrize(
    ("encoding", "warnings"), [("utf-8", []), ("utf-16", []), ("cp1251", [NOT_UNICODE])]
)
def test_a_sheet_that_is_not_unicode_says_so(encoding, warnings):
    assert read_sheet("Gang;House\n Стальные Волки ;Orlock".encode(encoding)).warnings == warnings


def test_a_workbook_is_read_from_the_sheet_that_lists_players():
    shifted = [["Spring sign-ups"], [], *([None, *row] for row in SIGN_UPS)]
    assert read_sheet(workbook([["Read me"]], [], shifted)) == Sheet(PLAYERS, [])


def test_a_second_sheet_of_players_is_mentioned():
    sheet = read_sheet(workbook([["Gang"], ["Reserves"]], SIGN_UPS))
    assert sheet.players == PLAYERS
    assert "Several sheets" in sheet.warnings[0]


@pytest.mark.parametrize("corner", ["XFD1048576", "A1048576", "XFD1"])
def test_a_value_in_a_far_corner_is_refused_before_the_sheet_is_laid_out(corner):
    book = openpyxl.Workbook()
    book.active["A1"], book.active[corner] = "Gang", 1
    with pytest.raises(Malformed, match="at most 5,000 rows"):
        read_sheet(saved(book))


@pytest.mark.parametrize(
    ("header", "keys"),
    [
        ("Name,House", ["name", "faction"]),
        ("Name,Gang", ["player", "name"]),
        ("Name,Army", ["player", "name"]),
        ("Player,Name,Army", ["player", "name", "faction"]),
        ("Army name,Army", ["name", "faction"]),
        ("Gang or Army,House / Faction", ["name", "faction"]),
    ],
)
def test_name_and_army_mean_what_the_other_columns_leave_them(header, keys):
    row = "ABC"[: len(keys)]
    assert read_pasted(f"{header}\n{','.join(row)}").players == [dict(zip(keys, row, strict=True))]


def test_a_row_gives_only_the_keys_that_it_fills():
    sheet = read_pasted("Army,Allegiance,Painted\nA,Archeo Hunter,\nB,,300 pts\nC,n/a,yes")
    assert sheet.players == [
        {"name": "A", "allegiance": "archeo-hunter"},
        {"name": "B", "painted": 300},
        {"name": "C"},
    ]
    assert [warning[:15] for warning in sheet.warnings] == ["Row 4, column B", "Row 4, column C"]


def test_a_player_with_no_gang_lends_it_their_name():
    sheet = read_pasted("Player,Gang\nZoë,")
    assert sheet.players == [{"name": "Zoë", "player": "Zoë"}]
    assert sheet.warnings == ["Row 2 names no gang or army, so it has the player's name."]


def test_a_sheet_of_players_alone_says_so_once():
    sheet = read_pasted("Player,House\nZoë,Escher\nBo,Escher")
    assert [player["name"] for player in sheet.players] == ["Zoë", "Bo"]
    assert sheet.warnings == ["No column is headed Gang or Army, so each has its player's name."]


def test_gangs_that_are_not_named_yet_take_their_players_names():
    players = read_pasted("Player,Gang\nZoë,TBC\nBo,TBC").players
    assert [player["name"] for player in players] == ["Zoë", "Bo"]


def test_notes_that_are_set_apart_are_not_players():
    text = CLEAN.replace("Bo,", "\nWaiting list\nBo,") + "\nPay by Friday\nAsk Zoë"
    sheet = read_sheet(text.encode())
    assert sheet.players == PLAYERS
    assert [warning.split("”")[0] for warning in sheet.warnings] == [
        "Row 4, “Waiting list",
        "Row 7, “Pay by Friday",
        "Row 8, “Ask Zoë",
    ]


@pytest.mark.parametrize("line_end", ["\n", "\n\n"])
def test_a_name_alone_among_the_other_rows_is_a_player(line_end):
    sheet = read_pasted(line_end.join(["Gang,Rating", "A,900", "B"]))
    assert sheet == Sheet([{"name": "A", "rating": 900}, {"name": "B"}], [])


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Gang,Ratting\nA,900", "Row 1, column B (Ratting) was not read. If it should be, head"),
        ("Gang,Rating,Notes\nA,1,250", "Row 2, column B (Rating) was read as 1. For 1,250,"),
    ],
)
def test_a_figure_that_may_have_been_lost_is_mentioned(text, warning):
    assert [each[: len(warning)] for each in read_pasted(text).warnings] == [warning]


@pytest.mark.parametrize("typed", ["ARCHEO_HUNTER", "Archeo\u2013hunter.", "\uff21rcheo hunter"])
def test_an_allegiance_has_one_spelling(typed):
    assert read_pasted(f"Gang,Allegiance\nA,{typed}").players[0]["allegiance"] == "archeo-hunter"


def test_last_seasons_standings_are_a_sign_up_sheet():
    names = ["=Rats", "'Ard Boyz"]
    players = read_sheet(standings(Club("dominion", names).view(), exports_of("dominion"))).players
    assert {player["name"] for player in players} == set(names)


def test_a_game_is_given_only_the_columns_that_it_uses():
    sheet = read_pasted("Gang,Rating,Painted\nA,900,300")
    assert sheet.players_for(rule_set("dominion")) == [{"name": "A", "rating": 900}]


@pytest.mark.parametrize(
    ("line", "player"),
    [
        ("Iron Saints", {}),
        ("2. Iron Saints", {}),
        ("Gangs:\n- Iron Saints", {}),
        ("Iron Saints, 990", {"rating": 990}),
        ("Iron Saints, Goliath", {"faction": "Goliath"}),
        ("Iron Saints, 1st Company", {"faction": "1st Company"}),
        ("Iron Saints, Goliath, 1,050", {"faction": "Goliath", "rating": 1050}),
        ("Iron Saints, Goliath, 1 350", {"faction": "Goliath", "rating": 1350}),
        ("Iron Saints\tGoliath\t1050", {"faction": "Goliath", "rating": 1050}),
    ],
)
def test_typed_lines_need_no_header(line, player):
    assert read_pasted(line).players == [{"name": "Iron Saints", **player}]


@pytest.mark.parametrize(
    ("ruleset", "line", "player"),
    [
        ("dominion", "Iron Saints - Goliath", {"faction": "Goliath"}),
        ("dominion", "3. Iron Saints – Van Saar – 1050", {"faction": "Van Saar", "rating": 1050}),
        ("dominion", "Iron Saints (Escher)", {"faction": "Escher"}),
        ("dominion", "Iron Saints (Escher, 1,050)", {"faction": "Escher", "rating": 1050}),
        ("dominion", "Iron Saints [Escher] 995", {"faction": "Escher", "rating": 995}),
        ("dominion", "Iron Saints (Escher), 995", {"faction": "Escher", "rating": 995}),
        ("dominion", "Iron Saints - Cawdor (HoF)", {"faction": "Cawdor (HoF)"}),
        ("dominion", "Iron Saints, Cawdor (HoF)", {"faction": "Cawdor (HoF)"}),
        ("dominion", "Iron Saints, Goliath 1050", {"faction": "Goliath", "rating": 1050}),
        ("dominion", "Iron Saints, Malstrain", {"faction": "Malstrain"}),
        ("nest", "Iron Saints 1200", {"rating": 1200}),
        ("nest", "Iron Saints - 1200 pts", {"rating": 1200}),
        ("nest", "Iron Saints (1200)", {"rating": 1200}),
        ("nest", "Iron Saints: 1203 points", {"rating": 1203}),
        ("underhells", "Iron Saints, Malstrain", {"allegiance": "malstrain"}),
        ("underhells", "Iron Saints - Archeo Hunter", {"allegiance": "archeo-hunter"}),
        (
            "underhells",
            "Iron Saints, Orlock, Malstrain, 1350",
            {"faction": "Orlock", "allegiance": "malstrain", "rating": 1350},
        ),
        ("dallaran", "Iron Saints (Imperium)", {"faction": "Imperium"}),
    ],
)
def test_a_dash_brackets_or_a_space_may_stand_for_a_comma(ruleset, line, player):
    assert read_pasted(line, rule_set(ruleset)) == Sheet([{"name": "Iron Saints", **player}], [])


@pytest.mark.parametrize(
    ("ruleset", "line", "player"),
    [
        ("nest", "Sector 7 1200", {"name": "Sector 7", "rating": 1200}),
        ("nest", "Sector 7,950", {"name": "Sector 7", "rating": 950}),
        ("nest", '"Death Race 2000"', {"name": "Death Race 2000"}),
        ("nest", "Death Race 2000, 950", {"name": "Death Race 2000", "rating": 950}),
        ("dallaran", "Battlegroup 1200", {"name": "Battlegroup 1200"}),
        ("dominion", "Hive-Born - Escher", {"name": "Hive-Born", "faction": "Escher"}),
        ("dominion", "Rats - Again, Escher", {"name": "Rats - Again", "faction": "Escher"}),
        ("dominion", "Rats (Old), Escher", {"name": "Rats (Old)", "faction": "Escher"}),
    ],
)
def test_a_name_keeps_its_own_numbers_dashes_and_brackets(ruleset, line, player):
    assert read_pasted(line, rule_set(ruleset)) == Sheet([player], [])


@pytest.mark.parametrize(
    ("line", "player", "warning"),
    [
        ("Rats - Again", {"name": "Rats", "faction": "Again"}, "with the faction “Again”"),
        ("Rats 1,200", {"name": "Rats", "rating": 1200}, "with a rating of 1,200"),
        ("Precinct 1313", {"name": "Precinct 1313"}, "1313 was not taken for a rating"),
    ],
)
def test_a_line_with_two_readings_is_mentioned_once(line, player, warning):
    sheet = read_pasted(line)
    assert sheet.players == [player]
    assert [warning in each for each in sheet.warnings] == [True]
    assert read_pasted(sheet.as_text()) == Sheet([player], [])


@pytest.mark.parametrize(
    ("heading", "key"),
    [
        ("House or gang type", "faction"),
        ("Clan / Gang Type", "faction"),
        ("Gang Cost", "rating"),
        ("Gang or player", None),
    ],
)
def test_a_heading_may_give_two_names_for_one_thing(heading, key):
    assert meanings(["Gang", heading]).get(1) == key


@pytest.mark.parametrize("rules", installed(), ids=lambda rules: rules.id)
def test_the_labels_of_our_own_form_are_headings(rules):
    [offer] = Club(rules.id, []).offers(ARBITRATOR, "add_player")
    columns = ("player", "faction", "allegiance", *FIGURES)
    for field in offer.fields:
        if field.name in columns:
            assert meanings(["Gang", field.label])[1] == field.name


def test_typed_names_are_kept_as_typed():
    names = ["Sector 7", "Hive-Born", "Squad 101", "Rust Kings (2)", "The (Almost) Dead"]
    names += ["The Gang", '"Mad" Dogs', "The Players", "=1+1", "<b>💀</b>", "1999", "Total"]
    assert [player["name"] for player in read_pasted("\n".join(names)).players] == names


def test_blank_text_lists_nobody():
    assert read_pasted(" \n").players == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{HEADER}A,about 900", r"Row 2, column B \(Rating\): “about 900” is not a whole number"),
        (f"{HEADER}A,12.5", "Row 2, column B"),
        (f"{HEADER}A,-5", "Row 2, column B"),
        (f"{HEADER}A,#DIV/0!", "Row 2, column B"),
        (f"{HEADER},900", "Row 2 names no gang"),
        (f"{HEADER}Smith, Sons,900", "Row 2 has more cells than the header"),
        (f'{HEADER}"Smith,900\nB,800', "Row 2 has an unclosed quotation mark"),
        (f"{HEADER}A,1\n\na,2", "Rows 2 and 4 are both called"),
        (f"{HEADER}{'A' * 81},1", "Row 2, column A .* at most 80 characters"),
        ("Gang,House,Faction\nA,Goliath,Escher", "Row 2, column C .* another faction"),
        (HEADER + "".join(f"G{n},1\n" for n in range(65)), "Row 66: .* at most 64 players"),
        (HEADER + "\n" * 5000 + "A,1", "at most 5,000 rows"),
        (HEADER, "lists no players"),
        ("Gang,Player,House,Rating\nA,Goliath,900", "Row 2, column C .* a cell missing"),
        ("Player,Army\nZoë,Orks\nBo,Orks", "“Orks”. If that is a faction, head its column"),
        ("Player,Zoë,Bo\nGang,A,B\nRating,900,950", "run down the side"),
        ("Player   Gang   Rating\nZoë   A   900", "Line 1 is a header"),
        ("Zoë, Iron Saints, Goliath, 1050", "Line 1 has more than a name"),
        ("Iron Saints, Goliath, 10.5", "Line 1, rating"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_ambiguous_is_refused_with_its_place(text, cause):
    with pytest.raises(Malformed, match=cause):
        read_pasted(text)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Dear all,\nsee you on Monday", "No header row"),
        (b'{"gang": {"name": "A",\n"rating": 5}}', "No header row"),
        (b'{\n"name": "A",\n"rating": 5\n}', "No header row"),
        (bytes(range(256)), "not text"),
        (CLEAN.encode("utf-16-le"), "Save it again as UTF-8"),
        (b"\xd0\xcf\x11\xe0" + bytes(508), "old or password-locked"),
        (zipped({"army.ros": "<roster/>"}), "not a sign-up sheet"),
        (workbook(SIGN_UPS)[:900], "cut short"),
        (b"a" * 10_000_001, "larger than 10 MB"),
    ],
    ids=range(10),
)
def test_a_file_that_is_no_sheet_is_refused(data, cause):
    with pytest.raises(Malformed, match=cause):
        read_sheet(data)


@given(
    names=st.lists(
        st.text("abé,;|\"'Ж骨💀 ", min_size=1, max_size=12).map(lambda name: f"G{name}g"),
        min_size=1,
        unique_by=lambda name: tuple(name.split()),
    ),
    separator=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_names_that_a_spreadsheet_saves_come_back(names, separator, encoding):
    text = separated(separator, [["Gang", "Rating"], *([name, 1000] for name in names)])
    players = read_sheet(text.encode(encoding)).players
    assert players == [{"name": " ".join(name.split()), "rating": 1000} for name in names]
