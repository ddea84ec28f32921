"""`serve`, `host-link` and `demo`, as a host runs them."""

import re
import socket
import sys
from contextlib import contextmanager
from subprocess import STDOUT
from unittest.mock import MagicMock

import psutil
import pytest

from arbitrator.cli import network
from arbitrator.engine.registry import installed
from tests.remote import HOST_KEY, Remote, bearer
from tests.server import client, run, serving
from tests.store.stored import refusal
from tests.visitor import Visitor

ON_A_LOOPBACK_LAN = """
from arbitrator.cli import main, network
from arbitrator.web.serving import server
from arbitrator.web.serving.site import Site

def become(workers):
    print("It would listen on", Site.from_environment().address, flush=True)
    Site.address = "127.0.0.1"
    server.run(workers)

network.lan_names = lambda: ("192.168.1.20", "shop", "shop.local")
network.check_free, server.become = lambda *_: None, become
main()
"""


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def started(tmp_path, data):
    """Gives a browser on a new server, whose `said()` is all that the server has printed."""

    @contextmanager
    def start(*arguments, **options):
        with (
            (log := tmp_path / "output").open("w") as output,
            serving(data, *arguments, stdout=output, stderr=STDOUT, **options) as server,
            client(server.url, Visitor, follow_redirects=True) as browser,
        ):
            browser.said, browser.process = log.read_text, psutil.Process(server.pid)
            yield browser

    return start


def keys_in(text):
    return re.findall(r"/enter\?key=([\w-]+)", text)


def is_host(browser, key):
    return browser.get("/api/v1/campaigns", headers=bearer(key)).status_code == 200


def listening(process):
    sockets = [s for each in (process, *process.children()) for s in each.net_connections()]
    return {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN}


def test_the_hosts_link_is_printed_until_it_is_used_and_host_link_replaces_it(started, data):
    with started(env={}) as browser:
        (first,) = keys_in(said := browser.said())
        assert f"{browser.base_url}/enter?key={first}" in said
        assert "--lan" in said
        assert listening(browser.process) == {"127.0.0.1"}
        assert "/new/dominion/" in browser.enter(first).text
        assert browser.said() == said
    with started(env={}) as browser:
        assert is_host(browser, first)
        link = run("host-link", "--public-url", "https://club.example/", data=data).stdout
        assert link.startswith("https://club.example/enter?key=")
        assert (is_host(browser, *keys_in(link)), is_host(browser, first)) == (True, False)
    assert "host-link" in browser.said()
    assert not keys_in(browser.said())
    assert not [file for file in [data, *data.iterdir()] if file.stat().st_mode & 0o077]


def test_workers_share_a_given_key_that_is_never_printed_and_all_stop_together(started):
    with started("--workers", "2", "--public-url", "https://Club.example:443") as browser:
        club = Remote(browser).play(moves=3)
        assert "https://club.example/enter" in club.get("arbitrator", f"{club.home}people/").text
        workers = browser.process.children()
        assert sum("resource_tracker" not in str(each.cmdline()) for each in workers) == 2
    assert not psutil.wait_procs(workers, timeout=10)[1]
    assert "Arbitrator is at https://club.example/" in browser.said()
    assert not [key for key in [HOST_KEY, *club.keys.values()] if key in browser.said()]


@pytest.mark.once
def test_lan_answers_to_the_machines_names_links_to_its_address_and_says_it_is_plain(started):
    with started("--lan", program=[sys.executable, "-c", ON_A_LOOPBACK_LAN]) as browser:
        club = Remote(browser)
        page = club.get("arbitrator", f"{club.home}people/").text
        assert f"http://192.168.1.20:{browser.base_url.port}/enter" in page
        assert 'class="qr"' in page
        for host, status in {"192.168.1.20": 200, "shop.local": 200, "a.example": 400}.items():
            assert browser.get("/", headers={"Host": host}).status_code == status
    assert "plain HTTP" in browser.said()
    assert "It would listen on 0.0.0.0" in browser.said()


def test_the_lan_address_is_that_of_the_way_out_and_no_network_is_refused(monkeypatch):
    monkeypatch.setattr(network, "socket", sockets := MagicMock())
    probe = sockets.socket().__enter__()
    probe.getsockname.return_value = ("192.168.1.20", 5000)
    sockets.gethostname.return_value = "Shop.local"
    sockets.socket().__exit__.return_value = False
    assert network.lan_names() == ("192.168.1.20", "shop", "shop.local")
    probe.connect.side_effect = OSError
    assert "Join the Wi-Fi" in refusal(network.lan_names).detail


@pytest.mark.parametrize("command", ["serve", "demo"])
def test_a_port_in_use_is_refused_before_anything_is_made(command, data):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        done = run(command, "--port", port := taken.getsockname()[1], data=data, timeout=60)
    assert (done.returncode, done.stdout, data.exists()) == (1, "", False)
    assert re.fullmatch(rf"Port {port} cannot be used .* --port\.\n", done.stderr)


@pytest.mark.once
def test_every_demo_link_works_and_real_data_and_cookies_are_left_alone(started, data, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    env = {"DATABASE_URL": "not-to-be-read", "TMPDIR": str(scratch)}
    with started(command="demo", env=env) as browser:
        browser.cookies.set("arbitrator", "a-real-key", "127.0.0.1")
        said, homes = browser.said(), set()
        for key in keys_in(said):
            homes.add(browser.enter(key).raise_for_status().url.path.removesuffix("join/"))
        assert len(homes - {"/"}) == len(installed())
        for role in ("Arbitrator  ", "Invitation", "Spectator"):
            assert said.count(role) == len(installed())
        assert said.count("Player: ") >= 2 * len(installed())
        listed = browser.get("/api/v1/campaigns", headers=bearer(keys_in(said)[0])).json()
        assert {each["status"] for each in listed} == {"running"}
        assert browser.cookies["arbitrator"] == "a-real-key"
        assert "arbitrator_csrf" not in browser.cookies
    assert not data.exists()
    assert not list(scratch.glob("arbitrator*"))
