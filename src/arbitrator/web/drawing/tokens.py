"""The hidden fields that differ each time a form is drawn: CSRF token, nonce and bookmark.

Templates draw placeholders for them, so that a drawn form can be cached. These are filled in last.
Users' text cannot hold a placeholder, since its brackets are escaped.
"""

from itertools import count
from typing import Final

from django.http import HttpRequest
from django.middleware.csrf import get_token
from markupsafe import Markup

from arbitrator.store.access.keys import fresh

CSRF: Final = Markup("<csrf>")
NONCE: Final = Markup("<nonce>")

_FIELD: Final = '<input type="hidden" name="{}" value="{}">'


def filled_in(html: str, request: HttpRequest, bookmark: str) -> str:
    if CSRF in html:
        html = html.replace(CSRF, _FIELD.format("csrfmiddlewaretoken", get_token(request)))
    start, *after_each = html.split(NONCE)
    stem, seen = fresh(), _FIELD.format("_seen", bookmark)
    nonces = (_FIELD.format("_nonce", f"{stem}.{number}") for number in count())
    return start + "".join(f"{next(nonces)}{seen}{text}" for text in after_each)
