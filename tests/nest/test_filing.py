"""S12: what crosses between a game and its campaign besides the winner and the pay."""

import pytest

from arbitrator.engine.seats import SPECTATOR
from arbitrator.store.catalogue import campaigns
from arbitrator.store.journal import cache
from arbitrator.web.drawing.rendering import environment
from arbitrator.web.game_pages import pages_of
from tests.nest.test_in_a_campaign import (
    ASH,
    BONE,
    COG,
    arranged,
    ended,
    running,
    state_of,
    won_by_cog,
    xp,
)
from tests.nest.test_pages import words
from tests.remote import Remote


def leader(game):
    return next((each.name for each in state_of(game).crew(COG) if each.leader), None)


def listing(http, *fighters):
    campaign = Remote(http, "dominion")
    for name, role in fighters:
        campaign.do(COG, "list_fighter", name=name, role=role)
    campaign.do("arbitrator", "start")
    return campaign


def test_filing_asks_for_enemies_out_of_action_and_captives_and_reports_them(http):
    campaign = running(http)
    game = arranged(campaign, COG, ASH)
    ended(game, "time")
    http.enter(campaign.keys[ASH])
    assert 'name="sides.1.out_of_action" value="" required' in http.get(game.home).text
    answers = {"sides.1.out_of_action": "3", "sides.3.out_of_action": "0"}
    captive = {"sides.1.captives[0].name": "Nib", "sides.1.captives[0].cost": "45"}
    page = http.submit(game.home, "file_result", **answers, **captive)
    assert "They took 3 enemies Out of Action, and captured Nib." in words(page)

    state = state_of(campaign)
    assert [state.gangs[gang].figure("out_of_action") for gang in (ASH, COG)] == [3, 0]
    assert [(c.name, c.cost, c.captor) for c in state.captives.values()] == [("Nib", 45, ASH)]


def test_a_fault_in_the_report_refuses_the_filing_and_loses_nothing(http):
    campaign = running(http)
    game = arranged(campaign, COG, ASH, BONE)
    ended(game, "time")
    captive = {"name": "Nib", "cost": 45}
    refused = game.post(ASH, {"type": "file_result", "sides": {ASH: {"captives": [captive]}}})
    assert (refused.json()["code"], game.view()["status"]) == ("captive_owner", "running")
    game.do(ASH, "file_result", sides={ASH: {"captives": [captive | {"owner": COG}]}})
    assert state_of(campaign).battle("1").stage == "fought"


def test_loot_cards_reach_the_campaign_and_follow_an_amendment(http):
    campaign = running(http)
    game = arranged(campaign, COG, ASH)
    game.do("arbitrator", "change_settings", loot_cards=True)
    game.do(COG, "start")
    game.do(COG, "reveal_blip", blip=1, band="far", dice=[6])
    game.do(COG, "pick_up_loot", casket=1, who=COG, name="Nib")
    item = state_of(game).caskets[1].item
    game.do("arbitrator", "call_time")
    game.do(COG, "score_game")
    game.do(COG, "file_result")
    assert state_of(campaign).battle("1").loot == {COG: (item,)}
    assert f"Loot for Cog: {item.name}." in campaign.log()[0]

    def shown(gang):
        macros = environment(pages_of("dominion")).get_template("nest_loot.html").module
        view = cache.load(campaigns.row_of(campaign.id)).view(SPECTATOR)
        page = {"view": view, "url": lambda *parts: "/".join(parts)}
        drawn = macros.of_battle(view.battle("1"), gang), macros.of_gang(page, gang)
        return [item.name in each.unescape() for each in drawn]

    assert (shown(COG), shown(ASH)) == ([True, True], [False, False])
    campaign.do("arbitrator", "amend_result", battle="1", winner="void", reason="Never played")
    assert shown(COG) == [False, False]


@pytest.mark.parametrize(
    ("command", "body", "why"),
    [
        ("report_battle", {"winner": ASH}, "has already been reported by hand"),
        ("end_battle", {"how": "void"}, "is void"),
        ("end_battle", {"how": f"forfeit:{ASH}"}, "was forfeited"),
    ],
)
def test_the_table_is_warned_at_once_when_its_battle_ends_another_way(http, command, body, why):
    campaign = running(http)
    game = arranged(campaign, COG, ASH)
    game.do(COG, "start")
    game.do(COG, "reveal_blip", blip=1, band="far")
    http.enter(campaign.keys[COG])
    version = game.view(COG)["version"]

    campaign.do("arbitrator", command, battle="1", **body)
    page = words(http.get(game.home, params={"seen": version}))
    assert f"will pay nothing for this game. Cog v Ash {why}." in page
    assert game.actions(COG, "undo"), "the warning is not a step"

    campaign.do("arbitrator", "undo", reason="The wrong battle")
    assert "will pay nothing" not in words(http.get(game.home))


def test_a_button_that_said_nothing_would_be_paid_does_not_file_a_result(http):
    campaign = running(http)
    game = arranged(campaign, COG, ASH)
    ended(game, "time")
    campaign.do("arbitrator", "end_battle", battle="1", how="void")
    (offer,) = game.actions(COG, "file_result")
    assert offer["label"] == "End the game, with nothing paid"
    campaign.do("arbitrator", "undo", reason="The wrong battle")
    assert game.post(COG, offer["example"]).json()["code"] == "stale"


def test_a_listed_crew_is_counted_by_name(http):
    game = arranged(running(http), COG, ASH)
    game.do(COG, "start")
    (offer,) = game.actions(COG, "count_nest")
    assert list(offer["schema"]["properties"]["unnamed"]["properties"]) == [ASH]


@pytest.mark.parametrize(
    ("champion", "title"),
    [
        ("Forge Boss", ("Grub", "Forge Tyrant")),
        ("Gang Matriarch", ("Grub", "Escher Gang Queen")),
        ("Road Sergeant", ("Grub", "Road Captain")),
        ("Firebrand", ("Grub", "Cawdor Word-Keeper")),
        ("Phantom", ("Grub", "Master of Shadow")),
        ("Augmek", ("Grub", "Prime")),
        ("", ("Forge Tyrant", "")),
    ],
)
def test_a_houses_title_marks_the_leader(http, champion, title):
    campaign = listing(http, ("Nib", champion), title)
    assert leader(arranged(campaign, COG)) == title[0]


def test_whoever_was_marked_as_leader_gains_the_winners_xp_in_the_next_game_too(http):
    campaign = listing(http, ("Nib", "Juve"), ("Grub", "Big Cheese"))
    first = arranged(campaign, COG)
    assert leader(first) is None
    first.do(COG, "edit_fighter", fighter="3-2", leader=True)
    for game in (first, None):
        game = game or arranged(campaign, COG)
        won_by_cog(game)
        game.do(COG, "file_result")
    assert xp(campaign)["Grub"] == 2 * (1 + 1)


def test_one_who_led_in_the_leaders_absence_gives_way(http):
    campaign = listing(http, ("Nib", "Forge Boss"), ("Grub", "Forge Tyrant"))
    campaign.do(COG, "list_fighter", fighter="2", name="Grub", condition="recovering")
    game = arranged(campaign, COG)
    game.do(COG, "edit_fighter", fighter="3-1", leader=True)
    ended(game, "time")
    game.do(COG, "file_result")
    campaign.do(COG, "list_fighter", fighter="2", name="Grub", condition="ready")
    assert leader(arranged(campaign, COG)) == "Grub"
