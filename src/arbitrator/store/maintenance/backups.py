"""Copies of the whole database. A backup is one SQLite file, whichever database it came from."""

import os
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, Final

from django.apps import apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Model
from django.db.utils import ConnectionHandler
from django.utils import timezone

from arbitrator.engine.refusal import Malformed, Refusal
from arbitrator.engine.storage.engine_upgrades import ENGINE_VERSION
from arbitrator.engine.storage.upgrades import written_by_newer

from ..access import keys
from ..models import CampaignRow, EntryRow, KeyRow
from .faults import explained
from .schema import Schema

_COPY: Final = "copy"
"""Django's name for the connection to a backup that is being restored."""
_DRAFT: Final = "draft"
"""The connection to a backup that is being made, which can happen during a restore."""
_SNAPSHOT: Final = "snapshot"
"""A second connection to PostgreSQL, since the usual one may be in a transaction."""
_BATCH: Final = 200


def save(file: Path) -> None:
    """Write the database as of one moment, while it is in use. No half-written file is left."""
    with TemporaryDirectory(dir=file.parent, prefix=".arbitrator-") as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        if connection.vendor == "sqlite":
            with closing(_connect_to_live_file()) as live:
                live.execute("VACUUM INTO ?", [str(draft)])
        else:
            _save_postgresql(draft)
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(file)


def save_before(event: str, data: Path) -> Path:
    """Keep a backup in the data folder, before something that cannot be taken back."""
    file = _backups_folder(data) / f"before-{event}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"
    save(file)
    return file


def restore(file: Path, data: Path, *, overwrite: bool) -> Path | None:
    """Replace everything by a backup, in one step. Return where the old data is kept, if it is."""
    with TemporaryDirectory(dir=data, prefix=".restore-") as folder:
        draft = Path(folder, "draft")
        _copy_and_verify(file, draft)
        with _opened(_COPY, draft):
            _migrate_copy(file)
            kept = _preserve_current(data, overwrite=overwrite)
            if connection.vendor == "sqlite":
                with closing(_connect_to_live_file()) as live:
                    connections[_COPY].connection.backup(live)
            else:
                _restore_postgresql()
    return kept


def flaws(database: sqlite3.Connection) -> list[str]:
    """What SQLite itself finds wrong with a file."""
    return [line for (line,) in database.execute("PRAGMA integrity_check(5)") if line != "ok"]


def _copy_and_verify(file: Path, draft: Path) -> None:
    """Copy the backup to `draft` and check the copy, so that the backup is never changed."""
    try:
        source = sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)
        with explained(), closing(source), closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
            if flaws(copy):
                raise _unusable(file)
    except Refusal as refusal:
        raise _unusable(file) if refusal.code in ("damaged", "cannot_write") else refusal from None


def _unusable(file: Path) -> Refusal:
    return Malformed(f"{file} is not a backup made by `arbitrator backup`, or it is damaged.")


def _migrate_copy(file: Path) -> None:
    schema = Schema(_COPY)
    if not schema.ours:
        raise _unusable(file)
    schema.refuse_newer(str(file))
    schema.migrate()
    if EntryRow.objects.using(_COPY).filter(format__gt=ENGINE_VERSION).exists():
        raise written_by_newer(str(file))


def _preserve_current(data: Path, *, overwrite: bool) -> Path | None:
    """Put what is there now somewhere safe, if the host has said that it may be replaced."""
    try:
        with explained():
            schema = Schema()
            if not schema.ours:
                return None
            occupied = CampaignRow.objects.exists()
            kept = save_before("restore", data) if occupied and overwrite else None
            if schema.applied >= schema.known:
                _carry_keys_over()
    except Refusal as refusal:
        if refusal.code != "damaged":
            raise
        occupied = True
        kept = _set_aside(data) if overwrite else None
    if occupied and not overwrite:
        advice = "Add --force to replace them all, or restore into an empty folder."
        raise Refusal("not_empty", f"There are campaigns here already. {advice}")
    return kept


def _carry_keys_over() -> None:
    """Update the backup's keys: those revoked since stay revoked, and the host's still works."""
    restored = KeyRow.objects.using(_COPY)
    with transaction.atomic(_COPY):
        for digest in KeyRow.objects.filter(revoked=True).values_list("digest", flat=True):
            keys.revoke(restored.filter(digest=digest))
        for host in keys.live(None, "host").filter(used=True):
            keys.revoke(restored.filter(role="host"))
            host.save(using=_COPY)


def _set_aside(data: Path) -> Path:
    """Move a damaged database to a new folder, and return that. SQLite cannot back it up."""
    connection.close()
    folder = Path(mkdtemp(dir=_backups_folder(data), prefix="damaged-"))
    live = Path(connection.settings_dict["NAME"])
    for part in live.parent.glob(f"{live.name}*"):
        if part.name.removeprefix(live.name) in ("", "-wal", "-shm"):
            shutil.move(part, folder)
    live.touch(mode=0o600)
    return folder


def _backups_folder(data: Path) -> Path:
    (folder := data / "backups").mkdir(mode=0o700, exist_ok=True)
    return folder


def _connect_to_live_file() -> sqlite3.Connection:
    """A new connection to the database. Django's may be in a transaction, which bars copying."""
    return sqlite3.connect(connection.settings_dict["NAME"], timeout=30)


@contextmanager
def _connected(alias: str, settings: dict[str, Any]) -> Iterator[None]:
    connections[alias] = ConnectionHandler({DEFAULT_DB_ALIAS: {}, alias: settings})[alias]
    try:
        connections[alias].ensure_connection()
        yield
    finally:
        connections[alias].close()
        del connections[alias]


def _opened(alias: str, file: Path) -> AbstractContextManager[None]:
    return _connected(alias, {"ENGINE": "django.db.backends.sqlite3", "NAME": file})


def _save_postgresql(draft: Path) -> None:
    snapshot = _connected(_SNAPSHOT, dict(connection.settings_dict))
    with _opened(_DRAFT, draft), snapshot, transaction.atomic(_SNAPSHOT):
        with connections[_SNAPSHOT].cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        schema = Schema(_SNAPSHOT)
        schema.refuse_newer("The database")
        # The tables as they are there, which may be before this version's migrations.
        state = Schema(_DRAFT).executor.migrate(sorted(schema.applied & schema.known))
        with transaction.atomic(_DRAFT):
            _copy(state.apps.get_models(), _SNAPSHOT, _DRAFT)


def _restore_postgresql() -> None:
    models = list(apps.get_models())
    tables = [connection.ops.quote_name(model._meta.db_table) for model in models]
    with transaction.atomic(), connection.cursor() as cursor:
        # Moves wait, and readers see the old campaigns until the new ones are all there.
        cursor.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
        for table in tables:
            cursor.execute(f"DELETE FROM {table}")
        _copy(models, _COPY, DEFAULT_DB_ALIAS)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy(models: Iterable[type[Model]], source: str, target: str) -> None:
    """Copy the tables row for row. `bulk_create` would overwrite their dates of creation."""
    to = connections[target]
    for model in models:
        fields: list[Any] = list(model._meta.concrete_fields)
        table = to.ops.quote_name(model._meta.db_table)
        columns = ", ".join(to.ops.quote_name(field.column) for field in fields)
        insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
        rows = model._base_manager.using(source).values_list(*(field.attname for field in fields))
        prepared: Any = (
            [field.get_db_prep_save(value, to) for field, value in zip(fields, row, strict=True)]
            for row in rows.iterator(_BATCH)
        )
        with to.cursor() as cursor:
            cursor.executemany(insert, prepared)
