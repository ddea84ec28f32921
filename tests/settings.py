"""Django's settings under test. A DATABASE_URL that happens to be set is never used."""

import os

from tests.postgres import VARIABLE

os.environ.pop("DATABASE_URL", None)

from arbitrator.web.database import database
from arbitrator.web.settings import *  # noqa: F403

SECRET_KEY = "tests"
ALLOWED_HOSTS = [*SITE.hosts, "testserver"]  # noqa: F405
if server := os.environ.get(VARIABLE):
    DATABASES = {"default": database(f"{server}/arbitrator", SITE.database)}  # noqa: F405
