"""The wall, the chronicle and the explanations, for both Necromunda games."""

import re
from html import unescape

import pytest

from arbitrator.engine.views import Player
from arbitrator.web.drawing.charts import chart
from tests.remote import Remote

GAMES = pytest.mark.parametrize("game", ["dominion", "underhells"])


def words(page):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", page.raise_for_status().text)).split())


def fight(club, winner, loser, **stake):
    club.do("arbitrator", "arrange_battle", gangs=[winner, loser], scenario="A brawl", **stake)
    battle = club.view()["board"]["battles"][0]["id"]
    return club.do(winner, "report_battle", battle=battle, winner=winner)


@pytest.fixture
def two_cycles(http):
    """Ash takes the Tunnels in cycle 1. Bone takes them and the Wastes in cycle 2."""
    club = Remote(http)
    club.do("arbitrator", "redraw", cards="Tunnels, Wastes, Workshop")
    club.do("arbitrator", "start")
    fight(club, "1", "2", stake="1")
    club.do("arbitrator", "close_cycle")
    fight(club, "2", "1", stake="1")
    fight(club, "2", "3", stake="2")
    return club


def colours_on_the_map(page):
    cells = re.findall(r'<g transform="translate[^>]* class="([^"]*)"', page.text)
    return [cell.removeprefix("held ") for cell in cells]


def test_the_chronicle_charts_each_cycles_end_and_shows_its_map(two_cycles):
    def chronicle(cycle=""):
        return two_cycles.get("spectator", f"{two_cycles.home}chronicle/{cycle}")

    assert 'aria-label="Bone: 0, 0, 2. Ash: 0, 1, 0. Cog: 0, 0, 0. "' in chronicle().text
    assert [colours_on_the_map(chronicle(cycle)) for cycle in ("0/", "1/", "")] == [
        ["", "", ""],
        ["p0", "", ""],
        ["p1", "p1", ""],
    ]
    assert "At the end of cycle 1" in words(chronicle("1/"))
    assert chronicle("3/").status_code == 404


def test_the_map_lists_who_holds_what(two_cycles):
    page = words(two_cycles.get("spectator", f"{two_cycles.home}map/"))
    assert page.endswith("Who holds what Bone Tunnels · Wastes")


def test_the_chronicle_forgets_a_cycle_that_was_undone(two_cycles):
    url = f"{two_cycles.home}chronicle/"
    two_cycles.do("arbitrator", "close_cycle")
    assert "Bone: 0, 0, 2, 2." in two_cycles.get("spectator", url).text
    for _ in range(2):
        two_cycles.do("arbitrator", "undo", reason="Too soon")
    assert "Bone: 0, 0, 1." in two_cycles.get("spectator", url).text


class Scores:
    def __init__(self, cycle, **scores):
        self.round = cycle
        self.players = {s: Player(s, s, "", "", "active", n) for s, n in scores.items()}


def test_a_line_starts_when_its_player_joins_and_leaves_its_value_only_where_two_are_level():
    views = [Scores(0, a=0), Scores(1, a=2, b=2), Scores(2, a=4, b=3)]
    drawn = chart(views, lambda view, seat: view.players[seat].score)
    height = {mark: y for y, mark in drawn.up}
    a, b = ([float(p.split(",")[1]) for p in line.points.split()] for line in drawn.lines)
    assert (a[0], a[2], b[1:]) == (height[0], height[4], [height[3]])
    assert a[1] < height[2] < b[0]


@GAMES
def test_the_saved_file_has_the_triumphs_and_reports_and_asks_the_server_for_nothing(http, game):
    club = Remote(http, game, ["Ash", "Bone"])
    club.do("arbitrator", "start")
    fight(club, "1", "2")
    club.do("1", "tell_story", battle="1", text="We held the **gantry**.")
    saved = club.play().get("1", f"{club.home}download/")

    assert saved.headers["Content-Disposition"].startswith("attachment")
    for part in ("The Triumphs", "Warmonger", "Ash beat Bone.", "We held the gantry"):
        assert part in words(saved)
    assert not re.findall(r"/static/|/c/|<script|<link|<form", saved.text)
    used = {
        tag.partition(' href="#')[2].partition('"')[0] for tag in re.findall("<use.*?>", saved.text)
    }
    assert "skull" in used
    assert used <= set(re.findall(r' id="([^"]+)"', saved.text))
    assert ('<image href="data:image/svg+xml' in saved.text) == (game == "underhells")


@pytest.mark.parametrize("address", ["/static/notes.txt#part", "/static/../notes.txt#part", "/"])
def test_a_link_in_a_story_puts_no_file_of_the_servers_into_the_download(
    http, address, tmp_path, monkeypatch
):
    (tmp_path / "notes.txt").write_text("The host's own notes")
    monkeypatch.chdir(tmp_path)
    club = Remote(http, "dominion", ["Ash", "Bone"])
    club.do("arbitrator", "start")
    fight(club, "1", "2")
    club.do("1", "tell_story", battle="1", text=f'See [the gantry]({address}), href="{address}".')
    saved = club.get("1", f"{club.home}download/")

    assert "own notes" not in saved.text
    assert re.search(r"<a\s*>the gantry</a>", saved.text)
    assert f"href=&quot;{address}&quot;." in saved.text


@GAMES
def test_the_wall_shows_the_week_then_the_triumphs_and_is_the_same_for_everyone(http, game):
    club = Remote(http, game, ["Ash", "Bone"])
    url = f"{club.home}wall/"
    club.do("arbitrator", "start")
    fight(club, "1", "2")
    club.do("arbitrator", "announce", text="We shut at **nine**.")

    (wall,) = {club.get(who, url).text for who in ("spectator", "arbitrator", "1")}
    assert "<form" not in wall
    week = words(club.get("spectator", url))
    for part in ("Standings", "We shut at nine.", "Ash beat Bone.", "battles Ash Won Bone A brawl"):
        assert part in week
    assert "The Triumphs" in words(club.play().get("spectator", url))


def test_an_outcome_is_explained_by_its_dice_and_rules_and_a_plain_record_is_not(http):
    club = Remote(http)
    club.do("arbitrator", "start")
    fight(club, "1", "2", stake="1")
    club.do("arbitrator", "announce", text="News")
    news, report = club.get("1", f"{club.api}/log").json()["entries"][:2]

    log = club.get("1", f"{club.home}log/").text
    assert (f'id="why{news["id"]}"' in log, f'id="why{report["id"]}"' in log) == (False, True)
    why = words(club.get("1", f"{club.home}why/{report['id']}/"))
    assert "on D6" in why
    for page in (why, words(club.get("3", f"{club.home}battle/1/"))):
        assert "Rewards and income The game’s rule" in page
        assert "Stakes The game’s rule" in page
        assert "Downtime" not in page


def test_the_start_of_an_expedition_has_nothing_explored(http):
    club = Remote(http, "underhells", ["Ash", "Bone"])
    club.play()
    start = words(club.get("spectator", f"{club.home}chronicle/0/"))
    assert "At the start" in start
    assert "Explored" not in start
    assert "Explored" in words(club.get("spectator", f"{club.home}chronicle/"))
