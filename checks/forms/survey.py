"""Finding forms, by following links as the person who is offered them."""

import json
import re
from dataclasses import dataclass, field
from functools import cache
from html.parser import HTMLParser

from arbitrator.engine.actions import Action
from arbitrator.engine.seats import ARBITRATOR, Viewer
from arbitrator.web.posted import posted_actor
from checks.forms.positions import Stance, export, founding, offers_like, stances
from tests.remote import HOST_KEY, Remote, bearer
from tests.server import query

PAGES_OF_A_KIND = 2


class Copy:
    """A position, imported into the server for one person to use."""

    def __init__(self, site, campaign, who):
        self.site = site
        self.api = Remote.imported(site.http, export(campaign))
        self.key = HOST_KEY if who == "host" else self.api.keys[who]

    def address(self, pattern):
        return pattern.format(id=self.api.id, key=self.key)

    def stored(self):
        """The commands that have been sent and saved. What the server adds has no nonce."""
        sent = self._entries("repeat_key IS NOT NULL AND command != ''")
        return [json.loads(command)["type"] for (command,) in sent]

    def length(self):
        return len(self._entries("TRUE"))

    def _entries(self, condition):
        rows = f"campaign_id = '{self.api.id}' AND {condition}"
        return query(self.site.data, f"SELECT command FROM entry WHERE {rows} ORDER BY number")


@dataclass(frozen=True)
class Page:
    address: str
    """With `{id}` for the campaign's id, and `{key}` for the visitor's key."""
    linked_from: str | None

    @property
    def kind(self):
        """Without its subject: one battle's page is like another's."""
        return re.sub(r"^(/c/\{id\}/[^/]+/)[^/]*\d[^/]*/", r"\1*/", self.address.partition("?")[0])


@dataclass(frozen=True)
class Move:
    """A form that plays a command."""

    stance: Stance
    page: Page
    form: str
    actor: Viewer
    offer: Action

    def __str__(self):
        return f"“{self.offer.label}” at {self.page.address}, as {role_of(self.stance.viewer)}"


@dataclass(frozen=True)
class Plain:
    """A button of a form that leads to another page."""

    stance: Stance
    who: str
    page: Page
    form: int
    button: int

    def __str__(self):
        return f"button {self.button} of form {self.form} at {self.page.address}, as {self.who}"


def role_of(viewer):
    return viewer.seat or "arbitrator"


@dataclass
class _Form:
    attributes: dict
    hidden: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)


class _Contents(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.links, self.loads, self.forms = [], [], []
        self._form = None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if "data-load" in attrs:
            self.loads.append(attrs["data-load"])
        if tag == "a" and attrs.get("href", "").startswith("/"):
            self.links.append(attrs["href"].partition("#")[0])
        elif tag == "form" and attrs.get("method") == "post":
            self._form = _Form(attrs)
            self.forms.append(self._form)
        elif self._form and tag == "input" and attrs.get("type") == "hidden":
            self._form.hidden[attrs["name"]] = attrs.get("value")
        elif self._form and tag == "button":
            self._form.buttons.append(attrs)

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None


class Site:
    """The real server, and what has been found on it."""

    def __init__(self, http, data):
        self.http, self.data = http, data
        self.moves = cache(self._moves)
        self._slow = set()
        """Kinds of page that another loads in the background. Asking for one starts a long job."""

    def _moves(self, rules):
        """One form for each command on each kind of page."""
        found = {}
        for stance in (Stance(founding(rules), ARBITRATOR), *stances(rules)):
            for page, forms in self._crawl(stance, role_of(stance.viewer), "/c/{id}/"):
                for form in (each for each in forms if "data-move" in each.attributes):
                    place = form.attributes["data-move"], page.kind
                    if place not in found and (move := _move(stance, page, form)):
                        found[place] = move
        return list(found.values())

    def plain(self, rules):
        """One of each button of a plain form on each kind of page."""
        found, stance = {}, Stance(founding(rules), ARBITRATOR)
        for who in ("arbitrator", next(iter(stance.campaign.state.seats)), "invitation", "host"):
            for page, forms in self._crawl(stance, who, "/enter?key={key}", "/c/{id}/", "/"):
                plain = [form for form in forms if "data-move" not in form.attributes]
                for number, form in enumerate(plain):
                    for place, button in _purposes(form):
                        each = Plain(stance, who, page, number, place)
                        found.setdefault((page.kind, button), each)
        return found

    def _crawl(self, stance, who, *starts):
        copy = Copy(self, stance.campaign, who)
        others = {row[0] for row in query(self.data, "SELECT id FROM campaign")}
        named = {str(value) for offer in stance.offers for value in offer.body().values()}
        waiting, seen, kinds = [Page(start, None) for start in starts], set(), []
        while waiting:
            page = waiting.pop(0)
            steps = set(page.address.split("/"))
            if page.address in seen or page.kind in self._slow or steps & others:
                continue
            if kinds.count(page.kind) >= PAGES_OF_A_KIND and not steps & named:
                continue
            seen.add(page.address)
            kinds.append(page.kind)
            contents = self._read(copy, page)
            self._slow |= {Page(load, None).kind for load in contents.loads}
            waiting += [Page(link, page.address) for link in contents.links if "?" not in link]
            yield page, contents.forms

    def _read(self, copy, page):
        answer = self.http.get(copy.address(page.address), headers=bearer(copy.key))
        assert not answer.is_server_error, page
        is_page = answer.is_success and "html" in answer.headers["Content-Type"]
        return _Contents(answer.text.replace(copy.api.id, "{id}") if is_page else "")


def _move(stance, page, form):
    actor = posted_actor(form.hidden)
    offer, *_ = offers_like(stance.campaign, actor, json.loads(form.hidden["_fixed"]))
    if offer.command.repeatable and offer.type not in {use[0] for use in stance.uses}:
        return None
    return Move(stance, page, form.attributes["id"], actor, offer)


def _purposes(form):
    """Each button's place in its form, and what it does, without whom it does it to."""
    for place, button in enumerate(form.buttons):
        if button.get("type", "submit") == "submit" and "disabled" not in button:
            verb = re.sub(r":.*|\d+", "", button.get("value", ""))
            yield place, (form.attributes.get("action"), button.get("name"), verb)
