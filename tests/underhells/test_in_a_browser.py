"""A club goes down into Hive Secundus from its phones."""

from playwright.sync_api import expect

from tests.evenings import due, play_out_the_cycle
from tests.remote import HOST_KEY

GANGS = """Name, House, Allegiance
Ash, Escher, Archeo-hunter
Bone, Goliath, Malstrain
Cog, Van Saar, Archeo-hunter
Dust, Orlock, Archeo-hunter"""


def found(phone):
    arbitrator = phone().enter(HOST_KEY)
    arbitrator.page.get_by_role("link", name="Underhells").last.click()
    arbitrator.page.get_by_label("Name", exact=True).fill("Into Secundus")
    arbitrator.page.get_by_label("Who is playing?").fill(GANGS)
    arbitrator.tap("Found the campaign")
    invitation = arbitrator.page.get_by_label("The invitation link").input_value().split("=")[1]
    expect(arbitrator.page.locator("#pace b")).to_have_text(["5 cycles", "8 cycles"])
    arbitrator.page.goto("about:blank")  # Each change in set-up would start a new forecast.
    players = {name: phone().enter(invitation) for name in ("Ash", "Bone", "Cog", "Dust")}
    for name, player in players.items():
        player.tap(name)
    return arbitrator, players


def choose_sides(ash, dust):
    form = ash.form("choose_allegiance")
    form.get_by_label("enclave").select_option("Tinker")
    ash.tap("Choose your Allegiance", form)
    dust.page.reload()
    dust.form("choose_allegiance").get_by_label("Malstrain").check()
    dust.tap("Choose your Allegiance")


def check_a_list(gang, general, mounted):
    form = gang.form("check_founding")
    form.get_by_label("everything else").fill(str(general))
    form.get_by_label("vehicles and mounts").fill(str(mounted))
    gang.tap("Check your founding list", form)


def to_be_fought(gang):
    return gang.page.locator("section:has(form[data-move=report_battle])")


def face_the_horrors(malstrain):
    page = malstrain.page
    to_be_fought(malstrain).get_by_role("link", name="Open the battle sheet").first.click()
    expect(page.locator(".conditions")).to_contain_text("Visibility 18″")
    expect(page.locator(".corner", has_text="Bone")).to_contain_text("−1 to Nerve tests")
    malstrain.tap("+1")
    before = malstrain.submits
    malstrain.tap("Roll for a Roaming Horror")
    expect(page.locator(".sighting")).to_contain_text("counts as")
    assert (malstrain.submits - before, malstrain.scrolls_sideways()) == (1, False)
    page.get_by_role("link", name="Home").click()


def make_a_move(phone, move):
    """Take the last choice that the form insists on, but the first result."""
    if move == "Report the result":
        phone.form("report_battle")  # It is folded away if the nest could be played instead.
    button = phone.page.get_by_role("button", name=move).first
    choices = button.locator("xpath=ancestor::form").locator("[type=radio][required]")
    if choices.count():
        (choices.first if move.startswith("Report") else choices.last).check()
    phone.tap(button)


def test_four_gangs_of_mixed_allegiance_play_from_founding_to_the_triumphs(phone):
    arbitrator, players = found(phone)
    bone, dust = players["Bone"], players["Dust"]
    choose_sides(players["Ash"], dust)
    check_a_list(dust, 1050, 0)
    expect(dust.page.locator(".refusal")).to_contain_text("50 credits over")
    check_a_list(dust, 900, 450)
    expect(dust.page.locator("#founding")).to_contain_text("Malstrain · 50 credits left")
    arbitrator.page.goto(f"{dust.page.url.split('?')[0]}desk/")
    arbitrator.tap("Start with 4 players")
    arbitrator.page.get_by_role("link", name="Home").click()

    phases, haunted = [], False

    def move_after_the_horrors(player, move):
        nonlocal haunted
        if not haunted and move == "Report the result":
            bone.page.reload()  # The dice decide which of a battle's two phones reports it.
            if haunted := bool(to_be_fought(bone).count()):
                face_the_horrors(bone)
        make_a_move(player, move)

    while "Finished" not in (when := arbitrator.page.locator(".when").inner_text()):
        phases.append(when.split(" · ")[1])
        play_out_the_cycle(arbitrator, players, move_after_the_horrors)
        make_a_move(arbitrator, due(arbitrator))

    assert haunted
    assert phases == ["Incursion", "Downtime", "Delving", "Downtime", "Survival"]
    bone.page.reload()
    expect(bone.page.locator(".triumph")).to_have_count(6)
    expect(
        bone.page.locator(".triumph", has_text="Explorator").locator(".leader").first
    ).to_be_visible()
    expect(bone.page.locator(".hive .explored")).to_have_count(3)
