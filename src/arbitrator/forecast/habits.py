"""What the forecast assumes about a club. Every figure is a guess that the club can replace."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from arbitrator.engine.input.reading import read
from arbitrator.engine.input.shapes import shape_of
from arbitrator.engine.refusal import Malformed
from arbitrator.engine.tools import assumptions
from arbitrator.engine.words import listed


class Habits(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    games_a_week: assumptions.GamesAWeek = assumptions.USUAL_GAMES_A_WEEK
    declines: assumptions.Declines = assumptions.USUAL_DECLINES
    draws: assumptions.Draws = assumptions.USUAL_DRAWS
    skill: assumptions.Skill = assumptions.USUAL_SKILL
    strength: assumptions.Strength = assumptions.USUAL_STRENGTH
    raids: assumptions.Raids = assumptions.USUAL_RAIDS
    painting: assumptions.Painting = 0
    reveals: Annotated[int, Meta(title="Blips that each gang reveals in a round", ge=1, le=50)] = 2


def title_of(habit: str) -> str:
    return str(shape_of(Habits, habit).schema["title"])


def remembered(settings: Mapping[str, Any], relevant: Iterable[str]) -> dict[str, Any]:
    """The relevant habits that a campaign has saved among its settings."""
    return {name: settings[name] for name in relevant if name in settings}


def read_habits(typed: Mapping[str, Any], relevant: Iterable[str]) -> Habits:
    """The usual habits, with these in their place. One that would change nothing is refused."""
    known = list(relevant)
    if unknown := [name for name in typed if name not in known]:
        choices = f"Choose from {listed(known, 'or')}." if known else "It makes none."
        raise Malformed(f"This game's forecast has no assumption “{unknown[0][:80]}”. {choices}")
    return read(typed, Habits, place="Assumptions", from_text=True)
