"""Files in a request, and files as an answer. Pages and the API share these."""

from collections.abc import Sequence
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import IO, Any, Final, cast

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.limits import MAX_UPLOAD
from arbitrator.engine.refusal import Malformed
from arbitrator.engine.seats import SPECTATOR
from arbitrator.formats.publishing.calendar import feed, occasions
from arbitrator.formats.publishing.exports import exports_of
from arbitrator.formats.publishing.spreadsheets import SPREADSHEETS
from arbitrator.store.access.keys import Grant
from arbitrator.store.access.permissions import Access
from arbitrator.store.catalogue import campaigns, transfers

from ..drawing.memo import memoized
from ..problems import missing

CSV: Final = "text/csv; charset=utf-8"
CALENDAR: Final = "text/calendar; charset=utf-8"
JSON_LINES: Final = "application/jsonl"


def sent_file(request: HttpRequest) -> IO[bytes]:
    """A form's `file` or pasted `text`, or else the whole body."""
    spool: IO[bytes] = SpooledTemporaryFile(MAX_UPLOAD)  # noqa: SIM115
    if request.content_type != "multipart/form-data":
        copyfileobj(request, spool)
    elif upload := request.FILES.get("file"):
        return cast("IO[bytes]", upload.file)
    elif text := request.POST.get("text", "").strip("\r\n "):
        spool.write(text.encode())
    else:
        raise Malformed("Choose a file first.")
    spool.seek(0)
    return spool


def sent_bytes(request: HttpRequest) -> bytes:
    """The sent file, cut off one byte past the limit, so that its reader can refuse it."""
    with sent_file(request) as file:
        return file.read(MAX_UPLOAD + 1)


def attached(request: HttpRequest, field: str) -> bytes | None:
    upload = request.FILES.get(field)
    return bytes(upload.read(MAX_UPLOAD + 1)) if upload else None


def spreadsheet_of(campaign: Campaign[Any], name: str) -> HttpResponse:
    if name not in SPREADSHEETS:
        raise missing()
    view = campaign.view(SPECTATOR)
    return HttpResponse(
        SPREADSHEETS[name](view, exports_of(campaign.rules.id)),
        CSV,
        headers=saved_as(view.name, f"-{name}.csv"),
    )


def calendar_of(campaign_id: str, campaign: Campaign[Any]) -> HttpResponse:
    view, latest = campaign.view(SPECTATOR), next(campaign.log(SPECTATOR))
    dates = occasions(view, exports_of(campaign.rules.id))
    content = memoized(feed)(campaign_id, view.name, dates, latest.at)
    return HttpResponse(content, CALENDAR, headers=saved_as(view.name, ".ics"))


def full_copy(campaign_id: str, held: Sequence[Grant]) -> StreamingHttpResponse:
    """The whole campaign, for its arbitrator or the host."""
    if not any(grant.role == "host" for grant in held):
        Access.to(campaign_id, held).require("arbitrator")
    headers = saved_as(campaigns.row_of(campaign_id).name, ".jsonl")
    return StreamingHttpResponse(
        transfers.export_campaign(campaign_id), JSON_LINES, headers=headers
    )


def saved_as(name: str, ending: str) -> dict[str, str]:
    filename = f"{slugify(name, allow_unicode=True) or 'campaign'}{ending}"
    return {"Content-Disposition": content_disposition_header(True, filename) or ""}
