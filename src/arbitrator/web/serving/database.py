"""Which database to use: PostgreSQL if DATABASE_URL names one, or else a file."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any, Final

import dj_database_url

from arbitrator.engine.refusal import Malformed, Refusal

_LOCK_SECONDS: Final = 30


def database(url: str, file: Path) -> dict[str, Any]:
    """Django's settings for it."""
    return _postgresql(url) if url else _sqlite(file)


def _sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": _LOCK_SECONDS,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    # The address holds a password, so no message repeats it.
    fault = Malformed(
        "DATABASE_URL must look like postgresql://user:password@host/name. Unset it to use SQLite."
    )
    try:
        # With health checks, a connection that was dropped between requests is made again.
        found = dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True)
    except ValueError:
        raise fault from None
    if found["ENGINE"] != "django.db.backends.postgresql" or not found["NAME"]:
        raise fault
    if not find_spec("psycopg"):
        advice = "In Arbitrator's folder, run: scripts/install postgres"
        raise Refusal("no_driver", f"DATABASE_URL needs the `postgres` extra. {advice}")
    # A server that hangs in the middle of a move must not hold its campaign for good.
    limits = f"-c lock_timeout={_LOCK_SECONDS}s -c idle_in_transaction_session_timeout=5min"
    options = {"connect_timeout": 5, "options": limits, **(found.get("OPTIONS") or {})}
    return {**found, "OPTIONS": options}
