"""A throwaway PostgreSQL on loopback, from the programs that are installed.

`python -m tests.postgres COMMAND...` runs tests or a check on it in place of SQLite.
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

VARIABLE = "TEST_POSTGRESQL"
"""The address of a server, without a database's name, on which everything is to run."""

_DEBIAN = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
INITDB = shutil.which("initdb", path=os.pathsep.join([os.environ.get("PATH", ""), *_DEBIAN]))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Cluster:
    def __init__(self, folder):
        self.folder, self.port, self.password = folder, free_port(), secrets.token_hex(8)
        self.url = f"postgresql://arbitrator:{self.password}@127.0.0.1:{self.port}"
        # PostgreSQL will not run as root.
        self.user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    def create(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        (self.folder / "password").write_text(self.password)
        login = ["--username=arbitrator", "--auth=password", "--pwfile=password"]
        self._run("initdb", *login, "--encoding=UTF8", "--no-locale", "--no-sync")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c max_connections=200"
        self._run("pg_ctl", "start", "--log=log", f"--options={options}")

    def stop(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _run(self, program, *arguments):
        command = [Path(INITDB).with_name(program), "--pgdata=data", *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL
        )


@contextmanager
def cluster():
    with TemporaryDirectory(prefix="arbitrator-postgres-") as folder:
        made = Cluster(Path(folder))
        made.create()
        made.start()
        try:
            yield made
        finally:
            made.stop()


def database_for(folder, server=None):
    """The DATABASE_URL that goes with a data folder: a database of its own, or "" for SQLite."""
    if not (server := server or os.environ.get(VARIABLE)):
        return ""
    import psycopg

    name = f"folder_{sha256(str(Path(folder).resolve()).encode()).hexdigest()[:16]}"
    exists = suppress(psycopg.errors.DuplicateDatabase, psycopg.errors.UniqueViolation)
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection, exists:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server}/{name}"


if __name__ == "__main__":
    if not INITDB:
        sys.exit("This needs PostgreSQL's initdb and pg_ctl.")
    with cluster() as running:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {VARIABLE: running.url}))
