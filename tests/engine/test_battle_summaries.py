"""What any game's view says of its battles."""

import csv

import pytest

from arbitrator.engine.battles.results import Remark
from arbitrator.engine.seats import SPECTATOR
from arbitrator.formats.publishing import spreadsheets
from tests.dominion.club import A, B, Dominion
from tests.exports.played import GAMES, history


@pytest.mark.parametrize("game", GAMES)
def test_the_summaries_hold_all_that_the_spreadsheet_of_battles_does(game):
    for campaign in history(game)[::10]:
        view = campaign.view(SPECTATOR)
        _, *rows = csv.reader(spreadsheets.battles(view).decode().splitlines())
        for number, (row, battle) in enumerate(zip(rows, view.battle_summaries(), strict=True), 1):
            sides = " v ".join(map(view.name_of, battle.sides))
            winners = " & ".join(map(view.name_of, battle.winners))
            assert row[:4] == [str(number), str(battle.round), battle.kind, battle.status]
            assert row[4:] == [sides, winners, battle.scenario, battle.stake]
            assert view.battle_summary(battle.id) == battle


@pytest.mark.parametrize("game", GAMES)
def test_an_unknown_battle_has_no_summary(game):
    assert history(game)[-1].view(SPECTATOR).battle_summary("nowhere") is None


def test_a_summary_gives_the_result_the_dispute_and_the_stories():
    club = Dominion()
    battle = club.fight(A, B)
    club.do(A, "tell_story", battle=battle, text="Easy.")
    club.do(B, "dispute_result", battle=battle, reason="We won")
    summary = club.view().battle_summary(battle)
    assert (summary.title, summary.result) == ("Ash v Brass", "Ash beat Brass.")
    assert (summary.dispute, summary.stories) == (Remark(B, "We won"), {A: "Easy."})
