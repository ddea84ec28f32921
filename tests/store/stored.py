"""A campaign in the store, with nothing above it."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from arbitrator.engine.campaign import Charter
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.registry import rule_set
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.store import moves
from arbitrator.store.access.keys import Submission
from arbitrator.store.catalogue import campaigns
from arbitrator.store.catalogue.rows import row_of
from arbitrator.store.journal import cache
from arbitrator.store.models import EntryRow

CHARTER = Charter("Club night", [{"name": "Ash"}, {"name": "Bone"}])


class Stored:
    def __init__(self, *announcements):
        made = campaigns.found("dominion", CHARTER, Submission.by(), player_keys=True)
        self.id, self.keys = made.id, made.keys
        self.entries = EntryRow.objects.filter(campaign=self.id)
        for text in announcements:
            self.announce(text)

    def do(self, command, request=None, **body):
        read = rule_set("dominion").read_command({"type": command, **body})
        return moves.play(self.id, ARBITRATOR, read, request)

    def announce(self, text, request=None):
        return self.do("announce", request, text=text)

    def load(self):
        return cache.load(row_of(self.id))

    def announced(self):
        """Oldest first."""
        return [each.text for each in reversed(self.load().state.announcements)]


def restart():
    cache._cache.clear()


def refusal(work, *arguments, **options):
    try:
        work(*arguments, **options)
    except Refusal as refused:
        return refused
    raise AssertionError("it was not refused")


def at_once(*jobs):
    """What each job gives, or the code of its refusal. Each has a connection of its own."""
    together = Barrier(len(jobs))

    def run(job):
        try:
            connection.ensure_connection()
            together.wait()
            return job()
        except Refusal as refused:
            return refused.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))
