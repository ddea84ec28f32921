"""The server's processes: one that supervises, and the workers that answer requests."""

import os
import signal
import sys
from importlib import import_module
from multiprocessing import parent_process
from threading import Thread
from typing import Any

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from .receiving import WAITING_THREADS
from .site import Site


def become(workers: int) -> None:
    """Serve, in a fresh interpreter that holds neither Django nor the command line in memory."""
    if os.name == "posix":  # On Windows, exec would give the prompt back and serve unseen.
        os.execv(sys.executable, [sys.executable, "-P", "-m", __name__, str(workers)])
    run(workers)


def run(workers: int) -> None:
    site = Site.from_environment()
    server = Granian(
        "arbitrator.web.serving.wsgi",
        address=site.address,
        port=site.port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=WAITING_THREADS,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    )
    if hasattr(signal, "SIGHUP"):
        # Granian would reload when the terminal is closed, and so keep the port unseen.
        under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        on_hang_up = signal.SIG_IGN if under_nohup else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hang_up))
    server.serve(target_loader=_load_in_worker)


def _load_in_worker(module: str) -> Any:
    Thread(target=_end_with_supervisor, daemon=True).start()
    application = import_module(module).application
    from arbitrator.store.notifications import sender

    sender.start()
    return application


def _end_with_supervisor() -> None:
    """Exit when the supervisor does, even if it was killed. A move in hand is rolled back."""
    if supervisor := parent_process():
        supervisor.join()
        os._exit(1)


if __name__ == "__main__":
    run(int(sys.argv[1]))
