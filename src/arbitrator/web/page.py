"""One viewer's page of one campaign: all that a template can reach."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import cache, cached_property, wraps
from http import HTTPStatus
from typing import Any, Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone

from arbitrator.engine.actions import Subject
from arbitrator.engine.history.bookmarks import Bookmark, Fate
from arbitrator.engine.history.explanations import Rule
from arbitrator.engine.history.log import LogEntry
from arbitrator.engine.history.undo import Undo
from arbitrator.engine.refusal import Malformed
from arbitrator.engine.registry import rule_set
from arbitrator.engine.seats import ARBITRATOR, SPECTATOR, SeatId, Viewer
from arbitrator.engine.views import View
from arbitrator.store.access.keys import Role, Submission
from arbitrator.store.access.permissions import Access

from . import keyring
from .drawing.context import CampaignContext, with_query
from .drawing.rendering import render
from .forms import Form, Sent
from .game_pages import pages_of

P = ParamSpec("P")


class Page:
    def __init__(self, request: HttpRequest, access: Access) -> None:
        self.request = request
        self.access = access
        self.id = access.row.id
        self.rules = access.campaign.rules
        self.game_pages = pages_of(self.rules.id)
        self.arbitrator = bool(access.holds("arbitrator"))
        """Whether the browser holds an arbitrator's key, whichever seat it is using."""
        self.acting_for = request.GET.get("for", "")
        state = access.campaign.state  # Names and settings are public in every game.
        names = {seat.id: seat.name for seat in state.seats.values()}
        self.context = context = CampaignContext(
            self.id, self.acting_for, names, state.settings.time_zone
        )
        self.url, self.name, self.chip, self.local = (
            context.url,
            context.name,
            context.chip,
            context.local,
        )
        self.screen = ""
        self.subject = ""
        self.sent: Sent | None = None

    @cached_property
    def viewer(self) -> Viewer:
        if self.access.reads or self.acting_for:
            return self.access.viewer(self.acting_for)
        return SPECTATOR  # Somebody with the invitation, on the way to a seat.

    def look_on(self) -> None:
        """Make this a spectator's page, whatever keys the browser holds."""
        self.viewer, self.acting_for = SPECTATOR, ""

    @cached_property
    def view(self) -> View:
        return self.access.campaign.view(self.viewer)

    @cached_property
    def bookmark(self) -> str:
        return str(Bookmark.of(self.access.campaign, self.viewer))

    @cached_property
    def fate(self) -> Fate:
        """What has become of the history that was on the page which asked for this one."""
        seen = self.request.GET.get("seen") or self.request.POST.get("_seen", "")
        try:
            return Bookmark.parse(seen).fate(self.access.campaign.journal)
        except Malformed:  # No page asked, as when a link is opened.
            return "continued"

    @cached_property
    def today(self) -> date:
        return self.local(timezone.now()).date()

    @property
    def overdue(self) -> bool:
        period = self.view.period
        return bool(period and self.view.status == "running" and period.last < self.today)

    def here(self, **query: object) -> str:
        kept = {k: v for k, v in self.request.GET.dict().items() if k not in ("done", "seen")}
        return with_query(self.request.path, {**kept, **query})

    def log(self, before: int | None = None) -> Iterator[LogEntry]:
        return self.access.campaign.log(self.viewer, before)

    def log_entry(self, entry_id: int | None) -> LogEntry | None:
        return self.access.campaign.log_entry(self.viewer, entry_id)

    def rules_behind(self, *events: str) -> list[Rule]:
        """The rules that explain events with any of these tags."""
        return [rule for rule in self.rules.rulebook if not rule.events.isdisjoint(events)]

    def explicable(self, entries: Iterable[LogEntry]) -> list[int]:
        """The ids of those that dice or a rule decided."""
        ruled = _ruled_events(self.rules.id)
        return [each.id for each in entries if each.rolls or not ruled.isdisjoint(each.kinds)]

    @cached_property
    def done(self) -> LogEntry | None:
        """What the form that led here did."""
        return self.log_entry(whole_number(self.request.GET.get("done", "")))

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
        found: list[Form] = []
        for each in [actor] if actor else self._actors():
            actions = self.access.campaign.actions(each, tools=tools, about=subject, types=types)
            known = [(form.action.command, form.action.fixed) for form in found]
            alike: Counter[str] = Counter()
            for action in actions:
                if action.command is not Undo and (action.command, action.fixed) not in known:
                    key = f"{action.type} {action.fixed}"
                    found.append(Form(action, each, self.sent, str(alike[key])))
                    alike[key] += 1
        return found

    def desk_forms(self, *types: str, about: tuple[str, str] | None = None) -> list[Form]:
        """The arbitrator's own offers, if the browser holds such a key."""
        return self.forms(*types, about=about, actor=ARBITRATOR) if self.arbitrator else []

    def forms_for(self, seat: SeatId, *types: str) -> list[Form]:
        """A seat's offers, for an arbitrator to use in its place."""
        return self.forms(*types, actor=Viewer(True, seat)) if self.arbitrator else []

    def unplaced(self, forms: Sequence[Form]) -> list[Form]:
        """Those that are not about something with a page of its own."""
        return [
            form for form in forms if form.action.fixed.keys().isdisjoint(self.game_pages.subjects)
        ]

    @cached_property
    def undo(self) -> Form | None:
        return next(filter(None, map(self.undo_by, self._actors())), None)

    def undo_by(self, actor: Viewer) -> Form | None:
        offer = self.access.campaign.undo_offer(actor)
        return Form(offer, actor, self.sent) if offer else None

    def posted_by(self, role: Role) -> Submission:
        """This request, as made with a key of this role."""
        return Submission.by(self.access.require(role).key, self.request.POST.get("_nonce"))

    def render(self, template: str, /, status: int = 200, **context: Any) -> HttpResponse:
        self.screen = self.screen or template.removesuffix(".html")
        context = {"page": self, "view": self.view, **context}
        return render(self.request, template, context, self.game_pages, status, self.bookmark)

    def _actors(self) -> list[Viewer]:
        return [self.viewer, *([ARBITRATOR] if self.arbitrator and self.viewer.seat else [])]


@cache
def _ruled_events(ruleset: str) -> frozenset[str]:
    return frozenset(event for rule in rule_set(ruleset).rulebook for event in rule.events)


def campaign_view(
    *roles: Role,
) -> Callable[[Callable[Concatenate[Page, P], HttpResponse]], Callable[..., HttpResponse]]:
    """Turn a function of a `Page` into a Django view for any of these roles, or for any reader."""

    def decorate(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        @wraps(view)
        def checked(request: HttpRequest, campaign_id: str, **arguments: str) -> HttpResponse:
            access = Access.to(campaign_id, keyring.held(request))
            page = Page(request, access)
            if roles and not access.holds(*roles):
                access.require(roles[0])
            if not roles and not access.reads:
                access.require("invitation")
                return see_other(page.url("join"))
            if request.method == "GET" and request.GET.get("seen") == page.bookmark:
                return HttpResponse(status=HTTPStatus.NO_CONTENT)  # A poll, with nothing new.
            return view(page, **arguments)

        return checked

    return decorate


def see_other(url: str) -> HttpResponse:
    return HttpResponseRedirect(url, status=303)


def whole_number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) <= 10 else None
