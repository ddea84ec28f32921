"""Checks each request's host and size, turns refusals into answers, and adds our headers."""

import time
from collections.abc import Callable
from typing import Final

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.http.request import split_domain_port

from arbitrator.engine.limits import MAX_IMPORT, MAX_UPLOAD
from arbitrator.engine.refusal import Refusal
from arbitrator.store.access.permissions import require_host
from arbitrator.store.maintenance.faults import explained, refusal_for

from .. import keyring
from ..problems import answer, bad_request, too_large, wrong_method
from .receiving import FAULT, FORM_FIELDS, length_of

_HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "font-src 'self'; connect-src 'self'; manifest-src 'self'; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "private, no-cache",
    # With no-referrer, Chromium sends "Origin: null" and Django refuses its posts.
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._respond(request)
        host, _ = split_domain_port(request.META.get("HTTP_HOST", ""))
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        # A page's script says when its taps expire by this clock. A proxy's `Date` is its own.
        response["Server-Time"] = f"{time.time():.3f}"
        if settings.SITE.public_url.startswith("https:") and host not in settings.SITE.lan:
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = refusal_for(error)
        return answer(request, refusal) if refusal else None

    def _respond(self, request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
            with explained():
                _check_body(request)
        except DisallowedHost as error:
            return bad_request(request, error)
        except Refusal as refusal:
            return answer(request, refusal)
        response = self.get_response(request)
        if isinstance(response, HttpResponseNotAllowed):
            return wrong_method(request, response["Allow"])
        return response


def _check_body(request: HttpRequest) -> None:
    """Refuse a large body early. Django would spool it to disk before any view checked a key."""
    if FAULT in request.META:
        raise request.META[FAULT]
    length = length_of(request.META)
    if not length and "HTTP_TRANSFER_ENCODING" in request.META:  # Django would read no body.
        raise Refusal("length_needed", "Send the request with a Content-Length, not in chunks.")
    if length > MAX_UPLOAD + FORM_FIELDS:
        if not request.path.rstrip("/").endswith("/import"):
            raise too_large(MAX_UPLOAD)
        if length > MAX_IMPORT + FORM_FIELDS:
            raise too_large(MAX_IMPORT)
        require_host(keyring.held(request))
