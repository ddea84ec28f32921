"""Opening the data folder. Nothing of the store can be imported before this."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

import django
from django.core.management import call_command

from arbitrator.web.site import Site


def open_data(site: Site | Path) -> None:
    """Make the folder if need be, start Django on it, and bring its database up to date."""
    site = Site(folder=str(site.resolve())) if isinstance(site, Path) else site
    usual = os.umask(0o077)  # Only this user may read what is made here.
    try:
        site.data.mkdir(parents=True, exist_ok=True)
        site.to_environment()
        os.environ["DJANGO_SETTINGS_MODULE"] = "arbitrator.web.settings"
        os.environ.setdefault("ARBITRATOR_SECRET_KEY", _secret(site.data / "secret-key"))
        django.setup()
        call_command("migrate", verbosity=0, skip_checks=True)
    finally:
        os.umask(usual)


def _secret(path: Path) -> str:
    with suppress(FileExistsError), path.open("x") as file:
        file.write(secrets.token_urlsafe(48))
    return path.read_text()
