"""A later version changes a game. Each change either just works, or is caught until it has an
upgrade. The game here is as small as a plug-in can be."""

from io import BytesIO
from typing import Annotated

import msgspec
import pytest
from msgspec import Meta, defstruct

from arbitrator.engine import registry
from arbitrator.engine.campaign import Campaign, Charter
from arbitrator.engine.events import Public
from arbitrator.engine.history.journal import Entry
from arbitrator.engine.input.reading import read
from arbitrator.engine.refusal import Malformed, Refusal
from arbitrator.engine.roster import AddPlayer
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.seats import ARBITRATOR, SPECTATOR
from arbitrator.engine.state import Settings, State, Tables
from arbitrator.engine.storage.upgrades import Upgrade, rename
from arbitrator.engine.views import View, outline
from arbitrator.formats.campaigns import archive_writer
from arbitrator.formats.campaigns.archive_reader import read_archive
from arbitrator.formats.packs.pack_reader import read_pack
from arbitrator.formats.packs.pack_writer import write_pack
from arbitrator.store.access.keys import Submission
from arbitrator.store.catalogue import campaigns
from arbitrator.store.catalogue.rows import row_of
from arbitrator.store.journal import cache
from checks.schema import lacking_an_upgrade, snapshot, snapshot_file
from tests.club import MONDAY, ScriptedDice

UP_TO_9, UP_TO_3 = (Annotated[int, Meta(le=most)] for most in (9, 3))
HITS = [("hits", UP_TO_9, 0)]
LIVES = [("lives", UP_TO_9, 1)]
PRIZES = [("prizes", Annotated[tuple[str, ...], Meta(max_length=2)])]


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Makes a version of the game, and installs it in place of the one before."""

    def make(shot=HITS, settings=LIVES, tables=PRIZES, more_toml="", name="Fired", **more):
        toml = tmp_path / f"tables-{len(list(tmp_path.iterdir()))}.toml"
        toml.write_text(f'prizes = ["Gold", "Tin"]\n{more_toml}')
        parts = [
            ("settings", defstruct("Rules", settings, bases=(Settings,), kw_only=True)),
            ("tables", defstruct("Charts", tables, bases=(Tables,), kw_only=True)),
        ]
        fields = {"shots": tuple[defstruct("Shot", shot, frozen=True), ...]}
        body = {"__annotations__": fields, "describe": lambda self, name: "Bang."}
        fired = type(Public)(name, (Public,), body, tag=more.pop("tag", "fired"))
        rules = RuleSet(
            id="duel",
            name="Duel",
            summary="",
            state=defstruct("Duel", parts, bases=(State,), kw_only=True),
            tables=toml,
            join=AddPlayer,
            commands=(),
            events=(fired,),
            view=lambda state, viewer: View(**outline(state, len), awaited={}, board={}),
            awaited=lambda state: {},
            **more,
        )
        point = type("EntryPoint", (), {"load": staticmethod(lambda: rules)})
        monkeypatch.setattr(
            registry, "_entry_points", lambda group: {"duel": point} if group == "rulesets" else {}
        )
        registry.rule_set.cache_clear()
        return rules

    yield make
    registry.rule_set.cache_clear()


def with_entry(campaign, event):
    return campaign.caught_up([Entry(len(campaign.journal) + 1, MONDAY, ARBITRATOR, (event,))])


def do(campaign, **body):
    return campaign.play(ARBITRATOR, campaign.rules.read_command(body), MONDAY, ScriptedDice())


def shot(campaign, hits):
    stored = {"type": "fired", "shots": [{"hits": hits}]}
    return with_entry(campaign, msgspec.convert(stored, campaign.rules.stored_types["fired"]))


def played(rules):
    founded = Campaign.found(rules, Charter("Dawn", settings={"lives": 8}), MONDAY, ScriptedDice())
    return shot(do(founded, type="change_settings", lives=9), 7)


@pytest.fixture(params=["database", "export"])
def keep(request):
    """Stores a campaign, and gives the function that opens it again."""

    def in_an_export(campaign):
        file = b"".join(archive_writer.lines(archive_writer.Archive(campaign)))
        return lambda: read_archive(BytesIO(file)).campaign

    def in_the_database(campaign):
        request.getfixturevalue("db")
        made = campaigns.adopt(campaign, Submission.by(), player_keys=False)
        return lambda: cache.replayed(row_of(made.id))

    return in_an_export if request.param == "export" else in_the_database


@pytest.mark.parametrize("rules", registry.installed(), ids=lambda rules: rules.id)
def test_what_a_game_stores_is_as_its_snapshot_says(rules):
    committed = snapshot_file(rules).read_text(encoding="utf-8")
    if advice := lacking_an_upgrade(rules, committed):
        pytest.fail(advice)
    assert snapshot(rules) == committed, "the change is safe, so run: python -m checks.schema"


BREAKING = {
    "fired.shots[].hits is gone": {"shot": [("wounds", int, 0)]},
    "fired is gone": {"tag": "shot"},
    "settings.lives is gone": {"settings": [("hearts", int, 1)]},
    "the default of fired.shots[].hits was 0": {"shot": [("hits", int, 1)]},
    "fired.shots[].hits was int, and is now str": {"shot": [("hits", str, "")]},
    "fired.shots[].range is new, and has no default": {"shot": [("range", int), *HITS]},
    "tables.guns is new, and has no default": {"tables": [*PRIZES, ("guns", list[str])]},
}


@pytest.mark.parametrize("fault", BREAKING)
def test_a_breaking_change_is_caught_until_there_is_an_upgrade(release, fault):
    before = snapshot(release())
    advice = lacking_an_upgrade(release(**BREAKING[fault]), before)
    assert f"  - {fault}\n" in advice
    assert "add an `Upgrade`" in advice
    assert not lacking_an_upgrade(release(**BREAKING[fault], upgrades=[Upgrade()]), before)


def test_a_class_or_a_field_can_be_renamed_if_it_keeps_its_stored_name(release, keep):
    rules = release()
    before, reopen = snapshot(rules), keep(played(rules))
    renamed = release(name="Volley", shot=[("wounds", int, msgspec.field(name="hits", default=0))])
    assert snapshot(renamed) == before
    assert reopen().latest.events[0].shots[0].wounds == 7


def test_so_can_a_setting_which_forms_commands_and_packs_still_know_by_that_name(release, keep):
    reopen = keep(played(release()))
    release(settings=[("hearts", UP_TO_9, msgspec.field(name="lives", default=1))])
    after = reopen()
    [offer] = after.actions(ARBITRATOR, types=["change_settings"])
    settings = do(after, **offer.body({"lives": 2})).state.settings
    assert settings.hearts == 2
    assert read_pack(write_pack(after.rules, settings).encode()).settings == {"lives": 2}


def test_an_old_value_past_a_tighter_bound_does_not_hold_up_other_changes(release, keep):
    reopen = keep(played(release()))
    release(settings=[("lives", UP_TO_3, 1)])
    settings = do(reopen(), type="change_settings", time_zone="Europe/Oslo").state.settings
    assert (settings.lives, settings.time_zone) == (9, "Europe/Oslo")


def test_a_renamed_field_and_setting_are_upgraded_and_the_log_reads_as_it_did(release, keep):
    def rename_hits(fired, notes):
        for each in fired["shots"]:
            rename(each, "hits", "wounds")
        return [fired]

    before = played(release())
    reopen, pack = keep(before), write_pack(before.rules, before.state.settings)
    upgrade = Upgrade(
        events=[("fired", rename_hits)], settings=lambda values: rename(values, "lives", "hearts")
    )
    release(shot=[("wounds", int, 0)], settings=[("hearts", int, 1)], upgrades=[upgrade])
    after = reopen()
    assert (after.latest.events[0].shots[0].wounds, after.state.settings.hearts) == (7, 9)
    assert list(after.log(SPECTATOR)) == list(before.log(SPECTATOR))
    assert read_pack(pack.encode()).settings == {"hearts": 9}
    assert keep(after)().state == after.state, "what is upgraded once is not upgraded again"


def test_a_tighter_bound_holds_new_input_and_not_history(release, keep, monkeypatch):
    def check(self):
        raise ValueError("no prize is good enough")

    rules = release()
    before, reopen = snapshot(rules), keep(played(rules))
    one_prize = [("prizes", Annotated[tuple[str, ...], Meta(max_length=1)])]
    tight = release([("hits", UP_TO_3, 0)], [("lives", UP_TO_3, 1)], one_prize)
    monkeypatch.setattr(tight.tables_type, "check", check)
    assert snapshot(tight) == before
    after = reopen()
    assert (after.latest.events[0].shots[0].hits, after.state.settings.lives) == (7, 9)
    assert after.state.tables.prizes == ("Gold", "Tin")
    with pytest.raises(Malformed, match="at most 3"):
        do(after, type="change_settings", lives=4)
    with pytest.raises(Malformed, match="No prize is good enough"):
        read({"prizes": ["Gold"]}, tight.tables_type)


def test_a_new_table_is_the_standard_one_and_a_new_setting_has_its_default(release, keep):
    rules = release()
    before, reopen = snapshot(rules), keep(played(rules))
    settings, tables = [*LIVES, ("paces", int, 10)], [*PRIZES, ("guns", tuple[str, ...])]
    larger = release(settings=settings, tables=tables, more_toml='guns = ["Pistol"]')
    assert not lacking_an_upgrade(larger, before)
    state = reopen().state
    assert (state.tables.guns, state.settings.paces) == (("Pistol",), 10)


def test_an_upgrade_forgets_what_was_undone(release, keep):
    def add_up(fired, notes):
        notes["hits"] = notes.get("hits", 0) + fired["shots"][0]["hits"]
        return [fired | {"shots": [{"hits": notes["hits"]}]}]

    undone = do(shot(played(release()), 5), type="undo", reason="A slip")
    reopen = keep(shot(undone, 1))
    release(upgrades=[Upgrade(events=[("fired", add_up)])])
    assert reopen().latest.events[0].shots[0].hits == 7 + 1


def test_what_a_newer_plug_in_stored_is_refused_with_advice_to_upgrade_it(release, keep):
    newer = release(upgrades=[Upgrade()])
    reopen, pack = keep(played(newer)), write_pack(newer).encode()
    release()
    for opening in (reopen, lambda: read_pack(pack)):
        with pytest.raises(Refusal, match=r"written by a newer Duel\. Upgrade Duel"):
            opening()


def test_a_subclass_of_an_event_is_not_stored_under_its_parents_name():
    class Won(Public, frozen=True, tag="game_won"):
        pass

    class WonOutright(Won, frozen=True):
        pass

    assert (Won.tag(), WonOutright.tag()) == ("game_won", "won_outright")
