import msgspec
import pytest

from arbitrator.engine.refusal import Malformed
from arbitrator.engine.registry import rule_set
from arbitrator.formats.packs.pack_reader import read_pack
from arbitrator.formats.packs.pack_writer import write_pack
from tests.club import Club

DOMINION = 'ruleset = "dominion"\n'
GAMES = pytest.mark.parametrize("game", ["dominion", "underhells", "nest", "dallaran"])


def founded_from(data):
    pack = read_pack(data)
    return Club(pack.ruleset, ["A", "B"], pack.settings, pack.tables).state


@GAMES
def test_a_game_is_unchanged_by_going_through_a_pack(game):
    rules = rule_set(game)
    standard = Club(rules.id, ["A", "B"]).state
    for text in (write_pack(rules), write_pack(rules, standard.settings, standard.tables)):
        state = founded_from(text.encode())
        assert (state.settings, state.tables) == (standard.settings, standard.tables)


@GAMES
def test_no_setting_needs_the_null_that_toml_lacks(game):
    rules = rule_set(game)
    for field in msgspec.structs.fields(rules.settings_type):
        if "None" in str(field.type) or "Optional" in str(field.type):
            assert field.default is None, field.name


def test_house_rules_travel_but_dates_do_not():
    settings = {"challenge_cap": 2, "start_date": "2027-02-01"}
    was = Club("dominion", ["A", "B"], settings, {"resources": ["Meat"]}).state
    state = founded_from(write_pack(rule_set("dominion"), was.settings, was.tables).encode())
    assert (state.settings.challenge_cap, state.tables.resources) == (2, ("Meat",))
    assert state.settings.start_date is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_pack_reads_the_same_from_any_editor(encoding, line_end):
    text = f'{DOMINION}[tables]\nresources = ["Café tokens", "D6×10 rats"]\n'
    assert read_pack(text.replace("\n", line_end).encode(encoding)) == read_pack(text.encode())


def test_a_pack_that_was_copied_from_a_web_page_reads_the_same():
    text = f'{DOMINION}tables.resources = ["Rat meat"]'
    assert read_pack(text.replace(" ", "\u00a0").encode()) == read_pack(text.encode())


def test_a_date_may_be_written_as_toml_writes_it():
    state = founded_from(f"{DOMINION}settings.start_date = 2027-02-01".encode())
    assert str(state.settings.start_date) == "2027-02-01"


NO_FIVE = 'tables.scenario_table = [{rolls = [2,3,4,6,7,8,9,10,11,12], chooser = "more"}]'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[settings]", "naming its game"),
        ('ruleset = "chess"', "no game “chess”"),
        (f"{DOMINION}[settings\n", "not valid TOML.*line 2"),
        (f"{DOMINION}[setings]", "Did you mean “settings”"),
        (f"{DOMINION}settings.Cycle-Days = 3", "Settings: .* Did you mean “cycle_days”"),
        (f"{DOMINION}settings.cycle_days = 0", "Settings, cycle days: this must be at least 1"),
        (f"{DOMINION}settings.challenge_cap = nan", "not a number"),
        (DOMINION + NO_FIVE, "Tables: .* no row for 5"),
        (f"{DOMINION}tables.scenarios = [{{name = 3}}]", "Tables, scenarios 1, name"),
        (f"{DOMINION}a = {'[' * 5000}", "nested more than 100"),
        (f"{DOMINION}{'a.' * 50_000}a = 1", "nested more than 100"),
        (DOMINION + "#" * 500_000, "at most 500 kB"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_faulty_pack_is_refused_with_the_place_and_the_cause(text, cause):
    with pytest.raises(Malformed, match=cause):
        read_pack(text.encode())
