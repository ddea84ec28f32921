"""Seats, announcements, the log and the chronicle."""

import pytest

from arbitrator.engine import campaign
from arbitrator.engine.history.chronicle import round_ends
from arbitrator.engine.seats import ARBITRATOR, SPECTATOR, Viewer
from tests.club import Club
from tests.dallaran.cluster import CHAOS, ELDAR, Cluster, three_armies


@pytest.mark.parametrize(
    "twin", ["ash  KIN", " Ash Kin ", "\N{FULLWIDTH LATIN CAPITAL LETTER A}sh Kin"]
)
def test_a_name_that_looks_like_anothers_is_taken(twin):
    club = Club("dallaran", ["Ash Kin", "Bone"])
    assert club.refused(ARBITRATOR, "add_player", name=twin).code == "duplicate_name"
    assert club.refused("2", "rename", name=twin).code == "duplicate_name"
    assert club.do("1", "rename", name=twin).view().players["1"].name == twin.strip()


def test_a_removed_seats_id_is_never_used_again():
    club = Club("dallaran", ["Ash", "Bone"]).do(ARBITRATOR, "remove_player", player="2")
    assert club.refused(ARBITRATOR, "start").code == "too_few_players"
    assert list(club.do(ARBITRATOR, "add_player", name="Bone").view().players) == ["1", "3"]
    assert club.refused("2", "rename", name="Ghost").code == "unknown_player"


def test_c10_a_retired_player_makes_no_move_and_cannot_be_brought_back():
    club = three_armies().set_presence(ELDAR, "retired")
    assert club.offers(ELDAR) == []
    assert club.refused(ELDAR, "rename", name="A").code == "retired"
    back = club.refused(ARBITRATOR, "set_presence", player=ELDAR, presence="active")
    assert back.detail == "Eldar is already retired."


def test_c14_the_arbitrator_announces_at_any_time_and_the_log_has_the_start_of_it():
    club = Cluster().do(ARBITRATOR, "announce", text="Welcome").under_way("a1", "b1", "c1")
    club.do(ARBITRATOR, "begin_finale").report(ELDAR)
    assert club.refused(ELDAR, "announce", text="I won").code == "forbidden"
    speech = "Thank you all. " * 1000
    club.do(ARBITRATOR, "announce", text=speech)
    assert [each.text for each in club.view(SPECTATOR).announcements] == [speech.strip(), "Welcome"]
    assert club.news.startswith("The arbitrator announced: Thank you all.")
    assert len(club.news) < 250


@pytest.mark.parametrize("text", [" \n", "x" * 20_001], ids=["blank", "too long"])
def test_c14_a_blank_or_overlong_announcement_is_refused(text):
    assert Cluster().refused(ARBITRATOR, "announce", text=text).code == "malformed"


def test_a_secret_move_takes_a_place_in_its_own_players_log_and_in_nobody_elses():
    club = three_armies().order(ELDAR, "hold")
    seen = club.campaign.journal.version(SPECTATOR)
    club.order(ELDAR, "explore a2").order(CHAOS, "hold")
    viewers = (Viewer(seat=ELDAR), Viewer(seat=CHAOS), Viewer(True, ELDAR), SPECTATOR)
    assert [next(club.campaign.log(each)).id - seen for each in viewers] == [2, 1, 1, 1]


def test_a_campaign_at_its_limit_of_events_refuses_the_next_move(monkeypatch):
    club = three_armies()
    monkeypatch.setattr(campaign, "MAX_EVENTS", club.campaign.journal.events + 1)
    assert club.do(ELDAR, "rename", name="A").refused(ELDAR, "rename", name="B").code == "too_long"


def test_the_chronicle_has_each_rounds_end_as_a_spectator_saw_it_without_undone_moves():
    club = Cluster().under_way("a1", "b1", "c1", round=1).orders("explore a2").close()
    club.give("c5", CHAOS).do(ARBITRATOR, "undo", reason="The wrong planet")
    club.orders("explore a3", "explore b2").close()

    ends = round_ends(club.campaign)
    scores = {view.round: [player.score for player in view.players.values()] for view in ends}
    assert scores == {0: [1, 1, 1], 1: [2, 1, 1], 2: [3, 2, 1]}
    assert not any(planet.card for view in ends for planet in view.board.planets)
