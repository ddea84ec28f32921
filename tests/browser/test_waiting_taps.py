"""No tap is dropped, whatever the Wi-Fi does."""

from contextlib import ExitStack

from playwright.sync_api import expect

from tests.browser.screen import FAR, button, opener, planet, refusals, waiting
from tests.remote import Remote


def kill(phone):
    opener(phone, "Kill").click()
    phone.page.get_by_role("group", name="Red").get_by_role("button", name="Leader").click()


def take_back(phone):
    waiting(phone).get_by_role("button", name="Take back").click()


def skip_the_servers_patience(phone):
    """A tap that was sent can be asked after only once it is too old to be played."""
    phone.page.evaluate("""localStorage.taps = JSON.stringify(
      Taps.all().map((tap) => ({ ...tap, expires: tap.expires - 10 })))""")


def test_five_offline_taps_wait_in_order_and_outlast_a_reload(nest, red):
    before = len(nest.log())
    with ExitStack() as still_unreachable:
        with red.offline():
            button(red, "Wound").click()
            button(red, "Wound").click()
            kill(red)
            opener(red, "Reach the nest").click()
            button(red, "Leader").click()
            opener(red, "Reveal blip 2").click()
            button(red, FAR).click()
            expect(red.page.locator("#connection")).to_contain_text("5 taps are waiting")
            still_unreachable.enter_context(red.requests_held())
        red.page.reload()
        taps = ["Wound", "Wound", "Kill", "Reach the nest", "Reveal blip 2"]
        expect(waiting(red)).to_contain_text(taps)
        expect(waiting(red).locator("small")).to_have_text(["Waiting"] * 4 + ["Waiting for dice"])
    red.drain()

    lines = nest.log()[:-before][::-1]
    for line, word in zip(lines, ["wound", "wound", "kill", "nest", "blip 2"], strict=True):
        assert word in line.lower()
    expect(refusals(red)).to_have_count(0)


def test_an_offline_kill_that_is_cancelled_or_taken_back_scores_nothing(nest, red):
    before = nest.log()
    with red.offline():
        opener(red, "Kill").click()
        button(red, "Cancel").click()
        expect(waiting(red)).to_have_count(0)
        kill(red)
        take_back(red)
        button(red, "Wound").click()
    red.drain()
    assert nest.log()[1:] == before
    assert len(nest.view()["board"]["monsters"]) == 1


def test_a_tap_that_was_lost_on_its_way_can_be_taken_back(nest, red):
    red.catch_up()
    with red.requests_held() as departure:
        kill(red)
        departure()
        take_back(red)
        expect(waiting(red)).to_contain_text("Taking it back")
        skip_the_servers_patience(red)
    expect(waiting(red)).to_have_count(0)
    expect(refusals(red)).to_have_count(0)
    assert len(nest.view()["board"]["monsters"]) == 1


def test_taking_back_a_tap_that_had_arrived_says_so_and_points_to_undo(nest, red):
    red.catch_up()
    with red.answers_held() as arrival:
        kill(red)
        arrival()
        take_back(red)
        skip_the_servers_patience(red)
    expect(refusals(red)).to_contain_text("That had already been saved. Use Undo")
    expect(opener(red, "Kill")).to_have_count(0)
    assert not nest.view()["board"]["monsters"]


def test_a_tap_that_is_refused_on_return_is_listed_with_its_reason_and_the_rest_go_on(nest, red):
    with red.offline():
        kill(red)
        button(red, "End phase").click()
        nest.do("2", "kill_monster", monster=1, who="2")
    red.drain()
    reason = nest.post("1", {"type": "kill_monster", "monster": 1, "who": "1"}).json()["detail"]
    expect(refusals(red).locator("a")).to_contain_text("Kill")
    expect(refusals(red).locator("span")).to_have_text(reason)
    assert nest.view()["phase"] == "end"

    red.page.reload()
    refusals(red).get_by_role("button", name="OK").click()
    expect(refusals(red)).to_have_count(0)


def test_reopening_a_planet_while_its_order_hangs_leaves_the_page_alive(crusade, phone):
    eldar = phone().enter(crusade.keys["1"])
    explore = planet(eldar, "Pyre").get_by_role("button", name="Explore Pyre")
    explore.wait_for()
    with eldar.answers_held() as arrival:
        explore.click()
        arrival()
        expect(waiting(eldar)).to_contain_text("Your secret move")
        planet(eldar, "Pyre").get_by_role("button", name="Back to the map").click()
        sheet = planet(eldar, "Vesper")
    eldar.drain()
    eldar.tap(sheet.get_by_role("button", name="Explore Vesper"))
    assert crusade.view("1")["board"]["dossier"]["order"]["planet"] == crusade.planets["Vesper"]


def test_a_second_offline_save_can_put_a_field_back(live, phone):
    club = Remote(live)
    desk = phone().enter(club.keys["arbitrator"])
    desk.page.goto(f"{club.home}rules/")
    with desk.offline():
        for days in "87":
            desk.page.get_by_label("Days between deadlines").fill(days)
            button(desk, "Save the settings").click()
        expect(waiting(desk)).to_have_count(2)
    desk.drain()
    assert (club.view()["settings"]["cycle_days"], "to 8" in club.log()[1]) == (7, True)


def test_a_waiting_order_does_not_say_what_it_is(live, phone):
    club = Remote(live, "dallaran").play(until=lambda view: view["phase"] == "maneuver")
    player = phone().enter(club.keys["1"])
    with player.offline():
        button(player, "Hold").click()
        expect(waiting(player).locator("b")).to_have_text("Your secret move")
        expect(player.page.locator("[data-waiting]")).to_have_count(0)


def test_tapping_a_waiting_tick_again_unticks_it(nest, red):
    nest.do("1", "end_round")
    red.catch_up()
    first, second = (red.page.get_by_role("checkbox", name=f"Blip {n} ") for n in (2, 3))
    with red.offline():
        for tick in (first, second, first):
            tick.click()
    red.drain()
    assert nest.view()["board"]["moved"] == [3]


def test_a_form_that_another_tab_has_sent_is_cleared_in_its_own(live, phone):
    club = Remote(live)
    desk = phone().enter(club.keys["arbitrator"])
    desk.page.goto(f"{club.home}desk/")
    text = desk.form("announce").locator("textarea")
    text.fill("Hello")
    with desk.requests_held():
        button(desk, "Post an announcement").click()
        expect(waiting(desk)).to_have_count(1)
        desk.context.new_page().goto(club.home)
        expect(waiting(desk)).to_have_count(0)
        assert (
            desk.page.evaluate("Typing.entriesOf(document.querySelector('[data-move=announce]'))")
            == []
        )
    desk.catch_up()
    expect(text).to_have_value("")
    assert len(club.view()["announcements"]) == 1
