from dataclasses import replace

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arbitrator.engine.events import Undoable
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import ARBITRATOR, SPECTATOR, Viewer
from arbitrator.games.dallaran.rules import RULES
from arbitrator.games.dallaran.rules.orders import sealing
from tests.dallaran.cluster import CHAOS, ELDAR, TYRANID, standing_in, three_armies
from tests.dallaran.twins import differing_in_a_card, differing_in_an_order
from tests.secrecy import leaks, outsiders, served


def told(one, other, knower):
    return leaks(one, other, outsiders(one, knower))


def told_over_http(one, other, knower):
    rival = Viewer(seat=next(seat for seat in one.state.seats if seat != knower))
    return leaks(one, other, [rival, SPECTATOR, ARBITRATOR, standing_in(knower)], served)


@settings(max_examples=15)
@given(differing_in_an_order())
def test_nobody_else_can_tell_which_order_a_player_gave_or_whether_it_changed(twins):
    assert twins[0].state.secrets != twins[1].state.secrets
    assert told(*twins) == []


@settings(max_examples=15)
@given(differing_in_a_card())
def test_nobody_else_can_tell_which_card_a_planet_drew(twins):
    assert twins[0].state.secrets != twins[1].state.secrets
    assert told(*twins) == []


@pytest.mark.django_db
@pytest.mark.parametrize("differing", [differing_in_an_order, differing_in_a_card])
@settings(max_examples=3)
@given(data=st.data())
def test_no_page_and_no_answer_of_the_api_tells_either(differing, data):
    assert told_over_http(*data.draw(differing())) == []


def test_nobody_else_can_tell_a_secret_objective():
    one, other = (
        three_armies().do(ARBITRATOR, "begin_finale", picks=[0, 0, pick]).campaign
        for pick in (0, 1)
    )
    assert one.state.secrets != other.state.secrets
    assert told(one, other, ELDAR) == []


def test_an_invader_cannot_tell_their_own_artifact_from_an_idle_effect_before_the_wrap_up():
    one, other = (
        three_armies({"b1": card}).orders("invade b1").fight("b1").report(ELDAR).campaign
        for card in ("Eldar Artifact", "Lush Biomass")
    )
    assert told(one, other, CHAOS) == []


def test_previewing_an_amendment_cannot_be_used_to_look_for_an_artifact():
    one, other = (
        three_armies({"b1": card, "a1": "Ash Wastes", "c1": "Null Planet"})
        .orders("invade b1").fight("b1").report(CHAOS).close().campaign
        for card in ("Eldar Artifact", "Lush Biomass")
    )  # fmt: skip
    assert told(one, other, CHAOS) == []


def two_orders():
    one = three_armies().order(ELDAR, "explore a2")
    return one.campaign, three_armies().order(ELDAR, "hold").order(ELDAR, "explore a3").campaign


def test_the_comparison_catches_a_view_that_leaks():
    def careless(state, viewer):
        return msgspec.structs.replace(RULES.view(state, viewer), now=state.secrets)

    rules = replace(RULES, view=careless)
    one, other = (msgspec.structs.replace(each, rules=rules) for each in two_orders())
    assert (SPECTATOR, "view") in told(one, other, ELDAR)


def test_the_comparison_catches_a_refusal_that_leaks(monkeypatch):
    def taken(state, seat, order):
        return Refusal("taken", "Too late.") if order in state.secrets.orders.values() else None

    one, other = two_orders()
    monkeypatch.setattr(sealing, "illegal", taken)
    assert {viewer.seat for viewer, _ in told(one, other, ELDAR)} >= {CHAOS, TYRANID}


@pytest.mark.parametrize(
    ("attribute", "careless", "what"),
    [("undoable", Undoable.FREELY, "actions"), ("audience", lambda self: None, "version")],
)
def test_the_comparison_catches_a_change_of_order_that_shows(
    monkeypatch, attribute, careless, what
):
    monkeypatch.setattr(sealing.OrderChanged, attribute, careless)
    assert (ARBITRATOR, what) in told(*two_orders(), ELDAR)


@pytest.mark.django_db
def test_the_comparison_catches_a_page_that_shows_an_order(monkeypatch):
    """The leak: an arbitrator who stands in for a seat is taken into its confidence."""
    monkeypatch.setattr(Viewer, "own_seat", property(lambda viewer: viewer.seat))
    found = leaks(*two_orders(), [standing_in(ELDAR)], served)
    assert any(url.endswith("/secrets/") for _, url in found)
    assert any(url.startswith("/api/") for _, url in found)
