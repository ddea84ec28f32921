"""The API's fixed interface."""

import jsonschema
import pytest

from arbitrator.engine.registry import installed
from tests.remote import HOST_KEY, Remote, bearer

GAMES = [rules.id for rules in installed()]


@pytest.fixture
def club(http):
    club = Remote(http)
    club.do("arbitrator", "start")
    return club


def refusal(answer):
    assert answer.headers["Content-Type"] == "application/problem+json"
    assert answer.json()["detail"].endswith(".")
    return answer.status_code, answer.json()["code"]


def create(http, nonce=None, **body):
    headers = bearer(HOST_KEY) | ({"Idempotency-Key": nonce} if nonce else {})
    return http.post(
        "/api/v1/campaigns", json={"ruleset": "dominion", "name": "A", **body}, headers=headers
    )


def test_a_new_campaign_is_in_set_up_with_its_players_and_board(http):
    view = Remote(
        http, players=[{"name": "Ash", "faction": "escher", "rating": 990}, "Bone"]
    ).view()
    assert (view["ruleset"], view["status"], view["round"]) == ("dominion", "setup", 0)
    assert [(p["id"], p["name"], p["score"]) for p in view["players"]] == [
        ("1", "Ash", 0),
        ("2", "Bone", 0),
    ]
    assert [t["holder"] for t in view["board"]["territories"]] == [None] * 6


@pytest.mark.parametrize("ruleset", GAMES)
def test_any_game_takes_every_field_that_a_player_may_be_given(http, ruleset):
    player = {"faction": "Eldar", "rating": 1000, "allegiance": "archeo-hunter", "painted": 50}
    assert create(http, ruleset=ruleset, players=[{"name": "Ash", **player}]).status_code == 201


@pytest.mark.parametrize("ruleset", GAMES)
def test_posting_due_examples_finishes_any_game_and_each_example_fits_its_schema(http, ruleset):
    club = Remote(http, ruleset, ["Ash", "Bone"])
    while club.view()["status"] != "finished":
        for who in ("arbitrator", "1"):
            for offer in club.actions(who):
                jsonschema.Draft202012Validator(offer["schema"]).validate(offer["example"])
        club.play(moves=12)


def test_a_schema_lists_the_legal_choices(club):
    first, *others = club.view()["board"]["order"]
    (offer,) = club.actions(first, "issue_challenge")
    assert offer["kind"] == "due"
    assert offer["schema"]["properties"]["opponent"]["enum"] == others
    assert len(offer["schema"]["properties"]["stake"]["enum"]) == 9


def test_the_arbitrator_can_act_for_whoever_is_awaited_and_the_log_says_so(club):
    (offer,) = club.actions("arbitrator", "issue_challenge")
    assert offer["kind"] == "tool"
    assert (
        "The arbitrator acted for"
        in club.do("arbitrator", offer["type"], **offer["example"])["text"]
    )
    assert refusal(club.post("1", {"type": "pass", "acting_for": "2"})) == (403, "forbidden")


def test_a_repeat_gives_the_first_answer_and_does_nothing(club):
    body = {"type": "adjust", "gang": "1", "figure": "credits", "amount": 5, "reason": "Aid"}
    first, second = (club.post("arbitrator", body, "once") for _ in range(2))
    assert first.json() == second.json()
    assert club.view()["board"]["gangs"]["1"]["figures"]["credits"] == 5
    changed = club.post("arbitrator", body | {"amount": 6}, "once")
    assert refusal(changed) == (422, "request_reused")


def test_an_idempotency_key_belongs_to_its_caller_and_a_refusal_does_not_use_it_up(club):
    assert club.post("1", {"type": "rename", "name": "Bone"}, "same").status_code == 409
    assert club.post("1", {"type": "rename", "name": "Ashen"}, "same").status_code == 200
    assert club.post("2", {"type": "rename", "name": "Bony"}, "same").status_code == 200
    assert [player["name"] for player in club.view()["players"]] == ["Ashen", "Bony", "Cog"]


def test_creating_twice_with_one_key_makes_one_campaign(http):
    first, second = (create(http, "once", players=[{"name": "Ash"}]) for _ in range(2))
    assert first.json() == second.json()
    assert len(http.get("/api/v1/campaigns", headers=bearer(HOST_KEY)).json()) == 1
    assert refusal(create(http, "once", name="B")) == (422, "request_reused")


def test_case_13_a_result_sent_by_both_players_pays_once(club):
    club.do("arbitrator", "arrange_battle", gangs=["1", "2"], scenario="The Trap")
    club.do("1", "report_battle", battle="1", winner="1")
    second = club.post("2", {"type": "report_battle", "battle": "1", "winner": "2"})
    assert refusal(second) == (409, "battle_fought")
    assert club.view()["board"]["gangs"]["1"]["figures"]["battles"] == 1
    assert club.actions("2", "dispute_result")


def test_an_amendment_can_be_previewed_and_nothing_else_can(club):
    club.do("arbitrator", "arrange_battle", gangs=["1", "2"], scenario="The Trap")
    club.do("1", "report_battle", battle="1", winner="1")
    before, key = club.view(), bearer(club.keys["arbitrator"])
    amend = {"type": "amend_result", "battle": "1", "winner": "2", "reason": "Swapped"}
    changes = club.http.post(f"{club.api}/previews", json=amend, headers=key).json()["changes"]
    assert "Bone beat Ash" in " ".join(changes)
    assert club.view() == before
    peek = club.http.post(f"{club.api}/previews", json={"type": "close_cycle"}, headers=key)
    assert refusal(peek) == (409, "no_preview")


def test_the_log_pages_back_to_the_founding_without_gaps(club):
    for number in range(60):
        club.do("arbitrator", "announce", text=f"Notice {number}")
    first = club.get("1", f"{club.api}/log").json()
    second = club.get("1", f"{club.api}/log", before=first["next"]).json()
    assert [int(e["id"]) for e in first["entries"] + second["entries"]] == list(range(62, 0, -1))
    assert second["next"] is None


def test_a_new_key_to_a_seat_stops_the_old_one_and_is_logged(club):
    club.view("1")
    wanted = {"role": "player", "player": "1"}
    new = club.http.post(f"{club.api}/keys", json=wanted, headers=bearer(club.keys["arbitrator"]))
    assert refusal(club.get("1", club.api)) == (401, "no_key")
    assert club.http.get(club.api, headers=bearer(new.json()["key"])).json()["you"] == "1"
    assert "new link" in club.log()[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{", "not valid JSON"),
        (b"", "required"),
        (b"[]", "payload|dictionary|required"),
        (b"\xff\xfe", "not valid JSON"),
        (b"[" * 5000, "nested more than 100"),
        (b'{"type": 3}', "type"),
        (b'{"type": "fly"}', "no command called “fly”"),
        (b'{"type": "announce"}', "“text” is needed"),
        (b'{"type": "announce", "text": "a", "loud": 1}', "no field called “loud”"),
        (b'{"type": "announce", "text": "\\ud800"}', "not valid"),
        (b'{"type": "announce", "text": "' + b"a" * 20_001 + b'"}', "at most 20000"),
        (b'{"type": "change_settings", "cycle_days": 0}', "at least 1"),
        (b'{"type": "change_settings", "time_zone": "Mars/Olympus"}', "not a time zone"),
    ],
    ids=lambda value: str(value[:30]),
)
def test_a_malformed_command_names_its_cause_and_changes_nothing(club, content, cause):
    before = club.view()
    answer = club.http.post(
        f"{club.api}/commands", content=content, headers=bearer(club.keys["arbitrator"])
    )
    assert refusal(answer) == (400, "malformed")
    assert any(words in answer.json()["detail"] for words in cause.split("|"))
    assert club.view() == before


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"ruleset": "chess"}, "unknown_ruleset"),
        ({"name": " "}, "malformed"),
        ({"players": [{"name": "Ash"}, {"name": " ASH"}]}, "duplicate_name"),
        ({"players": [{"name": "Ash", "rating": -1}]}, "malformed"),
        ({"players": [{"name": f"Gang {n}"} for n in range(65)]}, "campaign_full"),
        ({"settings": {"gravity": 2}}, "malformed"),
    ],
)
def test_a_faulty_campaign_is_refused_and_nothing_is_made(http, body, code):
    assert refusal(create(http, **body))[1] == code
    assert http.get("/api/v1/campaigns", headers=bearer(HOST_KEY)).json() == []


def test_an_unknown_route_or_method_is_a_problem_too(club):
    assert refusal(club.get("1", "/api/v1/nothing")) == (404, "not_found")
    assert refusal(club.http.put(club.api, headers=bearer(club.keys["1"]))) == (405, "wrong_method")


def test_the_api_ignores_cookies(club):
    club.http.enter(club.keys["arbitrator"])
    assert refusal(club.http.get(club.api)) == (401, "no_key")


def test_the_openapi_document_needs_no_key(http):
    assert (
        "/api/v1/campaigns/{campaign_id}/commands"
        in http.get("/api/v1/openapi.json").json()["paths"]
    )
