"""Sixteen clients race through a Dominion campaign on two servers that share one database.

Each of eight gangs has a client on each server. All sixteen look at what they are offered, wait
for each other, and send a move at the same moment. In every other volley, two clients who send
the same move also send the same Idempotency-Key, as one phone does when it tries again.
"""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from copy import copy
from datetime import UTC, datetime
from hashlib import sha256
from itertools import count, product
from pathlib import Path
from random import Random
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from threading import Barrier

import msgspec
import typer

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.dice import Dice
from arbitrator.engine.history.journal import Entry
from arbitrator.engine.registry import rule_set
from arbitrator.engine.seats import Viewer
from arbitrator.games.necromunda.rules.battles.results import BattleFought
from tests.dominion import test_conformance as dominion
from tests.remote import Remote
from tests.server import client, query, serving

GANGS = 8
EXTRA_CHALLENGES_EVERY = 5
"""Volleys. Between them the battles get fought, so that cycles can close."""


@contextmanager
def two_servers(data, **options):
    """They start at the same moment, so on a new database they also race to migrate it."""
    with ExitStack() as stack:
        with ThreadPoolExecutor() as pool:
            starting = [serving(data, stdout=DEVNULL, **options) for _ in range(2)]
            servers = list(pool.map(stack.enter_context, starting))
        yield servers


def move(club, gang, volley, together):
    """Send what is due, or else a challenge, or else what the arbitrator has to do."""
    try:
        offers = [(gang, offer) for offer in club.actions(gang)]
        offers = offers + [("arbitrator", offer) for offer in club.actions("arbitrator")]
    finally:
        together.wait()
    due = [each for each in offers if each[1]["kind"] == "due"]
    # Every example asks for the first free territory, so challenges collide.
    challenges = [each for each in offers if each[1]["type"] == "issue_challenge"]
    for who, offer in due or challenges * (volley % EXTRA_CHALLENGES_EVERY == 0):
        shared = sha256(f"{volley} {offer['example']}".encode()).hexdigest()
        answer = club.post(who, offer["example"], shared if volley % 2 else None)
        assert answer.status_code in (200, 409), f"{answer.status_code}: {answer.text}"
        return answer.json()
    return None


def race(urls, volleys):
    with ExitStack() as stack, ThreadPoolExecutor(2 * GANGS) as pool:
        club = Remote(stack.enter_context(client(urls[0])), players=list("ABCDEFGH"))
        racers = []
        for gang, url in product(club.players, urls):
            racers.append((copy(club), gang))
            racers[-1][0].http = stack.enter_context(client(url))
        answers, together = [], Barrier(len(racers))
        for volley in count():
            if volley == volleys or club.view()["status"] == "finished":
                break
            sent = [pool.submit(move, *racer, volley, together) for racer in racers]
            answers += filter(None, (each.result() for each in sent))
            assert racers[0][0].view() == racers[1][0].view(), "the servers disagree"
    return club, answers


def audit(rows):
    """Replay the journal. Each command must be legal after those before it, as if none raced."""
    rules, now, campaign, fought = rule_set("dominion"), datetime.now(UTC), None, Counter()
    for number, (by_arbitrator, seat, command, events, _) in enumerate(rows, 1):
        actor = Viewer(bool(by_arbitrator), seat)
        entry = Entry(number, now, actor, rules.event_decoder.decode(events))
        if campaign:
            campaign.play(
                actor, rules.read_command(msgspec.json.decode(command)), now, Dice(Random())
            )
        campaign = campaign.caught_up([entry]) if campaign else Campaign.replay(rules, [entry])
        dominion.TestDominion.check(campaign.state)  # No territory is staked twice.
        fought.update(event.battle for event in entry.events if isinstance(event, BattleFought))
    assert set(fought.values()) == {1}, "a battle paid twice, or none was fought"
    tallied = sum(gang.figure("battles") for gang in campaign.state.gangs.values())
    assert tallied == 2 * len(fought), "a battle was tallied twice"
    return len(fought)


def check(data, servers, volleys):
    club, answers = race([server.url for server in servers], volleys)
    columns = "by_arbitrator, seat, command, events, receipt"
    rows = query(data, f"SELECT {columns} FROM entry WHERE campaign_id='{club.id}' ORDER BY number")
    accepted = Counter(answer["at"] for answer in answers if "at" in answer)
    assert sorted(accepted) == sorted(msgspec.json.decode(row[-1])["at"] for row in rows[1:])
    ((status,),) = query(data, f"SELECT status FROM campaign WHERE id='{club.id}'")
    return {
        status: 1,
        "sent": len(answers),
        "stored": len(accepted),
        "answered as repeats": accepted.total() - len(accepted),
        "refused": len(answers) - accepted.total(),
        "battles": audit(rows),
    }


def main(campaigns: int = 2, volleys: int = 300):
    with TemporaryDirectory() as folder, two_servers(Path(folder)) as servers:
        runs = [Counter(check(Path(folder), servers, volleys)) for _ in range(campaigns)]
    print({"campaigns": campaigns, **sum(runs, Counter())})


if __name__ == "__main__":
    typer.run(main)
