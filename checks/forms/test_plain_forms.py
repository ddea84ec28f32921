"""Forms that lead to another page, judged by what they send."""

import pytest

from arbitrator.engine.registry import installed
from checks.forms.thumb import NO_CONNECTION, WAITING


@pytest.fixture(scope="module")
def found(site):
    """Most are the same in every game, and are tried once."""
    found = {}
    for rules in installed():
        found = site.plain(rules) | found
    assert found
    return list(found.values())


@pytest.fixture
def forms(found, announced):
    return announced("plain", found)


def filled_in(thumb, form):
    """Gives the spot to tap."""
    copy = thumb.take_up(form.stance.campaign, form.who)
    thumb.page.goto(copy.address(form.page.address))
    thumb.ask("fillBlanks", form.form)
    thumb.phone.submits = 0
    return thumb.ask("plainButton", form.form, form.button)


def test_a_double_tap_sends_it_once_and_presses_nothing_else(forms, thumb):
    for form in forms:
        spot = filled_in(thumb, form)
        with thumb.next_page() as arrival:
            thumb.double_tap(spot, then=arrival)

        assert len(thumb.ask("landed")) == 1
        assert thumb.phone.submits == 1


def test_in_an_outage_it_keeps_the_page_and_what_was_typed_until_it_is_sent(forms, thumb):
    for form in forms:
        spot = filled_in(thumb, form)
        typed = thumb.ask("typed", form.form)
        with thumb.next_page() as arrival:
            with thumb.phone.offline():
                thumb.tap(spot)
                thumb.phone.until(lambda: thumb.shows(NO_CONNECTION))
                assert thumb.shows(WAITING)
                assert thumb.ask("typed", form.form) == typed
                assert thumb.phone.submits == 0
            arrival()

        assert thumb.phone.submits == 1
