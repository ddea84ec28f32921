"""What version 1 stored can be amended by today's rules."""

from arbitrator.engine.actions import Subject
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.games.dallaran.rules.board.retracing import retrace
from checks import fixtures
from tests.dallaran.test_conformance import holdings
from tests.stored.frozen import NAMES, V1, campaign


def stored():
    short = map(fixtures.opened, fixtures.exports(V1 / "short", "dallaran"))
    return [*short, *(campaign(name) for name in NAMES if name.startswith("dallaran"))]


def test_its_accounts_retrace_to_its_map_and_its_unfought_invasions_can_be_amended():
    stages = set()
    for each in stored():
        for battle in each.view(ARBITRATOR).contests():
            assert holdings(retrace(each.state, battle).now) == holdings(each.state.planets)
            if battle.id in each.state.round_numbered(battle.round).unfought:
                stages.add(battle.stage)
                about = Subject("battle", battle.id)
                assert each.actions(ARBITRATOR, about=about, types=["amend_result"])
    assert stages == {"ceded", "void"}


def test_the_planets_that_its_amendments_changed_are_not_taken_for_rulings():
    causes = []
    for each in stored():
        for entry in each.journal.history():
            tags = {event.tag() for event in entry.events}
            if "result_amended" in tags and "conflict_found" not in tags:
                causes += [e.cause for e in entry.events if e.tag() == "planet_changed"]
    assert set(causes) == {"amendment"}
