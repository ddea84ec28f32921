"""What each of the server's workers loads."""

from django.core.wsgi import get_wsgi_application
from django.urls import resolve

from .receiving import with_working_threads

application = with_working_threads(get_wsgi_application())
resolve("/")  # Django would otherwise import every view while the first request waited.
