"""What a game adds to the shared pages. A game with no `GamePages` gets those as they are."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final, NamedTuple

from django.urls import URLPattern

from arbitrator.engine.registry import installed, part_of

from .drawing.assets import asset
from .drawing.charts import Measure
from .visit import Visit

Screen = Callable[[Visit], Mapping[str, Any]]
"""Gives the context of `pages/<name>.html`, served at `/c/<id>/<name>/[<subject>/]`."""


class Tab(NamedTuple):
    screen: str
    label: str
    icon: str
    """A symbol in `static/icons.svg`."""


@dataclass(frozen=True, kw_only=True, eq=False)
class GamePages:
    folders: Mapping[str, Path] = field(default_factory=dict)
    """Each folder by a short name, the most particular first. Their `templates` are searched
    before the shared ones. Their `static` files are served under the name, and `style.css` and
    `script.js` there are loaded on every page."""
    tabs: Sequence[Tab] = (Tab("standings", "Standings", "trophy"),)
    """Those between Home and Log."""
    screens: Mapping[str, Screen] = field(default_factory=dict)
    """Its own screens. One with a shared screen's name adds to that screen's context."""
    helpers: Mapping[str, Any] = field(default_factory=dict)
    """Global names in its templates."""
    urls: Sequence[URLPattern] = ()
    """Views that are more than a screen, below `/c/<id>/`. `page.url` finds each by its name."""
    subjects: Sequence[str] = ()
    """Things with a page of their own, such as `battle`. Tools about them are shown only there."""
    shelves: Mapping[str, str] = field(default_factory=dict)
    """The heading under which the desk keeps each of its own tools, if not "Overrides"."""
    measures: Mapping[str, Measure] = field(default_factory=dict)
    """What the chronicle charts, beside the score."""
    icon: str = "dice"
    """Its picture on the front page: a symbol in `static/icons.svg`."""
    players_example: str = "Iron Saints\nThe Ash Queens"
    """What the form for a new campaign suggests typing."""
    score_word: str = "Score"

    def tab_bar(self, desk: bool) -> list[Tab]:
        tabs = [Tab("home", "Home", "home"), *self.tabs, Tab("log", "Log", "log")]
        return [*tabs, Tab("desk", "Desk", "gavel")] if desk else tabs

    def static_files(self, name: str) -> list[str]:
        """Each folder's static file of this name, with the most particular last."""
        paths = (f"{folder}/{name}" for folder in reversed(list(self.folders)))
        return [path for path in paths if asset(path)]


GENERIC: Final = GamePages()


def pages_of(ruleset: str) -> GamePages:
    pages: GamePages = part_of(ruleset, "pages") or GENERIC
    return pages


def installed_pages() -> list[GamePages]:
    return [pages_of(rules.id) for rules in installed()]


def plain(visit: Visit) -> Mapping[str, Any]:
    """The screen of a template that needs only the page."""
    return {}
