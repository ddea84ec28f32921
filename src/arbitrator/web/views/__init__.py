"""Django views: check access, return early, act, redirect."""

from typing import Final

from django.views.decorators.http import require_http_methods

takes_posts: Final = require_http_methods(["GET", "HEAD", "POST"])
