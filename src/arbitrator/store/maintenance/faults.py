"""Faults of the database and the disk, in words. It can be imported before Django starts."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from django.db import DataError, InterfaceError, OperationalError

from arbitrator.engine.refusal import Malformed, Refusal

_NO_ROOM: Final = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_POSTGRESQL_DISK_FULL: Final = "53100"


def refusal_for(error: BaseException | None) -> Refusal | None:
    """What to tell whoever met this error, or None if it is a fault in the program."""
    if error is None or isinstance(error, Refusal):
        return error
    driver = error.__cause__ or error  # Django wraps the driver's error.
    if isinstance(driver, sqlite3.Error):
        return _from_sqlite(driver)
    if getattr(driver, "sqlstate", None) == _POSTGRESQL_DISK_FULL:
        return _disk_full()
    if isinstance(error, OSError) and error.errno in _NO_ROOM:
        return _disk_full()
    if isinstance(error, DataError):
        return Malformed("A value is too long to store, or holds a NUL character.")
    return _unavailable() if isinstance(error, OperationalError | InterfaceError) else None


@contextmanager
def explained() -> Iterator[None]:
    """Raise the refusal for an error in its place, if there is one.

    Use it outside transactions only, where nobody can take it for the rules' answer and commit.
    """
    try:
        yield
    except Exception as error:
        if (refusal := refusal_for(error)) and refusal is not error:
            raise refusal from error
        raise


def _from_sqlite(error: sqlite3.Error) -> Refusal | None:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:  # The low byte is the kind.
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:  # A quota gives the second.
            return _disk_full()
        case sqlite3.SQLITE_BUSY:
            return _unavailable()
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            advice = "The host can put it right with `arbitrator restore`."
            return Refusal("damaged", f"The database file is damaged. {advice}")
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY:
            advice = "Check the permissions of the data folder, and that its disk has room."
            return Refusal("cannot_write", f"The database file cannot be written. {advice}")
    return None


def _disk_full() -> Refusal:
    advice = "Nothing earlier is lost. Try again once the host has made room."
    return Refusal("disk_full", f"The disk is full or failing, so this was not saved. {advice}")


def _unavailable() -> Refusal:
    return Refusal("unavailable", "The database is busy or out of reach. Try again in a moment.")
