"""The JSON API. Each module adds its routes to `api` as it is imported."""

from . import campaigns, exchange, playing
from .base import api

__all__ = ["api", "campaigns", "exchange", "playing"]
