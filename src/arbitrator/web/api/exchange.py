"""Files in and out, and the Discord webhook. A file is the whole body, or a form's `file`."""

from typing import Annotated, Any, Final, Literal

import msgspec
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils import timezone
from ninja import Query, Status
from pydantic import BaseModel, ConfigDict

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.seats import SPECTATOR
from arbitrator.formats.campaigns.campaign_files import (
    Choices,
    campaign_from,
    read_campaign_file,
    warnings_of,
)
from arbitrator.formats.imports import RosterChoices, roster_import
from arbitrator.formats.publishing import news
from arbitrator.formats.rosters.detection import read_roster
from arbitrator.formats.sheets.sign_up import read_sheet
from arbitrator.store import moves
from arbitrator.store.access.keys import Submission
from arbitrator.store.access.permissions import require_host
from arbitrator.store.catalogue import transfers
from arbitrator.store.notifications import outbox

from ..exchange import files
from ..exchange.sharing import feed_address
from .base import IdempotencyKey, access_to, api, held
from .campaigns import Founding
from .playing import ActingFor, Receipt

_BINARY: Final = {"schema": {"type": "string", "format": "binary"}}
_UPLOAD: Final = {
    "requestBody": {"required": True, "content": {"application/octet-stream": _BINARY}}
}


def _answers(media_type: str) -> dict[str, Any]:
    content = {media_type.partition(";")[0]: {"schema": {"type": "string"}}}
    return {"responses": {200: {"description": "OK", "content": content}}}


class Member(BaseModel):
    id: str
    name: str
    type: str
    cost: int | float | None
    xp: int | None
    status: str


class Roster(BaseModel):
    source: str
    name: str | None
    faction: str | None
    rating: int | float | None
    credits: int | None
    reputation: int | None
    wealth: int | None
    outlaw: bool | None
    members: list[Member]
    warnings: list[str]


class SignUps(BaseModel):
    players: list[dict[str, str | int | None]]
    warnings: list[str]


class ImportChoices(BaseModel):
    ruleset: str = ""
    name: str = ""
    cycle: int | None = None


class ImportPreview(BaseModel):
    name: str
    ruleset: str
    status: str
    round: int
    players: list[str]
    warnings: list[str]


class Imported(Founding):
    warnings: list[str]


class RosterReceipt(Receipt):
    warnings: list[str]


class Summary(BaseModel):
    text: str
    calendar: str
    """The address to subscribe to."""


class Webhook(BaseModel):
    model_config = ConfigDict(extra="forbid")

    url: str


class Channel(BaseModel):
    state: Literal["none", "working", "stopped"]
    waiting: int
    trouble: str


@api.post("/previews/roster", response=Roster, openapi_extra=_UPLOAD)
def preview_roster(request: HttpRequest) -> Any:
    """Read a YakTribe gang, or a BattleScribe or New Recruit roster. Nothing is stored."""
    return msgspec.to_builtins(read_roster(files.sent_bytes(request)))


@api.post("/previews/players", response=SignUps, openapi_extra=_UPLOAD)
def preview_players(request: HttpRequest) -> Any:
    """Read a sign-up sheet. Nothing is stored."""
    return msgspec.to_builtins(read_sheet(files.sent_bytes(request)).in_full())


@api.post("/previews/import", response=ImportPreview, openapi_extra=_UPLOAD)
def preview_import(request: HttpRequest, choices: Query[ImportChoices]) -> ImportPreview:
    """What `/import` would make of a file. It takes the host's key, and nothing is stored."""
    require_host(held(request))
    with files.sent_file(request) as file:
        contents = read_campaign_file(file)
    made = campaign_from(contents, Choices(**dict(choices)), timezone.now(), moves.LIVE_DICE)
    view = made.view(SPECTATOR)
    return ImportPreview(
        name=view.name,
        ruleset=made.rules.id,
        status=view.status,
        round=view.round,
        players=[player.name for player in view.players.values()],
        warnings=warnings_of(contents),
    )


@api.post("/import", response={201: Imported}, openapi_extra=_UPLOAD)
def import_file(
    request: HttpRequest, choices: Query[ImportChoices], key: IdempotencyKey = None
) -> Status[Any]:
    """Start a campaign from an export, a Munda Manager file (which may be given a `cycle`) or a
    sign-up sheet (which needs a `ruleset` and a `name`). It takes the host's key."""
    submission = Submission.by(require_host(held(request)).key, key)
    with files.sent_file(request) as file:
        made = transfers.import_file(file, Choices(**dict(choices)), submission, player_keys=True)
    return Status(201, msgspec.to_builtins(made))


@api.post("/campaigns/{campaign_id}/roster", response=RosterReceipt, openapi_extra=_UPLOAD)
def upload_roster(
    request: HttpRequest,
    campaign_id: str,
    painted: Annotated[list[str] | None, Query(description="Each painted unit's id.")] = None,
    acting_for: ActingFor = None,
    key: IdempotencyKey = None,
) -> RosterReceipt:
    """Update the caller's gang from a roster, or declare the painted points of their army. Where
    the file and the campaign have both changed, the file's value is taken, with a warning."""
    access = access_to(request, campaign_id)
    actor = access.viewer(acting_for)
    submission = Submission.by(access.authority(actor).key, key)
    roster = read_roster(files.sent_bytes(request))
    use = roster_import(access.campaign.rules)
    move = use.move(access.campaign.rules, roster, RosterChoices(painted or ()))
    receipt = moves.play(campaign_id, actor, move, submission)
    entry = access_to(request, campaign_id).campaign.log_entry(actor, receipt.id)
    warnings = [*roster.warnings, *use.warnings(entry)]
    return RosterReceipt(**dict(Receipt.of(receipt)), warnings=warnings)


@api.post("/campaigns/{campaign_id}/export", openapi_extra=_answers(files.JSON_LINES))
def export(request: HttpRequest, campaign_id: str) -> HttpResponseBase:
    """The whole campaign, secrets included, for an arbitrator or the host. The log says so."""
    return files.full_copy(campaign_id, held(request))


@api.get("/campaigns/{campaign_id}/standings.csv", openapi_extra=_answers(files.CSV))
def standings(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The standings, with each player's public figures."""
    return files.spreadsheet_of(_readable(request, campaign_id), "standings")


@api.get("/campaigns/{campaign_id}/battles.csv", openapi_extra=_answers(files.CSV))
def battles(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Every battle, oldest first."""
    return files.spreadsheet_of(_readable(request, campaign_id), "battles")


@api.get("/campaigns/{campaign_id}/calendar.ics", openapi_extra=_answers(files.CALENDAR))
def calendar(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The cycles and their deadlines, as iCalendar."""
    return files.calendar_of(campaign_id, _readable(request, campaign_id))


@api.get("/campaigns/{campaign_id}/summary", response=Summary)
def summary(request: HttpRequest, campaign_id: str) -> Summary:
    """The last seven days as plain text, and the address of the calendar feed."""
    campaign = _readable(request, campaign_id)
    text = news.summary(campaign.view(SPECTATOR), campaign.log(SPECTATOR), timezone.now())
    return Summary(text=text, calendar=feed_address(campaign_id))


@api.get("/campaigns/{campaign_id}/webhook", response=Channel)
def webhook(request: HttpRequest, campaign_id: str) -> Any:
    """How the Discord webhook is doing. Its address is never given back."""
    access_to(request, campaign_id).require("arbitrator")
    return msgspec.to_builtins(outbox.channel(campaign_id))


@api.put("/campaigns/{campaign_id}/webhook", response=Channel)
def connect(request: HttpRequest, campaign_id: str, payload: Webhook) -> Any:
    """Post the campaign's news to a Discord channel."""
    access_to(request, campaign_id).require("arbitrator")
    outbox.connect(campaign_id, payload.url)
    return msgspec.to_builtins(outbox.channel(campaign_id))


@api.delete("/campaigns/{campaign_id}/webhook", response={204: None})
def disconnect(request: HttpRequest, campaign_id: str) -> Status[None]:
    """Stop posting, and drop any messages that are waiting."""
    access_to(request, campaign_id).require("arbitrator")
    outbox.disconnect(campaign_id)
    return Status(204, None)


def _readable(request: HttpRequest, campaign_id: str) -> Campaign[Any]:
    access = access_to(request, campaign_id)
    access.viewer()  # An invitation or a feed key reads nothing.
    return access.campaign
