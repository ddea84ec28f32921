"""Two hundred phones poll a server that holds a thousand campaigns, while pages are timed.

The phones belong to 25 clubs. Each polls every two seconds on a connection of its own, and gets
a whole page after a move. Somebody moves twice a second. Before that, every campaign has been
opened once, so that the caches are as full as they get.
"""

import gzip
import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import quantiles
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from threading import Event

import typer

from arbitrator.cli.data import open_data
from arbitrator.engine.history.bookmarks import Bookmark
from arbitrator.engine.registry import installed
from arbitrator.engine.seats import ARBITRATOR, Viewer
from tests.postgres import database_for
from tests.server import megabytes, serving
from tests.visitor import bookmark

from .samples import SIZES, sample
from .wire import Wire

MOST_MEGABYTES = 200
POLL_SECONDS = 2
PHONES_A_CLUB = 8
MOVE = json.dumps({"type": "announce", "text": "See you at the club."}).encode()


class Club:
    def __init__(self, campaign):
        from arbitrator.store.access import keys
        from arbitrator.store.catalogue import campaigns

        made = campaigns.adopt(campaign, keys.Submission.by(), player_keys=True)
        self.game, self.id, self.keys = campaign.rules.id, made.id, made.keys
        self.home = f"/c/{made.id}/"
        self.bookmarks = {s: Bookmark.of(campaign, Viewer(seat=s)) for s in made.keys.players}
        self.mover = made.keys.players[next(iter(campaign.view(ARBITRATOR).awaited))]


class Phone:
    def __init__(self, url, club, seat):
        self.wire, self.club = Wire(url), club
        self.cookie = f"arbitrator={club.keys.players[seat]}"
        self.seen = club.bookmarks[seat]

    def poll(self):
        took = self.wire.send(f"{self.club.home}?seen={self.seen}", cookie=self.cookie)
        if self.wire.body:
            self.seen = bookmark(gzip.decompress(self.wire.body).decode())
        return took


def paced(jobs, gap, enough):
    """Run jobs one after another, `gap` seconds apart, and give what each took."""
    took, started = [], time.monotonic()
    while not enough.wait(started + gap * len(took) - time.monotonic()):
        took.append(jobs[len(took) % len(jobs)]())
    return took


def move(wire, club):
    return wire.send(f"/api/v1/campaigns/{club.id}/commands", club.keys.arbitrator, MOVE)


def ratio(wire, club, seconds):
    page = partial(wire.send, club.home, cookie=f"arbitrator={club.mover}")
    runs, until = [], time.monotonic() + seconds
    while time.monotonic() < until:
        runs.append(wire.beside_healthz(page, 20))
    took, healthz = sorted(runs, key=lambda run: run[0] / run[1])[len(runs) // 2]
    return f"{took / healthz:.1f} × /healthz ({took * 1000:.1f} ms)"


def check(server, clubs, phones, seconds):
    wire, enough, playing = Wire(server.url), Event(), clubs[: phones // PHONES_A_CLUB]
    for club in reversed(clubs):
        wire.send(club.home, club.mover)
    crowd = [
        Phone(server.url, club, seat)
        for club in playing
        for seat in islice(cycle(club.keys.players), PHONES_A_CLUB)
    ]
    mover = Wire(server.url)
    with ThreadPoolExecutor() as pool:
        polls = pool.submit(paced, [each.poll for each in crowd], POLL_SECONDS / phones, enough)
        moves = pool.submit(paced, [partial(move, mover, club) for club in playing], 0.5, enough)
        try:
            started, timed = time.monotonic(), {club.game: club for club in playing}
            pages = {game: ratio(wire, club, seconds / len(timed)) for game, club in timed.items()}
            memory, seconds = megabytes(server), time.monotonic() - started
        finally:
            enough.set()
    return {
        "campaigns": len(clubs),
        "phones": len(crowd),
        "polls a second": round(len(polls.result()) / seconds),
        "99% of polls within, ms": round(quantiles(polls.result(), n=100)[-1] * 1000),
        "moves": len(moves.result()),
        "campaign page": pages,
        "MB": memory,
    }


def main(campaigns: int = 1000, phones: int = 200, seconds: float = 30, workers: int = 1):
    with TemporaryDirectory() as folder:
        os.environ["DATABASE_URL"] = database_for(folder)
        open_data(Path(folder))
        kinds = [sample(rules.id, *SIZES["usual"]) for rules in installed()]
        clubs = [Club(campaign) for campaign in islice(cycle(kinds), campaigns)]
        with serving(Path(folder), "--workers", str(workers), stdout=DEVNULL) as server:
            figures = check(server, clubs, phones, seconds)
    print(json.dumps(figures, ensure_ascii=False))
    assert figures["MB"] <= MOST_MEGABYTES


if __name__ == "__main__":
    typer.run(main)
