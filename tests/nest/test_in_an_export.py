"""A campaign's nest games leave and arrive with it, and a missing one can be set up again."""

from copy import copy

import pytest

from arbitrator.store.catalogue import transfers
from arbitrator.store.journal import entries
from arbitrator.store.models import CampaignRow, EntryRow
from arbitrator.web.serving.site import Site
from tests.nest.test_in_a_campaign import ASH, BONE, COG, arranged, running, state_of, won_by_cog
from tests.remote import HOST_KEY, Remote, bearer
from tests.store.stored import restart
from tests.stored import frozen


def game_of(campaign, battle):
    game = copy(campaign)
    game.id = f"{campaign.id}-{battle}"
    game.api = f"/api/v1/campaigns/{game.id}"
    return game


@pytest.fixture
def campaign(http):
    """Battle 1's game has been filed, and battle 2's is being played."""
    campaign = running(http)
    filed = arranged(campaign, ASH, COG)
    won_by_cog(filed)
    filed.do(COG, "file_result")
    arranged(campaign, BONE, COG).play(5)
    return campaign


@pytest.mark.parametrize("way", ["exported", "deleted"])
def test_its_games_come_across_and_an_open_one_is_played_on_and_filed(
    http, campaign, way, tmp_path
):
    before = [state_of(game_of(campaign, battle)) for battle in "12"]
    saved = (
        campaign.export()
        if way == "exported"
        else transfers.delete(campaign.id, tmp_path).read_bytes()
    )
    arrived = Remote.imported(http, saved)
    assert [state_of(game_of(arrived, battle)) for battle in "12"] == before
    assert arrived.get(COG, f"{arrived.home}nest/2/").url.path == f"/c/{arrived.id}-2/"
    game_of(arrived, "2").play()
    assert state_of(arrived).battle("2").stage == "fought"


def test_the_preview_says_that_the_games_come_too(http, campaign, settings, tmp_path):
    settings.SITE = Site(folder=str(tmp_path))
    http.enter(HOST_KEY)
    token = {"csrfmiddlewaretoken": http.get("/import") and http.cookies["arbitrator_csrf"]}
    preview = http.post("/import", data=token, files={"file": campaign.export()})
    assert "2 nest games will come with it." in preview.text


def test_an_import_that_is_sent_twice_makes_one_campaign_and_its_games(http, campaign):
    file, headers = campaign.export(), bearer(HOST_KEY) | {"Idempotency-Key": "once"}
    first, second = (http.post("/api/v1/import", content=file, headers=headers) for _ in range(2))
    assert first.json() == second.json()
    assert CampaignRow.objects.count() == 2 * 3


def test_the_game_that_a_version_1_export_left_out_can_be_set_up_again(http):
    arrived = Remote.imported(http, frozen.export("dominion-mid-play"))
    assert arrived.log()[:3] == frozen.shown("dominion-mid-play")["log"][:-4:-1]
    [offer] = arrived.actions("arbitrator", "open_nest")
    arrived.do("arbitrator", "open_nest", **offer["example"])
    battle = offer["example"]["battle"]
    game_of(arrived, battle).play()
    assert state_of(arrived).battle(battle).stage == "fought"


def test_the_way_to_a_game_that_has_gone_leads_back_to_setting_it_up(http, campaign, tmp_path):
    transfers.delete(f"{campaign.id}-2", tmp_path)
    page = campaign.get(COG, f"{campaign.home}nest/2/")
    assert page.url.path == f"{campaign.home}battle/2/"
    assert "Set up the nest" in page.text
    campaign.do(COG, "open_nest", battle="2")
    assert game_of(campaign, "2").view()["status"] == "setup"


def test_a_campaign_and_its_games_share_one_limit_so_that_the_export_fits(campaign, monkeypatch):
    together = sum(CampaignRow.objects.values_list("size", flat=True))
    monkeypatch.setattr(entries, "MAX_JOURNAL", together + 100)
    for each in (campaign, game_of(campaign, "2")):
        refused = each.post("arbitrator", {"type": "announce", "text": "x" * 100})
        assert refused.json()["code"] == "too_long"
    assert campaign.export()


def test_a_damaged_game_does_not_stop_its_campaign_from_being_exported(http, campaign):
    EntryRow.objects.filter(campaign=f"{campaign.id}-2", number=2).delete()
    restart()
    arrived = Remote.imported(http, campaign.export())
    assert state_of(game_of(arrived, "1")).status == "finished"
    assert arrived.actions(COG, "open_nest")
