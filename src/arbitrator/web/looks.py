"""How a game looks on the web. A game without a `Look` of its own gets the generic pages."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from django.urls import URLPattern

from . import games
from .drawing.charts import Measure

if TYPE_CHECKING:
    from .page import Page

Screen = Callable[["Page"], Mapping[str, Any]]
"""Gives the context of `pages/<name>.html`, served at `/c/<id>/<name>/[<subject>/]`."""


class Tab(NamedTuple):
    screen: str
    label: str
    icon: str
    """A symbol in `static/icons.svg`."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Look:
    folders: Sequence[str] = ()
    """Packages of `web.games`, the most particular first. Their `templates` are searched before
    the shared ones, and their `static/style.css` and `static/script.js` are loaded."""
    tabs: Sequence[Tab] = (Tab("standings", "Standings", "trophy"),)
    """Those between Home and Log."""
    screens: Mapping[str, Screen] = field(default_factory=dict)
    """Its own screens. One with a shared screen's name adds to that screen's context."""
    helpers: Mapping[str, Any] = field(default_factory=dict)
    """Global names in its templates."""
    urls: Sequence[URLPattern] = ()
    """Views that are more than a screen."""
    subjects: Sequence[str] = ()
    """Things with a page of their own, such as `battle`. Tools about them are shown only there."""
    shelves: Mapping[str, str] = field(default_factory=dict)
    """The heading under which the desk keeps each of its own tools, if not "Overrides"."""
    measures: Mapping[str, Measure] = field(default_factory=dict)
    """What the chronicle charts, beside the score."""
    players_example: str = "Iron Saints\nThe Ash Queens"
    """What the form for a new campaign suggests typing."""
    score_word: str = "Score"


GENERIC: Final = Look()


@cache
def looks() -> Mapping[str, Look]:
    """By rule set. A package with no `LOOK` only holds what several games share."""
    found = {
        m.name: import_module(f"{games.__name__}.{m.name}") for m in iter_modules(games.__path__)
    }
    return {name: package.LOOK for name, package in found.items() if hasattr(package, "LOOK")}


def look_of(ruleset: str) -> Look:
    return looks().get(ruleset, GENERIC)


def plain(page: "Page") -> Mapping[str, Any]:
    """The screen of a template that needs only the page."""
    return {}
