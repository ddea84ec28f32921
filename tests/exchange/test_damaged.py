import sqlite3
from contextlib import closing

import httpx

from tests.remote import HOST_KEY, Remote, bearer
from tests.server import serving


def entries(database):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute("SELECT count(*) FROM entry").fetchone()[0]


def test_a_campaign_that_cannot_be_read_is_backed_up_and_deleted(data):
    database = data / "arbitrator.sqlite3"
    with serving(data) as server, httpx.Client(base_url=server.url, trust_env=False) as http:
        club = Remote(http)
        with closing(sqlite3.connect(database)) as connection, connection:
            connection.execute("UPDATE entry SET events = '['")
            connection.execute("UPDATE campaign SET head = 'another history'")
        saved = http.delete(club.api, headers=bearer(HOST_KEY)).json()["saved_as"]
    assert (entries(data / saved), entries(database)) == (1, 0)
