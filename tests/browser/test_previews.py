"""A preview is a promise: Confirm is there only beside what it would save."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen import announce, battle_of, button


def amending(api, phone):
    """The first player was given the win, and the arbitrator has filled in its amendment."""
    battle = battle_of(api, "1")
    api.do("arbitrator", "report_battle", battle=battle, winner="1")
    desk = phone().enter(api.keys["arbitrator"])
    desk.page.goto(f"{api.home}battle/{battle}/")
    form = desk.form("amend_result")
    form.locator("[name=winner][value='2']").check()
    form.locator("[name=reason]").fill("Swapped")
    return desk, form


def confirm(phone):
    return phone.page.locator("[name=_confirms]")


@pytest.mark.parametrize("game", ["battle", "contest"])
def test_changing_an_amendment_takes_away_its_preview_and_confirm(game, request, phone):
    api = request.getfixturevalue(game)
    desk, form = amending(api, phone)
    desk.tap("Preview the amendment")
    expect(confirm(desk)).to_be_visible()
    form.locator("[name=winner][value=draw]").check()
    expect(confirm(desk)).to_have_count(0)
    announce(api, desk)
    expect(form.locator("[data-preview]")).to_be_empty()


def test_a_preview_that_arrives_after_a_field_has_changed_is_not_shown(battle, phone):
    desk, form = amending(battle, phone)
    with desk.offline():
        button(desk, "Preview the amendment").click()
        form.locator("[name=winner][value=draw]").check()
    desk.drain()
    expect(form.locator("[data-preview]")).to_be_empty()
    expect(form.locator("[name=winner][value=draw]")).to_be_checked()


def test_a_preview_outlasts_another_move_and_what_it_showed_is_saved(battle, phone):
    desk, form = amending(battle, phone)
    desk.tap("Preview the amendment")
    shown = form.locator(".preview li").all_inner_texts()
    desk.tap("Preview the amendment")
    announce(battle, desk)
    expect(form.locator(".preview li")).to_have_text(shown)
    desk.tap("Confirm the amendment")
    assert any("credits" in sentence for sentence in shown)
    assert [sentence for sentence in shown if sentence not in battle.log()[0]] == []


def test_typing_in_the_pack_editor_takes_away_its_preview_and_confirm(battle, phone):
    desk = phone().enter(battle.keys["arbitrator"])
    desk.page.goto(f"{battle.home}pack/")
    text = desk.page.get_by_label("Settings and tables")
    text.fill(text.input_value().replace("Fuel Hunt", "Fuel Chase"))
    desk.tap("Preview the changes")
    expect(confirm(desk)).to_be_visible()
    desk.page.wait_for_load_state()
    text.press("Enter")
    expect(desk.page.locator("[data-preview]")).to_be_empty()
