"""The real server, started as a user starts it, on loopback and a folder of its own."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import httpx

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


@contextmanager
def serving(data, *options, command="serve", program=ARBITRATOR, env=None, port=None, **popen):
    """Gives the server's process, with its `url`."""
    port = port or free_port()
    arguments = [*program, command, "--data", str(data), "--port", str(port), *options]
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


def _wait_for(process):
    with httpx.Client(trust_env=False, verify=False, timeout=60) as client:
        while process.poll() is None:
            with suppress(httpx.ConnectError):
                return client.get(f"{process.url}/healthz").raise_for_status()
            time.sleep(0.02)
    raise AssertionError("the server stopped as it started")
