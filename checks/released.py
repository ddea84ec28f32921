"""Install the released commit, and see that it refuses today's data with advice to upgrade.

It needs this repository's history and the package index.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.remote import Remote
from tests.server import client, environment, run, serving

ROOT = Path(__file__).parents[1]
RELEASE = "6379990"
NO_LONGER_NEEDED = ["django-htmx==1.29.0"]


def install_release(folder):
    """This environment already has its dependencies, but for those that have been dropped."""
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    source = f"git+{ROOT.as_uri()}@{RELEASE}"
    subprocess.run([*pip, "--no-deps", "--target", folder, source, *NO_LONGER_NEEDED], check=True)


def main():
    with TemporaryDirectory() as scratch:
        os.chdir(scratch)
        install_release("release")
        with serving(Path("data")) as server, client(server.url) as http:
            Path("export.jsonl").write_bytes(Remote(http).play(10).export())
        run("backup", "backup.sqlite3", data=Path("data")).check_returncode()
        for command in (
            ("list", "--data", "data"),
            ("restore", "backup.sqlite3", "--data", "empty"),
            ("import", "export.jsonl", "--data", "empty"),
        ):
            answer = run(*command, env=environment(PYTHONPATH=str(Path("release").resolve())))
            assert answer.returncode, f"{RELEASE} accepted: {' '.join(command)}"
            assert "Upgrade Arbitrator" in answer.stderr, answer.stderr
        run("check", data=Path("data")).check_returncode()
        os.chdir(ROOT)
    print(f"{RELEASE} refuses today's data folder, backup and export, and says to upgrade.")


if __name__ == "__main__":
    main()
