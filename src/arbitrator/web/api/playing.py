"""Reading a campaign and playing it."""

from datetime import date, datetime
from itertools import islice
from typing import Annotated, Any, Final, Self

from django.http import HttpRequest, HttpResponse
from msgspec.structs import asdict, replace
from ninja import Query
from pydantic import BaseModel, ConfigDict, Field

from arbitrator.engine.actions import Action, Kind, Subject
from arbitrator.engine.history.bookmarks import Bookmark
from arbitrator.engine.input.terms import Terms, digests_of
from arbitrator.engine.seats import ARBITRATOR, Presence, Viewer
from arbitrator.engine.state import Status
from arbitrator.store import moves, previews
from arbitrator.store.access.keys import Submission

from ..drawing.memo import memoized
from .base import IdempotencyKey, access_to, api
from .schemas import schema_of

_LOG_PAGE: Final = 50

ActingFor = Annotated[str | None, Query(description="A player for whom the arbitrator acts.")]


class Player(BaseModel):
    id: str
    name: str
    score: int
    player: str
    faction: str
    presence: Presence


class CampaignView(BaseModel):
    id: str
    name: str
    ruleset: str
    status: Status
    phase: str
    round: int
    deadline: date | None
    you: str | None = Field(description="The player whose view this is.")
    version: int = Field(description="It goes up whenever this viewer has something new to see.")
    players: list[Player]
    awaited: dict[str, str] = Field(description="What each player with a due action is to do.")
    settings: Any
    announcements: Any
    board: Any


class Offer(BaseModel):
    type: str
    label: str
    kind: Kind
    hint: str
    warning: str = Field(description="What it does that cannot be undone, if anything.")
    terms: str = Field(description="Send it with the command to have that refused if they change.")
    schema_: dict[str, Any] = Field(alias="schema")
    example: dict[str, Any]


class Command(BaseModel):
    """The other fields are those in the `schema` of an action of this type."""

    model_config = ConfigDict(extra="allow")

    type: str
    acting_for: str | None = None
    terms: str | None = Field(None, description="Those of the action, as they were read.")


class Receipt(BaseModel):
    id: str | None = Field(description="The entry that it made in the caller's log.")
    at: datetime
    text: str

    @classmethod
    def of(cls, receipt: moves.Receipt) -> Self:
        return cls(id=str(receipt.id) if receipt.id else None, at=receipt.at, text=receipt.text)


class LogLine(BaseModel):
    id: str
    at: datetime
    text: str


class LogPage(BaseModel):
    entries: list[LogLine]
    next: str | None


class Preview(BaseModel):
    changes: list[str]


@api.get("/campaigns/{campaign_id}", response=CampaignView)
def view(request: HttpRequest, campaign_id: str, acting_for: ActingFor = None) -> CampaignView:
    """What the caller may know of the campaign."""
    access = access_to(request, campaign_id)
    viewer = access.viewer(acting_for)
    seen = access.campaign.view(viewer)
    return CampaignView(
        id=campaign_id,
        name=seen.name,
        ruleset=access.row.ruleset,
        status=seen.status,
        phase=seen.phase,
        round=seen.round,
        deadline=seen.period.last if seen.period else None,
        you=viewer.seat,
        version=access.campaign.journal.version(viewer),
        players=[Player(**asdict(player)) for player in seen.players.values()],
        awaited={str(seat): what for seat, what in seen.awaited.items()},
        settings=seen.settings,
        announcements=seen.announcements,
        board=seen.board,
    )


@api.get("/campaigns/{campaign_id}/actions", response=list[Offer], by_alias=True)
def actions(
    request: HttpRequest,
    campaign_id: str,
    acting_for: ActingFor = None,
    about: Annotated[str | None, Query(description="One thing, such as `battle:7`.")] = None,
) -> HttpResponse:
    """What the caller may do now. The arbitrator's tools include each awaited player's move."""
    access = access_to(request, campaign_id)
    campaign, viewer = access.campaign, access.viewer(acting_for)
    field, _, subject_id = (about or "").partition(":")
    subject = Subject(field, subject_id) if about else None
    bookmark = Bookmark.of(campaign, viewer)
    own = campaign.actions(viewer, about=subject)
    offers = [_offer(bookmark, action, viewer) for action in own]
    if viewer == ARBITRATOR and not subject:
        seen = campaign.view(viewer)
        for seat in seen.awaited:
            stand_in = Viewer(True, seat)
            for action in campaign.actions(stand_in, tools=False):
                if action.kind == "due":
                    label = f"For {seen.players[seat].name}: {action.label}"
                    offers.append(_offer(bookmark, action, stand_in, kind="tool", label=label))
    return HttpResponse(b"[%b]" % b",".join(offers), "application/json")


@api.post("/campaigns/{campaign_id}/commands", response=Receipt)
def play(
    request: HttpRequest, campaign_id: str, payload: Command, key: IdempotencyKey = None
) -> Receipt:
    """Play a command. A repeat with the same key gives the first answer and does nothing."""
    access = access_to(request, campaign_id)
    actor = access.viewer(payload.acting_for)
    submission = Submission(access.authority(actor).key, key) if key else None
    rules, body = access.campaign.rules, _body(payload)
    terms = Terms.parse(payload.terms) if payload.terms else None
    if terms:
        body = terms.changes_in(rules.command_type(body), body)
    return Receipt.of(
        moves.play(campaign_id, actor, rules.read_command(body), submission, terms=terms)
    )


@api.post("/campaigns/{campaign_id}/previews", response=Preview)
def preview(request: HttpRequest, campaign_id: str, payload: Command) -> Preview:
    """What an `amend_result` command would change. Playing it saves the same dice."""
    access = access_to(request, campaign_id)
    access.require("arbitrator")
    command = access.campaign.rules.read_command(_body(payload))
    shown = previews.preview(campaign_id, access.campaign, ARBITRATOR, command)
    return Preview(changes=list(shown.sentences))


@api.get("/campaigns/{campaign_id}/log", response=LogPage)
def log(
    request: HttpRequest, campaign_id: str, before: Annotated[int | None, Query(ge=1)] = None
) -> LogPage:
    """The caller's log, newest first. Pass `next` as `before` for older entries."""
    access = access_to(request, campaign_id)
    entries = list(islice(access.campaign.log(access.viewer(), before), _LOG_PAGE + 1))
    lines = [LogLine(id=str(each.id), at=each.at, text=each.text) for each in entries[:_LOG_PAGE]]
    return LogPage(entries=lines, next=lines[-1].id if len(entries) > _LOG_PAGE else None)


def _body(payload: Command) -> dict[str, Any]:
    return {"type": payload.type, **(payload.model_extra or {})}


def _offer(bookmark: Bookmark, action: Action, actor: Viewer, **reworded: str) -> bytes:
    """An `Offer` as JSON. Only its terms depend on the reader, so the rest is written once."""
    digests, _, members = _written_once(action, actor, **reworded).partition(b"{")
    terms = str(Terms(bookmark, digests.decode()))
    return b'{"terms":"%b",%b' % (terms.encode(), members)


@memoized
def _written_once(action: Action, actor: Viewer, **reworded: str) -> bytes:
    """The digests of the action's terms, followed by a JSON object of the offer's other fields."""
    digests = digests_of(action)
    action = replace(action, **reworded)
    if actor.arbitrator and actor.seat:
        action = replace(action, fixed={**action.fixed, "acting_for": actor.seat})
    offer = Offer(
        type=action.type,
        label=action.label,
        kind=action.kind,
        hint=action.hint,
        warning=action.warning,
        terms=digests,
        schema=schema_of(action),
        example=action.body(),
    )
    return (digests + offer.model_dump_json(by_alias=True, exclude={"terms"})).encode()
