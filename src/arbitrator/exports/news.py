"""What is worth telling the club's chat. Give it only a spectator's view and log."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import chain, islice, takewhile
from typing import Final

from arbitrator.engine.log import LogEntry
from arbitrator.engine.views import Player, View
from arbitrator.engine.words import counted, day, listed

HEADLINES: Final = frozenset(
    {
        *("started", "round_opened", "deadline_moved", "announced", "finished"),
        *("challenge_issued", "challenge_accepted", "challenge_declined", "challenge_withdrawn"),
        *("battle_arranged", "battle_fought", "battle_forfeited", "battle_voided"),
        *("result_claimed", "result_disputed", "result_amended", "game_scored"),
        *("draft_ordered", "orders_called", "order_revealed", "raids_opened", "battle_joined"),
        *("battle_ended", "round_scored", "rounds_ended"),
    }
)
"""The kinds of event that make news. Renaming a fighter, say, does not."""

_WEEK: Final = timedelta(days=7)
_MOST_ITEMS: Final = 40
_UNDO_REACH: Final = 100


def is_news(entry: LogEntry) -> bool:
    return not HEADLINES.isdisjoint(entry.kinds)


def latest(before: Iterator[LogEntry], after: Iterator[LogEntry]) -> LogEntry | None:
    """The entry that one move has added to the log, if it makes news or takes news back."""
    entry = next(after)
    if not (is_news(entry) or "undone" in entry.kinds) or (previous := next(before)).id == entry.id:
        return None
    pairs = islice(zip(chain([previous], before), after, strict=False), _UNDO_REACH)
    retracted = (now.undone and not was.undone and is_news(now) for was, now in pairs)
    return entry if is_news(entry) or any(retracted) else None


def waiting(view: View) -> Iterator[str]:
    """A sentence for each thing that is awaited."""
    names = defaultdict(list)
    for seat, task in view.awaited.items():
        names[task].append(view.players[seat].name)
    return (f"Waiting for {listed(who)} {task}." for task, who in names.items())


def summary(view: View, log: Iterable[LogEntry], now: datetime) -> str:
    """The last seven days as plain text, to paste in any chat."""
    week = takewhile(lambda entry: entry.at > now - _WEEK, log)
    news = [entry for entry in week if is_news(entry) and not entry.undone]
    items = [f"• {' '.join(entry.sentences)}" for entry in reversed(news[:_MOST_ITEMS])]
    if earlier := len(news[_MOST_ITEMS:]):
        items.insert(0, f"({counted(earlier, 'earlier item')} left out.)")
    parts = [
        [f"{view.name}: {_stage(view)}"],
        ["This week", *(items or ["Nothing has happened."])],
        ["Standings", *(f"{place}. {p.name}: {p.score:,}" for place, p in placed(view))],
        list(waiting(view)),
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"


def placed(view: View) -> Iterator[tuple[int, Player]]:
    """The standings, in which equal scores share a place."""
    scores = [player.score for player in view.standings]
    return ((scores.index(player.score) + 1, player) for player in view.standings)


def _stage(view: View) -> str:
    if view.status != "running":
        return "setting up" if view.status == "setup" else "the final result"
    until = f", until {day(view.period.last)}" if view.period else ""
    return f"{view.round_word.capitalize()} {view.round}{until}"
