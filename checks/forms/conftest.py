import pytest

from checks.forms.survey import Site
from checks.forms.thumb import Thumb
from tests.conftest import browser as browser
from tests.server import client, serving


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    with serving(data) as server, client(server.url) as http:
        yield Site(http, data)


@pytest.fixture(scope="session")
def _thumb(browser, site):
    return Thumb(browser, site)


@pytest.fixture
def thumb(_thumb):
    _thumb.phone.faults.clear()
    yield _thumb
    assert not _thumb.phone.faults


@pytest.fixture
def announced(record_property):
    """Goes through some forms, and prints each, so that a failure says which it was."""

    def announce(group, forms):
        record_property(group, [str(form) for form in forms])
        for form in forms:
            print(form)
            yield form

    return announce


def pytest_terminal_summary(terminalreporter):
    """How many forms of each game were tried."""
    tried = {}
    for outcome in ("passed", "failed"):
        for report in terminalreporter.getreports(outcome):
            for game, forms in report.user_properties:
                tried.setdefault(game, set()).update(forms)
    for game, forms in sorted(tried.items()):
        terminalreporter.write_line(f"{game}: {len(forms)} forms")
