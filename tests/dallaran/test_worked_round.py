from arbitrator.engine.seats import ARBITRATOR, SPECTATOR
from tests.dallaran.cluster import CHAOS, ELDAR, IMPERIUM, MECHANICUM, TYRANID, worked_round


def play(club):
    club.orders("explore a4", "invade b1", "invade a1", "shrine a1", "explore a5")
    club.fight("a1").report(TYRANID).fight("b1").report(CHAOS)
    assert club.awaited == [MECHANICUM]
    club.do(MECHANICUM, "decide_raid", raid=True).do(MECHANICUM, "pick_raid_target", target=ELDAR)
    return club.report(ELDAR).close("Abandoned Xenos Hive", "Mechanicum Artifact")


def test_the_worked_round_totals_24_and_play_goes_on():
    club = worked_round()
    assert club.scores == [2, 3, 4, 5, 8]
    play(club)
    assert club.scores == [3, 3, 5, 3, 10]
    assert club.view().board.total == 24
    assert club.holders("a1 b1 a4 a5") == [TYRANID, ELDAR, ELDAR, MECHANICUM]
    assert not club.planet("a1").shrine
    assert not club.planet("b1").hq
    assert club.known(SPECTATOR, "a5").card == "Mechanicum Artifact"
    assert club.known(ELDAR, "a4").card == "Abandoned Xenos Hive"
    assert club.known(CHAOS, "a4").card is club.known(ELDAR, "c2").card is None
    assert (club.state.round, club.awaited) == (4, [MECHANICUM])


def test_the_account_of_the_worked_round_says_what_happened_and_why():
    view = play(worked_round()).view(SPECTATOR)
    account = view.account(view.rounds[3])
    assert account[2] == "Eldar (2 points) revealed: explore Tallow."
    assert {
        "Imperium could not build a Shrine on Cinderfall: "
        "the invasion by Tyranid was revealed first.",
        "Tyranid took Cinderfall from Imperium.",
        "The HQ on Ossuary fell, but Eldar kept the planet.",
        "Mechanicum found the Mechanicum Artifact on Kestrel, and showed it to all.",
    } <= set(account)
    assert account[-1].endswith("Together that is 24 of 27.")


def test_in_the_variant_the_shrine_is_built_first_and_27_leads_to_the_finale():
    club = play(worked_round(tyranid_painted=200))
    assert club.scores == [3, 3, 6, 5, 10]
    assert (club.planet("a1").holder, club.planet("a1").shrine) == (IMPERIUM, False)
    assert [a.type for a in club.offers(ARBITRATOR) if a.kind == "due"] == ["begin_finale"]
    assert club.state.round == 3
