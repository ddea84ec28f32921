"""A live update keeps what was typed, and nothing else."""

from playwright.sync_api import expect

from tests.browser.screen import FAR, announce, battle_of, button, opener, planet, refusals
from tests.phones import Phone
from tests.remote import Remote
from tests.server import client, run, serving


def test_after_a_refused_tap_the_nests_sheets_show_new_odds_and_new_fighters(nest, red):
    red.pocket()
    opener(red, "Reveal blip 9").click()
    expect(button(red, FAR)).to_contain_text("big")
    for blip in range(nest.view()["board"]["piles"]["big"]):
        nest.do("2", "reveal_blip", blip=9 - blip, band="far", dice=[1])
    red.tap(FAR)
    refusals(red).get_by_role("button", name="OK").click()
    opener(red, "Reveal blip 2").click()
    expect(button(red, FAR)).not_to_contain_text("big")
    button(red, "Cancel").click()

    red.page.get_by_role("radio", name="Kill").last.click()
    nest.do("2", "kill_monster", monster=1, who="2", name="Vex")
    red.tap("No killer")
    expect(refusals(red)).to_have_count(1)
    opener(red, "Kill").click()
    expect(red.page.get_by_role("group", name="Blue")).to_contain_text("Vex")


def test_a_tick_for_one_blip_is_not_set_for_the_next(nest, red):
    charged = red.page.get_by_label("Within 1″ of a fighter")
    opener(red, "Reveal blip 2").click()
    charged.check()
    announce(nest, red)
    expect(charged).to_be_checked()
    red.tap("Within 6″ of the nest")
    opener(red, "Reveal blip 3").click()
    expect(charged).not_to_be_checked()


def test_two_phones_ticks_at_the_last_count_make_a_tie(nest, red, phone):
    nest.do("arbitrator", "call_time")
    blue = phone().enter(nest.keys["2"])
    red.catch_up()
    for each, gang in ((red, "Red"), (blue, "Blue")):
        each.pocket()
        each.tap(each.page.get_by_role("checkbox", name=f"Leader {gang}"))
    red.catch_up()
    for each in (red, blue):
        expect(
            each.page.locator(".head-count").get_by_role("checkbox", checked=True)
        ).to_have_count(2)
        expect(each.page.get_by_role("status")).to_have_text("Nobody controls the nest.")


def test_close_round_keeps_the_arbitrators_choices_when_a_player_reports(live, phone):
    api = Remote(live, "dallaran", ["Eldar", "Chaos", "Tyranid", "Imperium"])
    api.play(until=lambda view: view["phase"] == "maneuver")
    free = [each["id"] for each in api.view()["board"]["planets"] if not each["holder"]]
    for seat, target in zip("1234", [free[0], free[0], free[1], free[1]], strict=True):
        api.do(seat, "give_order", order="explore", planet=target)
    desk = phone().enter(api.keys["arbitrator"])
    desk.page.goto(f"{api.home}desk/")
    form = desk.form("close_round")
    form.get_by_label("Imperium forfeits").check()
    api.do("1", "report_battle", battle=battle_of(api, "1"), winner="1")
    desk.catch_up()

    expect(form.get_by_label("Chaos forfeits")).to_have_count(0)
    expect(form.get_by_label("Imperium forfeits")).to_be_checked()
    desk.tap("Close round", form)
    planets = {each["id"]: each["holder"] for each in api.view()["board"]["planets"]}
    assert (planets[free[0]], planets[free[1]]) == ("1", "3")


def test_a_half_filled_report_takes_on_the_new_scenarios_fields(battle, phone):
    ash = phone().enter(battle.keys["1"])
    form = ash.form("report_battle")
    form.get_by_label("Ash won").check()
    form.get_by_label("Enemies Out of Action: Ash").fill("4")
    for seat in "12":
        battle.do(seat, "propose_scenario", battle="1", scenario="Fuel Hunt")
    ash.catch_up()

    expect(form.get_by_label("Fuel points: Ash")).to_be_visible()
    expect(form.get_by_label("Ash won")).to_be_checked()
    expect(form.get_by_label("Enemies Out of Action: Ash")).to_have_value("4")


def test_a_planets_sheet_that_was_opened_early_gains_its_button(live, phone):
    api = Remote(live, "dallaran")
    ash = phone().enter(api.keys["1"])
    sheet = planet(ash, "Pyre")
    expect(sheet.get_by_role("heading", name="Pyre")).to_be_visible()
    expect(sheet.get_by_role("button")).to_have_text(["Back to the map"])
    api.play(until=lambda view: "1" in view["awaited"] and view["status"] == "running")
    ash.catch_up()
    expect(sheet.get_by_role("button", name="Start on Pyre")).to_be_visible()


def test_typing_goes_on_in_mid_text_through_an_update(battle, phone):
    desk = phone().enter(battle.keys["arbitrator"])
    desk.page.goto(f"{battle.home}desk/")
    for command, name in (("announce", "text"), ("add_player", "name")):
        field = desk.form(command).locator(f"[name={name}]")
        field.fill("Sump Street")
        field.press("Control+ArrowLeft")
        announce(battle, desk)
        desk.page.keyboard.type("Low ")
        expect(field).to_have_value("Sump Low Street")


def test_an_address_that_is_half_typed_outlasts_an_update(battle, phone):
    desk = phone().enter(battle.keys["arbitrator"])
    desk.page.goto(f"{battle.home}share/")
    desk.page.get_by_label("Webhook URL").fill("https://disc")
    announce(battle, desk)
    expect(desk.page.get_by_label("Webhook URL")).to_have_value("https://disc")


def test_a_secrets_cover_stays_as_it_was_through_an_update(crusade, phone):
    crusade.do("1", "give_order", order="explore", planet=crusade.planets["Pyre"])
    eldar = phone().enter(crusade.keys["1"])
    secret = eldar.page.get_by_text("You will explore Pyre")
    for showing in (True, False):
        eldar.page.get_by_text("Your order and cards").click()
        announce(crusade, eldar)
        expect(secret).to_have_count(1)
        expect(secret).to_be_visible(visible=showing)


def test_after_a_restore_an_open_report_is_not_filed_for_another_battle(browser, tmp_path):
    data, backup = tmp_path / "data", tmp_path / "backup.sqlite3"
    with serving(data) as server, client(server.url) as http:
        club = Remote(http)
        club.do("arbitrator", "start")
        run("backup", backup, data=data, check=True)
        club.do("arbitrator", "arrange_battle", gangs=["1", "2"], scenario="The Trap")
        asleep, awake = (Phone(browser, server.url).enter(club.keys["1"]) for _ in range(2))
        for ash in (asleep, awake):
            ash.form("report_battle").get_by_label("Ash won").check()
            ash.page.get_by_label("Enemies Out of Action: Ash").fill("4")
            ash.pocket()
        run("restore", backup, "--force", data=data, check=True)
        club.do("arbitrator", "arrange_battle", gangs=["1", "3"], scenario="The Trap")
        before = club.log()

        asleep.tap("Report the result")
        awake.catch_up()
        expect(refusals(asleep)).to_contain_text("restored from a backup")
        assert club.log() == before
        for ash in (asleep, awake):
            expect(ash.page.locator("#restored")).to_be_visible()
        asleep.page.reload()
        for ash in (asleep, awake):
            expect(ash.page.get_by_label("Cog won")).to_have_count(1)
            expect(ash.page.get_by_label("Ash won")).not_to_be_checked()
            expect(ash.page.get_by_label("Enemies Out of Action: Ash")).to_have_value("")
            assert not ash.faults
            ash.context.close()


def test_a_field_that_is_typed_in_and_put_back_follows_another_arbitrators_change(live, phone):
    club = Remote(live)
    desk = phone().enter(club.keys["arbitrator"])
    desk.page.goto(f"{club.home}rules/")
    days = desk.page.get_by_label("Days between deadlines")
    days.fill("8")
    days.fill("7")
    club.do("arbitrator", "change_settings", cycle_days=14)
    desk.catch_up()
    expect(days).to_have_value("14")
