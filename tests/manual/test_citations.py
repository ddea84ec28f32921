"""Each ruling and club case that the source or a test cites is defined in the manual."""

import re
import tomllib

import pytest

from tests.manual.pages import PAGES, sources, text

LETTERS = "".join(re.findall(r"^\| ([A-Z]) \|", text("rulings.md"), re.MULTILINE))
DICE = {"D10", "D12", "D20", "D66"}  # The smaller dice are spelled like rulings that exist.


def rulings_in(code):
    return set(re.findall(rf"\b[{LETTERS}]\d\d?\b", code)) - DICE


def rulings_in_test_names(code):
    leading = re.findall(r"def test_((?:[a-z]\d\d?_)+)", code)
    return {ruling for ids in leading for ruling in rulings_in(ids.upper().replace("_", " "))}


def rulings_explained(toml):
    return {rule["ruling"] for rule in tomllib.loads(toml)["rule"] if "ruling" in rule}


def cases_in(code):
    """In a test's name or in a sentence, but not the `case 1:` of a match statement."""
    return set(re.findall(r"(?:_case_|\bCase |\S case |\(case )(\d+)", code))


def undefined(pattern, cited_in, defined):
    files = {p: code for p, code in sources(pattern).items() if not p.startswith("tests/manual/")}
    cited = {(path, each) for path, code in files.items() for each in cited_in(code)}
    return sorted((path, each) for path, each in cited if each not in defined)


@pytest.mark.parametrize(
    ("pattern", "cited_in"),
    [
        ("src/**/*.py", rulings_in),
        ("src/**/*.toml", rulings_in),
        ("src/**/explanations.toml", rulings_explained),
        ("tests/**/*.py", rulings_in_test_names),
        ("docs/*.md", rulings_in),
    ],
)
def test_each_ruling_that_is_cited_is_defined(pattern, cited_in):
    manual = "\n".join(map(text, PAGES))
    defined = set(re.findall(r"^\| ([A-Z]\d+) \|", manual, re.MULTILINE))
    assert undefined(pattern, cited_in, defined=()), "the search finds no citation at all"
    assert undefined(pattern, cited_in, defined) == []


@pytest.mark.parametrize("pattern", ["src/**/*.py", "src/**/*.toml", "tests/**/*.py"])
def test_each_case_that_is_cited_is_defined(pattern):
    defined = set(re.findall(r"^\| (\d+) \|", text("club-cases.md"), re.MULTILINE))
    assert undefined(pattern, cases_in, defined) == []


def test_citations_are_told_from_dice_and_match_statements():
    assert rulings_in("Rolls a D66 or 2D6 (C15, N3).  # noqa: F401") == {"C15", "N3"}
    assert rulings_in_test_names("def test_a9_c15_a_d20_is_rolled():") == {"A9", "C15"}
    code = "def test_case_40_x():  # Case 41, like case 42\n    case 1:"
    assert cases_in(code) == {"40", "41", "42"}
