"""What a preview shows is what is saved."""

from html import unescape

import pytest

from tests.remote import Remote, bearer
from tests.visitor import confirmation, forms

FLIP = {"type": "amend_result", "battle": "1", "winner": "2", "reason": "Swapped"}


@pytest.fixture
def club(http):
    """Ash has beaten Bone in a scenario whose rewards are rolled."""
    club = Remote(http).play(1)
    club.do("arbitrator", "arrange_battle", gangs=["1", "2"], scenario="The Trap")
    club.do("1", "report_battle", battle="1", winner="1")
    http.enter(club.keys["arbitrator"])
    return club


def previewed(club, body):
    key = bearer(club.keys["arbitrator"])
    return club.http.post(f"{club.api}/previews", json=body, headers=key).json()["changes"]


def test_an_amendment_previews_the_same_dice_every_time_and_saves_them(club):
    first = previewed(club, FLIP)
    club.do("arbitrator", "announce", text="Meanwhile")
    assert all(previewed(club, FLIP) == first for _ in range(10))
    saved = club.post("arbitrator", FLIP).json()["text"]
    assert saved.startswith(" ".join(first))
    assert "(the app)" in saved


def test_another_reason_is_no_way_to_roll_again(club):
    totals = {previewed(club, FLIP | {"reason": f"Try {n}"})[-1] for n in range(10)}
    assert len(totals) == 1


def amendment(club, **typed):
    url = f"{club.home}battle/1/"
    form = next(f for f in forms(club.http.get(url)) if "amend_result" in f.get("_fixed", ""))
    return club.http.post(url, data=form | {"reason": "Swapped"} | typed)


def test_a_page_saves_an_amendment_only_as_it_was_previewed(club):
    before = club.log()
    confirms = confirmation(amendment(club, winner="2"))
    changed = amendment(club, winner="draw", _confirms=confirms)
    assert (changed.status_code, club.log()) == (409, before)
    amendment(club, winner="draw", _confirms=confirmation(changed))
    assert "drew" in club.log()[0]


def test_a_preview_that_a_later_move_has_made_untrue_is_shown_again(club):
    confirms = confirmation(amendment(club, winner="2"))
    spent = -club.view()["board"]["gangs"]["1"]["figures"]["credits"]
    club.do("arbitrator", "adjust", gang="1", figure="credits", amount=spent, reason="Shopping")
    answer = amendment(club, winner="2", _confirms=confirms)
    assert (answer.status_code, "written off" in answer.text) == (409, True)


class Editor:
    """The pack editor, as it was opened."""

    def __init__(self, club):
        self.http, self.url = club.http, f"{club.home}pack/"
        self.form = forms(self.http.get(self.url))[0]
        self.text = self.form["_was"]

    def send(self, text, **more):
        return self.http.post(self.url, data=self.form | {"text": text} | more)

    def save(self, text):
        return self.send(text, _confirms=confirmation(self.send(text)))


def pack(club):
    return unescape(club.http.get(f"{club.home}rules.toml").text)


def test_a_pack_editor_left_open_keeps_a_scenario_and_a_setting_from_since(club):
    editor = Editor(club)
    club.do("arbitrator", "add_scenario", name="Our Own Brawl")
    club.do("arbitrator", "change_settings", cycle_days=14)
    edited = editor.text.replace("takeover_cycles = 3", "takeover_cycles = 4")
    editor.save(edited.replace('"2D6×10"', '"3D6×10"', 1))
    assert "Our Own Brawl" in pack(club)
    assert pack(club).count('"3D6×10"') == editor.text.count('"3D6×10"') + 1
    assert club.view()["settings"].items() >= {"cycle_days": 14, "takeover_cycles": 4}.items()


def test_a_pack_that_was_edited_after_its_preview_is_previewed_again(club):
    editor = Editor(club)
    four, five = (
        editor.text.replace("takeover_cycles = 3", f"takeover_cycles = {n}") for n in "45"
    )
    answer = editor.send(five, _confirms=confirmation(editor.send(four)))
    assert (answer.status_code, club.view()["settings"]["takeover_cycles"]) == (409, 3)


def test_confirming_a_pack_twice_changes_it_once_with_no_complaint(club):
    editor = Editor(club)
    edited = editor.text.replace("takeover_cycles = 3", "takeover_cycles = 4")
    confirms, before = confirmation(editor.send(edited)), len(club.log())
    assert [editor.send(edited, _confirms=confirms).status_code for _ in range(2)] == [200, 200]
    assert len(club.log()) == before + 1
