import pytest
from msgspec.structs import replace

from tests.exchange.discord import running


@pytest.fixture(autouse=True)
def data(settings, tmp_path):
    """The data folder of the app in this process."""
    settings.SITE = replace(settings.SITE, folder=str(tmp_path))
    return tmp_path


@pytest.fixture
def discord(monkeypatch):
    """The stand-in, which the host has allowed."""
    with running() as mock:
        monkeypatch.setenv("ARBITRATOR_WEBHOOK_ORIGINS", mock.origin)
        monkeypatch.setenv("no_proxy", "*")
        yield mock
