"""Feed a server things that are never the same twice, and see its memory level off.

Each lap founds a campaign of each game with new names, a long announcement and a large map, plays
a little, and opens every page.
"""

from pathlib import Path
from secrets import token_hex
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

import typer

from arbitrator.engine.registry import installed
from tests.remote import Remote, bearer
from tests.server import client, megabytes, serving
from tests.visitor import crawl

QUARTERS = 4
MOST_GROWTH = 1.05
"""Over the second half, by when every cache is full."""


def lap(http):
    for rules in installed():
        club = Remote(http, rules.id, [token_hex(40) for _ in range(4)])
        club.do("arbitrator", "announce", text=token_hex(10_000))
        if rules.id == "dominion":
            club.do(
                "arbitrator", "enter_map", territories=[{"name": token_hex(40)} for _ in range(100)]
            )
        crawl(http, club.play(moves=3).home, headers=bearer(club.keys["1"]))


def main(laps: int = 200):
    with (
        TemporaryDirectory() as folder,
        serving(Path(folder), stdout=DEVNULL) as server,
        client(server.url) as http,
    ):
        memory = []
        for _ in range(QUARTERS):
            for _ in range(laps // QUARTERS):
                lap(http)
            memory.append(megabytes(server))
    print({"laps": laps, "MB after each quarter": memory})
    assert memory[-1] <= MOST_GROWTH * memory[1], "it goes on growing"


if __name__ == "__main__":
    typer.run(main)
