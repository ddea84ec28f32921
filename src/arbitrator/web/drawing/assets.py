"""Addresses of static files. Each changes with its content, so browsers may keep it for good."""

from functools import cache
from pathlib import Path
from zlib import crc32

from django.conf import settings
from django.contrib.staticfiles import finders


@cache
def asset(name: str) -> str:
    """The file's address, or "" if there is no such file."""
    found = finders.find(name)
    return f"{settings.STATIC_URL}{name}?v={crc32(Path(found).read_bytes()):x}" if found else ""


def static_file(name: str) -> Path:
    if found := finders.find(name):
        return Path(found)
    raise FileNotFoundError(f"There is no static file called {name}.")
