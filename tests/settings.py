"""Django's settings under test. A DATABASE_URL that happens to be set is never used."""

import os
from tempfile import TemporaryDirectory

from tests.postgres import VARIABLE

os.environ.pop("DATABASE_URL", None)

from arbitrator.web.serving.database import database
from arbitrator.web.settings import *  # noqa: F403

SECRET_KEY = "tests"
ALLOWED_HOSTS = [*SITE.hosts, "testserver"]  # noqa: F405
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
if server := os.environ.get(VARIABLE):
    DATABASES = {"default": database(f"{server}/arbitrator", SITE.database)}  # noqa: F405
else:  # A file, and not memory, so that threads and backups meet SQLite as they do in use.
    _FOLDER = TemporaryDirectory(prefix="arbitrator-tests-")
    DATABASES["default"]["TEST"] = {"NAME": f"{_FOLDER.name}/arbitrator.sqlite3"}
