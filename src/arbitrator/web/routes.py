"""Addresses, from the names that `urls` gives them."""

from collections.abc import Mapping
from functools import cache
from http import HTTPStatus
from urllib.parse import urlencode

from django.http import HttpResponse, HttpResponseRedirect
from django.urls import NoReverseMatch, reverse


def url_for(name: str, *arguments: object) -> str:
    """The path of a named route. The arguments are ids and slugs, so they are not quoted.

    >>> url_for("new", "dominion"), url_for("campaign:people", "abc")
    ('/new/dominion/', '/c/abc/people/')
    """
    return _pattern(name, len(arguments)).format(*arguments)


def campaign_url(campaign_id: str, name: str, *arguments: object) -> str:
    """The path of a campaign's route of this name, or else of its screen of this name.

    >>> campaign_url("abc", "print_poster"), campaign_url("abc", "battle", 7)
    ('/c/abc/print/poster/', '/c/abc/battle/7/')
    """
    return _campaign_pattern(name, len(arguments)).format(campaign_id, *arguments)


def with_query(path: str, query: Mapping[str, object]) -> str:
    given = {name: value for name, value in query.items() if value not in ("", None)}
    return f"{path}?{urlencode(given)}" if given else path


def see_other(url: str) -> HttpResponse:
    return HttpResponseRedirect(url, status=HTTPStatus.SEE_OTHER)


@cache
def _pattern(name: str, arguments: int) -> str:
    """A route as a format string. `reverse` is too slow to call for each of a page's links."""
    blank = "-blank-"
    return reverse(name, args=[blank] * arguments).replace(blank, "{}")


@cache
def _campaign_pattern(name: str, arguments: int) -> str:
    try:
        return _pattern(f"campaign:{name}", 1 + arguments)
    except NoReverseMatch:
        return url_for("campaign:screen", "{}", name, *["{}"] * arguments)
