from tests.imports import files
from tests.remote import HOST_KEY, Remote


def chosen(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_a_player_ticks_their_painted_units_on_a_phone(live, phone):
    club = Remote(live, "dallaran")
    player = phone().enter(club.keys["1"])
    page = player.page
    page.goto(f"{club.home}player/1/")
    page.get_by_role("link", name="Tick painted units").click()
    roster = files.zipped({"a.ros": files.battlescribe(files.army())})
    page.get_by_label("The file").set_input_files(chosen("army.rosz", roster))
    player.tap("Preview it")
    page.get_by_label("Old Brásk").check()
    page.get_by_label("Shrine").check()
    assert not player.scrolls_sideways()
    player.tap("Declare 180 painted points")
    assert club.view()["board"]["armies"]["1"]["painted"] == 180


def test_the_host_downloads_a_campaign_and_brings_it_back(live, phone):
    club = Remote(live).play(4)
    host = phone().enter(HOST_KEY)
    page = host.page
    page.goto(f"/host/{club.id}/")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download it").click()
    page.goto("/import")
    page.get_by_label("The file").set_input_files(download.value.path())
    host.tap("Preview it")
    host.tap("Import the campaign")
    page.wait_for_url("**/people/")
    assert club.id not in page.url
    assert "Cycle 1" in page.locator("header").inner_text()
