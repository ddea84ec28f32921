"""Install what is committed as a user would, away from the checkout, and play on it.

There are three ways: a built wheel, a git URL, and `scripts/start` in a fresh clone. Each needs
the package index.
"""

import re
import subprocess
import sys
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from time import perf_counter

import typer

from arbitrator.engine.registry import installed
from tests.remote import HOST_KEY, Remote, bearer
from tests.server import client, environment, serving
from tests.visitor import crawl

ROOT = Path(__file__).parents[1]
ONLY_INSTALLED = {"ARBITRATOR_HOST_KEY": HOST_KEY, "PYTHONPATH": "", "PYTHON": sys.executable}


def call(*command):
    subprocess.run(command, check=True, stdout=DEVNULL, env=environment(**ONLY_INSTALLED))


def pip_installed(clone, what):
    venv = clone.with_name("venv")
    call(sys.executable, "-m", "venv", venv)
    pinned = ("--constraint", clone / "constraints.txt")
    call(venv / "bin/pip", "install", "--disable-pip-version-check", *pinned, what)
    return {"program": [venv / "bin/arbitrator"]}


def wheel(clone):
    call(sys.executable, "-m", "build", "--outdir", built := clone.with_name("dist"), clone)
    return pip_installed(clone, *built.glob("*.whl"))


def git_url(clone):
    return pip_installed(clone, f"git+{clone.as_uri()}")


def start_script(clone):
    return {"program": [clone / "scripts/start"], "command": None}


def play(http, game):
    """To the end, with every page and all that it links to fetched on the way."""
    club, files = Remote(http, game), set()
    for moves in (10, 100_000):
        key = bearer(club.play(moves).keys["arbitrator"])
        for page in crawl(http, club.home, headers=key, follow_redirects=True).values():
            files.update(re.findall(r'"(/static/[^"#]+)', page.raise_for_status().text))
    assert club.view()["status"] == "finished"
    assert any(f"/static/{game}/" in file for file in files), "the game's own files are missing"
    for file in files:
        http.get(file).raise_for_status()


def main():
    for way in (wheel, git_url, start_script):
        with TemporaryDirectory() as folder:
            started, clone = perf_counter(), Path(folder, "clone")
            call("git", "-c", "advice.detachedHead=false", "clone", "--quiet", ROOT, clone)
            options = {"cwd": folder, "env": ONLY_INSTALLED, "stdout": DEVNULL, **way(clone)}
            with serving(Path(folder, "data"), **options) as server, client(server.url) as http:
                for rules in installed():
                    play(http, rules.id)
        print(f"{way.__name__}: every game was finished, in {perf_counter() - started:.0f} s")


if __name__ == "__main__":
    typer.run(main)
