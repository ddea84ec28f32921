"""What all the API's routes share: bearer keys, JSON in and out, and problem details."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import Annotated, Any, Final

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from ninja import Header, NinjaAPI, Schema
from ninja.errors import HttpError, ValidationError
from ninja.parser import Parser
from ninja.renderers import BaseRenderer
from ninja.security import HttpBearer

from arbitrator.engine.input.reading import read_json
from arbitrator.engine.refusal import Malformed
from arbitrator.store.access.keys import Grant
from arbitrator.store.access.permissions import Access, no_key, presented

from .. import problems

IdempotencyKey = Annotated[str | None, Header(alias="Idempotency-Key", max_length=255)]


class Problem(Schema):
    title: str
    status: int
    code: str
    detail: str


class Key(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> list[Grant]:
        return presented(token)


class _Parser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return read_json(request.body)


class _Renderer(BaseRenderer):
    media_type = "application/json"

    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return msgspec.json.encode(data)


_FAILURES: Final = (
    ("4XX", "A refusal. It changes nothing."),
    ("503", "The database is out of reach. Send it again, with the same Idempotency-Key."),
    ("507", "The server's disk is full. Nothing was saved."),
)


def _problem(description: str) -> dict[str, Any]:
    content = {problems.PROBLEM_JSON: {"schema": Problem.model_json_schema()}}
    return {"description": description, "content": content}


class _API(NinjaAPI):
    def get_openapi_schema(self, **arguments: Any) -> Any:
        document = super().get_openapi_schema(**arguments)
        for operations in document["paths"].values():
            for operation in operations.values():
                operation["responses"] |= {status: _problem(why) for status, why in _FAILURES}
        return document


api = _API(
    title="Arbitrator",
    version=version("arbitrator"),
    docs_url=None,  # That page would load scripts from another site.
    auth=Key(),
    parser=_Parser(),
    renderer=_Renderer(),
)


def held(request: HttpRequest) -> Sequence[Grant]:
    return request.auth  # type: ignore[attr-defined,no-any-return]


def access_to(request: HttpRequest, campaign_id: str) -> Access:
    return Access.to(campaign_id, held(request))


@api.exception_handler(Exception)
def _pass_on(request: HttpRequest, error: Exception) -> HttpResponse:
    raise error  # The middleware answers refusals, and Django the rest.


@api.exception_handler(Http404)
def _not_found(request: HttpRequest, error: Exception) -> HttpResponse:
    raise problems.missing()


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    """Ninja raises this for a missing key, and around whatever reading the body raised."""
    raise error.__cause__ or no_key()


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    fault = error.errors[0]
    place = ".".join(str(step) for step in fault["loc"] if step != "payload")
    raise Malformed(f"{place}: {fault['msg']}.")
