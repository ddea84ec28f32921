"""What every rule set must pass. A game's tests subclass `Conformance`, and pytest runs them.

`CAMPAIGNS=1000 pytest -k conformance` plays that many seeded campaigns with meddling in place of
the usual few.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import pairwise
from random import Random
from typing import Any, NoReturn

import msgspec

from arbitrator.engine.campaign import Campaign, Charter
from arbitrator.engine.events import Undoable
from arbitrator.engine.history.bookmarks import Bookmark
from arbitrator.engine.history.journal import Entry
from arbitrator.engine.input.shapes import shape_of
from arbitrator.engine.input.terms import Terms, digests_of
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import ARBITRATOR, SPECTATOR
from arbitrator.engine.storage.decoder import Decoder
from arbitrator.forecast.bots import improvise

from .playouts import MOST_MOVES, everyone, played, positions, viewers


def stored_and_read_back(campaign: Campaign[Any]) -> Campaign[Any]:
    decoder, entries = Decoder(campaign.rules), []
    for entry in [*campaign.journal.newest_first()][::-1]:
        stored = msgspec.json.encode(entry.events)
        events = decoder.decode(entry.number, stored, campaign.rules.version)
        entries.append(Entry(entry.number, entry.at, entry.actor, events))
    return Campaign.replay(campaign.rules, entries)


def situation(campaign: Campaign[Any]) -> object:
    """What tells one kind of position from another, so that a test can try one of each."""
    awaited = campaign.rules.awaited(campaign.state)
    offered = frozenset(action.type for action in campaign.actions(ARBITRATOR))
    return campaign.state.phase, offered, frozenset(awaited.values()), len(awaited) == 1


def unwarned(campaign: Campaign[Any]) -> Iterator[Mapping[str, Any]]:
    """The moves on offer that turn out to be beyond undo, though their offers gave no warning."""
    random = Random(0)
    for viewer in everyone(campaign):
        for action in campaign.actions(viewer):
            removable = action.type == "add_player" and campaign.state.status == "setup"
            if action.warning or removable:
                continue
            for body in (action.body(), improvise(action, random)):
                with suppress(Refusal):
                    if played(campaign, viewer, body, random).latest.undoable == Undoable.NEVER:
                        yield body


class Unreadable:
    """Stands in for a campaign's tables, and fails on any look into them."""

    def __getattr__(self, name: str) -> NoReturn:
        raise AssertionError(f"an event's `apply` read the table “{name}”")


class Conformance:
    ruleset: str
    sizes: tuple[int, ...]
    """The numbers of players with which bots must finish. The first is used for the rest."""

    @classmethod
    def charter(cls, players: int) -> Charter:
        return Charter("Bots", [{"name": f"Bot {number + 1}"} for number in range(players)])

    @classmethod
    def check(cls, state: Any) -> None:
        """Assert whatever must always hold in this game, such as that holdings balance."""
        raise NotImplementedError

    @classmethod
    @cache
    def history(cls) -> list[Campaign[Any]]:
        return list(positions(cls.ruleset, cls.charter(cls.sizes[0]), seed=1, meddling=0.3))

    def sample(self, number: int) -> list[Campaign[Any]]:
        history = self.history()
        return [*history[:: max(1, len(history) // number)], history[-1]]

    def test_bots_finish_at_every_size(self) -> None:
        for size in self.sizes:
            for campaign in positions(self.ruleset, self.charter(size), seed=size):
                self.check(campaign.state)
            assert campaign.state.status == "finished"

    def test_posting_due_examples_finishes_the_game(self) -> None:
        campaign, random = self.history()[0], Random(0)
        for _ in range(MOST_MOVES):
            offers = ((v, a) for v in viewers(campaign) for a in campaign.actions(v, tools=False))
            if not (move := next(((v, a) for v, a in offers if a.kind == "due"), None)):
                break
            campaign = played(campaign, move[0], move[1].body(), random)
        assert campaign.state.status == "finished"

    def test_meddling_meets_no_crash_dead_end_or_broken_invariant(self) -> None:
        for seed in range(int(os.environ.get("CAMPAIGNS", "6"))):
            for campaign in positions(self.ruleset, self.charter(self.sizes[0]), seed, 0.4):
                self.check(campaign.state)
            assert stored_and_read_back(campaign).state == campaign.state, f"seed {seed}"

    def test_every_offered_action_is_accepted(self) -> None:
        for campaign in self.sample(15):
            for viewer in everyone(campaign):
                for action in campaign.actions(viewer):
                    assert all(shape_of(action.command, field.name) for field in action.fields)
                    self.check(played(campaign, viewer, action.body(), Random(0)).state)

    def test_every_offer_keeps_its_own_terms(self) -> None:
        for campaign in self.sample(8):
            for viewer in viewers(campaign):
                for action in campaign.actions(viewer):
                    terms = Terms(Bookmark.of(campaign, viewer), digests_of(action))
                    command = campaign.rules.read_command(action.body())
                    assert terms.objection(campaign, viewer, command) is None

    def test_a_stale_or_borrowed_move_is_played_or_refused_and_changes_nothing(self) -> None:
        sample, random = self.sample(8), Random(0)
        bodies = [a.body() for c in sample for v in viewers(c) for a in c.actions(v)]
        for campaign in sample:
            for body in random.sample(bodies, min(len(bodies), 150)):
                viewer = random.choice(everyone(campaign))
                with suppress(Refusal):
                    self.check(played(campaign, viewer, body, random).state)
            assert stored_and_read_back(campaign).state == campaign.state

    def test_no_event_reads_a_table_unless_it_changes_one(self) -> None:
        entries = self.history()[-1].journal.history()
        state = self.history()[-1].rules.first_state(entries[0])
        for event in (event for entry in entries for event in entry.events):
            after = event.apply(state)
            if after.tables is state.tables:
                event.apply(msgspec.structs.replace(state, tables=Unreadable()))
            state = after

    def test_a_spectator_is_offered_nothing(self) -> None:
        assert not any(campaign.actions(SPECTATOR) for campaign in self.sample(15))

    def test_undo_restores_the_position_before(self) -> None:
        history, undone = self.history(), 0
        for before, after in pairwise(history[:80]):
            offer = after.undo_offer(ARBITRATOR)
            if offer and after.latest.undoable:
                assert played(after, ARBITRATOR, offer.body(), Random(0)).state == before.state
                undone += 1
        assert undone

    def test_what_cannot_be_undone_has_a_warning(self) -> None:
        one_of_each = {situation(campaign): campaign for campaign in self.history()}
        assert not [body for campaign in one_of_each.values() for body in unwarned(campaign)]

    def test_the_awaited_are_exactly_those_with_a_due_action(self) -> None:
        for campaign in self.history():
            due = {
                viewer.seat
                for viewer in viewers(campaign)
                if any(a.kind == "due" for a in campaign.actions(viewer, tools=False))
            }
            assert due - {None} == set(campaign.view(SPECTATOR).awaited)

    def test_every_view_and_log_can_be_shown(self) -> None:
        for campaign in self.sample(8):
            for viewer in [SPECTATOR, *viewers(campaign)]:
                assert msgspec.json.encode(campaign.view(viewer).board)
                assert all(entry.text for entry in campaign.log(viewer))
