"""Each stated limit, met and then passed, on a server whose memory is capped. Linux only.

What meets a limit must be taken and shown. What passes it must be refused within `SECONDS`, in a
sentence that gives the limit. Times are processor time, so other load does not count.
"""

import re
import resource
from functools import partial
from pathlib import Path
from random import Random
from subprocess import DEVNULL
from tempfile import TemporaryDirectory, TemporaryFile

import typer

from arbitrator.engine.campaign import Campaign, Charter
from arbitrator.engine.dice import Dice
from arbitrator.engine.history.journal import Entry
from arbitrator.engine.limits import MAX_JOURNAL
from arbitrator.engine.registry import rule_set
from arbitrator.engine.roster import SeatRenamed
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.engine.state import Announcement
from arbitrator.engine.tools.announcements import Announced
from arbitrator.formats.campaigns import archive_writer
from tests.club import MONDAY
from tests.imports.files import ganger, yaktribe, zipped
from tests.remote import HOST_KEY, Remote, bearer
from tests.server import processes, serving
from tests.visitor import Visitor

MB = 1_000_000
MEMORY = 1000 * MB
"""For each process, as RLIMIT_DATA."""
SECONDS = 5


class Timed(Visitor):
    """It notes on each answer the `seconds` that the server spent, and keeps the longest."""

    def __init__(self, server):
        super().__init__(base_url=server.url, trust_env=False, follow_redirects=True, timeout=300)
        self.server, self.longest, self.longest_refusal = server, 0, 0

    def send(self, request, **options):
        before = self._spent()
        answer = super().send(request, **options)
        answer.seconds = self._spent() - before
        self.longest = max(self.longest, answer.seconds)
        self.longest_refusal = max(self.longest_refusal, answer.seconds * answer.is_error)
        return answer

    def _spent(self):
        return sum(sum(each.cpu_times()[:2]) for each in processes(self.server))


def refused(answer, limit):
    assert answer.is_client_error, f"{answer.status_code}: {answer.text[:300]}"
    assert limit in answer.json()["detail"], answer.text
    assert answer.seconds < SECONDS


def send(http, route, content, key=HOST_KEY):
    return http.post(f"/api/v1/{route}", content=content, headers=bearer(key))


def seats(http):
    for game, most in {"dominion": 64, "underhells": 64, "dallaran": 15, "nest": 4}.items():
        club = Remote(http, game, [f"Gang {number}" for number in range(most)])
        refused(club.post("arbitrator", {"type": "add_player", "name": "Late"}), str(most))
        club.play(moves=1).get("1", club.home).raise_for_status()
        host = [{"name": f"Gang {number}"} for number in range(100_000)]
        body = {"ruleset": game, "name": "A host", "players": host}
        refused(http.post("/api/v1/campaigns", json=body, headers=bearer(HOST_KEY)), str(most))


def fighters(http):
    club = Remote(http)

    def upload(number):
        gang = yaktribe(gangers=[ganger(n, f"Fighter {n}") for n in range(number)])
        return send(http, f"campaigns/{club.id}/roster", gang, club.keys["1"])

    upload(100).raise_for_status()
    club.get("1", f"{club.home}player/1/").raise_for_status()
    refused(club.post("1", {"type": "list_fighter", "name": "One more"}), "100")
    refused(upload(101), "100")
    refused(upload(50_000), "100")


def names_and_texts(http):
    club = Remote(http)
    for who, command, field, most in (
        ("1", "rename", "name", 80),
        ("arbitrator", "announce", "text", 20_000),
    ):
        club.do(who, command, **{field: "🎲" * most})
        for text in ("x" * (most + 1), " " * 9 * MB):
            refused(club.post(who, {"type": command, field: text}), str(most))
    for markdown in (
        "[" * 20_000,
        "*a" * 10_000,
        ">" * 20_000,
        f"[a]: /{'x' * 10_000}\n\n{'[a]' * 3000}",
        f"{'|a' * 2000}\n{'|-' * 2000}\n" + "b\n" * 5000,
    ):
        club = Remote(http)
        club.do("arbitrator", "announce", text=markdown)
        page = club.get("1", club.home).raise_for_status()
        assert len(page.content) < MB / 2, f"{markdown[:9]!r} made {len(page.content):,} bytes"
        assert page.seconds < SECONDS


def uploads(http):
    roster = partial(send, http, "previews/roster")
    roster(yaktribe().ljust(10 * MB)).raise_for_status()
    refused(roster(yaktribe().ljust(10 * MB + 1)), "10 MB")
    refused(roster(bytes(30 * MB)), "10 MB")
    army = b'<roster name="Padded"><forces><force name="A"/></forces></roster>'
    roster(zipped({"army.ros": army.ljust(50 * MB)})).raise_for_status()
    refused(roster(zipped({"army.ros": army.ljust(50 * MB + 1)})), "50 MB")


def nesting(http):
    club = Remote(http)
    deepest = yaktribe(notes=0).replace(b'"notes": 0', b'"notes": ' + b"[" * 98 + b"]" * 98)
    assert b"[" * 98 in deepest
    send(http, "previews/roster", deepest).raise_for_status()
    for depth in (102, 100_000):
        json = b'{"a":' * depth + b"1" + b"}" * depth
        refused(send(http, f"campaigns/{club.id}/commands", json, club.keys["arbitrator"]), "100")
        for file in (json, b"<roster>" + b"<a>" * depth + b"</a>" * depth + b"</roster>"):
            refused(send(http, "previews/roster", file), "100")
    for pack in ("a = " + "[" * 200_000, "a." * 200_000 + "a = 1"):
        http.enter(HOST_KEY)
        page = http.press("/new/dominion/", _name="Deep", _pack_text=pack)
        assert (page.status_code, "100 levels" in page.text) == (400, True)


def _journal(events):
    """An export of a campaign that goes on with these events, one to an entry."""
    charter = Charter("Long", [{"name": "Ash"}, {"name": "Bone"}])
    campaign = Campaign.found(rule_set("dominion"), charter, MONDAY, Dice(Random(0)))
    journal = campaign.journal
    for event in events(journal.events):
        journal = journal.add(Entry(len(journal) + 1, MONDAY, ARBITRATOR, (event,)))
    file = TemporaryFile()  # noqa: SIM115
    file.writelines(
        archive_writer.lines(
            archive_writer.Archive(Campaign(campaign.rules, journal, campaign.state))
        )
    )
    file.seek(0)
    return file


def _full(http, file, limit):
    """It is imported, shown and takes no more. Its own export is then imported in its turn."""
    club = Remote.imported(http, file)
    club.get("1", club.home).raise_for_status()
    refused(club.post("arbitrator", {"type": "announce", "text": "🎲" * 20_000}), limit)
    Remote.imported(http, club.export())


def events(http):
    def renamings(most):
        return _journal(lambda had: [SeatRenamed("1", "Ash", "Ash", "")] * (most - had))

    refused(send(http, "import", renamings(200_001)), "200,000")
    _full(http, renamings(200_000), "200,000")


def whole_campaign(http):
    def announcements(size):
        long = Announced(Announcement(MONDAY.date(), "x" * 19_928))  # 20,000 bytes when stored.
        return _journal(lambda _: [long] * (size // 20_000))

    refused(send(http, "import", announcements(201 * MB)), "200 MB")
    refused(send(http, "import", announcements(199 * MB)), "170 MB")
    _full(http, announcements(MAX_JOURNAL - 20_000), "170 MB")


QUICK = (seats, fighters, names_and_texts, uploads, nesting)
SLOW = (events, whole_campaign)


def capped(data):
    cap = partial(resource.setrlimit, resource.RLIMIT_DATA, (MEMORY, MEMORY))
    return serving(data, stdout=DEVNULL, preexec_fn=cap)


def peak(server):
    """The most that any of its processes has held, in MB."""
    status = (Path(f"/proc/{each.pid}/status").read_text() for each in processes(server))
    return max(int(re.search(r"VmHWM:\s*(\d+)", each)[1]) for each in status) * 1024 // MB


def main():
    for limit in QUICK + SLOW:
        with (
            TemporaryDirectory() as folder,
            capped(Path(folder)) as server,
            Timed(server) as http,
        ):
            limit(http)
            times = f"longest request {http.longest:.1f} s, refusal {http.longest_refusal:.1f} s"
            print(f"{limit.__name__:<16}{peak(server):4} MB, {times}", flush=True)


if __name__ == "__main__":
    typer.run(main)
