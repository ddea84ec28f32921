"""Kill the server in the middle of writes, again and again, and account for every command.

Four clients play Dominion campaigns. Like a phone, each sends a request again until it is
answered. SIGKILL goes to all the server's processes while at least one command is on its way.
"""

import os
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from secrets import token_hex
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from threading import Event

import httpx
import msgspec
import typer

from tests.remote import Remote
from tests.server import client, free_port, query, run, serving

CLIENTS = 4


class Stubborn(httpx.Client):
    """It keeps the receipt of each command, and counts those whose answer was lost."""

    def __init__(self, **options):
        super().__init__(**options)
        self.receipts, self.founded, self.tally = [], [], Counter()
        self.writing = False
        self.give_up = Event()

    def request(self, method, url, *, headers, **options):
        headers = headers | {"Idempotency-Key": token_hex()}
        cut_off = None
        while True:
            self.writing = method == "POST"
            try:
                answer = super().request(method, url, headers=headers, **options)
                break
            except httpx.TransportError as error:
                self.writing = False
                if not isinstance(error, httpx.ConnectError):
                    cut_off = datetime.now(UTC)
                if self.give_up.wait(0.1):
                    raise
        self.writing = False
        if method == "POST":
            self._note(url, answer.raise_for_status().json(), cut_off)
        return answer

    def _note(self, url, body, cut_off):
        if not url.endswith("/commands"):
            return self.founded.append(body["id"])
        self.receipts.append((url.split("/")[-2], body["at"]))
        if cut_off:
            stored = datetime.fromisoformat(body["at"]) < cut_off
            self.tally["cut off after it was stored" if stored else "cut off before"] += 1
        return None


def play(http, enough):
    while not enough.is_set():
        Remote(http, players=["Ash", "Bone", "Cog", "Dust"]).play(until=lambda _: enough.is_set())


def kill_repeatedly(data, kills):
    random, port, enough = Random(0), free_port(), Event()
    clients = [client(f"http://127.0.0.1:{port}", Stubborn) for _ in range(CLIENTS)]
    with ThreadPoolExecutor(CLIENTS) as pool:
        playing = [pool.submit(play, http, enough) for http in clients]

        def wait_until(condition):
            while not condition():
                for each in playing:
                    assert not each.done(), each.result()
                time.sleep(0.0005)

        try:
            for _ in range(kills):
                more = sum(len(http.receipts) for http in clients) + 2 * CLIENTS
                with serving(data, port=port, start_new_session=True, stdout=DEVNULL) as server:
                    wait_until(lambda more=more: sum(len(h.receipts) for h in clients) > more)
                    time.sleep(random.uniform(0, 0.05))
                    wait_until(lambda: any(http.writing for http in clients))
                    os.killpg(server.pid, signal.SIGKILL)
                _wait_until_free(port)
            with serving(data, port=port, stdout=DEVNULL):
                enough.set()
                for each in playing:
                    each.result()
        finally:
            for http in clients:
                http.give_up.set()
            enough.set()
    return clients


def _wait_until_free(port):
    with client(f"http://127.0.0.1:{port}") as http:
        while True:
            try:
                http.get("/healthz")
            except httpx.ConnectError:
                return
            except httpx.TransportError:
                time.sleep(0.01)


def check(data, kills):
    """The figures, once every command is accounted for."""
    clients = kill_repeatedly(data, kills)
    answered = Counter(receipt for http in clients for receipt in http.receipts)
    rows = query(data, "SELECT campaign_id, receipt FROM entry WHERE number > 1")
    stored = Counter((campaign, msgspec.json.decode(receipt)["at"]) for campaign, receipt in rows)
    assert not answered - stored, "an acknowledged command was lost"
    assert not stored - answered, "a command was stored twice"
    founded = sorted((each,) for http in clients for each in http.founded)
    assert sorted(query(data, "SELECT id FROM campaign")) == founded
    heads = "SELECT stamp FROM entry WHERE campaign_id = campaign.id ORDER BY number DESC LIMIT 1"
    assert not query(data, f"SELECT id FROM campaign WHERE head <> ({heads})"), "half a command"
    checked = run("check", data=data)
    assert checked.returncode == 0, checked.stdout + checked.stderr
    cut_off = sum((http.tally for http in clients), Counter())
    return {"kills": kills, "campaigns": len(founded), "commands": stored.total(), **cut_off}


def main(kills: int = 100):
    with TemporaryDirectory() as folder:
        print(check(Path(folder), kills))


if __name__ == "__main__":
    typer.run(main)
