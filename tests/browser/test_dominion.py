"""A club plays Dominion from its phones."""

import pytest
from playwright.sync_api import expect

from tests.evenings import due, play_out_the_cycle
from tests.remote import HOST_KEY, Remote

EIGHT = "Ash, Escher\nBone, Goliath\nCog, Van Saar\nDust\nEmber\nFlint\nGrit\nHaze"


def found(host, gangs):
    host.page.get_by_role("link", name="Dominion").last.click()
    host.page.get_by_label("Name", exact=True).fill("The Sump Wars")
    host.page.get_by_label("Who is playing?").fill(gangs)
    host.tap("Found the campaign")
    expect(host.page.get_by_role("heading", name="Invite the players")).to_be_visible()


def challenge(player):
    """From the list, for the first territory and of the first opponent."""
    form = player.form("issue_challenge")
    for name in ("opponent", "stake"):
        if form.locator(f"select[name={name}]").count():
            form.locator(f"select[name={name}]").select_option(index=1)
        elif form.locator(f"input[name={name}]").count():
            form.locator(f"input[name={name}]").first.check()
    player.tap(form.get_by_role("button"))


def report(player):
    form = player.form("report_battle")
    form.locator("input[name=winner]").first.check()
    for caskets in form.locator("input[name=caskets][value='2']").all():
        caskets.check()
    player.tap("Report the result", form)


def make_a_move(phone, move):
    match move:
        case "Issue a challenge":
            challenge(phone)
        case "Report the result":
            report(phone)
        case label:
            phone.tap(label)


def test_an_arbitrator_and_three_players_play_seven_cycles_to_the_triumphs(phone):
    arbitrator = phone().enter(HOST_KEY)
    found(arbitrator, "Ash, Escher\nBone, Goliath")
    invitation = arbitrator.page.get_by_label("The invitation link").input_value().split("=")[1]
    players = {name: phone().enter(invitation) for name in ("Ash", "Bone", "Cog")}
    players["Ash"].tap("Ash")
    players["Bone"].tap("Bone")
    players["Cog"].page.get_by_text("Add yourself").click()
    players["Cog"].page.get_by_label("Name", exact=True).fill("Cog")
    players["Cog"].tap("Join")

    arbitrator.page.reload()
    seen = set()
    while "Finished" not in seen:
        play_out_the_cycle(arbitrator, players, make_a_move)
        arbitrator.tap(due(arbitrator))
        seen.add(" ".join(arbitrator.page.locator(".when").inner_text().split()[:4]))

    phases = ["Occupation"] * 3 + ["Downtime"] + ["Takeover"] * 3
    assert seen == {f"Cycle {n} · {phase}" for n, phase in enumerate(phases, 1)} | {"Finished"}
    for player in players.values():
        expect(player.page.get_by_role("heading", name="The campaign is over")).to_be_visible()
        expect(
            player.page.locator(".triumph", has_text="Dominator").locator(".leader")
        ).not_to_have_count(0)


def test_eight_gangs_are_set_up_and_started_in_three_submits_counting_the_hosts_link(phone):
    host = phone().enter(HOST_KEY)
    found(host, EIGHT)
    host.tap("Start with 8 players")
    expect(host.page.locator("#map .cell")).to_have_count(24)
    assert host.submits == 3


@pytest.fixture
def duel(live, phone):
    """A started campaign, its first challenger's phone and its other player's."""
    club = Remote(live, players=["Ash", "Bone"], settings={"underhive_only": True})
    club.do("arbitrator", "start")
    return club, *(phone().enter(club.keys[seat]) for seat in club.view()["board"]["order"])


def test_a_battle_takes_three_submits_and_applies_territory_income_and_reputation(duel):
    club, first, second = duel
    first.submits = second.submits = 0
    form = first.form("issue_challenge")
    form.locator("input[name=opponent]").check()
    plain = form.locator("label", has=first.page.locator("input[name=stake]"))
    plain.filter(has_not_text="Collapsed Dome").filter(has_not_text="Gambling Den").first.click()
    form.get_by_text("Scenario and dice").click()
    form.get_by_label("Real dice").fill("4 4")  # The Trap
    first.tap("Issue a challenge")
    second.tap("Accept the challenge")  # It has appeared by itself.
    report(second)

    assert first.submits + second.submits == 3
    board = club.view()["board"]
    winner = board["order"][0]
    assert [t["holder"] for t in board["territories"] if t["holder"]] == [winner]
    assert board["gangs"][winner]["figures"]["reputation"] >= 3
    first.page.goto(f"{club.home}battle/1/")
    expect(first.page.locator(".ledger").first).to_contain_text("Home Settlement")


def test_a_challenge_is_made_by_tapping_a_territory_on_the_first_screen(duel):
    club, first, _ = duel
    name = club.view()["board"]["territories"][1]["name"]
    target = first.page.get_by_role("link", name=f"{name}: unclaimed, open to your challenge")
    expect(target).to_be_in_viewport(ratio=1)
    target.click()
    first.page.locator("input[name=opponent]").check()
    first.tap(f"Challenge for {name}")

    expect(first.page.get_by_role("heading", name="At stake")).to_be_visible()
    assert club.view()["board"]["battles"][0]["stake"]["name"] == name


def test_a_report_unfolds_a_column_for_each_gang_once_the_winner_is_chosen(duel):
    club, first, _ = duel
    club.do("arbitrator", "arrange_battle", gangs=["1", "2"], scenario="The Trap")
    form = first.page.locator("form[data-move=report_battle]")
    expect(form).to_be_visible()
    expect(form.get_by_label("Bottled out: Ash")).to_be_hidden()
    form.get_by_label("Bone won").check()
    form.get_by_label("Bottled out: Ash").check()
    form.get_by_label("Enemies Out of Action: Bone").fill("5")
    form.get_by_label("New Gang Rating: Ash").fill("940")
    first.tap("Report the result")

    assert club.view()["board"]["gangs"]["1"]["figures"]["rating"] == 940
    first.page.goto(f"{club.home}battle/1/")
    ash, bone = first.page.locator(".corner").all()
    expect(ash).to_contain_text("0 enemies Out of Action · bottled out")
    expect(bone).to_contain_text("5 enemies Out of Action")


def test_a_nest_battle_leads_with_the_nest_and_then_with_the_way_there(duel):
    club, first, _ = duel
    club.do("arbitrator", "arrange_battle", gangs=["1", "2"], scenario="Clearing the Nest")
    expect(first.page.get_by_role("button", name="Set up the nest")).to_be_in_viewport()
    expect(first.page.locator("form[data-move=report_battle]")).to_be_hidden()
    first.tap("Set up the nest")
    expect(first.page.get_by_role("link", name="Go to the nest")).to_be_visible()


def test_a_new_campaign_keeps_its_founders_clock(phone):
    host = phone(timezone_id="Pacific/Auckland").enter(HOST_KEY)
    found(host, "Ash")
    host.page.get_by_role("link", name="Rules and house rules").click()
    expect(host.page.get_by_label("Time zone")).to_have_value("Pacific/Auckland")


def test_the_saved_chronicle_is_drawn_with_no_server(live, phone, tmp_path):
    club = Remote(live, "underhells").play(until=lambda view: view["round"] == 2)
    saved = tmp_path / "chronicle.html"
    saved.write_bytes(club.get("spectator", f"{club.home}download/").content)
    reader, asked = phone(offline=True), []
    reader.page.on("request", lambda request: asked.append(request.url))
    reader.page.goto(saved.as_uri())

    assert reader.page.evaluate("document.fonts.ready.then(([font]) => font.status)") == "loaded"
    assert reader.page.locator(".emblem use").first.evaluate("use => use.getBBox().width") > 0
    assert [url for url in asked if not url.startswith("data:")] == [saved.as_uri()]


def test_the_wall_fits_a_tv_and_follows_the_campaign_by_itself(live, phone):
    club = Remote(live, players=[f"The Long-Named Company of Dredgers {n}" for n in range(32)])
    club.do("arbitrator", "start")
    tv = phone(width=1920).enter(club.keys["spectator"]).page
    tv.set_viewport_size({"width": 1920, "height": 1080})
    tv.get_by_role("link", name="Wall display").click()
    club.do("arbitrator", "arrange_battle", gangs=["1", "2"], scenario="The Trap", stake="1")

    expect(tv.locator(".fixture")).to_contain_text("The Trap", timeout=3000)
    for part in (".map", ".ranks", ".fixture", ".headlines li"):
        expect(tv.locator(part).first).to_be_in_viewport(ratio=1)
    assert tv.evaluate("document.documentElement.scrollHeight") == 1080


def test_a_move_appears_within_three_seconds_and_leaves_a_half_filled_form_alone(duel):
    club, first, _ = duel
    form = first.form("issue_challenge")
    form.locator("input[name=stake]").nth(2).check()
    form.get_by_text("Scenario and dice").click()
    form.get_by_label("Real dice").fill("3")
    club.do("arbitrator", "announce", text="The shop shuts at **nine**.")

    expect(first.page.locator(".notice strong")).to_have_text("nine", timeout=3000)
    first.page.keyboard.type("5")
    expect(form.get_by_label("Real dice")).to_have_value("35")
    expect(form.locator("input[name=stake]").nth(2)).to_be_checked()


def test_a_refused_form_says_why_and_keeps_what_was_typed(duel):
    _, first, _ = duel
    first.form("issue_challenge").get_by_text("Scenario and dice").click()
    first.page.get_by_label("Real dice").fill("7 1")
    challenge(first)
    expect(first.page.locator(".refusal span")).to_have_text("Scenario roll: a D6 has no 7.")
    expect(first.page.get_by_label("Real dice")).to_have_value("7 1")


def test_a_move_whose_answer_is_lost_is_sent_again_after_a_reload_and_counts_once(duel):
    club, first, _ = duel

    first.lose_the_next_answer()
    first.page.get_by_role("button", name="Pass for now").click()
    expect(first.page.locator("#connection")).to_be_visible()
    first.page.reload()

    expect(first.page.locator(".toast")).to_contain_text("passed their turn")
    assert sum("passed their turn" in line for line in club.log()) == 1


def test_a_move_needs_no_javascript(duel, phone):
    club, *_ = duel
    plain = phone(java_script_enabled=False).enter(club.keys[club.view()["board"]["order"][0]])
    challenge(plain)
    expect(plain.page.get_by_role("heading", name="Your challenge")).to_be_visible()


def test_a_line_of_the_log_explains_its_dice_and_rules_in_place(duel):
    _, first, _ = duel
    challenge(first)
    why = first.page.locator(".why").first
    why.locator("summary").click()
    expect(why).to_contain_text("on 2D6 (the app)")
    expect(why).to_contain_text("Our ruling C1")
