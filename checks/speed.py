"""The benchmark: each speed goal, then every page, API route and command, at both sizes.

It starts servers of its own on loopback. Times are medians, and ratios are to /healthz on the
same server at the same moment.
"""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import Annotated, NamedTuple
from urllib.parse import urlencode

import psutil
import typer

from arbitrator.cli.data import open_data
from arbitrator.engine.registry import installed
from arbitrator.engine.seats import SPECTATOR
from arbitrator.forecast.registry import model_of
from tests.remote import HOST_KEY, Remote, bearer
from tests.server import client, megabytes, processes, run, serving
from tests.visitor import bookmark, crawl, forms

from .samples import SIZES, charter, sample
from .wire import Wire

RENAME = {"type": "rename", "name": "The Timed"}
CSRF = "x" * 32
MISSED = []


class Stored(NamedTuple):
    id: str
    player: str
    """The key of a player who has a move to make."""
    arbitrator: str
    events: int

    @property
    def home(self):
        return f"/c/{self.id}/"

    @property
    def cookie(self):
        """An arbitrator who also plays, whose pages have the most on them."""
        return f"arbitrator={self.player}:{self.arbitrator}; arbitrator_csrf={CSRF}"


def store(campaign):
    from arbitrator.store.access import keys
    from arbitrator.store.catalogue import campaigns

    made = campaigns.adopt(campaign, keys.Submission.by(), player_keys=True)
    mover = made.keys.players[next(iter(campaign.view(SPECTATOR).awaited))]
    return Stored(made.id, mover, made.keys.arbitrator, campaign.journal.events)


def report(measure, value, unit, goal=None, *, at_least=False, note=""):
    missed = goal is not None and (value < goal if at_least else value > goal)
    MISSED.extend([measure] * missed)
    target = "" if goal is None else f"{'MISSED' if missed else 'meets'} {goal:g}"
    print(f"{measure:<58}{value:>8.1f} {unit:<11}{target:<12}{note}", flush=True)


def requests(server, wire, stored):
    """Every read of a campaign, then its writes, by name."""
    with client(server.url, headers={"Cookie": stored.cookie}) as browser:
        pages = crawl(browser, stored.home)
    forecasts = [child for each in processes(server)[1:] for child in each.children()]
    psutil.wait_procs(forecasts)
    version = bookmark(pages["home"].text)
    page = partial(wire.send, cookie=stored.cookie)
    timed = {
        f"page {kind}": partial(page, answer.url.raw_path.decode())
        for kind, answer in pages.items()
        if answer.status_code == 200
    }
    timed["page poll"] = partial(page, f"{stored.home}?seen={version}")
    api = f"/api/v1/campaigns/{stored.id}"
    files = ("/summary", "/standings.csv", "/battles.csv", "/calendar.ics")
    for route in ("", "/actions", "/log", *files):
        timed[f"API {route or 'view'}"] = partial(wire.send, api + route, stored.player)
    for route in ("/actions", "/webhook"):
        timed[f"API {route}, arbitrator"] = partial(wire.send, api + route, stored.arbitrator)
    body = json.dumps(RENAME).encode()
    timed["command, API"] = partial(wire.send, f"{api}/commands", stored.player, body)
    seat = next(f["_as"] for f in forms(pages["home"]) if f.get("_as", "").startswith("player"))
    form = {"_fixed": json.dumps(RENAME), "_as": seat, "csrfmiddlewaretoken": CSRF}
    timed["command, page"] = partial(
        wire.send,
        stored.home,
        body=urlencode(form).encode(),
        kind="application/x-www-form-urlencoded",
        cookie=stored.cookie,
    )
    return timed


def latencies(server, game, campaigns, repeats):
    wire, ratios = Wire(server.url), {}
    for size in SIZES:
        for name, request in requests(server, wire, campaigns[game, size]).items():
            took, healthz = wire.beside_healthz(request, repeats)
            ratios[size, name] = took / healthz
            goal = 12 if name == "page home" else 15 if name.startswith("command") else 20
            note = f"{took * 1000:.2f} ms; /healthz {healthz * 1000:.2f} ms"
            goal = goal if size == "usual" or name.startswith("command") else None
            report(f"{game}, {size}: {name}", took / healthz, "× /healthz", goal, note=note)
    growth = ratios["large", "page home"] / ratios["usual", "page home"]
    report(f"{game}: campaign page, large", growth, "× usual", 2)
    moves(server, wire, game, campaigns[game, "usual"], repeats)


def moves(server, wire, game, stored, repeats):
    """Whatever is due next, as the arbitrator plays it for each player, and the page after it."""
    api, runs = f"/api/v1/campaigns/{stored.id}", []
    with client(server.url, headers=bearer(stored.arbitrator)) as http:
        for _ in range(repeats):
            offers = http.get(f"{api}/actions").json()
            due = [o for o in offers if o["kind"] == "due" or "acting_for" in o["example"]]
            if due:
                body = json.dumps(due[-1]["example"]).encode()
                move = wire.send(f"{api}/commands", stored.arbitrator, body)
                page = wire.send(stored.home, cookie=stored.cookie)
                runs.append((move, page, min(wire.send("/healthz") for _ in range(2))))
    move, page, healthz = map(median, zip(*runs, strict=True))
    report(f"{game}, usual: due moves, API", move / healthz, "× /healthz", 15)
    report(f"{game}, usual: campaign page, first after a move", page / healthz, "× /healthz")


def queries(game, campaigns):
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    counts = []
    for size in SIZES:
        stored = campaigns[game, size]
        browser = Client(headers={"Cookie": stored.cookie, "Host": "localhost"})
        for page in crawl(browser, stored.home).values():
            with CaptureQueriesContext(connection) as captured:
                browser.get(page.wsgi_request.get_full_path())
            counts += [len(captured)] * ("html" in page.headers["Content-Type"])
    report(f"{game}: most queries for a page", max(counts), "", 4)


def first_visit(server, game, stored):
    with client(server.url, headers={"Cookie": stored.cookie}) as browser:
        page = browser.get(stored.home)
        files = set(re.findall(r'"(/static/[^"#]+)', page.text))
        size = sum(answer.num_bytes_downloaded for answer in (page, *map(browser.get, files)))
    report(f"{game}: first visit, transferred", size / 1000, "kB", 100)


def set_up_forecast(server, game):
    """From the first request to the chart, for a club that has changed no setting."""
    with client(server.url) as http:
        for size, (players, battles) in SIZES.items():
            club, started = (
                Remote(http, game, charter(game, players, battles).players),
                perf_counter(),
            )
            while 'class="chances"' not in club.get("arbitrator", f"{club.home}forecast/").text:
                sleep(0.1)
            report(f"{game}, {size}: the set-up forecast", perf_counter() - started, "s", 2)


def under_load(data, campaigns, games, seconds=3):
    def hammer(stored):
        wire, pages, until = Wire(server.url), 0, perf_counter() + seconds
        while perf_counter() < until:
            wire.send(stored.home, cookie=stored.cookie)
            pages += 1
        return pages

    with serving(data, "--workers", "2", stdout=DEVNULL) as server, ThreadPoolExecutor(8) as pool:
        for game in games:
            for _ in range(2):  # The first lap warms both workers.
                pages = sum(pool.map(hammer, [campaigns[game, "usual"]] * 8))
            measure = f"{game}: campaign page, 8 connections, two workers"
            report(measure, pages / seconds, "a second", 300, at_least=True)
        shared = sorted(each.memory_info().shared / 1e6 for each in processes(server))
        summed = megabytes(server)
    note = f"{summed} MB if Python's and the libraries' code is counted for each process"
    once = summed - sum(shared[:-1])
    report("Server memory under load, all processes", once, "MB", 200, note=note)


def cold(data, stored):
    """The seconds from starting a server to its first page, and those of that request alone."""
    runs = []
    for _ in range(3):
        started = perf_counter()
        with serving(data, stdout=DEVNULL) as server:
            request = Wire(server.url).send(stored.home, cookie=stored.cookie)
            runs.append((perf_counter() - started, request))
    return [median(each) for each in zip(*runs, strict=True)]


def restarts(data, campaigns, games):
    report("Start to first page", cold(data, campaigns[games[0], "usual"])[0], "s", 2)
    large = {game: cold(data, campaigns[game, "large"])[1] for game in games}
    for game, took in large.items():
        report(f"{game}, large: first request after a restart", took * 1000, "ms", 250)
    if "dominion" in games:
        huge = store(sample("dominion", 32, 3000))
        note = f"{huge.events:,} and {campaigns['dominion', 'large'].events:,} events"
        growth = cold(data, huge)[1] / large["dominion"]
        report("dominion: the same, with ten times the battles", growth, "× large", 12, note=note)


def commands(data, campaigns, games):
    def timed(name, *arguments, goal=None, **options):
        started = perf_counter()
        done = run(*arguments, data=data, check=True, **options)
        report(f"arbitrator {name}", perf_counter() - started, "s", goal)
        return done.stdout

    file = data / "a-file"
    for (game, size), stored in campaigns.items():
        file.write_text(timed(f"export, {game}, {size}", "export", stored.id), encoding="utf-8")
        timed(f"import, {game}, {size}", "import", file, "--json")
    file.write_text("Gang,House\n" + "".join(f"Gang {n},Escher\n" for n in range(64)))
    timed("players, 64 rows", "players", file, "--json")
    fighters = [{"ganger_id": str(n), "name": f"F{n}", "cost": "50"} for n in range(100)]
    file.write_text(json.dumps({"gang": {"gang_name": "A", "gangers": fighters}}))
    timed("roster, 100 fighters", "roster", file, "--json")
    for command in ("list", "check", "host-link"):
        timed(command, command)
    timed("backup", "backup", data / "a-backup")
    timed("restore", "restore", data / "a-backup", "--data", data / "restored")
    for game in games:
        players = "2" if game == "nest" else "8"
        forecast = f"forecast {game} --players {players} --runs 1000 --seed 1 --json".split()
        goal = 10 if game == "dominion" else None
        timed(f"forecast {game}, {players} players, 1,000 runs", *forecast, goal=goal)


PARTS = ("pages", "load", "restarts", "commands")


def main(
    game: Annotated[list[str] | None, typer.Option(help="Only these games.")] = None,
    part: Annotated[list[str] | None, typer.Option(help=f"Only these of {PARTS}.")] = None,
    repeats: int = 60,
    seed: Annotated[int, typer.Option(help="For campaigns that nothing was tuned to.")] = 0,
):
    games, parts = game or [rules.id for rules in installed()], part or PARTS
    with TemporaryDirectory() as folder:
        data = Path(folder)
        open_data(data)
        campaigns = {(g, s): store(sample(g, *SIZES[s], seed)) for g in games for s in SIZES}
        if "load" in parts:
            under_load(data, campaigns, games)
        if "restarts" in parts:
            restarts(data, campaigns, games)
        if "pages" in parts:
            with serving(data, stdout=DEVNULL) as server:
                for each in games:
                    queries(each, campaigns)
                    first_visit(server, each, campaigns[each, "usual"])
                    latencies(server, each, campaigns, repeats)
                    if model_of(each).resample_secrets:
                        set_up_forecast(server, each)
                listing = partial(Wire(server.url).send, "/api/v1/campaigns", HOST_KEY)
                took, healthz = Wire(server.url).beside_healthz(listing, repeats)
                report("API: the list of campaigns", took / healthz, "× /healthz", 20)
        if "commands" in parts:
            commands(data, campaigns, games)
    print(f"\nMissed: {'; '.join(MISSED)}." if MISSED else "\nEvery goal that was measured is met.")
    raise typer.Exit(bool(MISSED))


if __name__ == "__main__":
    typer.run(main)
