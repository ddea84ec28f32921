"""Phones that leave the Wi-Fi in the middle of a request, and a database that goes away."""

import socket
from contextlib import ExitStack
from subprocess import DEVNULL
from urllib.parse import urlencode

import pytest

from tests.postgres import database_for
from tests.remote import HOST_KEY, Remote
from tests.server import client, serving
from tests.visitor import forms

pytestmark = pytest.mark.once


def half_sent(club, path, body, missing):
    line = socket.create_connection(("127.0.0.1", club.http.base_url.port), timeout=30)
    head = [
        f"POST {path} HTTP/1.1",
        "Host: localhost",
        f"Cookie: arbitrator={club.keys['arbitrator']}; arbitrator_csrf={'x' * 32}",
        "Content-Type: application/x-www-form-urlencoded",
        f"Content-Length: {len(body) + missing}",
    ]
    line.sendall("\r\n".join([*head, "", body]).encode())
    return line


def test_posts_that_stall_hold_nobody_up_and_half_a_form_is_not_acted_on(live):
    club = Remote(live)
    desk = club.get("arbitrator", path := f"{club.home}desk/")
    form = next(each for each in forms(desk) if '"announce"' in each.get("_fixed", ""))
    form = urlencode(form | {"csrfmiddlewaretoken": "x" * 32})
    with ExitStack() as stack:
        for _ in range(8):
            stack.enter_context(half_sent(club, path, f"{form}&text=The+club+is+not", missing=9))
        club.do("arbitrator", "start")
    with half_sent(club, path, f"{form}&text=The+club+is+open", missing=0) as whole:
        assert whole.recv(12) == b"HTTP/1.1 303"
    assert [each["text"] for each in club.view()["announcements"]] == ["The club is open"]


def test_a_move_sent_again_is_played_once_postgresql_is_back(postgres, tmp_path):
    move = {"type": "announce", "text": "Back again"}
    env = {"ARBITRATOR_HOST_KEY": HOST_KEY, "DATABASE_URL": database_for(tmp_path, postgres.url)}
    with serving(tmp_path, env=env, stdout=DEVNULL) as server, client(server.url) as http:
        club = Remote(http)
        postgres.stop()
        try:
            refused = club.post("arbitrator", move, "once")
            assert http.get("/healthz").status_code == 200
        finally:
            postgres.start()
        assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
        for _ in range(2):
            club.post("arbitrator", move, "once").raise_for_status()
        assert len(club.view()["announcements"]) == 1
