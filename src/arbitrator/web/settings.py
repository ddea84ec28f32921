"""Django's settings. The command line passes its options in through the environment."""

import os
from pathlib import Path

from arbitrator.engine.limits import MAX_UPLOAD

from .serving.database import database
from .serving.site import Site

SITE = Site.from_environment()
SECRET_KEY = os.environ.get("ARBITRATOR_SECRET_KEY", "")
ALLOWED_HOSTS = SITE.hosts

INSTALLED_APPS = ["arbitrator.store"]
MIDDLEWARE = [
    "django.middleware.gzip.GZipMiddleware",
    "arbitrator.web.serving.middleware.Guard",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
]
ROOT_URLCONF = "arbitrator.web.urls"
USE_I18N = False
TIME_ZONE = "UTC"

DATABASES = {"default": database(os.environ.get("DATABASE_URL", ""), SITE.database)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Forecasts. They are kept in files, so that all of a server's workers give the same answer.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": SITE.data / "forecasts",
    }
}

DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_UPLOAD
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # A report may list hundreds of fighters.
CSRF_COOKIE_NAME = f"{SITE.cookie}_csrf"
CSRF_COOKIE_HTTPONLY = True
CSRF_TRUSTED_ORIGINS = [SITE.public_url] if SITE.public_url else []
CSRF_FAILURE_VIEW = "arbitrator.web.problems.csrf_failure"

_WEB = Path(__file__).parent
STATIC_URL = "/static/"
STATICFILES_DIRS = [str(_WEB / "static")]
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "arbitrator.web.serving.game_files.GameFilesFinder",
]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 365 * 24 * 60 * 60  # Their addresses change when they do.

# Only faults are logged. Refused requests are not, since their addresses may hold keys.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["console"]},
    "loggers": {"django.security": {"level": "CRITICAL"}},
}
