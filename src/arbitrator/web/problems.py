"""Refusals as HTTP answers: problem details for the API, and a page for people."""

import sys
from http import HTTPStatus
from typing import Final

import msgspec
from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse

from arbitrator.engine.limits import MAX_UPLOAD
from arbitrator.engine.refusal import Forbidden, Malformed, Refusal
from arbitrator.store.maintenance.faults import refusal_for

from .drawing.rendering import render

PROBLEM_JSON: Final = "application/problem+json"

_STATUS: Final = {
    "malformed": HTTPStatus.BAD_REQUEST,
    "unknown_ruleset": HTTPStatus.BAD_REQUEST,
    "no_key": HTTPStatus.UNAUTHORIZED,
    "forbidden": HTTPStatus.FORBIDDEN,
    "not_found": HTTPStatus.NOT_FOUND,
    "wrong_method": HTTPStatus.METHOD_NOT_ALLOWED,
    "cut_off": HTTPStatus.REQUEST_TIMEOUT,
    "expired": HTTPStatus.REQUEST_TIMEOUT,
    "length_needed": HTTPStatus.LENGTH_REQUIRED,
    "too_large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "request_reused": HTTPStatus.UNPROCESSABLE_ENTITY,
    "server_fault": HTTPStatus.INTERNAL_SERVER_ERROR,
    "unavailable": HTTPStatus.SERVICE_UNAVAILABLE,
    "disk_full": HTTPStatus.INSUFFICIENT_STORAGE,
    "cannot_write": HTTPStatus.INSUFFICIENT_STORAGE,
}
_HEADINGS: Final = {
    "no_key": "You need a link",
    "forbidden": "Not with this link",
    "not_found": "Nothing here",
}


def status_of(refusal: Refusal | None) -> HTTPStatus:
    """A code that is not listed is the rules' own, and gets 409. With no refusal it is 200."""
    return _STATUS.get(refusal.code, HTTPStatus.CONFLICT) if refusal else HTTPStatus.OK


def answer(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    status = status_of(refusal)
    if request.path.startswith("/api/"):
        problem = {"title": status.phrase, "status": status, "code": refusal.code}
        body = msgspec.json.encode({**problem, "detail": refusal.detail})
        response = HttpResponse(body, PROBLEM_JSON, status)
    else:
        context = {"refusal": refusal, "heading": _HEADINGS.get(refusal.code, "That did not work")}
        response = render(request, "problem.html", context, status=status)
    if status == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    elif status == HTTPStatus.SERVICE_UNAVAILABLE:
        response["Retry-After"] = "2"
    return response


def missing() -> Refusal:
    return Refusal("not_found", "There is nothing at this address.")


def wrong_method(request: HttpRequest, allowed: str) -> HttpResponse:
    response = answer(request, Refusal("wrong_method", f"This address takes only {allowed}."))
    response["Allow"] = allowed
    return response


def too_large(most: int) -> Refusal:
    return Refusal("too_large", f"At most {most // 10**6} MB can be sent at once.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, missing())


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    refusal: Refusal = Malformed("The request could not be read.")
    if isinstance(exception, RequestDataTooBig):
        refusal = too_large(MAX_UPLOAD)
    elif isinstance(exception, TooManyFieldsSent):
        refusal = Malformed(
            f"A form has at most {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields."
        )
    elif isinstance(exception, DisallowedHost):
        refusal = Malformed("The server does not answer to this name. See --lan and --public-url.")
    return answer(request, refusal)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Allow cookies, reload the page and send it again."
    return answer(request, Forbidden(f"The form did not come from this browser's page. {advice}"))


def server_fault(request: HttpRequest) -> HttpResponse:
    """Some faults have a known cause, as when an upload fills the disk before any view runs."""
    unknown = Refusal("server_fault", "Something went wrong on the server.")
    return answer(request, refusal_for(sys.exception()) or unknown)
