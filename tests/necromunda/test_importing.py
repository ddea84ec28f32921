"""An import never destroys what the campaign has recorded."""

import pytest

from arbitrator.games.necromunda.rules.upgrades import remember_import
from tests.dominion.club import HOME, A, B, Dominion
from tests.stored import frozen

VEX = {"id": "71", "name": "Vex", "role": "Leader", "cost": 200, "xp": 3}
NIX = {"id": "72", "name": "Nix", "role": "Juve", "cost": 50}
FILE = {"rating": 1000, "credits": 20, "wealth": 1100, "reputation": 4, "fighters": [VEX, NIX]}


@pytest.fixture
def club():
    """Ash imported its list, then won 80 credits and 3 Reputation, and lost Nix."""
    club = Dominion(cycle=0).do(A, "import_gang", **FILE).arbitrate("start")
    club.fight(A, sides={A: {"credits": 70, "reputation": 3}}, rolls=HOME)
    return club.do(A, "list_fighter", fighter="2", name="Nix", condition="dead")


def figures(club):
    return [club.figure(A, name) for name in ("rating", "credits", "wealth", "reputation")]


def fighters(club, gang=A):
    return [(f.name, f.xp, f.condition) for f in club.state.gangs[gang].fighters]


def test_what_the_file_has_not_changed_stays(club):
    club.do(A, "import_gang", **FILE, answers={})
    assert figures(club) == [1000, 100, 1180, 7]
    assert fighters(club) == [("Vex", 3, "ready"), ("Nix", 0, "dead")]


def test_what_only_the_file_has_changed_is_taken(club):
    later = FILE | {"rating": 1050, "wealth": 1170, "fighters": [VEX | {"xp": 5}, NIX | {"xp": 1}]}
    club.do(A, "import_gang", **later, answers={})
    assert figures(club) == [1050, 100, 1250, 7]
    assert fighters(club) == [("Vex", 5, "ready"), ("Nix", 1, "dead")]


BOTH = FILE | {"credits": 5, "wealth": 1085, "fighters": [VEX, NIX | {"condition": "recovering"}]}


def test_where_both_have_changed_the_player_chooses(club):
    refusal = club.refused(A, "import_gang", **BOTH, answers={"credits": "file"})
    assert refusal.detail == "Status of Nix has changed both here and in the file. Choose one."
    club.do(A, "import_gang", **BOTH, answers={"credits": "file", "condition:72": "campaign"})
    assert (figures(club), fighters(club)[1]) == ([1000, 5, 1085, 7], ("Nix", 0, "dead"))
    club.do(A, "import_gang", **BOTH, answers={})
    assert fighters(club)[1] == ("Nix", 0, "dead"), "it is not asked again"


def test_with_no_answers_the_files_value_is_taken_and_the_log_says_so(club):
    club.do(A, "import_gang", **BOTH)
    assert "Credits: 5 in the file, but 100 here. The file's is taken." in club.latest()
    assert fighters(club)[1] == ("Nix", 0, "recovering")


def test_a_first_import_in_mid_campaign_asks_before_it_replaces_winnings():
    club = Dominion()
    club.fight(A, rolls=HOME)
    assert club.refused(A, "import_gang", credits=0, answers={}).code == "conflict"


def sell_vex(club):
    captive = club.capture(B, A)
    return club.do(A, "waive_rescue", captive=captive).do(B, "sell_captive", captive=captive)


def test_a_captive_who_was_sold_does_not_come_back(club):
    sell_vex(club).do(A, "import_gang", **FILE)
    assert fighters(club)[0] == ("Vex", 3, "dead")


def test_one_who_was_sold_before_any_list_is_asked_about():
    club = sell_vex(Dominion())
    assert "who was sold" in club.refused(A, "import_gang", fighters=[VEX], answers={}).detail
    club.do(A, "import_gang", fighters=[VEX], answers={"condition:71": "campaign"})
    assert fighters(club) == [("Vex", 3, "dead")]


def test_one_who_was_struck_off_stays_off_unless_the_file_has_changed_them(club):
    club.do(A, "strike_off_fighter", fighter="2").do(A, "import_gang", **FILE, answers={})
    assert len(fighters(club)) == 1
    changed = {"fighters": [VEX, NIX | {"xp": 2}]}
    assert club.refused(A, "import_gang", **changed, answers={}).code == "conflict"
    assert len(fighters(club.do(A, "import_gang", **changed, answers={"listed:72": "file"}))) == 2


def test_one_who_has_left_the_file_is_dropped_but_is_asked_about_if_they_have_changed_here(club):
    assert club.refused(A, "import_gang", fighters=[], answers={}).code == "conflict"
    club.do(A, "import_gang", fighters=[], answers={"listed:72": "campaign"})
    assert fighters(club) == [("Nix", 0, "dead")]
    assert "Gone: Vex." in club.latest()


def test_a_list_that_version_1_imported_is_the_last_import():
    club = Dominion()
    club.campaign = frozen.campaign("underhells-mid-play")
    before = club.state.gangs[A]
    krag = {"id": "71", "name": "Krag", "role": "Leader", "cost": 215, "xp": 3}
    tick = {"id": "72", "name": "Tick", "role": "Juve", "cost": 55, "condition": "recovering"}
    brass = {"id": "73", "name": "Brass", "role": "Ganger", "cost": 90}
    file = {"rating": 1000, "credits": 120, "wealth": 1200, "reputation": 4}
    after = club.do(A, "import_gang", **file, fighters=[krag, tick, brass], answers={}).state.gangs[
        A
    ]
    assert before.figure("credits") != 120
    assert (figures(club), {*after.fighters}) == (
        [before.figure(name) for name in file],
        {*before.fighters},
    )


def test_figures_typed_before_a_version_1_import_are_not_taken_for_the_files():
    typed = {"type": "figures_entered", "gang": A, "figures": {"credits": 300}}
    imported = {"type": "fighters_imported", "gang": A, "fighters": []}
    assert remember_import([typed]) == [typed]
    assert remember_import([imported])[-1]["file"]["figures"] == {}
    assert remember_import([typed, imported])[-1]["file"]["figures"] == {"credits": 300}
