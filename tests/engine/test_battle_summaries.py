"""What any game's view says of its battles."""

import pytest

from arbitrator.engine.battles.results import Remark
from arbitrator.engine.seats import SPECTATOR
from tests.dominion.club import A, B, Dominion
from tests.exports.played import GAMES, history


@pytest.mark.parametrize("game", GAMES)
def test_each_battle_that_is_listed_is_found_by_its_id(game):
    for campaign in history(game)[::10]:
        view = campaign.view(SPECTATOR)
        listed = list(view.battle_summaries())
        assert [view.battle_summary(battle.id) for battle in listed] == listed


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
