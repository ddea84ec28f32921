"""C4: who may take back what."""

from arbitrator.engine.seats import ARBITRATOR, SPECTATOR
from arbitrator.engine.tools.notices import Note, SeatClaimed
from arbitrator.testing.conformance import stored_and_read_back
from tests.dallaran.cluster import CHAOS, ELDAR, standing_in, three_armies


def names(club):
    return [player.name for player in club.view().players.values()][:2]


def undoers(club):
    return [who for who in (ELDAR, CHAOS, ARBITRATOR, SPECTATOR) if club.offers(who, "undo")]


def test_a_player_undoes_their_own_latest_move_and_the_log_keeps_both():
    club = three_armies().do(ELDAR, "rename", name="Aeldari")
    assert undoers(club) == [ELDAR, ARBITRATOR]
    assert club.refused(CHAOS, "undo").code == "forbidden"
    assert names(club.do(ELDAR, "undo")) == ["Eldar", "Chaos"]
    assert club.log()[-2:] == [
        "(Undone) Eldar is now called Aeldari.",
        "Eldar undid “Eldar is now called Aeldari.”",
    ]


def test_a_later_move_blocks_a_players_undo_only_while_it_stands():
    club = three_armies().do(ELDAR, "rename", name="A").do(CHAOS, "rename", name="B")
    assert club.refused(ELDAR, "undo").code == "forbidden"
    assert names(club.do(CHAOS, "undo").do(ELDAR, "undo")) == ["Eldar", "Chaos"]


def test_a_player_cannot_undo_what_the_arbitrator_did_for_them():
    assert undoers(three_armies().do(standing_in(ELDAR), "rename", name="A")) == [ARBITRATOR]


def test_the_arbitrator_undoes_several_moves_each_with_a_reason():
    club = three_armies()
    before = club.state
    club.do(ELDAR, "rename", name="A").do(CHAOS, "rename", name="B")
    assert club.refused(ARBITRATOR, "undo").code == "reason_needed"
    club.do(ARBITRATOR, "undo", reason="Rude").do(ARBITRATOR, "undo", reason="Ruder")
    assert club.state == stored_and_read_back(club.campaign).state == before
    assert club.news == "The arbitrator undid “Eldar is now called A.” Reason: Ruder"


def test_only_the_arbitrator_undoes_a_roll_and_its_faces_stay_in_the_log():
    club = three_armies().orders("invade b1").fight("b1")
    club.do(ELDAR, "roll_mission", battle=club.battle.id, rolls=[2])
    assert undoers(club) == [ARBITRATOR]
    club.do(ARBITRATOR, "undo", reason="They had agreed one")
    assert club.battle.mission == ""
    assert club.log()[-2].startswith("(Undone)")
    assert "Mission: 2 on D6" in club.log()[-2]


def test_nobody_undoes_a_reveal_or_a_secret_draw_or_reaches_past_one():
    club = three_armies().orders()
    assert undoers(club) == []
    club.close().do(ELDAR, "rename", name="A").do(ELDAR, "undo")
    assert club.refused(ARBITRATOR, "undo", reason="Why not").code == "cannot_undo"


def test_a_form_left_open_does_not_undo_a_later_move():
    club = three_armies().do(ELDAR, "rename", name="A")
    (offer,) = club.offers(ARBITRATOR, "undo")
    club.do(CHAOS, "rename", name="B")
    assert club.refused(ARBITRATOR, "undo", reason="Rude", **offer.fixed).code == "stale"


def test_undo_reaches_past_a_notice_and_leaves_it_standing():
    club = three_armies().do(ELDAR, "rename", name="A")
    notice = Note(SeatClaimed(CHAOS, again=False))
    club.campaign = club.campaign.play(ARBITRATOR, notice, club.now, club.dice)
    assert names(club.do(ELDAR, "undo")) == ["Eldar", "Chaos"]
    assert club.log()[-2] == "Chaos took their seat."
