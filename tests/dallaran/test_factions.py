"""Which faction an army counts as (A2)."""

from collections import Counter

import pytest

from arbitrator.engine.seats import ARBITRATOR
from arbitrator.games.dallaran.rules import RULES
from arbitrator.games.dallaran.rules.armies.factions import words_of
from tests.club import Club
from tests.dallaran.test_set_up import hunts

TABLES = RULES.usual_tables
TYPED = {
    "Imperium": "Salamanders; Sisters of Battle; white scar; Cadians; Imperium - Imperial Knights",
    "Chaos": "Black Legion; Night Lords Space Marines; CSM; Dark Mechanicum; Emperors Children; "
    "Emperor\N{RIGHT SINGLE QUOTATION MARK}s Children; Chaos - Chaos Space Marines; Red Corsairs",
    "Mechanicum": "Ad-Mech; Imperium - Adeptus Mechanicus; Cult Mechanicus",
    "Eldar": "Dark Eldar; Ulthwe; biel tan; Aeldari (Harlequins)",
    "Tyranid": "Nids; TYRANIDS; GSC; Hive Fleet Kraken",
    "Orks": "Ork; Blood Axes",
    "T'au": "Tau; T'au Empire",
}


def mustered(*factions):
    return Club(
        "dallaran", [{"name": f"Army {n}", "faction": f} for n, f in enumerate(factions, 1)]
    )


@pytest.mark.parametrize("faction", TYPED)
def test_the_usual_spellings_and_sub_factions_are_known(faction):
    for typed in TYPED[faction].split("; "):
        assert TABLES.factions_in(typed) == {faction}, typed


@pytest.mark.parametrize("typed", ["Forks", "Chaosium", "Pandaemonium", "Centaurs", "", "?"])
def test_part_of_a_word_names_nothing(typed):
    assert TABLES.factions_in(typed) == set()


def test_no_spelling_is_given_to_two_factions_and_all_that_are_offered_are_understood():
    spellings = Counter(
        words
        for each in TABLES.armies
        for words in {*map(words_of, (*each.names, *each.spellings, *each.broad))}
    )
    assert set(spellings.values()) == {1}
    [offer] = mustered().offers(ARBITRATOR, "add_player")
    [offered] = [field.suggestions for field in offer.fields if field.name == "faction"]
    assert {"Black Legion", "Salamanders", "Orks"} <= set(offered)
    assert all(len(TABLES.factions_in(name)) == 1 for name in offered)


def test_a_pack_with_factions_of_its_own_offers_only_those():
    cards = [{"name": "Hull", "artifact": "Salvagers"}]
    club = Club("dallaran", [], tables={"factions": [{"name": "Salvagers"}], "cards": cards})
    assert club.state.tables.suggested_factions == ["Salvagers"]


def test_a_default_gives_way_to_a_later_army_of_that_faction():
    club = mustered("Orks", "Salamanders", "Skitarii", "Black Legion")
    assert hunts(club) == ["Eldar", "Imperium", "Mechanicum", "Chaos"]
    club.do("4", "choose_artifact", hunts="Eldar")
    assert hunts(club) == ["Chaos", "Imperium", "Mechanicum", "Eldar"]
    assert "Army 1 now hunts the Chaos artifact, which fewest are after." in club.log()[-1]


def test_when_all_five_are_hunted_defaults_share_with_each_other():
    club = mustered("Orks", "Necrons", "Tau", "Votann", "Kroot", "Salamanders")
    assert hunts(club).count("Imperium") == 1


def test_a_hunt_that_was_chosen_does_not_give_way():
    chosen = mustered("Orks").do("1", "choose_artifact", hunts="Imperium")
    entered = Club("dallaran", [{"name": "Orks", "hunts": "Imperium"}])
    for club in (chosen, entered):
        assert hunts(club.do(ARBITRATOR, "add_player", name="Salamanders")) == ["Imperium"] * 2


def test_after_the_start_a_default_stays():
    club = mustered("Orks", "Drukhari").do(ARBITRATOR, "start")
    assert hunts(club.do(ARBITRATOR, "add_player", name="Salamanders"))[0] == "Imperium"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Salamnders", "“Salamnders” is not a faction that the app knows"),
        ("Orks", "There is no artifact for Orks"),
        ("Eldar and Nids", "“Eldar and Nids” could be Eldar or Tyranid"),
        ("", "No faction was given"),
    ],
)
def test_a_faction_that_decides_nothing_is_pointed_out_until_its_player_chooses(typed, why):
    club = mustered("Ultramarines", typed)
    assert club.view().board.default_hunts == {"2": why}
    assert club.view().board.warnings[-1].startswith(f"{why}, so Army 2 counts as Mechanicum")
    assert not club.do("2", "choose_artifact", hunts="Mechanicum").view().board.default_hunts
