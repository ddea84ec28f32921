"""A template is given one viewer's page. No public path leads from it to the state or a key."""

import inspect
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, timedelta, tzinfo
from pathlib import PurePath
from types import GenericAlias, NoneType
from typing import Generic

import pytest
from django.db.models import Manager, Model, QuerySet
from django.http import HttpRequest
from jinja2 import Template
from msgspec.structs import replace

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.history.journal import Entry, Journal
from arbitrator.engine.registry import installed
from arbitrator.engine.state import S, State
from arbitrator.store.access.keys import Grant
from arbitrator.store.access.permissions import Access
from arbitrator.web.screens import forecasts
from arbitrator.web.visit import Visit
from tests.web.test_roles import DOORS, Building

FORBIDDEN = (State, Campaign, Journal, Entry, Access, Grant, HttpRequest, Visit)
DATABASE = (Model, Manager, QuerySet)
LEAVES = (str, bytes, int, float, range, date, timedelta, tzinfo, PurePath, NoneType)
TYPES = (type, GenericAlias, type(Generic[S]))


def steps_from(value):
    """Each public attribute and item, and what each method gives that needs no arguments."""
    if isinstance(value, Mapping):
        yield from ((".keys()", key) for key in value)
        yield from ((f"[{key!r}]", item) for key, item in value.items())
    elif isinstance(value, Iterable):
        yield from (("[]", item) for item in value)
    if type(value) in (dict, list, tuple, set, frozenset):
        return
    for name in dir(value):
        if name.startswith("_"):
            continue
        with suppress(Exception):  # What cannot be read leads nowhere.
            found = getattr(value, name)
            yield f".{name}", found() if is_our_getter(found) else found


def is_our_getter(value):
    if not inspect.ismethod(value) or not value.__module__.startswith("arbitrator."):
        return False
    signature = inspect.signature(value)
    try:
        signature.bind()
    except TypeError:
        return False
    return signature.return_annotation is not None


def leaks(context, seen):
    """The paths from a template's context to what it must not have.

    `seen` holds each value that has been walked, so that no other value takes its id.
    """
    waiting = [(name, value, ()) for name, value in context.items()]
    while waiting:
        path, value, above = waiting.pop()
        assert len(above) < 40, f"The walk does not end: {path}"
        if isinstance(value, FORBIDDEN + DATABASE):
            yield path
        elif not isinstance(value, LEAVES + TYPES) and id(value) not in seen:
            seen[id(value)] = value
            # A property may make a new value of its own type each time, without end.
            if isinstance(value, Iterable) or above.count(type(value)) < 2:
                above = (*above, type(value))
                waiting += [(path + step, found, above) for step, found in steps_from(value)]


def draws(door):
    return door.screen and door.status != 404


@pytest.fixture
def contexts(db, settings, tmp_path, monkeypatch):
    """What each template was given, with its globals, by its name."""
    settings.SITE = replace(settings.SITE, folder=str(tmp_path))
    given, render = [], Template.render

    def recording(template, context):
        given.append((template.name, {**template.globals, **context}))
        return render(template, context)

    monkeypatch.setattr(Template, "render", recording)
    monkeypatch.setattr(forecasts, "_ask", lambda *_: None)  # It would start a process.
    return given


@pytest.mark.once
@pytest.mark.parametrize("game", [rules.id for rules in installed()])
def test_nothing_that_templates_can_reach_is_the_state_or_a_key(game, contexts):
    building = Building(game)
    for door in DOORS:
        in_this_game = door.game == game or not door.screen
        if in_this_game and not door.route.startswith("api/"):
            for who in door.who & {"host", "arbitrator", "player", "invitation"}:
                building.knock(door, who)
    screens = {f"pages/{door.screen}.html" for door in DOORS if door.game == game and draws(door)}
    assert screens < {name for name, _ in contexts}
    seen = {}
    assert {(name, path) for name, context in contexts for path in leaks(context, seen)} == set()


def test_the_walk_finds_a_state_behind_attributes_items_and_methods():
    class Careless:
        def __init__(self):
            self._hidden = HttpRequest()
            self.rows = [{"first": HttpRequest()}]

        def request(self):
            return self._hidden

        request.__module__ = "arbitrator.web"

    assert sorted(leaks({"page": Careless()}, {})) == ["page.request", "page.rows[]['first']"]
