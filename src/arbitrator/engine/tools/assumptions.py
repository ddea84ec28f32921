"""A club's habits, as the forecast assumes them.

No rule reads these. A game that has one among its settings, under the same name as in
`forecast.habits.Habits`, has the forecast remember it.
"""

from typing import Annotated, Final

from msgspec import Meta

MAX_AIM: Final = 50

_ABOUT: Final = "For the forecast."


def _percent(title: str, least: int = 0, most: int = 100) -> Meta:
    return Meta(title=f"{title} (%)", description=_ABOUT, ge=least, le=most)


GamesAWeek = Annotated[
    float,
    Meta(title="Games that each player has time for in a week", description=_ABOUT, ge=0, le=7),
]
Declines = Annotated[int, _percent("Challenges declined, or invasions not fought")]
Draws = Annotated[int, _percent("Battles drawn")]
Skill = Annotated[int, _percent("How often a good player beats an average one", 50, 99)]
Strength = Annotated[int, _percent("How often a gang that is 200 credits stronger wins", 50, 99)]
Raids = Annotated[int, _percent("Chances to raid that are taken")]
Painting = Annotated[
    int,
    Meta(title="Points that each player paints in a round", description=_ABOUT, ge=0, le=10_000),
]
Aim = Annotated[int, Meta(ge=1, le=MAX_AIM)]
"""The length that a club wants, in cycles or rounds."""

USUAL_GAMES_A_WEEK: Final = 1.25
USUAL_DECLINES: Final = 10
USUAL_DRAWS: Final = 10
USUAL_SKILL: Final = 60
USUAL_STRENGTH: Final = 60
USUAL_RAIDS: Final = 50
