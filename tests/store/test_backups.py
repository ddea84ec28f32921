"""Backing up and restoring, on whichever database the run uses."""

import shutil
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection, transaction

from arbitrator.store import migrations
from arbitrator.store.access import keys, seating
from arbitrator.store.access.keys import Submission
from arbitrator.store.access.permissions import presented
from arbitrator.store.catalogue.rows import locked
from arbitrator.store.journal import cache
from arbitrator.store.maintenance import backups, upkeep
from arbitrator.store.maintenance.schema import Schema
from arbitrator.store.models import CampaignRow
from tests.store import later_migration
from tests.store.stored import Stored, at_once, refusal

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "club's backup #1?"


@pytest.fixture
def restore(file, tmp_path):
    return lambda source=file, overwrite=True: backups.restore(
        source, tmp_path, overwrite=overwrite
    )


def everything():
    return {model: list(model.objects.order_by("pk").values()) for model in apps.get_models()}


def alter(file, sql):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute(sql)


def test_a_backup_is_one_private_file_that_brings_back_every_row(file, restore):
    stored, request = Stored("Ünïcode \0 🎲"), Submission.by("a key")
    receipt = stored.announce("two", request)
    before = everything()
    backups.save(file)
    assert list(file.parent.iterdir()) == [file]
    assert file.stat().st_mode & 0o077 == 0
    CampaignRow.objects.all().delete()
    assert restore(overwrite=False) is None
    assert everything() == before
    assert stored.announce("two", request) == receipt
    stored.announce("three")
    assert not list(upkeep.check())


def test_a_backup_made_during_play_holds_whole_moves_only(tmp_path, restore):
    stored = Stored()
    files = [tmp_path / str(number) for number in range(3)]
    at_once(
        lambda: [stored.announce(str(number)) for number in range(40)],
        lambda: [backups.save(file) for file in files],
    )
    for file in files:
        restore(file)
        assert not list(upkeep.check())
        assert stored.entries.count() == len(stored.load().journal)


def test_a_backup_can_be_made_while_a_campaign_is_held(file, restore):
    stored = Stored("one")
    with transaction.atomic():
        locked(stored.id)
        backups.save(file)
        CampaignRow.objects.all().delete()
    restore()
    assert stored.announced() == ["one"]


def test_a_restore_overwrites_only_when_told_to_and_keeps_what_it_replaces(file, restore):
    stored = Stored("one")
    backups.save(file)
    stored.announce("two")
    assert "--force" in refusal(restore, overwrite=False).detail
    assert stored.announced() == ["one", "two"]
    kept = restore()
    assert stored.announced() == ["one"]
    restore(kept)
    assert stored.announced() == ["one", "two"]


def test_a_worker_whose_cache_is_from_before_a_restore_follows_the_new_history(file, restore):
    stored = Stored("one")
    backups.save(file)
    stored.announce("lost")
    cached = cache._cache[stored.id]
    restore()
    for texts in ["one", "two"], ["one", "two", "three"]:
        stored.announce(texts[-1])
        cache.remember(stored.id, cached)
        assert stored.announced() == texts


def test_a_restore_brings_no_stopped_link_back_and_the_host_keeps_theirs(file, restore):
    stored = Stored()
    presented(keys.set_host_key("old host"))
    backups.save(file)
    seating.free(stored.id, "1", Submission.by("arbitrator"))
    presented(keys.set_host_key("new host"))
    restore()
    ring = ["old host", "new host", *stored.keys.players.values()]
    assert [grant.key for grant in keys.grants(ring)] == ["new host", stored.keys.players["2"]]


NEWER = "INSERT INTO django_migrations (app, name, applied) VALUES ('store', '9999', '2030-01-01')"
FAULTY = {
    "empty": (lambda file: file.write_bytes(b""), "malformed"),
    "text": (lambda file: file.write_text("name,faction\n" * 100), "malformed"),
    "cut short": (lambda file: file.write_bytes(file.read_bytes()[:-5000]), "malformed"),
    "a page of noise": (
        lambda file: file.write_bytes(
            (old := file.read_bytes())[:8192] + b"x" * 4096 + old[12288:]
        ),
        "malformed",
    ),
    "another program's": (partial(alter, sql="DROP TABLE django_migrations"), "malformed"),
    "newer tables": (partial(alter, sql=NEWER), "newer_version"),
    "newer events": (partial(alter, sql="UPDATE entry SET format = format + 1"), "newer_version"),
}


@pytest.mark.parametrize("fault", FAULTY)
def test_a_faulty_backup_is_refused_and_changes_nothing(file, restore, fault):
    spoil, code = FAULTY[fault]
    Stored("one")
    backups.save(file)
    spoil(file)
    Stored("two")
    before = everything()
    refused = refusal(restore)
    assert (refused.code, str(file) in refused.detail) == (code, True)
    assert everything() == before
    assert list(file.parent.iterdir()) == [file]


@pytest.fixture
def older(settings, tmp_path_factory, monkeypatch):
    """A campaign in a database that lacks the program's latest migration."""
    stored, today = Stored("one"), Schema().executor.loader.graph.leaf_nodes()
    package = tmp_path_factory.mktemp("next_version")
    shutil.copytree(*migrations.__path__, package, dirs_exist_ok=True)
    shutil.copy(later_migration.__file__, package)
    monkeypatch.syspath_prepend(package.parent)
    settings.MIGRATION_MODULES = {"store": package.name}
    assert Schema().behind
    yield stored
    Schema().executor.migrate(today)


def test_the_migrations_make_the_tables_that_the_models_describe():
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_a_backup_from_an_older_version_is_brought_up_to_date(older, file, restore, tmp_path):
    backups.save(file)
    assert Schema().behind, "a backup must not migrate under a running server"
    upkeep.migrate(tmp_path)
    older.announce("two")
    restore()
    assert not Schema().behind
    older.announce("three")
    assert older.announced() == ["one", "three"]


def test_servers_that_start_at_once_migrate_once_and_back_sqlite_up_first(older, tmp_path):
    kept = list(filter(None, at_once(*[partial(upkeep.migrate, tmp_path)] * 3)))
    assert not Schema().behind
    assert len(kept) == (connection.vendor == "sqlite")
    for file in kept:
        with closing(sqlite3.connect(file)) as backup:
            count = "SELECT (SELECT count(*) FROM django_migrations), count(*) FROM entry"
            assert backup.execute(count).fetchone() == (2, 2)


def test_a_migration_that_is_cut_off_leaves_the_tables_as_they_were(older, tmp_path, monkeypatch):
    def cut_off(*_):
        raise KeyboardInterrupt

    tables = connection.introspection.table_names()
    with monkeypatch.context() as patch:
        patch.setattr(type(Schema().executor), "record_migration", cut_off)
        with pytest.raises(KeyboardInterrupt):
            upkeep.migrate(tmp_path)
    assert connection.introspection.table_names() == tables
