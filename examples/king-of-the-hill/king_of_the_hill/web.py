"""The game's own page: the hill, and each king's reign."""

from collections.abc import Mapping
from itertools import groupby
from pathlib import Path
from typing import Any

from arbitrator.web.game_pages import GamePages, Tab
from arbitrator.web.visit import Visit


def hill(visit: Visit) -> Mapping[str, Any]:
    """The context of `templates/pages/hill.html`."""
    winners = [seat for bout in visit.page.view.battle_summaries() for seat in bout.winners]
    reigns = [(king, len(list(wins))) for king, wins in groupby(winners)]
    return {"reigns": reigns[::-1]}


PAGES = GamePages(
    folders={"hill": Path(__file__).parent},
    tabs=(Tab("hill", "Hill", "map"), Tab("results", "Bouts", "swords")),
    screens={"hill": hill},
    subjects=("battle",),
    icon="trophy",
    score_word="Wins",
)
