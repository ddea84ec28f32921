"""S12: a nest game as a battle of a Necromunda campaign, through the API and the store."""

from copy import copy

import pytest

from arbitrator.store import moves
from arbitrator.store.catalogue import campaigns
from arbitrator.store.journal import cache
from tests.remote import Remote

NEST = "Clearing the Nest"
ASH, BONE, COG = "1", "2", "3"


def state_of(remote):
    return cache.load(campaigns.row_of(remote.id)).state


def running(http, ruleset="dominion", **more):
    campaign = Remote(http, ruleset, **more)
    for name, role in (("Queen Vex", "Leader"), ("Nib", "Juve")):
        campaign.do(COG, "list_fighter", name=name, role=role, xp=3)
    campaign.do(COG, "list_fighter", name="Old Tom", condition="recovering")
    campaign.do("arbitrator", "start")
    return campaign


def opened(campaign, battle):
    """The game, with the campaign's keys under the campaign's seats."""
    campaign.do(COG, "open_nest", battle=battle)
    game = copy(campaign)
    game.battle, game.id = battle, f"{campaign.id}-{battle}"
    game.api, game.home = f"/api/v1/campaigns/{game.id}", f"/c/{game.id}/"
    return game


def arranged(campaign, *gangs, **stake):
    battle = state_of(campaign).next_battle
    campaign.do("arbitrator", "arrange_battle", gangs=gangs, scenario=NEST, **stake)
    return opened(campaign, battle)


def won_by_cog(game):
    """Cog's leader kills everything."""
    game.do(COG, "start")
    while (state := state_of(game)).phase != "rewards":
        due = next(offer for offer in game.actions(COG) if offer["kind"] == "due")
        assert game.post(COG, due["example"]).status_code == 200
    return state


def ended(game, how):
    game.do(COG, "start")
    for gang in state_of(game).gangs if how == "overrun" else ():
        game.do(COG, "leave_table", gang=gang)
    if how == "time":
        game.do("arbitrator", "call_time")
    game.do(COG, "score_game")


def territory(campaign, holder):
    return next(t["id"] for t in campaign.view()["board"]["territories"] if t["holder"] == holder)


def holder(campaign, stake):
    return state_of(campaign).territories[stake].holder


def xp(campaign):
    return {fighter.name: fighter.xp for fighter in state_of(campaign).gangs[COG].fighters}


def test_the_gangs_and_their_ready_fighters_are_filled_in_and_the_campaigns_keys_work(http):
    campaign = running(http)
    game = arranged(campaign, COG, ASH)
    seats = [(player["id"], player["name"]) for player in game.view(COG)["players"]]
    assert seats == [(COG, "Cog"), (ASH, "Ash")], "each keeps its id, and so its colour"
    crew = state_of(game).crew(COG)
    assert [(each.name, each.leader) for each in crew] == [("Queen Vex", True), ("Nib", False)]
    assert game.actions(ASH, "start")
    assert game.post(BONE, {"type": "start"}).status_code == 403, "a gang not there only watches"
    assert http.get(game.api, headers={"Authorization": "Bearer wrong"}).status_code == 401
    assert campaign.post(ASH, {"type": "open_nest", "battle": "1"}).json()["code"] == "already_open"
    assert game.post("arbitrator", {"type": "remove_player", "player": "1"}).is_client_error


@pytest.mark.parametrize("ruleset", ["dominion", "underhells"])
def test_the_result_credits_reputation_and_xp_are_filed_exactly_once(http, ruleset):
    campaign = running(http, ruleset)
    game = arranged(campaign, COG, ASH)
    won_by_cog(game)
    sheet = game.view()["board"]["rewards"][0]
    assert state_of(campaign).battle("1").stage == "accepted"

    answers = [game.post(COG, {"type": "file_result"}, "one tap") for _ in range(2)]
    assert answers[0].json() == answers[1].json()
    assert game.post(ASH, {"type": "file_result"}).json()["code"] == "finished"
    assert game.post("arbitrator", {"type": "undo", "reason": "Oops"}).is_client_error
    assert game.post(COG, {"type": "edit_fighter", "fighter": "1-1"}).json()["code"] == "filed"

    battle = state_of(campaign).battle("1")
    paid = [(ln.figure, ln.amount) for ln in battle.lines if (ln.gang, ln.reason) == (COG, NEST)]
    assert battle.result.winners == (COG,)
    assert paid == [(name, sheet[name]["total"]) for name in ("credits", "reputation")]
    # Two big, four normal and four small kills, taking part, and leading the winners.
    assert xp(campaign) == {"Queen Vex": 3 + 12, "Nib": 3 + 1, "Old Tom": 0}


def test_as_a_challenges_scenario_it_wins_the_stake(http):
    campaign = running(http, settings={"advisory_order": True})
    stake = territory(campaign, None)
    campaign.do(ASH, "issue_challenge", opponent=COG, stake=stake)
    campaign.do(COG, "accept_challenge", battle="1")
    assert campaign.post(COG, {"type": "open_nest", "battle": "1"}).json()["code"] == "not_a_nest"
    for gang in (ASH, COG):
        campaign.do(gang, "propose_scenario", battle="1", scenario=NEST)
    game = opened(campaign, "1")
    won_by_cog(game)
    game.do(ASH, "file_result")
    assert holder(campaign, stake) == COG


@pytest.mark.parametrize(
    ("gangs", "before", "deck", "how", "after"),
    [
        ([COG], None, "gentle", "won", COG),
        ([COG], None, "gentle", "time", None),
        ([COG], COG, "nasty", "won", COG),
        ([COG], COG, "nasty", "time", None),
        ([COG], COG, "nasty", "overrun", None),
        ([ASH, COG], COG, "standard", "overrun", COG),
    ],
)
def test_a_prize_a_defence_and_a_stake(http, gangs, before, deck, how, after):
    campaign = running(http)
    stake = territory(campaign, None)
    if before:
        campaign.do("arbitrator", "award_territory", territory=stake, holder=before, reason="Won")
    game = arranged(campaign, *gangs, stake=stake)
    assert game.view()["board"]["deal"]["deck"] == deck
    won_by_cog(game) if how == "won" else ended(game, how)
    game.do(COG, "file_result")
    assert state_of(campaign).battle("1").stage == "fought"
    assert holder(campaign, stake) == after


def test_a_first_encounter_is_a_first_battle_against_any_gang_present(http):
    campaign = running(http)
    campaign.do("arbitrator", "arrange_battle", gangs=[COG, ASH], scenario="A brawl")
    campaign.do(COG, "report_battle", battle="1", winner=ASH)
    for gangs, first in (([COG, ASH], False), ([COG, ASH, BONE], True)):
        game = arranged(campaign, *gangs)
        ended(game, "time")
        assert game.view()["board"]["rewards"][0]["reputation"]["total"] == first


def test_the_gangs_are_the_battles_so_none_is_added_or_removed_or_offered_to_be(http):
    game = arranged(running(http), COG, ASH)
    assert not {"add_player", "remove_player"} & {a["type"] for a in game.actions("arbitrator")}
    for body in ({"type": "add_player", "name": "Dust"}, {"type": "remove_player", "player": "1"}):
        assert game.post("arbitrator", body).json()["code"] == "fixed_gangs"


@pytest.mark.parametrize("ruleset", ["dominion", "underhells"])
def test_case_18_an_undone_reveal_puts_the_card_back_and_leaves_the_campaign_alone(http, ruleset):
    campaign = running(http, ruleset)
    game = arranged(campaign, COG, ASH)
    game.do(ASH, "start")
    before, head = game.view()["board"], campaigns.row_of(campaign.id).head
    game.do(COG, "reveal_blip", blip=1, band="close")
    revealed = game.view()["board"]
    game.do(ASH, "undo")
    assert game.view()["board"] == before
    game.do(COG, "reveal_blip", blip=1, band="close")
    assert game.view()["board"] == revealed
    assert campaigns.row_of(campaign.id).head == head


def test_a_server_that_stops_between_the_two_journals_leaves_neither_written(http):
    campaign = running(http)
    game = arranged(campaign, COG, ASH)
    won_by_cog(game)

    def stop(row, **_):
        if row.id == campaign.id:  # Both entries have been written by now, and neither committed.
            raise SystemExit

    moves.played.connect(stop)
    try:
        with pytest.raises(SystemExit):
            game.post(COG, {"type": "file_result"}, "one tap")
    finally:
        moves.played.disconnect(stop)
    assert (game.view()["status"], xp(campaign)["Nib"]) == ("running", 3)

    assert game.post(COG, {"type": "file_result"}, "one tap").status_code == 200
    assert (game.view()["status"], xp(campaign)["Nib"]) == ("finished", 4)


def test_a_battle_already_reported_by_hand_is_not_paid_again(http):
    campaign = running(http)
    game = arranged(campaign, COG, ASH)
    won_by_cog(game)
    campaign.do(ASH, "report_battle", battle="1", winner=ASH)
    before = state_of(campaign)
    game.do(COG, "file_result")
    assert state_of(campaign) == before
    assert game.view()["status"] == "finished"
    assert "paid nothing for this game" in game.log()[0]


def test_where_results_wait_for_confirmation_so_does_the_xp(http):
    campaign = running(http, settings={"confirm_results": True})
    game = arranged(campaign, COG, ASH)
    ended(game, "time")
    game.do(COG, "file_result")
    assert xp(campaign)["Nib"] == 3
    campaign.do(ASH, "confirm_result", battle="1")
    assert xp(campaign)["Nib"] == 4


def test_the_xp_follows_an_amended_result(http):
    campaign = running(http)
    game = arranged(campaign, COG, ASH)
    won_by_cog(game)
    game.do(COG, "file_result")
    for winner, leader, juve in ((ASH, 14, 4), ("void", 3, 3), (COG, 15, 4)):
        campaign.do("arbitrator", "amend_result", battle="1", winner=winner, reason="A slip")
        assert xp(campaign) == {"Queen Vex": leader, "Nib": juve, "Old Tom": 0}


def test_the_battle_sheet_leads_to_the_game_and_back(http):
    campaign = running(http)
    campaign.do("arbitrator", "arrange_battle", gangs=[COG], scenario=NEST)
    http.enter(campaign.keys[COG])
    sheet, way = f"{campaign.home}battle/1/", f"{campaign.home}nest/1/"
    assert http.get(way).status_code == 404
    assert way in http.submit(sheet, "open_nest").text
    game = http.get(way).url.path
    http.submit(game, "start")
    http.submit(f"{game}crews/", "call_time")
    http.submit(game, "score_game")
    assert sheet in http.submit(game, "file_result").text
    assert state_of(campaign).battle("1").result.draw
