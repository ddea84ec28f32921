"""Django's settings under test."""

from arbitrator.web.settings import *  # noqa: F403

SECRET_KEY = "tests"
ALLOWED_HOSTS = [*SITE.hosts, "testserver"]  # noqa: F405
