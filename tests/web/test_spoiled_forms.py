"""Whatever is typed into a form or an address, the answer is a page and never a crash."""

import os
from random import Random

import pytest

from arbitrator.engine.registry import installed
from tests.remote import Remote
from tests.visitor import crawl, forms

LAPS = int(os.environ.get("LAPS", "1"))
ODD = ["", " ", "0", "-1", "1.5", "9" * 30, "²", "x", "\0", "é" * 400, "null", "{}", "1:2", "[0]"]
ODD += ["0001-01-01", "9999-12-31", "true", "7 7", "arbitrator:99", "player:x", '{"type": 1}']
QUERIES = ["for", "done", "seen", "before", "battle", "aim", "skill"]


@pytest.mark.once
@pytest.mark.parametrize("lap", range(LAPS))
@pytest.mark.parametrize("game", [rules.id for rules in installed()])
def test_a_form_with_one_field_spoiled_is_played_or_refused(http, game, lap, monkeypatch):
    monkeypatch.setattr("arbitrator.web.screens.forecasts._work", lambda *_: None)
    random = Random(lap)
    club = Remote(http, game).play(moves=random.randrange(40))
    http.enter(club.keys["arbitrator"])
    http.enter(club.keys["1"])
    pages = [page for page in crawl(http, club.home).values() if "<form" in page.text]
    offered = [(page.url, form) for page in pages for form in forms(page)]
    statuses = set()
    for url, form in random.choices([each for each in offered if "_fixed" in each[1]], k=40):
        field = random.choice([name for name in form if name != "csrfmiddlewaretoken"])
        spoiled = form | {field: random.choice(ODD)}
        asked = url.copy_set_param(random.choice(QUERIES), random.choice(ODD))
        for answer in (http.post(url, data=spoiled), http.get(asked)):
            assert answer.status_code < 500, (answer.request.url, spoiled)
            statuses.add(answer.status_code)
    assert statuses >= {200, 400}
