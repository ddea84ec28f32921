import pytest

from tests.remote import Remote
from tests.visitor import visitor


@pytest.mark.parametrize(("game", "scores"), [("dominion", [0, 1]), ("underhells", [1, 2])])
def test_a_declined_challenge_is_given_its_result_from_its_page(http, game, scores):
    club = Remote(http, game, ["Ash", "Bone"], settings={"advisory_order": True})
    club.do("arbitrator", "start")
    club.do("1", "issue_challenge", **club.actions("1", "issue_challenge")[0]["example"])
    club.do("2", "decline_challenge", battle="1")
    arbitrator = visitor()
    arbitrator.enter(club.keys["arbitrator"])
    arbitrator.submit(f"{club.home}battle/1/", "amend_result", winner="2", reason="They played")
    assert [player["score"] for player in club.view()["players"]] == scores
