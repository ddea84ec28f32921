"""The keys that a request carries: a bearer key, or the browser's cookie of several."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Final
from urllib.parse import quote, unquote

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from arbitrator.store.access import keys
from arbitrator.store.access.keys import Grant
from arbitrator.store.access.permissions import presented

from .routes import see_other

_MOST_KEYS: Final = 150
"""As many as fit in a cookie of 4,096 bytes."""


def bearer(request: HttpRequest) -> str | None:
    scheme, _, key = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" else None


def held(request: HttpRequest) -> list[Grant]:
    """What the request may do. It is looked up every time, so a revoked key stops at once."""
    key = bearer(request)
    return keys.grants(_in_cookie(request)) if key is None else presented(key)


def enter(request: HttpRequest, key: str, url: str) -> HttpResponse:
    """Redirect to `url` with this key at the front of the cookie, where it is the one in use."""
    ring = list(dict.fromkeys([key, *_in_cookie(request)]))
    if len(ring) > _MOST_KEYS:
        ring = [grant.key for grant in keys.grants(ring)][:_MOST_KEYS]
    return _with_cookie(see_other(url), ring)


def leave(request: HttpRequest, grants: Sequence[Grant], url: str) -> HttpResponse:
    """Redirect to `url` with these keys taken out of the cookie."""
    gone = {grant.key for grant in grants}
    return _with_cookie(see_other(url), [key for key in _in_cookie(request) if key not in gone])


def _in_cookie(request: HttpRequest) -> list[str]:
    ring = request.COOKIES.get(settings.SITE.cookie, "").split(":")
    return [unquote(key) for key in ring[:_MOST_KEYS] if key]


def _with_cookie(response: HttpResponse, ring: Sequence[str]) -> HttpResponse:
    value = ":".join(quote(key, safe="") for key in ring)
    year = timedelta(days=365)
    response.set_cookie(settings.SITE.cookie, value, year, httponly=True, samesite="Lax")
    return response
