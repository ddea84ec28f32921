"""Fill the disk under a campaign, then make room and play it to its end.

It takes the mount point of a small file system, which it fills. On Linux:

    unshare -Urm sh -c 'mount -t tmpfs -o size=20m tmpfs /mnt && python -m checks.full_disk /mnt'
"""

import errno
import shutil
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory, TemporaryFile

import typer

from tests.remote import HOST_KEY, Remote, bearer
from tests.server import client, run, serving
from tests.visitor import Visitor

LARGEST_DISK = 100_000_000
TEXT = "Bring terrain. " * 1000
ANNOUNCE = {"type": "announce", "text": TEXT}


@contextmanager
def filled(folder):
    with TemporaryFile(dir=folder, buffering=0) as ballast:
        try:
            while True:
                ballast.write(bytes(65_536))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
        yield


def check(server, full):
    """`full` is a context in which the server's writes fail. Its log may have room for a few."""
    with client(server.url, Visitor, follow_redirects=True) as http:
        club = Remote(http).play(moves=6)
        http.enter(club.keys["arbitrator"])
        with full:
            for fitted in range(1000):
                if (move := club.post("arbitrator", ANNOUNCE, f"move {fitted}")).is_error:
                    break
            host, charter = bearer(HOST_KEY), {"ruleset": "dominion", "name": "No room"}
            refused = {
                "a command": move,
                "a form": http.submit(f"{club.home}desk/", "announce", text=TEXT),
                "a founding": http.post("/api/v1/campaigns", json=charter, headers=host),
            }
            for what, answer in refused.items():
                assert answer.status_code == 507, f"{what}: {answer.status_code}"
                assert "The disk is full" in answer.text
            assert TEXT.strip() in refused["a form"].text, "what was typed is lost"
            for path in (club.home, f"{club.home}log/", club.api):
                club.get("arbitrator", path).raise_for_status()
            assert len(club.view()["announcements"]) == fitted
        for _ in range(2):
            club.post("arbitrator", ANNOUNCE, f"move {fitted}").raise_for_status()
        view = club.play().view()
    assert (view["status"], len(view["announcements"])) == ("finished", fitted + 1)
    return {"refused with 507": list(refused), "then": view["status"]}


def commands(data):
    """What the command line says while the disk is full."""
    with filled(data):
        for line in (["backup", data / "copy"], ["host-link"]):
            done = run(*line, data=data)
            assert done.returncode == 1, done
            assert done.stderr.startswith("The disk is full"), done.stderr
    assert not (data / "copy").exists()
    assert run("check", data=data).returncode == 0


def main(disk: Path):
    if shutil.disk_usage(disk).total > LARGEST_DISK:
        raise typer.BadParameter(f"This fills the disk, so give one of {LARGEST_DISK:,} bytes.")
    with TemporaryDirectory(dir=disk) as folder:
        with serving(data := Path(folder), stdout=DEVNULL) as server:
            figures = check(server, filled(data))
        commands(data)
    print(figures)


if __name__ == "__main__":
    typer.run(main)
