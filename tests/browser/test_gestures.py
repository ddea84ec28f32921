"""One gesture is one move."""

import time

from playwright.sync_api import expect

from tests.browser.screen import announce, button, middle, opener, planet, refusals
from tests.remote import Remote


def double_tap(phone, target):
    """The second half lands on whatever the first has brought."""
    phone.double_tap(middle(target), between=phone.drain)
    phone.drain()


def test_close_round_asks_first_and_a_double_tap_does_not_go_on_to_the_final_battle(live, phone):
    api = Remote(live, "dallaran", settings={"threshold": 1})
    api.play(until=lambda view: view["phase"] == "battle" and not view["awaited"])
    desk = phone().enter(api.keys["arbitrator"])
    desk.submits = 0
    double_tap(desk, button(desk, "Close round"))
    expect(desk.page.get_by_role("dialog")).to_contain_text("That cannot be undone.")
    desk.tap_at(middle(button(desk, "Not yet")))
    expect(desk.page.get_by_role("dialog")).to_have_count(0)
    assert desk.submits == 0

    desk.tap_at(middle(button(desk, "Close round")))
    desk.double_tap(middle(button(desk, "Go ahead")), lambda: desk.until(lambda: closed(desk)))
    expect(desk.page.get_by_role("dialog")).to_have_count(0)
    assert (desk.submits, api.view()["phase"]) == (1, "wrap-up")


def closed(desk):
    return "Wrap-up" in desk.page.locator(".when").inner_text()


def test_a_double_tap_on_explore_does_not_press_hold_beneath_it(crusade, phone):
    eldar = phone().enter(crusade.keys["1"])
    explore = middle(planet(eldar, "Pyre").get_by_role("button", name="Explore Pyre"))
    hold = eldar.page.locator("#map").get_by_role("button", name="Hold")

    def bring_hold_under_the_thumb():
        eldar.drain()
        hold.evaluate(
            "(it, [x, y]) => Object.assign(it.style, "
            "{position: 'fixed', zIndex: 99, left: `${x - 20}px`, top: `${y - 20}px`})",
            explore,
        )

    eldar.double_tap(explore, between=bring_hold_under_the_thumb)
    eldar.drain()
    order = crusade.view("1")["board"]["dossier"]["order"]
    assert order["planet"] == crusade.planets["Pyre"]


def test_a_double_tap_on_end_phase_does_not_skip_the_blips_moves(nest, red):
    double_tap(red, button(red, "End phase"))
    assert (nest.view()["round"], nest.view()["phase"]) == (1, "end")


def test_undo_says_whose_step_it_takes_back_and_a_double_tap_takes_back_one(nest, red):
    nest.do("2", "reveal_blip", blip=2, band="far", dice=[1])
    red.catch_up()
    expect(red.page.locator("#takes-back")).to_contain_text("Blue: Blip 2")
    double_tap(red, button(red, "Undo"))
    assert len(nest.view()["board"]["monsters"]) == 1


def test_a_double_tap_on_a_blip_opens_its_sheet_and_chooses_no_distance(red):
    red.submits = 0
    double_tap(red, opener(red, "Reveal blip 2"))
    expect(red.page.get_by_role("heading", name="Reveal blip 2")).to_be_visible()
    assert red.submits == 0


def test_a_double_tap_rolls_for_one_roaming_horror(live, phone):
    club = Remote(live, "underhells")
    club.play(until=lambda _: club.actions("arbitrator", "roll_horror"))
    (offer,) = club.actions("arbitrator", "roll_horror")
    desk = phone().enter(club.keys["arbitrator"])
    desk.page.goto(f"{club.home}battle/{offer['example']['battle']}/")
    double_tap(desk, desk.form("roll_horror").get_by_role("button"))
    assert sum("A Roaming Horror in battle" in line for line in club.log()) == 1


def test_two_quick_taps_on_wound_are_two_wounds(nest, red):
    (before,) = nest.view()["board"]["monsters"]
    double_tap(red, button(red, "Wound"))
    (after,) = nest.view()["board"]["monsters"]
    assert after["wounds"] == before["wounds"] - 2
    expect(refusals(red)).to_have_count(0)


def test_a_double_tap_is_timed_by_the_thumb_and_not_by_when_a_slow_phone_hears_it(nest, red):
    x, y = middle(button(red, "End phase"))
    red.page.evaluate("window.hurried = true")
    screen, first = red.context.new_cdp_session(red.page), time.time()
    for moment in (first, first + 0.25):
        touch = {"x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": moment}
        for half in ("mousePressed", "mouseReleased"):
            screen.send("Input.dispatchMouseEvent", {"type": half, **touch})
        red.drain()
        red.until(lambda: time.time() > first + 0.9)
    assert (nest.view()["round"], nest.view()["phase"]) == (1, "end")


def test_a_button_that_an_update_has_just_put_under_the_thumb_waits_to_be_read(nest, red):
    spot = middle(button(red, "End phase"))
    red.pass_time(0)
    nest.do("2", "end_round")
    red.catch_up()
    red.tap_at(spot, after=100)
    expect(red.page.get_by_text("The page had just changed")).to_be_visible()
    assert nest.view()["round"] == 1

    red.tap_at(spot, after=400)
    red.drain()
    assert nest.view()["round"] == 2


def test_a_button_that_an_update_has_left_in_place_is_pressed_at_once(nest, red):
    spot = middle(button(red, "End phase"))
    red.pass_time(0)
    announce(nest, red)
    red.tap_at(spot, after=100)
    red.drain()
    assert nest.view()["phase"] == "end"
