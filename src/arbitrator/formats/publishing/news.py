"""What is worth telling the club's chat. Give it only a spectator's view and log."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import chain, islice, takewhile
from typing import Final

from arbitrator.engine.history.log import LogEntry
from arbitrator.engine.views import Player, View
from arbitrator.engine.words import day, listed

_OUTCOMES: Final = frozenset(
    {
        *("round_opened", "deadline_moved", "announced", "finished", "game_scored"),
        *("battle_fought", "battle_forfeited", "challenge_declined", "result_amended"),
        *("territory_passed", "fighter_captured", "region_entered"),
        *("battle_ended", "round_scored", "rounds_ended", "ruling_made"),
    }
)
"""The kinds of event that still matter at the end of the week."""

HEADLINES: Final = _OUTCOMES | {
    *("started", "challenge_issued", "challenge_accepted", "challenge_withdrawn"),
    *("battle_arranged", "battle_voided", "result_claimed", "result_disputed"),
    "correction_proposed",
    *("draft_ordered", "orders_called", "order_revealed", "raids_opened", "battle_joined"),
}
"""The kinds of event that make news. Renaming a fighter, say, does not."""

_WEEK: Final = timedelta(days=7)
_MOST_ITEMS: Final = 20
_LOOK_BACK: Final = 200
"""How far back the log is read, so that a long one costs no more than a short one."""


def is_news(entry: LogEntry) -> bool:
    return not HEADLINES.isdisjoint(entry.kinds)


def latest(before: Iterator[LogEntry], after: Iterator[LogEntry]) -> LogEntry | None:
    """The entry that one move has added to the log, if it makes news or takes news back."""
    entry = next(after)
    if not is_news(entry) and "undone" not in entry.kinds:
        return None
    if (previous := next(before)).id == entry.id:  # The move added nothing to this log.
        return None
    pairs = islice(zip(chain([previous], before), after, strict=False), _LOOK_BACK)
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
    week = takewhile(lambda entry: entry.at > now - _WEEK, islice(log, _LOOK_BACK))
    told = filter(None, (_outcome(entry) for entry in week if not entry.undone))
    items = [f"• {outcome}" for outcome in islice(told, _MOST_ITEMS + 1)][::-1]
    if len(items) > _MOST_ITEMS:
        items[0] = "(The log has the rest.)"
    parts = [
        [f"{view.name}: {_stage(view)}"],
        ["This week", *(items or ["There are no results yet."])],
        ["Standings", *(f"{place}. {p.name}: {p.score:,}" for place, p in placed(view))],
        list(waiting(view)),
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"


def _outcome(entry: LogEntry) -> str:
    """Who won and what changed hands, without the accounts."""
    tagged = zip(entry.tags, entry.sentences, strict=True)
    return " ".join(sentence for tag, sentence in tagged if tag in _OUTCOMES)


def placed(view: View) -> Iterator[tuple[int, Player]]:
    """The standings, in which equal scores share a place, but not with one who has left."""
    players = view.standings
    ranks = [player.rank for player in players]
    return ((ranks.index(player.rank) + 1, player) for player in players)


def _stage(view: View) -> str:
    if view.status != "running":
        return "setting up" if view.status == "setup" else "the final result"
    until = f", until {day(view.period.last)}" if view.period else ""
    return f"{view.round_word.capitalize()} {view.round}{until}"
