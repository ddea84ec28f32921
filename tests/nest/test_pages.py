"""The nest's pages, as a browser without scripts meets them."""

import re
from html import unescape

import pytest

from arbitrator.engine.campaign import Charter
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.store.access.keys import Submission
from arbitrator.store.catalogue import campaigns
from arbitrator.testing.playouts import positions
from tests.club import ScriptedDice
from tests.nest.table import PLAIN_CARDS, RED, ReversingDice, Table
from tests.remote import HOST_KEY, bearer
from tests.visitor import forms

SCREENS = (
    "",
    "crews/",
    "crews/1-1/",
    "cards/",
    "layout/",
    "print/",
    "print/all/",
    "wall/",
    "chronicle/",
)
HOSTILE = '<b>"Ash" & {{ 7 }}</b>'


def stored(campaign):
    """The campaign's address, and a key for each role."""
    made = campaigns.adopt(campaign, Submission.by(), player_keys=True)
    roles = {"arbitrator": made.keys.arbitrator, "spectator": made.keys.spectator}
    return f"/c/{made.id}/", roles | made.keys.players


def words(page):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", page.text)).split())


@pytest.mark.parametrize("gangs", [0, 1, 4])
def test_every_screen_draws_for_every_role_in_every_phase_and_names_stay_text(http, gangs):
    players = [{"name": f"{HOSTILE} {n}", "fighters": [{"name": HOSTILE}]} for n in range(gangs)]
    tables = {
        "monsters": [card | {"name": HOSTILE + card["size"]} for card in PLAIN_CARDS["monsters"]]
    }
    charter = Charter("Bots", players, {"loot_cards": True, "tokens": gangs == 1}, tables)
    history = list(positions("nest", charter, seed=gangs, meddling=0.3))
    kinds = {(c.state.phase, bool(c.state.empty_pile), bool(c.state.monsters)): c for c in history}
    for campaign in (history[0], *kinds.values()):
        home, keys = stored(campaign)
        for key in list(keys.values())[:3]:
            for screen in SCREENS:
                page = http.get(home + screen, headers=bearer(key))
                assert page.status_code == 200, screen
                assert '<b>"' not in page.text, screen


@pytest.mark.parametrize("tokens", [False, True])
def test_no_page_or_api_answer_betrays_the_order_of_the_piles_or_the_bag(http, tokens):
    def everything(dice):
        table = Table(start=False, tokens=tokens, loot_cards=True)
        table.dice = dice
        home, keys = stored(table.do(ARBITRATOR, "start").do(RED, "end_round").campaign)
        api = home.replace("/c/", "/api/v1/campaigns/").rstrip("/")
        paths = [home + screen for screen in (*SCREENS, "log/", "rules/", "why/2/")]
        paths += [api, f"{api}/actions", f"{api}/log"]
        answers = [http.get(path, headers=bearer(key)) for key in keys.values() for path in paths]
        assert all(answer.status_code == 200 for answer in answers)
        random = rf'{home[3:-1]}|name="(_nonce|csrfmiddlewaretoken)" value="[^"]*"'
        return [re.sub(random, "", answer.text) for answer in answers]

    assert everything(ScriptedDice()) == everything(ReversingDice())


def test_one_submit_deals_a_game_with_its_piles_models_and_layout(http):
    http.enter(HOST_KEY)
    form = forms(http.get("/new/nest/"))[0]
    page = http.post("/new/nest/", data=form | {"_players": "Red, 900\nBlue, 900", "deck": "nasty"})
    assert "Big 2 Normal 3 Small 3 Loot 3 Blips 14" in words(page)
    assert "A nasty deck" in words(page)
    assert "7 blips, with 3 within 12″ of the nest" in words(page)
    assert page.text.count('class="spot"') == 14


def test_the_reveal_sheet_shows_the_odds_for_the_piles_left(http):
    home, keys = stored(Table(big=0).campaign)
    sheet = words(http.get(home, headers=bearer(keys[RED])))
    assert "Within 6″ of the nest 2/6 normal 1/6 small 3/6 your pick" in sheet
    assert "Over 12″ from the nest 2/6 normal 2/6 small 1/6 loot 1/6 your pick" in sheet


def test_a_scatter_has_an_arrow_that_points_its_way(http):
    home, keys = stored(Table(blips=1).do(RED, "end_round", rolls=[4, 7]).campaign)
    page = http.get(home, headers=bearer(keys[RED]))
    assert "5″ towards 7 o’clock" in words(page)
    assert 'transform="rotate(210)"' in page.text


def edit_link(http, home, card):
    return re.search(f'href="([^"]*)" aria-label="Edit {card}"', http.get(f"{home}cards/").text)[1]


def test_the_editor_changes_what_is_typed_and_keeps_the_rest_of_the_card(http):
    home, keys = stored(Table(start=False).campaign)
    http.enter(keys["arbitrator"])
    before = words(http.get(f"{home}print/all/"))
    editor = edit_link(http, home, "Slag Crawler")
    http.submit(editor, "save_monster", **{"card.name": "Slag Beetle"})
    assert words(http.get(f"{home}print/all/")) == before.replace("Slag Crawler", "Slag Beetle")

    http.submit(f"{home}cards/", "save_monster", **{"card.name": "Toad", "card.always": "true"})
    assert "Toad" in words(http.get(home))
    http.submit(edit_link(http, home, "Toad"), "remove_card")
    assert "Toad" not in words(http.get(home))


def test_the_printout_has_a_card_for_each_one_dealt_and_a_counter_for_each_blip(http):
    home, keys = stored(Table().campaign)
    page = http.get(f"{home}print/", headers=bearer(keys["spectator"])).text
    counts = [page.count(f'class="playing {pile}"') for pile in ("big", "normal", "small", "loot")]
    assert (counts, page.count("#blip")) == ([2, 4, 4, 3], 16)


def test_the_crews_page_records_bottling_leaving_and_other_xp(http):
    home, keys = stored(Table(1, tables=PLAIN_CARDS).kill("big").campaign)
    http.enter(keys[RED])
    http.submit(f"{home}crews/1-1/", "edit_fighter", other_xp="2")
    for command in ("bottle_out", "leave_table"):
        http.submit(f"{home}crews/", command)
    sheet = words(http.submit(home, "score_game"))
    assert "The monsters won" in sheet
    assert "Leader took part +1 · 1 big kill +2 · other XP +2 5" in sheet
    assert "Bottled out -1" in sheet


@pytest.mark.parametrize(("pile", "row"), [("loot", "casket loot"), ("big", "beast big")])
def test_what_was_just_revealed_is_the_one_row_marked_for_the_top(http, pile, row):
    table = Table()
    for each in ("loot", "small", pile):
        table.reveal(each)
    home, keys = stored(table.campaign)
    page = http.get(home, headers=bearer(keys[RED]))
    assert re.findall(r'<li class="([^"]*) fresh"', page.text) == [row]
