"""Secrecy by comparison: two campaigns that differ only in a secret must look alike to others."""

import html
import re
from contextlib import contextmanager
from random import Random
from urllib.parse import parse_qsl

from django.db import transaction

from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import ARBITRATOR, SPECTATOR, Viewer
from arbitrator.store.access import keys
from arbitrator.store.access.keys import Submission
from arbitrator.store.catalogue import campaigns
from arbitrator.testing.playouts import everyone, played
from tests.remote import bearer
from tests.visitor import visitor

_FRESH = re.compile(r'name="(?:_nonce|csrfmiddlewaretoken)" value="[^"]*"|DTSTAMP:\w+')
"""What differs between any two answers."""
_BESIDE_THE_POINT = re.compile(r"/(why/\d*[1-9]|join|me|people|forecast)/|[?&](for|seen)=")
"""Pages of keys, other viewers' pages, all but a sample of the log's explanations, and the
forecast, which arrives in its own time and has its own test of secrecy."""


def outsiders(campaign, *knowers):
    """Everyone but the `knowers`, and the arbitrator standing in for anyone, knowers too."""
    return [SPECTATOR, *(each for each in everyone(campaign) if each.own_seat not in knowers)]


def attempts(*campaigns):
    """Every body that anyone is offered, with each choice of each of its fields."""
    bodies = {}
    for campaign in campaigns:
        for viewer in [ARBITRATOR, *(Viewer(seat=seat) for seat in campaign.state.seats)]:
            for action in campaign.actions(viewer):
                fields = action.fields if action.kind != "tool" or action.command.previewed else ()
                values = [{f.name: choice.value} for f in fields for choice in f.choices]
                bodies |= {repr(body): body for body in map(action.body, [{}, *values])}
    return list(bodies.values())


def answer(campaign, viewer, body):
    """What the viewer learns by trying a command, short of really making it."""
    try:
        after = played(campaign, viewer, body, Random(0))
    except Refusal as refusal:
        return refusal.code, refusal.detail
    return next(after.log(viewer)) if campaign.rules.command_type(body).previewed else "accepted"


def observed(campaign, viewer, bodies=()):
    return {
        "view": campaign.view(viewer),
        "actions": campaign.actions(viewer),
        "log": list(campaign.log(viewer)),
        "version": campaign.journal.version(viewer),
        "refusals": [answer(campaign, viewer, body) for body in bodies],
    }


@contextmanager
def _undone_afterwards():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def served(campaign, viewer, bodies=()):
    """Every page that the viewer can reach by links, and the API's answers. It needs `db`.

    Each campaign is stored under the same id and keys, so that answers can be compared whole.
    """
    with _undone_afterwards(), visitor() as http:
        made = campaigns.adopt(campaign, Submission("twins", "alike"), player_keys=True)
        keys.share(made.id, "feed", "the-same-feed")  # Or the first page to show it makes one.
        key = made.keys.players.get(viewer.own_seat, made.keys.spectator)
        http.headers.update(bearer(made.keys.arbitrator if viewer.arbitrator else key))
        acting = {"acting_for": viewer.seat} if viewer.arbitrator and viewer.seat else {}
        query_for = acting and {**acting, "for": viewer.seat}
        api, home = f"/api/v1/campaigns/{made.id}", f"/c/{made.id}/"
        seen, waiting = {}, [home, api, f"{api}/actions", f"{api}/log"]
        for url in waiting:
            path, _, query = url.partition("?")
            got = http.get(path, params=dict(parse_qsl(query)) | query_for)
            assert got.status_code < 500, url
            seen[url] = got.status_code, got.headers.get("ETag"), _FRESH.sub("", got.text)
            for link in re.findall(rf'(?:href|data-load)="({home}[^"#]*)', got.text):
                link = html.unescape(link).removesuffix(f"?for={viewer.seat}")
                if link not in waiting and not _BESIDE_THE_POINT.search(link):
                    waiting.append(link)
        for body in Random(0).sample(bodies, min(len(bodies), 12)):
            with _undone_afterwards():
                got = http.post(f"{api}/commands", json=body | acting)
            seen[repr(body)] = got.status_code, got.is_error and got.text
        return seen


def leaks(one, other, viewers, observe=observed):
    """Who can tell the two campaigns apart, and by what. Over HTTP, pass `served`."""
    bodies = attempts(one, other)
    found = []
    for viewer in viewers:
        here, there = observe(one, viewer, bodies), observe(other, viewer, bodies)
        found += [(viewer, what) for what in {*here, *there} if here.get(what) != there.get(what)]
    return found
