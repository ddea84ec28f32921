import re
from pathlib import Path

import pytest

from arbitrator.games.underhells.rules import RULES
from arbitrator.games.underhells.web.drawing import cross_section
from tests.remote import Remote
from tests.underhells.expedition import GANGS, A, B, Expedition


def text(page):
    return " ".join(re.sub(r"<[^>]+>", " ", page.raise_for_status().text).split())


def test_the_api_gives_the_fixed_board_and_lower_case_names(http):
    club = Remote(http, "underhells", GANGS)
    club.do("arbitrator", "start")
    view = club.view()
    assert (view["phase"], view["board"]["foundings"][A]["allegiance"]) == (
        "incursion",
        "archeo-hunter",
    )
    assert [t["holder"] for t in view["board"]["territories"] if t["name"]] == list(club.players)


@pytest.mark.parametrize("players", [[], GANGS[:2]])
def test_every_screen_can_be_drawn_for_every_role_all_the_way_down(http, players):
    club = Remote(http, "underhells", players)
    for phase in ("setup", "incursion", "downtime", "survival", "over") if players else ["setup"]:
        club.play(until=lambda view, phase=phase: view["phase"] == phase)
        screens = ["", "descent/", "standings/", *(["player/1/", "points/2/"] if players else [])]
        for who in ("arbitrator", "spectator", *list(club.players)[1:]):
            for screen in screens:
                assert "Club night" in text(club.get(who, club.home + screen))


def test_the_battle_sheet_gives_each_side_its_own_madness_and_rarity(http):
    club = Remote(http, "underhells", GANGS)
    club.do(
        "arbitrator", "start_under_way", stage="survival", cycle=5, territories={A: "Haunted Halls"}
    )
    club.do("arbitrator", "arrange_battle", gangs=[A, B], scenario="Trophy Hunt")
    sheet = text(club.get(A, f"{club.home}battle/1/"))
    hunters, malstrain = sheet.split("Gang Rating")[1:3]
    assert "Visibility 9″ at most" in sheet
    assert "+1 EP for 6 Victory points" in sheet
    for words in (
        "D3+1 fighters Infiltrate",
        "Ferrymen have left",
        "instead of Broken",
        "Rare (12)",
    ):
        assert words in hunters
    assert "Madness +1 to Nerve tests Trading +2 to rarity" in malstrain
    assert sheet.count("Roll for a Roaming Horror") == 1


def test_a_gangs_history_is_shown_fifty_gains_at_a_time(http):
    club = Remote(http, "underhells", GANGS)
    for number in range(52):
        grant = {"gang": A, "figure": "Incursion EP", "amount": 1, "reason": f"Find {number}."}
        club.do("arbitrator", "adjust", **grant)
    latest = club.get(B, f"{club.home}points/{A}/")
    assert re.findall(r"Find (\d+)", text(latest)) == [str(n) for n in range(51, 1, -1)]
    assert "before=2" in latest.text
    earlier = club.get(B, f"{club.home}points/{A}/", before=2)
    assert re.findall(r"Find (\d+)", text(earlier)) == ["1", "0"]
    assert club.get(B, f"{club.home}points/9/").status_code == 404


def test_the_shaft_fills_by_each_gangs_share_and_the_lamp_follows_the_expedition():
    club = Expedition(fewest_cycles=2).start().grant(A, 3).grant(B, 6)
    (incursion, delving, _), lamp = cross_section(club.view())
    assert [(seam.gang, seam.height) for seam in incursion.seams] == [(B, 52), (A, 26)]
    assert (incursion.caption, lamp) == ("9 of 12 points · 3 to go", incursion.y + 78)

    (incursion, *_), lamp = cross_section(club.grant(A, 17).view())
    assert (incursion.caption, lamp) == ("26 of 12 points · 1 more cycle", incursion.y + 104)
    assert cross_section(club.close().view()).strata[0].caption.endswith("ends this cycle")
    assert incursion.y + 104 < cross_section(club.close().view()).expedition < delving.y


def test_the_manual_names_every_ruling_and_each_setting_of_its_own():
    manual = (Path(__file__).parents[2] / "docs" / "underhells.md").read_text(encoding="utf-8")
    shared = RULES.settings_type.__base__.__struct_fields__
    settings = [f"`{name}`" for name in RULES.settings_type.__struct_fields__ if name not in shared]
    rulings = [f"| {rule.ruling} |" for rule in RULES.rulebook if rule.ruling.startswith("U")]
    assert [each for each in settings + rulings if each not in manual] == []
