from functools import partial

import pytest

from tests.remote import Remote
from tests.visitor import confirmation, visitor


@pytest.mark.parametrize(("game", "scores"), [("dominion", [0, 1]), ("underhells", [1, 2])])
def test_a_declined_challenge_is_given_its_result_from_its_page(http, game, scores):
    club = Remote(http, game, ["Ash", "Bone"], settings={"advisory_order": True})
    club.do("arbitrator", "start")
    club.do("1", "issue_challenge", **club.actions("1", "issue_challenge")[0]["example"])
    club.do("2", "decline_challenge", battle="1")
    arbitrator = visitor()
    arbitrator.enter(club.keys["arbitrator"])
    amend = partial(
        arbitrator.submit, f"{club.home}battle/1/", "amend_result", reason="They played"
    )
    amend(winner="2", _confirms=confirmation(amend(winner="2")))
    assert [player["score"] for player in club.view()["players"]] == scores
