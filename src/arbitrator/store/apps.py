"""Connects whatever listens to `moves.played`, once the models can be imported."""

from django.apps import AppConfig


class StoreConfig(AppConfig):
    name = "arbitrator.store"

    def ready(self) -> None:
        from .notifications import outbox  # noqa: F401
