"""What makes each drawn form its own: the CSRF token, and a nonce so that a repeat does nothing.

Templates draw marks in their place, so that a form is the same text each time that it is drawn.
Users' text cannot hold a mark, since its brackets are escaped.
"""

import re
from itertools import count
from typing import Final

from django.http import HttpRequest
from django.middleware.csrf import get_token
from markupsafe import Markup

from arbitrator.store.keys import fresh

CSRF: Final = Markup("<csrf>")
NONCE: Final = Markup("<nonce>")

_FIELD: Final = '<input type="hidden" name="{}" value="{}">'


def filled_in(html: str, request: HttpRequest) -> str:
    if CSRF in html:
        html = html.replace(CSRF, _FIELD.format("csrfmiddlewaretoken", get_token(request)))
    stem, numbers = fresh(), count()
    return re.sub(str(NONCE), lambda _: _FIELD.format("_nonce", f"{stem}.{next(numbers)}"), html)
