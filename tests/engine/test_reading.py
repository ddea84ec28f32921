"""Refusals are reworded from msgspec's English, so each case here provokes the real message."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Annotated, Literal

import msgspec
import pytest
from msgspec import Meta, Struct

from arbitrator.engine.input.reading import REWORDINGS, Checked, read
from arbitrator.engine.limits import Count, Name, Text
from arbitrator.engine.refusal import Malformed
from arbitrator.games.necromunda.rules.gangs.founding import Link


class Side(Checked, frozen=True, forbid_unknown_fields=True):
    gang_rating: Count

    def check(self):
        if self.gang_rating == 13:
            raise ValueError("that is unlucky")


class Report(Checked, frozen=True):
    sides: tuple[Side, ...] = ()
    by_name: Mapping[str, Side] = {}
    by_number: Mapping[int, Side] = {}


class Attack(Struct, tag="attack"):
    pass


def bounded(kind, **bounds):
    return Annotated[kind, Meta(**bounds)]


LONG = "x" * 200
CASES = {
    "missing field": ({}, Side, "“gang_rating” is needed."),
    "unknown field": ({"luck": 1}, Side, "There is no field called “luck”."),
    "long unknown field": ({LONG: 1}, Side, f"There is no field called “{LONG[:80]}”."),
    "long text": (LONG, Name, "At most 80 characters are allowed."),
    "not a link": ("ftp://x", Link, "This must be a link that starts with https://."),
    "blank text": (" ", Text, "This cannot be blank."),
    "two lines": ("a\nb", Name, "This must be one line of text, and not blank."),
    "small int": (-1, Count, "This must be at least 0."),
    "small float": (0.25, bounded(float, ge=0.5), "This must be at least 0.5."),
    "large int": (101, Count, "This must be at most 100."),
    "large float": (8.0, bounded(float, le=7.5), "This must be at most 7.5."),
    "long list": ([1, 2, 3], bounded(list, max_length=2), "At most 2 are allowed."),
    "long mapping": (dict.fromkeys("abc"), bounded(dict, max_length=2), "At most 2 are allowed."),
    "short list": ([], bounded(list, min_length=1), "Give at least 1."),
    "short mapping": ({}, bounded(dict, min_length=1), "Give at least 1."),
    "not an int": (1.5, int, "This must be a whole number."),
    "not an optional int": ("many", int | None, "This must be a whole number."),
    "not a float": ("many", float, "This must be a number."),
    "not text": (None, str, "This must be text."),
    "not a bool": ("perhaps", bool, "This must be true or false."),
    "not a list": (1, tuple[int, ...], "This must be a list."),
    "not an object": ([], Side, "This must be a set of named fields."),
    "unknown choice": ("c", Literal["a", "b"], "'c' is not one of the choices."),
    "long unknown choice": (LONG, Literal["a"], f"'{LONG[:79]} is not one of the choices."),
    "unknown tag": ({"type": "flee"}, Attack, "Type: 'flee' is not one of the choices."),
    "impossible date": ("2027-13-01", date, "This must be a date such as 2027-01-04."),
    "not a date": ([], date, "This must be a date such as 2027-01-04."),
}


def refusal(data, shape, **options):
    with pytest.raises(Malformed) as refused:
        read(data, shape, **options)
    return refused.value.detail


def pattern_matched(data, shape):
    with pytest.raises(msgspec.ValidationError) as error:
        msgspec.convert(data, shape)
    fault = str(error.value).partition(" - at `")[0]
    return next((each for each, _ in REWORDINGS if re.fullmatch(each, fault, re.DOTALL)), None)


@pytest.mark.parametrize("from_text", [False, True])
@pytest.mark.parametrize(("data", "shape", "sentence"), CASES.values(), ids=CASES)
def test_a_fault_is_told_in_plain_words(data, shape, sentence, from_text):
    assert refusal(data, shape, from_text=from_text) == sentence


def test_every_rewording_has_a_case():
    matched = {pattern_matched(data, shape) for data, shape, _ in CASES.values()}
    assert matched == {pattern for pattern, _ in REWORDINGS}


@pytest.mark.parametrize(
    ("data", "sentence"),
    [
        ([], "Report: this must be a set of named fields."),
        ({"sides": 1}, "Report, sides: this must be a list."),
        ({"sides": [{"gang_rating": 1}, {}]}, "Report, sides 2: “gang_rating” is needed."),
        (
            {"by_name": {"Ash": {"gang_rating": -1}}},
            "Report, by name, gang rating: this must be at least 0.",
        ),
        ({"by_number": {"Ash": {}}}, "Report, by number: this must be a whole number."),
        ({"sides": [{"gang_rating": 13}]}, "Report, sides 1: that is unlucky."),
    ],
    ids=["the whole", "a field", "in a list", "in a mapping", "a mapping's key", "by a check"],
)
def test_the_place_of_a_fault_is_told_in_words(data, sentence):
    assert refusal(data, Report, place="Report") == sentence


def test_a_message_with_no_rewording_still_gives_the_place_and_the_fault():
    shape = msgspec.defstruct("Crew", [("cost", bounded(int, multiple_of=5))])
    assert pattern_matched({"cost": 7}, shape) is None
    sentence = refusal({"cost": 7}, shape, place="Crew")
    assert sentence == "Crew, cost: Expected `int` that's a multiple of 5."
