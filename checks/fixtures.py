"""Store short campaigns in tests/fixtures/current/ for the event types that no fixture holds.

It runs the rules' tests, and keeps the fewest short campaigns that they play, with their views.
"""

import re
from io import BytesIO
from pathlib import Path

import msgspec
import pytest

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.registry import installed
from arbitrator.engine.seats import SPECTATOR, Viewer
from arbitrator.engine.views import View
from arbitrator.formats.campaigns import archive_writer
from arbitrator.formats.campaigns.archive_reader import read_archive

TESTS = Path(__file__).parents[1] / "tests"
RELEASED, CURRENT = TESTS / "fixtures" / "v1" / "short", TESTS / "fixtures" / "current"
GAMES = [rules.id for rules in installed()]
SOURCES = ("necromunda", "dominion", "underhells", "nest", "dallaran", "store", "exchange")
MOST_ENTRIES, MOST_SEATS = 150, 6


def exports(folder, game):
    """A game's file is several exports, one after another."""
    file = folder / f"{game}.jsonl"
    return re.split(rb'(?m)^(?=\{"format":)', file.read_bytes())[1:] if file.exists() else []


def opened(export):
    return read_archive(BytesIO(export)).campaign


def kinds_in(campaign):
    return frozenset(type(e) for entry in campaign.journal.newest_first() for e in entry.events)


def missing(*folders):
    every = {kind for rules in installed() for kind in rules.event_types}
    stored = (export for folder in folders for game in GAMES for export in exports(folder, game))
    return every.difference(*(kinds_in(opened(export)) for export in stored))


def views_of(campaign):
    """A spectator's view, then what is different on the first player's board."""

    def plain(viewer):
        view = campaign.view(viewer)
        shared = {name: getattr(view, name) for name in View.__struct_fields__}
        return msgspec.json.decode(msgspec.json.encode(shared))

    views = {"spectator": (public := plain(SPECTATOR))}
    for seat in list(campaign.state.seats)[:1]:
        board = plain(Viewer(seat=seat))["board"]
        views[seat] = {name: part for name, part in board.items() if part != public["board"][name]}
    return views


def played_by_tests():
    """The shortest campaign for each set of event types."""
    found, play = {}, Campaign.play

    def recording(*arguments):
        after = play(*arguments)
        if len(after.journal) <= MOST_ENTRIES and len(after.state.seats) <= MOST_SEATS:
            known = found.setdefault(kinds := kinds_in(after), after)
            found[kinds] = min(known, after, key=lambda each: len(each.journal))
        return after

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Campaign, "play", recording)
        folders = (str(TESTS / source) for source in SOURCES)
        if pytest.main(["-q", "-x", "-k", "not browser and not journey", *folders]):
            raise SystemExit("Nothing is stored while a test fails.")
    return found


def main():
    wanted, found = missing(RELEASED), played_by_tests()
    for file in CURRENT.glob("*.jsonl"):
        file.unlink()
    while useful := [kinds for kinds in found if kinds & wanted]:
        kinds = max(useful, key=lambda each: (len(each & wanted), -len(found[each].journal)))
        campaign = found.pop(kinds)
        export = b"".join(archive_writer.lines(archive_writer.Archive(campaign)))
        if opened(export).state == campaign.state:  # A test may have set the state by hand.
            wanted -= kinds
            with (CURRENT / f"{campaign.rules.id}.jsonl").open("ab") as file:
                file.write(export)
            with (CURRENT / f"{campaign.rules.id}.views.jsonl").open("ab") as file:
                file.write(msgspec.json.encode(views_of(campaign)) + b"\n")
    print(f"No test plays: {sorted(kind.__name__ for kind in wanted)}" if wanted else "All stored.")


if __name__ == "__main__":
    main()
