"""A form that is sent later than it was drawn keeps its terms, or is refused with the new ones."""

import time
from html import unescape

import pytest

from arbitrator.store.models import CampaignRow, EntryRow
from tests.remote import Remote, bearer
from tests.visitor import bookmark, forms


def dominion(http):
    """In its first cycle, with a known map. Anyone may challenge at once."""
    club = Remote(http, players=("Ash", "Bone", "Cog"), settings={"advisory_order": True})
    club.do("arbitrator", "enter_map", held={}, unclaimed="Tunnels, Workshop, Sludge Sea")
    club.do("arbitrator", "start")
    return club


def territory(club, name):
    return next(each["id"] for each in club.view()["board"]["territories"] if each["name"] == name)


def challenge(club, gang, opponent, stake):
    club.do(gang, "issue_challenge", opponent=opponent, stake=territory(club, stake), dice=[4, 4])


class OpenForm:
    """A form as it was drawn for somebody, to be sent later."""

    def __init__(self, club, who, screen, *marks):
        self.http, self.url, self.key = club.http, club.home + screen, bearer(club.keys[who])
        self.marks = marks
        self.take_from(self.http.get(self.url, headers=self.key))

    def take_from(self, page):
        drawn = (
            form for form in forms(page) if all(m in form.get("_fixed", "") for m in self.marks)
        )
        self.values = next(drawn)

    def send(self, **typed):
        answer = self.http.post(self.url, data=self.values | typed, headers=self.key)
        answer.says = unescape(answer.text)
        return answer


def test_a_free_decline_that_has_come_to_cost_a_territory_is_refused_with_its_price(http):
    club = dominion(http)
    challenge(club, "1", "3", "Tunnels")
    challenge(club, "2", "3", "Workshop")
    decline = OpenForm(club, "3", "", "decline_challenge", '"battle":"2"')
    club.do("1", "withdraw_challenge", battle="1")
    answer = decline.send()
    assert answer.status_code == 409
    assert "It now reads “Decline: Workshop goes to Bone”" in answer.says
    assert not any(each["holder"] for each in club.view()["board"]["territories"])


def test_a_pass_from_one_cycle_does_not_pass_the_next(http):
    club = dominion(http)
    passing = OpenForm(club, "1", "", '"pass"')
    club.do("arbitrator", "close_cycle")
    assert "It is now cycle 2." in passing.send().says
    assert "1" in club.view()["awaited"]


def test_other_players_moves_do_not_refuse_one_that_they_leave_alone(http):
    club = dominion(http)
    issuing = OpenForm(club, "1", "", "issue_challenge")
    challenge(club, "2", "3", "Workshop")
    club.do("arbitrator", "announce", text="Thursday")
    assert issuing.send(opponent="2", stake=territory(club, "Tunnels")).status_code == 200
    assert len(club.view()["board"]["battles"]) == 2


def test_an_answer_does_not_reach_another_challenge_that_took_an_undone_ones_id(http):
    club = dominion(http)
    challenge(club, "1", "3", "Tunnels")
    accept = OpenForm(club, "3", "", "accept_challenge")
    club.do("arbitrator", "undo", reason="The wrong stake")
    challenge(club, "1", "3", "Workshop")
    assert "A move has been undone since" in accept.send().says


def go_back_to(club, number):
    """Leave the database as restoring a backup of that many entries would."""
    entries = EntryRow.objects.filter(campaign=club.id)
    entries.filter(number__gt=number).delete()
    CampaignRow.objects.filter(id=club.id).update(head=entries.get(number=number).stamp)


def test_a_report_from_before_a_restore_does_not_report_the_battle_that_now_has_its_id(http):
    club = dominion(http)
    backup = EntryRow.objects.filter(campaign=club.id).count()
    club.do("arbitrator", "arrange_battle", gangs=["1", "2"], scenario="The Trap")
    report = OpenForm(club, "1", "", "report_battle")
    seen = bookmark(club.get("1", club.home).text)
    go_back_to(club, backup)
    club.do("arbitrator", "arrange_battle", gangs=["1", "3"], scenario="The Trap")

    assert "restored from a backup" in club.get("1", club.home, seen=seen).text
    answer = report.send(winner="1")
    assert (answer.status_code, "restored from a backup" in answer.says) == (409, True)
    report.take_from(answer)
    assert "winner" not in report.values
    assert club.view()["board"]["battles"][0]["stage"] == "accepted"


def test_a_settings_form_left_open_saves_only_what_was_changed_in_it(http):
    club = dominion(http)
    settings = OpenForm(club, "arbitrator", "rules/", "change_settings")
    club.do("arbitrator", "change_settings", cycle_days=14, confirm_results=True)
    assert settings.send(challenge_cap="2").status_code == 200
    wanted = {"cycle_days": 14, "confirm_results": True, "challenge_cap": 2}
    assert club.view()["settings"].items() >= wanted.items()


def test_a_refused_form_keeps_what_was_typed_and_shows_the_rest_as_it_now_is(http):
    club = dominion(http)
    settings = OpenForm(club, "arbitrator", "rules/", "change_settings")
    club.do("arbitrator", "change_settings", cycle_days=14)
    settings.take_from(settings.send(challenge_cap="-1"))
    assert (settings.values["challenge_cap"], settings.values["cycle_days"]) == ("-1", "14")


def test_a_field_left_alone_does_not_write_an_old_value_back(http):
    club = dominion(http)
    renaming = OpenForm(club, "1", "player/1/", '"rename"')
    club.do("1", "rename", name="Ember")
    assert "“Name” is now Ember." in renaming.send(player="Sam").says
    assert club.view()["players"][0]["name"] == "Ember"


def test_closing_a_cycle_does_not_settle_a_battle_that_its_form_never_listed(http):
    club = dominion(http)
    closing = OpenForm(club, "arbitrator", "desk/", "close_cycle")
    challenge(club, "1", "3", "Tunnels")
    assert "It now asks “Ash v Cog" in closing.send().says
    assert club.view()["round"] == 1


def test_an_order_that_has_become_the_last_is_not_revealed_without_its_warning(http):
    club = Remote(http, "dallaran", ["Ash", "Bone"]).play(until=lambda v: v["phase"] == "maneuver")
    holding = OpenForm(club, "1", "", '"hold"')
    club.do("2", "give_order", order="hold")
    answer = holding.send()
    assert "It could no longer be undone." in answer.says
    holding.take_from(answer)
    assert holding.send().status_code == 200


def test_a_tap_that_arrives_after_its_sender_gave_up_is_never_played(http):
    club = dominion(http)
    passing = OpenForm(club, "1", "", '"pass"')
    assert passing.send(_expires=int(time.time()) - 1).status_code == 408
    assert "1" in club.view()["awaited"]


def test_asking_again_about_a_tap_that_was_played_says_so_even_once_it_has_expired(http):
    club = dominion(http)
    passing = OpenForm(club, "1", "", '"pass"')
    first = passing.send(_expires=int(time.time()) + 60)
    assert passing.send(_expires=1).url == first.url != passing.url


@pytest.mark.parametrize(("stated", "status"), [(True, 409), (False, 200)])
def test_a_program_is_held_to_terms_only_if_it_states_them(http, stated, status):
    club = dominion(http)
    (offer,) = club.actions("1", "pass")
    club.do("arbitrator", "close_cycle")
    terms = {"terms": offer["terms"]} if stated else {}
    assert club.post("1", offer["example"] | terms).status_code == status


def test_the_terms_of_a_move_offered_in_a_players_place_are_that_players_own(http):
    club = dominion(http)
    offer = club.actions("arbitrator", "issue_challenge")[0]
    assert club.post("arbitrator", offer["example"] | {"terms": offer["terms"]}).status_code == 200


def test_terms_that_were_never_offered_are_refused_as_malformed(http):
    club = dominion(http)
    assert club.post("1", {"type": "pass", "terms": "mine"}).json()["code"] == "malformed"


def test_undo_says_whose_move_it_takes_back(http):
    club = dominion(http)
    club.do("1", "pass")
    (undo,) = club.actions("arbitrator", "undo")
    assert undo["hint"] == "Ash: Ash passed their turn to challenge."
