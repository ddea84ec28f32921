import pytest

from tests.other_browsers import drivers
from tests.other_browsers.phone import Phone
from tests.other_browsers.relay import relaying


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    if not drivers.FIREFOX:
        pytest.skip("This needs Firefox on the PATH.")
    with drivers.firefox(tmp_path_factory.mktemp("firefox")) as driver:
        yield driver


@pytest.fixture(scope="session")
def webkit(tmp_path_factory):
    if not (drivers.WEBKIT_DRIVER and drivers.XVFB):
        pytest.skip("This needs WebKitWebDriver and Xvfb on the PATH.")
    with drivers.webkit(tmp_path_factory.mktemp("webkit")) as driver:
        yield driver


@pytest.fixture
def wifi(server):
    """Its port is new, so each test's pages start with nothing in storage."""
    with relaying(server.url) as relay:
        yield relay


@pytest.fixture(params=["firefox", "webkit"])
def phone(request, wifi):
    """A phone in each browser. A script error on any of its pages fails the test."""
    driver = request.getfixturevalue(request.param)
    phone = Phone(driver, wifi.url)
    yield phone
    faults = phone.faults()
    driver.get("about:blank")
    assert not faults
