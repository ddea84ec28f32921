from arbitrator.engine.seats import ARBITRATOR, SPECTATOR
from tests.dallaran.cluster import CHAOS, ELDAR, JOKER, TYRANID, Cluster, three_armies


def round_one(players, **settings):
    """Each player holds a planet, and explores another. Scores rise with the seat."""
    planets = [f"{system}{number}" for system in "abc" for number in range(1, 6)]
    club = Cluster([50 * seat for seat in range(players)], **settings)
    club.under_way(*planets[:players], round=1)
    return club.orders(*(f"explore {planet}" for planet in planets[::-1][:players]))


def joker_at_a2(card="Null Planet", buildings=""):
    """Eldar draws it for Harrow. Chaos holds Vesper, in the same system."""
    cards = {"a1": "Ash Wastes", "a3": card, "c1": "Desert Planet"}
    club = Cluster().under_way("a1", f"a3{buildings}", "c1", cards=cards)
    return club.orders("explore a2").close(JOKER)


def test_a_new_planet_draws_a_card_that_only_its_holder_sees():
    club = three_armies().orders().close("Null Planet")
    viewers = (ELDAR, CHAOS, SPECTATOR, ARBITRATOR)
    assert [club.known(who, "a1").card for who in viewers] == ["Null Planet", None, None, None]


def test_artifacts_are_left_out_of_round_1_unless_the_setting_lets_them_in():
    assert len(round_one(2).close().dice.decks[0]) == 11
    assert not any("Artifact" in card for card in round_one(2).close().dice.decks[0])
    assert len(round_one(2, early_artifacts=True).close().dice.decks[0]) == 16


def test_a12_starting_planets_draw_before_explored_ones_each_in_reveal_order():
    club = round_one(2).close("Null Planet", "Ash Wastes", "Archaeotech", "Lush Biomass")
    assert list(club.state.secrets.cards) == ["a1", "a2", "c5", "c4"]


def test_a12_with_six_players_two_planets_wait_and_a_lone_joker_is_never_drawn():
    club = round_one(6).close()
    waiting = [p.id for p in club.state.planets.values() if p.holder and not p.has_card]
    assert (waiting, len(club.dice.decks), club.state.round) == (["b5", "c1"], 10, 2)
    assert "No card is left to draw this round for Gallowmere and Marrow." in club.news
    club.orders().close("Eldar Artifact", "Chaos Artifact")
    assert club.planet("b5").has_card


def test_ones_own_artifact_is_shown_and_scores_but_anothers_stays_secret():
    club = three_armies().orders().close("Eldar Artifact", "Tyranid Artifact")
    assert [club.known(SPECTATOR, p).card for p in ("a1", "b1")] == ["Eldar Artifact", None]
    assert club.scores == [2, 2, 3]


def test_a13_a_conqueror_sees_the_card_at_the_wrap_up_and_the_loser_remembers_it():
    club = three_armies({"b1": "Eldar Artifact"}).orders().close().orders("invade b1").cede("b1")
    assert club.known(ELDAR, "b1").card is club.known(CHAOS, "b1").card is None
    last_seen = club.known(CHAOS, "b1").last_seen
    assert (last_seen.card, last_seen.round) == ("Eldar Artifact", 3)
    assert club.close().known(TYRANID, "b1").card == "Eldar Artifact"
    assert club.scores[0] == 3


def test_a14_the_joker_pauses_the_wrap_up_and_goes_back_after_a_new_draw():
    club = joker_at_a2()
    assert (club.state.phase, club.awaited) == ("wrap-up", [ELDAR])
    assert club.refused(CHAOS, "play_joker").code == "forbidden"
    club.do(ELDAR, "play_joker")
    assert JOKER not in club.dice.decks[-1]
    assert (club.planet("a2").has_card, club.state.round) == (True, 3)
    assert JOKER in club.orders("explore a4").close().dice.decks[-1]


def test_a14_the_joker_takes_a_card_in_its_system_and_that_planet_draws_anew():
    club = joker_at_a2()
    for beyond in ("c1", "a4", "a2"):
        assert club.refused(ELDAR, "play_joker", planet=beyond).code == "out_of_reach"
    club.dice.cards.append("Archaeotech")
    club.do(ELDAR, "play_joker", planet="a3")
    assert club.known(ELDAR, "a2").card == club.known(CHAOS, "a2").last_seen.card == "Null Planet"
    assert (club.known(CHAOS, "a3").card, club.known(ELDAR, "a3").card) == ("Archaeotech", None)


def test_a14_a_public_card_stays_public_and_its_shrine_falls():
    club = joker_at_a2("Chaos Artifact", "+hq+shrine").do(ELDAR, "play_joker", planet="a3")
    assert [club.known(SPECTATOR, p).card for p in ("a2", "a3")] == ["Chaos Artifact", None]
    assert (club.planet("a3").buildings, club.scores) == (["HQ"], [2, 1, 1])


def test_a14_the_arbitrator_can_force_a_new_draw_but_not_take_a_card():
    club = joker_at_a2()
    assert club.refused(ARBITRATOR, "play_joker", planet="a3").code == "forbidden"
    assert "The arbitrator ruled that it draws again." in club.do(ARBITRATOR, "play_joker").news


def test_a_joker_with_no_card_to_take_or_nobody_to_play_it_holds_nobody_up():
    assert three_armies().orders().close(JOKER).state.round == 3
    assert joker_at_a2().set_presence(ELDAR, "paused").planet("a2").has_card
    assert joker_at_a2().set_presence(ELDAR, "retired").state.round == 3


def test_a_former_holder_cannot_tell_what_the_joker_left_behind():
    club = Cluster().under_way("a1", "a3", "c1", cards={"a3": "Null Planet", "c1": "Ash Wastes"})
    club.orders("hold", "hold", "invade a3").cede("a3").close(JOKER)
    club.do(ELDAR, "play_joker", planet="a3").orders("hold", "invade a3").cede("a3")
    known = club.known(CHAOS, "a3")
    assert (known.holder, known.card, known.last_seen.card) == (CHAOS, None, "Null Planet")
