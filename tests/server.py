"""The real server, started as a user starts it, on loopback and a folder of its own."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import httpx

from tests.remote import HOST_KEY

ARBITRATOR = [sys.executable, "-m", "arbitrator"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(**more):
    inherited = ("DJANGO_", "ARBITRATOR_", "DATABASE_URL")
    return {k: v for k, v in os.environ.items() if not k.startswith(inherited)} | more


def run(*arguments, data=None, **options):
    """Run a command to its end."""
    options.setdefault("env", environment(**{"ARBITRATOR_DATA": str(data)} if data else {}))
    return subprocess.run(
        [*ARBITRATOR, *map(str, arguments)], capture_output=True, text=True, **options
    )


@contextmanager
def serving(data, *options, command="serve", program=ARBITRATOR, env=None, **popen):
    """Gives the server's process, with its `url`."""
    port = free_port()
    arguments = [*program, command, "--data", str(data), "--port", str(port), *options]
    env = environment(**{"ARBITRATOR_HOST_KEY": HOST_KEY} if env is None else env)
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
