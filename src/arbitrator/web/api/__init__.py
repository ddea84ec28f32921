"""The JSON API. Each module adds its routes to `api` as it is imported."""

from . import campaigns, playing
from .base import api

__all__ = ["api", "campaigns", "playing"]
