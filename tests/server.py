"""The real server, started as a user starts it, on loopback and a folder of its own."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress

import httpx
import psutil

from tests.postgres import database_for, free_port
from tests.remote import HOST_KEY

ARBITRATOR = [sys.executable, "-m", "arbitrator"]


def environment(**more):
    inherited = ("DJANGO_", "ARBITRATOR_", "DATABASE_URL")
    return {k: v for k, v in os.environ.items() if not k.startswith(inherited)} | more


def run(*arguments, data=None, **options):
    """Run a command to its end."""
    place = {"ARBITRATOR_DATA": str(data), "DATABASE_URL": database_for(data)} if data else {}
    options.setdefault("env", environment(**place))
    return subprocess.run(
        [*ARBITRATOR, *map(str, arguments)], capture_output=True, text=True, **options
    )


def install(project, folder):
    """Install a plug-in in a folder of its own, without the network."""
    offline = ["--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", *offline]
    subprocess.run([*pip, "--target", folder, project], check=True)


def query(data, sql, url=None):
    """Look at a data folder's database, or meddle with it, behind the server's back."""
    if url := database_for(data) if url is None else url:
        import psycopg

        connection = psycopg.connect(url, autocommit=True)
    else:
        connection = sqlite3.connect(data / "arbitrator.sqlite3", isolation_level=None)
    with closing(connection):
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else []


def client(url, kind=httpx.Client, **options):
    return kind(**{"base_url": url, "trust_env": False, "verify": False, "timeout": 60} | options)


@contextmanager
def serving(data, *options, command="serve", program=ARBITRATOR, env=None, port=None, **popen):
    """Gives the server's process, with its `url`."""
    port = port or free_port()
    program = [*program, command] if command else program
    arguments = [*program, "--data", str(data), "--port", str(port), *options]
    env = environment(**{"ARBITRATOR_HOST_KEY": HOST_KEY} if env is None else env)
    if "DATABASE_URL" not in env:
        env["DATABASE_URL"] = database_for(data)
    with subprocess.Popen(arguments, env=env, text=True, **popen) as process:
        process.url = f"http://127.0.0.1:{port}"
        try:
            _wait_for(process)
            yield process
        finally:
            process.terminate()


def processes(server):
    """The supervisor and its children, without any forecast that a worker has started."""
    main = psutil.Process(server.pid)
    return [main, *main.children()]


def megabytes(server):
    """The resident memory of those processes. Pages that they share count for each."""
    return round(sum(each.memory_info().rss for each in processes(server)) / 1e6)


def _wait_for(process):
    with client(process.url) as http:
        while process.poll() is None:
            with suppress(httpx.ConnectError):
                return http.get("/healthz").raise_for_status()
            time.sleep(0.02)
    raise AssertionError("the server stopped as it started")
