"""Spreadsheets, the calendar, the summary and chat messages, from campaigns on the bare engine."""

import csv
import re
from datetime import date, timedelta
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icalendar import Calendar

from arbitrator.engine.history.log import LogEntry
from arbitrator.engine.registry import installed
from arbitrator.engine.seats import ARBITRATOR, SPECTATOR
from arbitrator.formats.publishing import discord, news, spreadsheets
from arbitrator.formats.publishing.calendar import feed, occasions
from arbitrator.formats.publishing.exports import exports_of
from tests.club import MONDAY, Club
from tests.exports.played import GAMES, history

DOMINION = exports_of("dominion")


def rows(data):
    return list(csv.DictReader(StringIO(data.decode("utf-8-sig"))))


def started(*names, **settings):
    return Club("dominion", names or ["Ash", "Bone", "Cog"], settings).do(ARBITRATOR, "start")


def play_due(club, command):
    for seat in club.view().awaited:
        for offer in club.offers(seat, command):
            return club.do(seat, command, **offer.body())
    raise AssertionError(f"nobody is offered {command}")


def after_a_battle():
    club = started()
    for command in ("issue_challenge", "accept_challenge", "report_battle"):
        play_due(club, command)
    return club


def calendar_of(view, exports):
    return Calendar.from_ical(feed("c1", view.name, occasions(view, exports), MONDAY))


def events(club):
    return {
        str(event["summary"]): event
        for event in calendar_of(club.view(SPECTATOR), exports_of(club.campaign.rules.id)).events
    }


def summary(club):
    return news.summary(club.view(SPECTATOR), club.campaign.log(SPECTATOR), club.now)


def test_the_spreadsheets_hold_the_result_of_a_battle():
    view = after_a_battle().view(SPECTATOR)
    (battle,), (fought,) = rows(spreadsheets.battles(view, DOMINION)), view.history()
    first, *rest = rows(spreadsheets.standings(view, DOMINION))
    assert (battle["Cycle"], battle["Status"], battle["At stake"]) == (
        "1",
        "fought",
        fought.stake.name,
    )
    assert battle["Winners"] == first["Name"] == view.players[fought.result.winners[0]].name
    assert (first["Score"], first["Wins"], first["Gang Rating"]) == ("1", "1", "1000")
    assert [row["Place"] for row in (first, *rest)] == ["1", "2", "2"]


def test_the_standings_hold_a_games_own_figures():
    club = Club("underhells", ["Ash", "Bone"]).do(ARBITRATOR, "start")
    club.do(ARBITRATOR, "adjust", gang="2", figure="genestealers", amount=4, reason="Missed")
    bone = rows(spreadsheets.standings(club.view(SPECTATOR), DOMINION))[1]
    assert (bone["Name"], bone["Genestealers killed"], bone["Incursion EP"]) == ("Bone", "4", "0")


def test_a_nest_game_is_told_in_rounds():
    club = Club("nest", ["Ash"]).do(ARBITRATOR, "start")
    assert summary(club).startswith("Club night: Round 1\n")


def test_a_campaign_past_a_hundred_battles_exports_them_all():
    club = started()
    for _ in range(105):
        club.do(ARBITRATOR, "arrange_battle", **club.offers(ARBITRATOR, "arrange_battle")[0].body())
        (battle,) = club.view().board.battles
        club.do(battle.sides[0], "report_battle", battle=battle.id, winner=battle.sides[0])
    numbers = [row["Battle"] for row in rows(spreadsheets.battles(club.view(SPECTATOR), DOMINION))]
    assert numbers == [str(number) for number in range(1, 106)]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+44 Club", "'+44 Club"),
        ("-Minus", "'-Minus"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("Rats;=1+1", "Rats;'=1+1"),
        ('Żelazne "Rats", 1-0 💀', 'Żelazne "Rats", 1-0 💀'),
    ],
)
def test_a_name_never_becomes_a_formula(name, cell):
    assert rows(spreadsheets.standings(started(name, "Bone").view(), DOMINION))[0]["Name"] == cell


def test_the_calendar_has_each_cycle_and_its_deadline_as_whole_days():
    found = events(started(start_date="2027-03-22", time_zone="Europe/London"))
    second, deadline = found["Club night: Cycle 2"], found["Club night: Cycle 2 ends"]
    assert len(found) == len({event["uid"] for event in found.values()}) == 14
    assert (second.start, second.end) == (date(2027, 3, 29), date(2027, 4, 5))
    assert (deadline.start, deadline.end) == (date(2027, 4, 4), date(2027, 4, 5))
    assert found["Club night: Cycle 4"]["description"] == "Downtime"


def test_the_calendar_is_never_empty():
    assert list(events(Club("dallaran", ["Ash", "Bone"]))) == ["Club night: no dates yet"]


def test_a_moved_deadline_moves_the_same_event():
    club = started()
    was = events(club)["Club night: Cycle 1 ends"]
    club.do(ARBITRATOR, "move_deadline", cycle=1, last_day="2027-01-17")
    now = events(club)["Club night: Cycle 1 ends"]
    assert (now["uid"], was.start, now.start) == (was["uid"], date(2027, 1, 10), date(2027, 1, 17))


def test_names_stay_text_in_the_calendar():
    names = ["END:VEVENT; a, b", "💀" * 60]
    description = events(started(*names, advisory_order=True))["Club night: Cycle 1 ends"]
    assert all(name in description["description"] for name in names)


def test_the_summary_tells_the_week_the_standings_and_who_is_awaited():
    text = summary(after_a_battle())
    assert text.startswith("Club night: Cycle 1, until Sun 10 Jan\n\nThis week\n• Cycle 1 (")
    assert re.search(
        r" beat .*\n\nStandings\n1\. \w+: 1\n2\. \w+: 0\n2\. \w+: 0\n\nWaiting for ", text
    )


def test_the_summary_keeps_to_outcomes():
    (_, result) = re.findall("• (.*)", summary(after_a_battle()))
    assert re.fullmatch(r"(\w+) beat \w+\. \1 took [\w ]+\.", result)


def test_a_busy_week_is_cut_to_its_newest_items():
    club = started()
    for number in range(25):
        club.do(ARBITRATOR, "announce", text=f"No {number}")
    assert re.findall(r"No (\d+)", summary(club)) == [str(number) for number in range(5, 25)]
    assert "The log has the rest" in summary(club)


def test_the_summary_leaves_out_what_is_old_or_undone():
    club = started()
    club.now += timedelta(days=8)
    club.do(ARBITRATOR, "announce", text="No club").do(ARBITRATOR, "undo", reason="A slip")
    assert "This week\nThere are no results yet." in summary(club)


def test_every_kind_of_news_is_an_event_of_some_game():
    tags = {event.__struct_config__.tag for rules in installed() for event in rules.event_types}
    assert tags >= news.HEADLINES


def test_an_undo_is_news_only_if_it_takes_news_back():
    def is_news(move):
        before = club.campaign
        move()
        return bool(news.latest(before.log(SPECTATOR), club.campaign.log(SPECTATOR)))

    club = started()
    assert not is_news(lambda: club.do("1", "rename", name="Ember"))
    assert not is_news(lambda: club.do("1", "undo"))
    assert is_news(lambda: play_due(club, "issue_challenge"))
    assert is_news(lambda: club.do(ARBITRATOR, "undo", reason="A slip"))


@given(
    st.lists(st.text("*_`@#[]<>~|\\:-1.a💀", min_size=1, max_size=40), min_size=1),
    st.integers(1, 60),
)
def test_messages_fit_discord_and_hold_no_live_markdown(words, repeats):
    sentences = [word * repeats for word in words]
    view = Club("dominion", ["Ash", "Bone"]).view()
    messages = discord.messages(view, LogEntry(1, MONDAY, sentences, [], False, []))
    assert all(0 < len(message.encode("utf-16-le")) <= 4000 for message in messages)
    story = "\n".join(messages).removeprefix("**Club night**")
    assert not re.search(r"[*_`@#\[\]<>~|\\]|^-|^\d+\. ", re.sub(r"\\.", "a", story), re.MULTILINE)
    assert re.sub(r"\\(.)", r"\1", story).replace("\n", "") == "".join(sentences)


@pytest.mark.parametrize("game", GAMES)
def test_everything_can_be_made_at_any_point_of_any_game(game):
    played, exports = history(game), exports_of(game)
    for campaign in [*played[:: len(played) // 12], played[-1]]:
        view, names = campaign.view(SPECTATOR), {s.name for s in campaign.state.seats.values()}
        assert {row["Name"] for row in rows(spreadsheets.standings(view, exports))} == names
        assert all(row["Sides"] for row in rows(spreadsheets.battles(view, exports)))
        assert len(calendar_of(view, exports).events) >= 2 * len(view.periods)
        assert all(name in news.summary(view, campaign.log(SPECTATOR), MONDAY) for name in names)
        assert all(sheet.sides for sheet in exports.battle_sheets(view))
        assert all(card.name for deck in exports.cards(view).values() for card in deck)
