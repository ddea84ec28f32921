"""Each command's forms, judged by what the server stored."""

from uuid import uuid4

import pytest

from arbitrator.engine.registry import installed
from checks.fixtures import opened
from checks.forms.positions import commands_with_forms, moves_on, offers_like, prefix, words_of
from checks.forms.survey import role_of
from checks.forms.thumb import NO_CONNECTION, REFUSED, WAITING, Attempt

COMMANDS = [
    pytest.param((rules, tag), id=f"{rules.id}-{tag}")
    for rules in installed()
    for tag in commands_with_forms(rules)
]


@pytest.fixture(params=COMMANDS, scope="module")
def found(request, site):
    """A command's form on each kind of page that draws it."""
    rules, tag = request.param
    found = [move for move in site.moves(rules) if move.offer.type == tag]
    assert found, f"“{tag}” is drawn on no page that was reached"
    return found


@pytest.fixture
def moves(found, announced):
    return announced(found[0].stance.campaign.rules.id, found)


def test_a_double_tap_is_one_move_and_presses_nothing_else(moves, thumb):
    for move in moves:
        attempt = Attempt(thumb, move, press=thumb.double_tap)
        attempt.prepare()
        attempt.send(then=thumb.settle)

        again = move.offer.command.repeatable
        assert not thumb.refusals()
        assert attempt.copy.stored() == [move.offer.type] * (1 + again)
        assert len(thumb.ask("landed")) == attempt.presses + again


def test_a_stale_page_keeps_its_word_or_says_why_not(moves, thumb):
    for move in moves:
        attempt, offer = Attempt(thumb, move), move.offer
        attempt.prepare()
        copy = attempt.copy
        for viewer, body in moves_on(move.stance.campaign, move.actor, offer):
            # The server's own dice may rule some of them out.
            copy.api.post(role_of(viewer), body, nonce=uuid4().hex)
        meanwhile, length = copy.stored(), copy.length()
        assert meanwhile, "the campaign did not move on"
        attempt.send(then=thumb.settle)

        saved = copy.stored()[len(meanwhile) :]
        if any(thumb.refusals()):
            assert thumb.shows(REFUSED)
            assert not saved
            continue
        assert saved == [offer.type]
        then = prefix(opened(copy.api.export()), length)
        standing = offers_like(then, move.actor, {"type": offer.type, **offer.fixed})
        assert words_of(offer) in map(words_of, standing), f"it was saved after {meanwhile}"
        assert offer.command.timeless or then.state.round == move.stance.campaign.state.round


def test_a_hung_request_shows_as_waiting_and_is_saved_once(moves, thumb):
    for move in moves:
        attempt, command = Attempt(thumb, move), move.offer.command
        attempt.prepare()
        with thumb.phone.answers_held() as arrival:
            attempt.send()
            assert thumb.shows(WAITING)
            arrival()
            # A further tap on the one is another move, and the other's button has gone.
            if not (command.repeatable or command.previewed):
                attempt.prepare()
                attempt.send(again=True)
            assert thumb.page.locator(WAITING).count() == 1
        thumb.settle()

        assert not thumb.refusals()
        assert attempt.copy.stored() == [move.offer.type]


def test_a_tap_in_an_outage_can_be_taken_back_or_else_outlasts_a_reload(moves, thumb):
    for move in moves:
        attempt = Attempt(thumb, move)
        attempt.prepare()
        with thumb.phone.offline():
            attempt.send()
            thumb.phone.until(lambda: thumb.shows(NO_CONNECTION))
            assert thumb.shows(WAITING)
            thumb.tap(thumb.ask("find", WAITING))
            assert not thumb.shows(WAITING)

        attempt.prepare()
        with thumb.phone.requests_held():
            with thumb.phone.offline():
                attempt.send()
            thumb.page.reload()
            assert thumb.shows(WAITING)
            assert not attempt.copy.stored()
        thumb.settle()

        assert not thumb.refusals()
        assert attempt.copy.stored() == [move.offer.type]
