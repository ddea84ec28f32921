"""Whole games on phones, with every tap counted."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.remote import HOST_KEY, Remote

FAR = "Over 12″ from the nest"
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)"


def counting(phone):
    phone.context.add_init_script(COUNT_TAPS)
    return phone


@contextmanager
def taps(phone, expected):
    before = phone.page.evaluate("taps"), phone.submits
    yield
    assert (phone.page.evaluate("taps"), phone.submits) == (before[0] + expected, before[1] + 1)


def deal(host, gangs, **ticked):
    host.page.goto("/new/nest/")
    host.page.get_by_label("Who is playing?").fill(gangs)
    for name in ticked:
        host.page.locator(f"input[type=checkbox][name={name}]").check()
    before = host.submits
    host.tap("Deal the game")
    expect(host.page.get_by_role("heading", name="Set the table")).to_be_visible()
    assert host.submits == before + 1


def blips(phone):
    return phone.page.get_by_role("radio", name="Reveal blip")


def kills(phone):
    return phone.page.get_by_role("radio", name=re.compile("^Kill"))


def reveal(phone, band=FAR):
    with taps(phone, 2):
        blips(phone).first.click()
        phone.tap(band)
    pick_any_pile(phone)


def pick_any_pile(phone):
    if (picks := phone.page.locator(".picks button")).count():
        phone.tap(picks.first)


def by_fighter(phone, opener, gang, fighter="Leader"):
    with taps(phone, 2):
        opener.click()
        phone.tap(fighter, phone.page.get_by_role("group", name=gang))


def clear_the_table(phone, gang, band=FAR):
    while blips(phone).count():
        reveal(phone, band)
    while kills(phone).count():
        by_fighter(phone, kills(phone).first, gang)


def in_view(phone, *selectors):
    for selector in selectors:
        expect(phone.page.locator(selector)).to_be_in_viewport(ratio=1)
    assert not phone.scrolls_sideways()


def test_two_gangs_play_to_the_reward_sheet_on_a_phone_each(phone):
    red = counting(phone()).enter(HOST_KEY)
    deal(red, "Red, 600\nBlue, 600")
    expect(red.page.locator(".plan .spot")).to_have_count(10)
    expect(red.page.locator("#models")).to_contain_text("Loot casket")
    invitation = red.page.get_by_label("The invitation link").input_value().split("=")[1]
    blue = counting(phone()).enter(invitation)
    blue.tap("Blue")
    red.tap("Start round 1")

    # An open sheet outlasts another phone's move, which arrives by itself.
    blue.page.get_by_role("radio", name="Reveal blip 9").click()
    reveal(red, "Within 6″ of the nest")
    expect(kills(blue)).to_have_count(1)
    expect(blue.page.get_by_role("heading", name="Reveal blip 9")).to_be_visible()
    blue.page.get_by_role("button", name="Cancel").click()

    with taps(blue, 1):
        blue.tap("Wound")
    red.page.reload()
    with taps(red, 2):
        red.page.get_by_role("radio", name="Activate").click()
        red.tap("Red")
    expect(red.page.get_by_role("status")).to_contain_text("Blue moves")
    by_fighter(red, red.page.get_by_role("radio", name="Reach the nest"), "Red", "New fighter")

    with taps(red, 1):
        red.tap("End phase")
    checklist = red.page.locator(".checklist").get_by_role("checkbox")
    expect(checklist).to_have_count(9)
    with taps(red, 1):
        red.tap(checklist.first)
    red.page.reload()
    for each in (red, blue):
        expect(each.page.get_by_role("checkbox", checked=True)).to_have_count(1)
    red.tap("Start round 2")

    # The server records this tap, but its answer never arrives.
    blips(red).first.click()
    red.lose_the_next_answer()
    red.page.get_by_role("button", name=FAR).click()
    expect(red.page.get_by_text("No connection")).to_be_visible()
    expect(red.page.get_by_text("No connection")).to_be_hidden()
    expect(red.page.locator(".refusal")).to_have_count(0)
    pick_any_pile(red)
    expect(blips(red)).to_have_count(8)

    while blips(red).count():
        reveal(red)
    red.page.mouse.wheel(0, 2000)
    in_view(red, ".hud", ".dock")
    by_fighter(red, red.page.get_by_role("radio", name="Pick up").first, "Blue")
    by_fighter(red, kills(red).first, "Blue")
    clear_the_table(red, "Red")
    red.tap("End the game")
    blue.tap(blue.page.get_by_role("checkbox", name="Fighter 2 Red"))
    expect(red.page.get_by_role("status")).to_have_text("Red controls the nest.")
    red.tap("Work out the rewards")

    for each in (red, blue):
        expect(each.page.get_by_role("heading", name="Red won", level=1)).to_be_visible()
        assert not each.scrolls_sideways()
    expect(blue.page.get_by_role("region", name="Red")).to_contain_text("led the winners")
    expect(blue.page.get_by_role("region", name="Blue")).to_contain_text("Casket")


def test_case_17_a_gang_plays_solo_with_both_variants_through_a_network_drop(phone):
    solo = counting(phone()).enter(HOST_KEY)
    deal(solo, "Lone Wolves", tokens=True, loot_cards=True)
    solo.tap("Start round 1")
    in_view(solo, ".hud", ".dock")

    blips(solo).first.click()
    expect(solo.page.get_by_role("button", name="Draw a token")).to_contain_text("4/22 big")
    solo.context.set_offline(True)
    solo.page.get_by_role("button", name="Draw a token").click()
    expect(solo.page.get_by_text("No connection")).to_be_visible()
    solo.context.set_offline(False)
    solo.page.reload()  # Case 17: a reload loses nothing, not even the tap.
    expect(blips(solo)).to_have_count(9)

    revealed = solo.page.get_by_role("status").inner_text()
    with taps(solo, 1):
        solo.tap("Undo")
    reveal(solo, "Draw a token")
    expect(solo.page.get_by_role("status")).to_have_text(revealed)
    with taps(solo, 1):
        solo.tap("Activate")
    expect(solo.page.get_by_role("status")).to_contain_text("charges the closest fighter")

    kills(solo).first.click()
    solo.page.get_by_label("A new fighter’s name").first.fill("Vex")
    solo.page.keyboard.press("Enter")  # It must not credit whoever is listed first.
    solo.tap("New fighter")
    clear_the_table(solo, "Lone Wolves", "Draw a token")
    by_fighter(solo, solo.page.get_by_role("radio", name="Pick up").first, "Lone Wolves", "Vex")
    solo.tap("End the game")
    solo.tap("Work out the rewards")

    expect(solo.page.get_by_role("heading", name="Lone Wolves won", level=1)).to_be_visible()
    expect(solo.page.get_by_role("table", name="Loot")).to_be_visible()
    expect(solo.page.locator(".rewards dd").first).to_have_text("13")


def test_a_blip_is_revealed_in_two_taps_with_no_script(phone, live):
    game = Remote(live, "nest", ["Red"])
    game.do("arbitrator", "start")
    plain = phone(width=320, java_script_enabled=False).enter(game.keys["1"])
    plain.page.get_by_role("radio", name="Reveal blip 4").click()
    plain.page.get_by_role("button", name=FAR).click()
    expect(plain.page.get_by_role("status")).to_contain_text("Blip 4")


def test_the_docks_button_uses_dice_that_were_typed_under_more(phone, live):
    game = Remote(live, "nest", ["Red"])
    game.do("arbitrator", "start")
    game.do("1", "end_round")
    red = phone().enter(game.keys["1"])
    dock = red.page.locator(".dock")
    expect(dock.get_by_role("button", name="Use your dice")).to_be_hidden()
    red.page.get_by_text("More: control").click()
    red.page.get_by_label("Reveal distance").fill("9")
    expect(dock.get_by_role("button", name="Start round 2")).to_be_hidden()
    red.tap("Use your dice", dock)
    expect(red.page.get_by_role("status")).to_contain_text("a total of 9 on 2D6 (real dice)")


def test_two_stale_phones_with_no_script_count_a_tie(phone, live):
    game = Remote(live, "nest", ["Red", "Blue"])
    game.do("arbitrator", "start")
    game.do("arbitrator", "call_time")
    red, blue = (phone(width=320, java_script_enabled=False).enter(game.keys[s]) for s in "12")
    red.page.get_by_role("checkbox", name="Leader Red").click()
    expect(red.page.get_by_role("status")).to_have_text("Red controls the nest.")
    others = blue.page.get_by_role("group", name="Blue: others there")
    others.get_by_role("button", name="1").click()
    expect(blue.page.get_by_role("status")).to_have_text("Nobody controls the nest.")
    expect(blue.page.get_by_role("checkbox", name="Leader Red")).to_be_checked()
    expect(others.get_by_role("button", pressed=True)).to_have_text("1")


def test_the_dock_says_what_undo_takes_back_and_keeps_its_height(phone, live):
    game = Remote(live, "nest", ["Red"])
    game.do("arbitrator", "start")
    red = phone(width=320).enter(game.keys["1"])
    dock = red.page.locator(".dock")
    before = dock.bounding_box()
    red.tap("End phase")
    (undo,) = game.actions("1", "undo")
    expect(dock.get_by_text(undo["hint"])).to_be_visible()
    assert dock.bounding_box() == before
    in_view(red, ".takes-back")
