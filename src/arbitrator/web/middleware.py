"""What holds for every request and every answer."""

from collections.abc import Callable
from typing import Final

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port

from arbitrator.engine.limits import MAX_IMPORT, MAX_UPLOAD
from arbitrator.engine.refusal import Refusal

from .problems import answer, too_large

_OTHER_FIELDS: Final = 100_000
_HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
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
        host, _ = split_domain_port(request.get_host())  # This refuses a host that is not ours.
        oversize = _oversize(request)
        response = answer(request, oversize) if oversize else self.get_response(request)
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        if settings.SITE.public_url.startswith("https:") and host not in settings.SITE.lan:
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return answer(request, error) if isinstance(error, Refusal) else None


def _oversize(request: HttpRequest) -> Refusal | None:
    """Django would spool an uploaded file to disk, however large."""
    most = MAX_IMPORT if request.path.rstrip("/").endswith("/import") else MAX_UPLOAD
    length = request.META.get("CONTENT_LENGTH", "")
    return too_large(most) if length.isdecimal() and int(length) > most + _OTHER_FIELDS else None
