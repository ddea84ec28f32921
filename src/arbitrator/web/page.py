"""One viewer's page of one campaign: all that a template can reach."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cache, cached_property
from typing import NamedTuple

from django.http import HttpRequest
from django.utils import timezone
from markupsafe import Markup

from arbitrator.engine.actions import Subject
from arbitrator.engine.history.bookmarks import Bookmark, Fate
from arbitrator.engine.history.explanations import Rule
from arbitrator.engine.history.log import LogEntry
from arbitrator.engine.refusal import Malformed
from arbitrator.engine.registry import rule_set
from arbitrator.engine.seats import ARBITRATOR, SPECTATOR, SeatId, Viewer
from arbitrator.engine.views import View
from arbitrator.store.access.permissions import Access

from .drawing.context import CampaignContext
from .drawing.heraldry import emblem, icon
from .forms import Form, Sent
from .offers import forms_offered
from .routes import campaign_url, with_query


class Game(NamedTuple):
    """What a page may say about the rule set."""

    name: str
    summary: str
    rulebook: Sequence[Rule]
    ruled_events: frozenset[str]
    """The tags of the events that some rule explains."""


class Page:
    """The viewer's view, forms and log, and the campaign's addresses.

    The request, the keys and the state are private, and templates may not use private attributes.
    """

    def __init__(self, request: HttpRequest, access: Access, subjects: Sequence[str]) -> None:
        self._request = request
        self._access = access
        self._campaign = access.campaign
        self._subjects = subjects
        self.id = access.row.id
        self.game = _game(access.campaign.rules.id)
        self.arbitrator = bool(access.holds("arbitrator"))
        """Whether the browser holds an arbitrator's key, whichever seat it is using."""
        self.reader = access.reads
        """False for somebody who has only the invitation."""
        self.seats = access.seats
        """Those to which the browser holds a key, with the one in use first."""
        self.acting_for = request.GET.get("for", "")
        state = access.campaign.state  # Names and settings are public in every game.
        names = {seat.id: seat.name for seat in state.seats.values()}
        self.context = CampaignContext(self.id, self.acting_for, names, state.settings.time_zone)
        self.url = self.context.url
        self.name = self.context.name
        self.chip = self.context.chip
        self.local = self.context.local
        self.screen = ""
        self.subject = ""
        self.sent: Sent | None = None

    @cached_property
    def viewer(self) -> Viewer:
        if self.reader or self.acting_for:
            return self._access.viewer(self.acting_for)
        return SPECTATOR

    def spectate(self) -> None:
        """Make this a spectator's page, whatever keys the browser holds."""
        self.viewer, self.acting_for = SPECTATOR, ""

    @cached_property
    def view(self) -> View:
        return self._campaign.view(self.viewer)

    @cached_property
    def bookmark(self) -> str:
        return str(Bookmark.of(self._campaign, self.viewer))

    @cached_property
    def fate(self) -> Fate:
        """Whether the history that the requesting page showed still stands, or has been changed."""
        seen = self._request.GET.get("seen") or self._request.POST.get("_seen", "")
        try:
            return Bookmark.parse(seen).fate(self._campaign.journal)
        except Malformed:  # No page asked, as when a link is opened.
            return "continued"

    @cached_property
    def today(self) -> date:
        return self.local(timezone.now()).date()

    @property
    def overdue(self) -> bool:
        period = self.view.period
        return bool(period and self.view.status == "running" and period.last < self.today)

    @property
    def badge(self) -> Markup:
        """The emblem of the seat in use, or else an icon for the browser's role."""
        if seat := self.viewer.seat or next(iter(self.seats), None):
            return emblem(seat)
        return icon("gavel" if self.arbitrator else "eye")

    def url_acting_for(self, seat: SeatId) -> str:
        """The home page, for an arbitrator who is to act for this seat."""
        return with_query(campaign_url(self.id, "home"), {"for": seat})

    def here(self, **query: object) -> str:
        """This page's address, with these changes to its query."""
        kept = {k: v for k, v in self._request.GET.dict().items() if k not in ("done", "seen")}
        return with_query(self._request.path, {**kept, **query})

    @property
    def parent_url(self) -> str:
        """For a game that is played for a campaign's battle, that battle's page. Else empty."""
        row = self._access.row
        return campaign_url(row.parent_id, "battle", row.parent_battle) if row.parent_id else ""

    def log(self, before: int | None = None) -> Iterator[LogEntry]:
        return self._campaign.log(self.viewer, before)

    def log_entry(self, entry_id: int | None) -> LogEntry | None:
        return self._campaign.log_entry(self.viewer, entry_id)

    def rules_behind(self, *events: str) -> list[Rule]:
        """The rules that explain events with any of these tags."""
        return [rule for rule in self.game.rulebook if not rule.events.isdisjoint(events)]

    def explicable(self, entries: Iterable[LogEntry]) -> list[int]:
        """The ids of the entries that dice or a rule decided."""
        ruled = self.game.ruled_events
        return [each.id for each in entries if each.rolls or not ruled.isdisjoint(each.kinds)]

    @cached_property
    def done(self) -> LogEntry | None:
        """The log entry of the move that was redirected here."""
        return self.log_entry(whole_number(self._request.GET.get("done", "")))

    @cached_property
    def moves(self) -> list[Form]:
        """What is due or optional, with the due first."""
        return sorted(self.forms(tools=False), key=lambda form: form.action.kind != "due")

    def forms(
        self,
        *types: str,
        about: tuple[str, str] | None = None,
        tools: bool = True,
        actor: Viewer | None = None,
    ) -> list[Form]:
        """Offers of these types, or of any. By default they are the viewer's, and then those
        that a playing arbitrator has besides."""
        subject = Subject(*about) if about else None
        actors = [actor] if actor else self._actors()
        return forms_offered(
            self._campaign, actors, self.sent, types=types, about=subject, tools=tools
        )

    def desk_forms(self, *types: str, about: tuple[str, str] | None = None) -> list[Form]:
        """The arbitrator's own offers, if the browser holds such a key."""
        return self.forms(*types, about=about, actor=ARBITRATOR) if self.arbitrator else []

    def forms_for(self, seat: SeatId, *types: str) -> list[Form]:
        """A seat's offers, for an arbitrator to use in its place."""
        return self.forms(*types, actor=Viewer(True, seat)) if self.arbitrator else []

    def unplaced(self, forms: Sequence[Form]) -> list[Form]:
        """The forms that are about none of the things with a page of their own."""
        return [form for form in forms if form.action.fixed.keys().isdisjoint(self._subjects)]

    @cached_property
    def undo(self) -> Form | None:
        return next(filter(None, map(self.undo_by, self._actors())), None)

    def undo_by(self, actor: Viewer) -> Form | None:
        offer = self._campaign.undo_offer(actor)
        return Form(offer, actor, self.sent) if offer else None

    def _actors(self) -> list[Viewer]:
        plays_too = self.arbitrator and self.viewer.seat
        return [self.viewer, ARBITRATOR] if plays_too else [self.viewer]


@cache
def _game(ruleset: str) -> Game:
    rules = rule_set(ruleset)
    ruled = frozenset(event for rule in rules.rulebook for event in rule.events)
    return Game(rules.name, rules.summary, rules.rulebook, ruled)


def whole_number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) <= 10 else None
