"""Receives each request's body on one of many threads, and runs Django on one of two others.

Granian gives a request a thread from its first byte to its last, with no time limit. So a phone
that leaves the Wi-Fi half-way through a post or a download must not hold one of Django's.
"""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile
from typing import IO, Final
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from arbitrator.engine.limits import MAX_UPLOAD
from arbitrator.engine.refusal import Refusal

WAITING_THREADS: Final = 64
FORM_FIELDS: Final = 100_000
"""The bytes that a form may send beside its file."""
FAULT: Final = "arbitrator.fault"
"""The request's variable for whatever stopped its body from being received."""

_WORKING_THREADS: Final = 2
_PIECE: Final = 256_000


def length_of(environ: WSGIEnvironment) -> int:
    declared = environ.get("CONTENT_LENGTH", "")
    return int(declared) if declared.isdecimal() else 0


def with_working_threads(application: WSGIApplication) -> WSGIApplication:
    working = ThreadPoolExecutor(_WORKING_THREADS, "working")

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return working.submit(application, environ, start_response).result()

    def receive(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Anything longer is refused unread, unless it is the host's import.
        if not 0 < (length := length_of(environ)) <= MAX_UPLOAD + FORM_FIELDS:
            return answer(environ, start_response)
        with SpooledTemporaryFile(_PIECE) as body:
            try:
                _copy(environ["wsgi.input"], body, length)
            except (OSError, Refusal) as fault:
                environ[FAULT] = fault
            return answer({**environ, "wsgi.input": body}, start_response)

    return receive


def _copy(source: IO[bytes], body: IO[bytes], length: int) -> None:
    while missing := length - body.tell():
        if not (piece := source.read(min(missing, _PIECE))):
            # Django would take the first half of a form for all of it.
            raise Refusal("cut_off", "The request did not arrive whole, so it was not acted on.")
        body.write(piece)
    body.seek(0)
