"""A small run of each script in checks/. Their asserts are the test."""

import json
import resource
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL

import pytest

from checks import full_disk, kills, limits, race
from tests.remote import HOST_KEY
from tests.server import environment, processes, serving

ROOT = Path(__file__).parents[2]
ON_SQLITE = {"ARBITRATOR_HOST_KEY": HOST_KEY, "DATABASE_URL": ""}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="This sets Linux's limits.")


def test_no_command_is_lost_or_doubled_when_the_server_is_killed(tmp_path):
    assert kills.check(tmp_path, kills=2)["commands"] > 16


def test_sixteen_clients_on_two_servers_stake_and_are_paid_once(tmp_path):
    with race.two_servers(tmp_path) as servers:
        figures = race.check(tmp_path, servers, volleys=6)
    assert figures["refused"], "nobody raced"


@on_linux
@pytest.mark.once
def test_a_disk_that_takes_no_more_is_named_and_the_campaign_then_carries_on(tmp_path):
    @contextmanager
    def no_quota():
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        for each in processes(server):
            each.rlimit(resource.RLIMIT_FSIZE, (0, before[1]))
        yield
        for each in processes(server):
            each.rlimit(resource.RLIMIT_FSIZE, before)

    with serving(tmp_path, env=ON_SQLITE, stdout=DEVNULL, stderr=DEVNULL) as server:
        assert full_disk.check(server, no_quota())["then"] == "finished"


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    with limits.capped(tmp_path_factory.mktemp("data")) as server:
        yield server


@on_linux
@pytest.mark.once
@pytest.mark.parametrize("limit", limits.QUICK)
def test_a_limit_can_be_met_and_is_then_quickly_refused(capped, limit):
    with limits.Timed(capped) as http:
        limit(http)
    assert limits.peak(capped) < 400


def test_schemathesis_finds_no_fault_on_any_route(live):
    from checks.fuzz import Fuzzer

    fuzzer = Fuzzer(live, examples=3)
    fuzzer.routes("dominion", "arbitrator")
    assert fuzzer.answers[200] > 10


@pytest.mark.once
def test_a_small_crowd_is_served():
    command = [sys.executable, "-m", "checks.crowd", "--campaigns=4", "--phones=32", "--seconds=1"]
    figures = json.loads(subprocess.check_output(command, cwd=ROOT, env=environment()))
    assert (figures["phones"], len(figures["campaign page"])) == (32, 4)
