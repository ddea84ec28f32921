"""What the arbitrator and the players write on pages, in every game: settings and Markdown."""

import re
from html import unescape

import pytest

from arbitrator.engine.input.shapes import shape_of
from arbitrator.engine.registry import rule_set
from arbitrator.engine.tools.house_rules import plain, setting_fields
from arbitrator.web.forms import text_of
from tests.remote import Remote
from tests.visitor import forms
from tests.web.test_links import GAMES, started
from tests.web.test_pages import browser_of

FIXED_AT_THE_START = {
    "dominion": {"start_date", "territories"},
    "underhells": {"start_date"},
    "nest": {"deck", "table_width", "table_depth", "big", "normal", "small", "loot", "blips"},
    "dallaran": {"start_date"},
}
STORY = "**Bold** <img src=x onerror=alert(1)> ![a](https://example.org/a.png) [b](javascript:x)"


def another_value(settings, name):
    now, schema = plain(settings)[name], shape_of(type(settings), name).schema
    if schema.get("type") == "boolean":
        return not now
    if schema.get("type") in ("integer", "number"):
        return (now or 4) + 1
    if schema.get("format") == "date":
        return "2099-06-01"
    return next(value for value in schema.get("enum", ["Europe/Oslo"]) if value != now)


@pytest.mark.parametrize("game", GAMES)
def test_each_setting_changes_in_mid_campaign_or_the_page_says_why_it_cannot(http, game):
    club, standard, refused = started(http, game), rule_set(game).settings_type(), set()
    desk, url = browser_of(club, "arbitrator"), f"{club.home}rules/"
    page = desk.get(url)
    for field in setting_fields(standard):
        before, value = club.view()["settings"], another_value(standard, field.name)
        form = next(form for form in forms(page) if "change_settings" in form.get("_fixed", ""))
        fixed = field.name in FIXED_AT_THE_START[game]
        assert (f'name="{field.name}"' in page.text) != fixed
        assert (f"<dt>{field.label}</dt>" in unescape(page.text)) == fixed
        answer = desk.post(url, data=form | {field.name: text_of(value)})
        if answer.status_code == 200:
            page = answer
            assert club.view()["settings"] == before | {field.name: value}
            assert f"“{field.label}” to" in club.log()[0]
        else:
            refused.add(field.name)
            assert f"“{field.label}” cannot change" in unescape(answer.text)
            assert club.view()["settings"] == before
    assert refused == FIXED_AT_THE_START[game]


@pytest.mark.parametrize("game", ["dominion", "dallaran"])
def test_a_battle_report_is_markdown_with_no_html_image_or_script_link_on_any_page(http, game):
    club = Remote(http, game, ["Ash", "Bone"])
    club.do("arbitrator", "start")
    if game == "dallaran":
        club.play(until=lambda view: view["phase"] == "maneuver")
        club.do("arbitrator", "begin_finale")
    else:
        club.do("arbitrator", "arrange_battle", gangs=["1", "2"], scenario="The Trap")
    battle = club.view()["board"]["battles"][0]["id"]
    club.do("1", "report_battle", battle=battle, winner="1")
    club.do("1", "tell_story", battle=battle, text=STORY)

    reader = browser_of(club, "spectator")
    for path in (f"battle/{battle}/", "chronicle/", "download/"):
        page = reader.get(club.home + path).text
        assert "<strong>Bold</strong> &lt;img" in page, path
        assert not re.search(r'<img src=x|<img src="https|href="javascript', page), path
