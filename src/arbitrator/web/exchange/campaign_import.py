"""The host starts a campaign from a file: upload, preview, confirm."""

import re
from contextlib import suppress
from pathlib import Path
from shutil import copyfileobj
from time import time
from typing import IO, Any, Final

import tzlocal
from django.conf import settings
from django.http import HttpRequest, HttpResponse

from arbitrator.engine.input.reading import read
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.registry import installed, rule_set
from arbitrator.engine.seats import SPECTATOR
from arbitrator.formats.campaigns.archive_writer import Archive
from arbitrator.formats.campaigns.campaign_files import (
    CampaignFile,
    Choices,
    read_campaign_file,
    takeover_of,
    warnings_of,
)
from arbitrator.formats.sheets.sign_up import Sheet
from arbitrator.store.access import keys
from arbitrator.store.access.keys import Submission
from arbitrator.store.access.permissions import require_host
from arbitrator.store.catalogue import transfers

from .. import keyring
from ..drawing.rendering import render
from ..problems import status_of
from ..routes import url_for
from ..views import takes_posts
from .files import sent_file

_KEPT_SECONDS: Final = 60 * 60


@takes_posts
def import_campaign(request: HttpRequest) -> HttpResponse:
    host = require_host(keyring.held(request))
    data, contents, refusal = request.POST, None, None
    token = data.get("_upload", "")
    try:
        if token:
            with _kept(token) as file:
                try:
                    return _confirm(request, file, Submission.by(host.key, data.get("_nonce")))
                except Refusal as refused:
                    file.seek(0)
                    contents, refusal = read_campaign_file(file), refused
        elif request.method == "POST":
            with sent_file(request) as file:
                contents, token = read_campaign_file(file), _keep(file)
    except Refusal as refused:
        refusal = refused
    template, context = _preview(contents) if contents else ("import", {})
    context |= {"refusal": refusal, "token": token, "typed": data, "zone": _time_zone(request)}
    return render(request, f"exchange/{template}.html", context, status=status_of(refusal))


def _confirm(request: HttpRequest, file: IO[bytes], submission: Submission) -> HttpResponse:
    typed = {
        name: text for name in ("ruleset", "name", "cycle") if (text := request.POST.get(name))
    }
    here = {"settings": {"time_zone": _time_zone(request)}}
    choices = read(typed | here, Choices, from_text=True)
    made = transfers.import_file(file, choices, submission, player_keys=False)
    return keyring.enter(request, made.keys.arbitrator, url_for("campaign:people", made.id))


def _time_zone(request: HttpRequest) -> str:
    """The zone that the page's script put in the form, or else the server's."""
    return request.POST.get("time_zone", "").strip() or tzlocal.get_localzone_name()


def _preview(contents: CampaignFile) -> tuple[str, dict[str, Any]]:
    context: dict[str, Any] = {"warnings": warnings_of(contents)}
    if isinstance(contents, Archive):
        campaign = contents.campaign
        context |= {"game": campaign.rules, "games": len(contents.games)}
        context |= {"view": campaign.view(SPECTATOR), "latest": next(campaign.log(SPECTATOR))}
        return "import_campaign", context
    if isinstance(contents, Sheet):
        return "import_sheet", context | {"sheet": contents, "games": installed()}
    takeover = takeover_of(contents)
    context |= {"underway": contents, "game": rule_set(takeover.ruleset)}
    won = takeover.territories(contents)
    held: dict[str | None, list[str]] = {}
    for territory in won:
        held.setdefault(territory.holder or None, []).append(territory.name)
    context |= {"won": won, "held": held, "unclaimed": held.get(None)}
    context |= {"asks_for_cycle": bool(takeover.start)}
    return "import_munda", context


def _folder() -> Path:
    return Path(settings.SITE.data, "uploads")


def _keep(file: IO[bytes]) -> str:
    """Save a previewed file, which may be too big to come back in a form, and give its token."""
    _folder().mkdir(mode=0o700, exist_ok=True)
    for old in _folder().iterdir():
        with suppress(FileNotFoundError):  # Another worker may be tidying too.
            if old.stat().st_mtime < time() - _KEPT_SECONDS:
                old.unlink()
    file.seek(0)
    with (_folder() / (token := keys.fresh())).open("xb") as copy:
        copyfileobj(file, copy)
    return token


def _kept(token: str) -> IO[bytes]:
    if re.fullmatch(r"[\w-]{1,64}", token, re.ASCII):
        with suppress(FileNotFoundError):
            return (_folder() / token).open("rb")
    raise Refusal("upload_gone", "That upload is no longer here. Choose the file again.")
