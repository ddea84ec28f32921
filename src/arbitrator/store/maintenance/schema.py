"""The shape of the database: bringing it up to date, and knowing a newer one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor

from arbitrator.engine.storage.upgrades import written_by_newer

_ADVISORY_LOCK: Final = int.from_bytes(b"arbitrat")


@contextmanager
def exclusive_transaction() -> Iterator[None]:
    """A transaction that one server at a time can be in, for what belongs to no campaign."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
        yield


class Schema:
    """The migrations that a database has had, as it stands now."""

    def __init__(self, alias: str = DEFAULT_DB_ALIAS) -> None:
        self.executor = MigrationExecutor(connections[alias])
        self.applied = set(self.executor.loader.applied_migrations)
        self.known = set(self.executor.loader.graph.nodes)

    @property
    def ours(self) -> bool:
        """Whether any version of Arbitrator has made its tables there."""
        return not self.applied.isdisjoint(self.known)

    @property
    def behind(self) -> bool:
        return bool(self.known - self.applied)

    def refuse_newer(self, what: str) -> None:
        # Another program's tables may share a PostgreSQL database.
        if any(app == "store" for app, _ in self.applied - self.known):
            raise written_by_newer(what)

    def migrate(self) -> None:
        self.executor.migrate(self.executor.loader.graph.leaf_nodes())
