"""Opening the data folder. Nothing of the store can be imported before this."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile

import django
import typer

from arbitrator.store.maintenance.faults import explained
from arbitrator.web.serving.site import Site


def open_data(site: Site | Path) -> None:
    """Make the folder if need be, start Django on it, and bring its database up to date."""
    with starting(site) as data:
        from arbitrator.store.maintenance import upkeep

        upkeep.connect()
        if kept := upkeep.migrate(data):
            typer.echo(f"The data was upgraded. A backup from before is in {kept}", err=True)
        upkeep.refuse_newer_events()


@contextmanager
def starting(site: Site | Path) -> Iterator[Path]:
    """Start Django on the data folder, and leave the database as it is."""
    site = Site(folder=str(site.resolve())) if isinstance(site, Path) else site
    usual = os.umask(0o077)  # Only this user may read what is made here.
    try:
        with explained():
            site.data.mkdir(parents=True, exist_ok=True)
            site.to_environment()
            os.environ["DJANGO_SETTINGS_MODULE"] = "arbitrator.web.settings"
            os.environ.setdefault("ARBITRATOR_SECRET_KEY", _secret(site.data / "secret-key"))
            django.setup()
            yield site.data
    finally:
        os.umask(usual)


def _secret(path: Path) -> str:
    """Django's secret key, made once. No key or cookie uses it, so servers need not share it."""
    if not path.exists():
        with NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            draft.write(secrets.token_urlsafe(48))
        Path(draft.name).replace(path)
    return path.read_text()
