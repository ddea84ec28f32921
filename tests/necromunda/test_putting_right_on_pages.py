"""On the pages: what a payout goes by is asked in the open, and a mistake can be put right."""

import json

import pytest

from tests.remote import Remote, bearer
from tests.visitor import forms, visitor


@pytest.fixture
def club(http):
    club = Remote(http)
    club.do("arbitrator", "start")
    return club


def player(club, seat):
    browser = visitor()
    browser.enter(club.keys[seat])
    return browser


def arrange(club, scenario="The Trap"):
    club.do("arbitrator", "arrange_battle", gangs=["1", "2"], scenario=scenario)


def test_the_reporter_of_a_wrong_winner_is_shown_the_way_and_the_other_side_agrees(club):
    ash, bone = player(club, "1"), player(club, "2")
    arrange(club)
    home = ash.submit(club.home, "report_battle", winner="1").text
    assert f'href="{club.home}battle/1/#more">Reported wrongly? Put it right' in home
    ash.submit(f"{club.home}battle/1/", "propose_correction", winner="2", reason="My slip")
    assert "asks you to agree to a correction" in bone.get(club.home).text
    bone.submit(club.home, "answer_correction")
    assert club.view()["board"]["gangs"]["2"]["figures"]["wins"] == 1


def test_whoever_confirms_sees_what_was_typed_and_so_does_the_battles_page(http):
    club = Remote(http, "underhells", settings={"confirm_results": True})
    club.do("arbitrator", "start")
    arrange(club, "A brawl")
    sides = {"1": {"reputation": 9, "genestealers": 3}, "2": {"rating": 700}}
    club.do("1", "report_battle", battle="1", winner="1", sides=sides)
    pages = [club.get("2", club.home).text]
    club.do("2", "confirm_result", battle="1")
    for page in (*pages, club.get("spectator", f"{club.home}battle/1/").text):
        for typed in ("+9 Reputation", "3 Genestealers killed", "Gang Rating now 700 (-300)"):
            assert typed in page


def test_the_caskets_are_a_required_answer_above_every_fold(club):
    arrange(club, "Smash & Grab")
    report = club.get("1", club.home).text.partition('data-move="report_battle"')[2]
    assert 'name="caskets" value="5" required' in report.partition("<details")[0]


def test_income_that_waits_is_on_the_top_card(club):
    club.do("1", "describe_gang", real_dice=True)
    arrange(club)
    club.do("1", "report_battle", battle="1", winner="1")
    top_card = (
        club.get("1", club.home).text.partition('class="card brief')[2].partition("</section>")[0]
    )
    assert "You have income to collect" in top_card


def gang_file(credits, *names):
    gangers = [{"ganger_id": name, "name": name, "cost": "50"} for name in names]
    return json.dumps({"gang": {"gang_name": "Ash", "credits": credits, "gangers": gangers}})


def upload(club, file):
    return club.http.post(f"{club.api}/roster", content=file, headers=bearer(club.keys["1"]))


def previewed(browser, url, file):
    return browser.post(url, data=forms(browser.get(url))[0], files={"file": file.encode()})


def credits(club):
    return club.view()["board"]["gangs"]["1"]["figures"]["credits"]


def grant(club):
    club.do("arbitrator", "adjust", gang="1", figure="credits", amount=80, reason="A win")


def test_an_imports_preview_shows_both_values_asks_and_lists_who_is_dropped(club):
    upload(club, gang_file(20, "Vex", "Nix"))
    grant(club)
    ash, url = player(club, "1"), f"{club.home}roster/"
    preview = previewed(ash, url, gang_file(5, "Vex"))
    assert "Not in the file: <bdi>Nix</bdi>" in preview.text
    assert preview.text.count('name="answers.credits"') == 2
    ash.post(url, data=forms(preview)[0] | {"answers.credits": "campaign"}).raise_for_status()
    assert credits(club) == 100


def test_a_payout_between_the_preview_and_the_confirmation_is_asked_about(club):
    upload(club, gang_file(20, "Vex"))
    ash, url = player(club, "1"), f"{club.home}roster/"
    preview = previewed(ash, url, gang_file(5, "Vex"))
    grant(club)
    again = ash.post(url, data=forms(preview)[0])
    assert (again.status_code, credits(club)) == (409, 100)
    assert 'name="answers.credits"' in again.text


def test_the_api_takes_the_files_value_and_says_so_in_its_warnings(club):
    upload(club, gang_file(20, "Vex"))
    grant(club)
    warnings = upload(club, gang_file(5, "Vex")).json()["warnings"]
    assert warnings == ["Credits: 5 in the file, but 100 here. The file's is taken."]
    assert credits(club) == 5


def test_a_40k_army_that_is_picked_by_mistake_replaces_nobody(club):
    upload(club, gang_file(20, "Vex"))
    unit = {"id": "1", "name": "Boyz", "type": "unit", "costs": [{"name": "pts", "value": 90}]}
    army = {"name": "Waaagh", "forces": [{"selections": [unit]}]}
    assert "not a Necromunda gang" in upload(club, json.dumps({"roster": army})).json()["detail"]
    assert [each["name"] for each in club.view()["board"]["gangs"]["1"]["fighters"]] == ["Vex"]
    army["gameSystemName"] = "Necromunda: Underhive"
    assert upload(club, json.dumps({"roster": army})).status_code == 200


def test_an_answer_does_not_hold_for_winnings_that_the_preview_never_showed(club):
    upload(club, gang_file(20, "Vex"))
    grant(club)
    ash, url = player(club, "1"), f"{club.home}roster/"
    answered = forms(previewed(ash, url, gang_file(5, "Vex")))[0] | {"answers.credits": "file"}
    grant(club)
    again = ash.post(url, data=answered)
    assert (again.status_code, credits(club)) == (409, 180)
    assert "answers.credits" not in forms(again)[0]


def test_another_games_roster_is_refused_even_if_it_has_no_points(club):
    army = {"name": "Kommandos", "gameSystemName": "Kill Team", "forces": [{"selections": []}]}
    assert "not a Necromunda gang" in upload(club, json.dumps({"roster": army})).json()["detail"]
