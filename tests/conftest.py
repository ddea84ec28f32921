import os
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, settings

from tests.phones import CHROMIUM, Phone, chromium
from tests.postgres import INITDB, cluster
from tests.remote import HOST_KEY
from tests.server import client, serving
from tests.visitor import visitor

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    phases=[Phase.explicit, Phase.generate],  # Shrinking a whole campaign would take minutes.
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "once: the run on PostgreSQL would add nothing to it")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _no_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _no_skip_in_ci((yield))


def _no_skip_in_ci(report):
    """CI installs every program that a test needs, so a skip there would hide something."""
    if report.skipped and os.environ.get("CI"):
        vars(report).pop("wasxfail", None)
        report.outcome, report.longrepr = "failed", f"CI allows no skip: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def postgres():
    """A PostgreSQL server, for tests that need one whichever database the run is on."""
    if not INITDB:
        pytest.skip("This needs PostgreSQL's initdb and pg_ctl.")
    with cluster() as running:
        yield running


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    """For moves played in this process. A real server keeps its real dice."""
    from arbitrator.store.moves import LIVE_DICE

    monkeypatch.setattr(LIVE_DICE, "_random", Random(0))


@pytest.fixture
def http(db):
    """An httpx client of the app in this process, whose host key is set."""
    from arbitrator.store.access import keys

    keys.set_host_key(HOST_KEY)
    return visitor()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as process:
        yield process


@pytest.fixture
def live(server):
    """An httpx client of the real server."""
    with client(server.url) as http:
        yield http


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        pytest.skip("Browser tests need Chromium on the PATH.")
    # Playwright leaves an event loop running, which Django's ORM would take for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    with chromium() as launched:
        yield launched


@pytest.fixture
def phone(browser, server):
    """Makes phones on the real server. A script error on any of them fails the test."""
    made = []

    def make(**options):
        made.append(Phone(browser, server.url, **options))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    assert not [fault for each in made for fault in each.faults]
