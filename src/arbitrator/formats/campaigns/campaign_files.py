"""Files from which a campaign starts: one of our own, Munda Manager's, or a sign-up sheet."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import IO, Any, cast

from msgspec import Struct
from msgspec.structs import replace

from arbitrator.engine.campaign import Campaign, Charter
from arbitrator.engine.dice import Dice
from arbitrator.engine.input.names import folded
from arbitrator.engine.limits import MAX_NAME, MAX_UPLOAD
from arbitrator.engine.refusal import Malformed
from arbitrator.engine.registry import rule_set
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.engine.words import listed
from arbitrator.games.dominion.rules import draw
from arbitrator.games.dominion.rules.tables import DominionTables

from ..reading.files import check_size, decode, json_of
from ..reading.values import kept_figures, shortened
from ..reading.workbooks import is_workbook
from ..sheets.sign_up import Sheet, read_sheet
from .archive_reader import is_archive, read_archive
from .archive_writer import Archive
from .munda_manager import Gang, Territory, Underway, read_campaign

CampaignFile = Archive | Underway | Sheet


class Choices(Struct, frozen=True, kw_only=True):
    """What a file does not say. A whole campaign needs none of it."""

    ruleset: str = ""
    name: str = ""
    cycle: int | None = None
    """For Munda Manager: the cycle to open. With none, the campaign waits in set-up."""
    settings: Mapping[str, Any] = {}


def read_campaign_file(file: IO[bytes]) -> CampaignFile:
    start = file.read(MAX_UPLOAD + 1)
    if is_archive(start):
        file.seek(0)
        return read_archive(file)
    check_size(start)
    if is_workbook(start):
        return read_sheet(start)
    text, warnings = decode(start)
    if not (document := json_of(text)):
        return read_sheet(start)
    if "gang" in document or "roster" in document:
        raise Malformed("This is one gang or army. Its player imports it from their own page.")
    if "campaign" not in document:
        raise Malformed("This is not a Munda Manager campaign. Export it there as JSON.")
    underway = read_campaign(document)
    return replace(underway, warnings=[*warnings, *underway.warnings])


def campaign_from(
    contents: CampaignFile, choices: Choices, now: datetime, dice: Dice
) -> Campaign[Any]:
    if isinstance(contents, Underway):
        return _taken_over(contents, choices, now, dice)
    if isinstance(contents, Sheet):
        if not (choices.ruleset and choices.name):
            raise Malformed("A sign-up sheet needs a game (ruleset) and a name for the campaign.")
        rules = rule_set(choices.ruleset)
        charter = Charter(choices.name, contents.players_for(rules), choices.settings)
        return Campaign.found(rules, charter, now, dice)
    return contents.campaign


def warnings_of(contents: CampaignFile) -> list[str]:
    if isinstance(contents, Underway):
        return [*contents.warnings, *_left_behind(contents)]
    return contents.warnings if isinstance(contents, Sheet) else []


def game_of(underway: Underway) -> str:
    return "underhells" if "underhells" in underway.kind.casefold() else "dominion"


def map_of(underway: Underway) -> list[Territory]:
    """The territories that come across. A ruined one is renamed, so that it is no card of the
    deck and gives no boons."""
    if game_of(underway) != "dominion":
        return []
    return [
        replace(each, name=_with_ending(each.name, " (ruined)")) if each.ruined else each
        for each in underway.territories
        if not each.home
    ]


def _left_behind(underway: Underway) -> Iterator[str]:
    if game_of(underway) == "underhells":
        yield "Territories and Exploration points do not come across. Enter them before you start."
    else:
        if "dominion" not in underway.kind.casefold():
            named = f"Its kind, “{shortened(underway.kind)}”, is not refereed here."
            why = named if underway.kind else "The file does not say what kind of campaign it is."
            yield f"{why} It becomes Dominion, with Dominion's cycles, boons and Triumphs."
        yield from _about_homes(underway)
        yield from _about_boons(map_of(underway))
    if underway.battles:
        yield "Past battles count towards each gang's tallies, but are not listed one by one."


def _about_homes(underway: Underway) -> Iterator[str]:
    names = {gang.id: gang.name for gang in underway.gangs}
    homes = [(names[t.holder], t) for t in underway.territories if t.home and t.holder]
    if unmarked := [gang for gang, home in homes if not home.marked_as_home]:
        yield f"No Settlement is marked as home for {listed(unmarked)}, so one was taken as such."
    if ruined := [gang for gang, home in homes if home.ruined]:
        yield f"Dominion has no ruins, so the ruined home of {listed(ruined)} pays as usual."
    if others := [each.name for each in map_of(underway) if each.marked_as_home]:
        yield (
            "A gang's home here is one Settlement. Other territories marked as a home come "
            f"across as ordinary ones, and can be staked: {listed(others)}."
        )


def _about_boons(territories: list[Territory]) -> Iterator[str]:
    deck = draw.spellings(cast("DominionTables", rule_set("dominion").usual_tables))
    blank = dict.fromkeys(t.name for t in territories if draw.simplified(t.name) not in deck)
    if blank:
        yield (
            "A territory that is ruined, or not in Dominion's deck, keeps its holder but has no "
            f"boons until you give it some with “Invent a territory”: {listed(blank)}."
        )


def _taken_over(underway: Underway, choices: Choices, now: datetime, dice: Dice) -> Campaign[Any]:
    rules = rule_set(game_of(underway))
    if choices.cycle is not None and rules.id != "dominion":
        raise Malformed(f"Import {rules.name} with no cycle, then start it part-way through.")
    name = choices.name or shortened(underway.name)
    charter = Charter(name, list(_players(underway.gangs)), choices.settings)
    campaign = Campaign.found(rules, charter, now, dice)
    seats = dict(zip((gang.id for gang in underway.gangs), campaign.state.seats, strict=True))
    placings = [
        {"name": territory.name, "holder": territory.holder and seats[territory.holder]}
        for territory in map_of(underway)
    ]
    moves: list[dict[str, Any]] = []
    if placings:
        moves.append({"type": "enter_map", "territories": placings})
    for gang in underway.gangs:
        figures = kept_figures(gang, "rating", "credits", "wealth", "reputation", "battles", "wins")
        moves.append({"type": "set_figures", "gang": seats[gang.id], "figures": figures})
    if choices.cycle is not None:
        moves.append({"type": "start_under_way", "cycle": choices.cycle})
    for move in moves:
        campaign = campaign.play(ARBITRATOR, rules.read_command(move), now, dice)
    return campaign


def _players(gangs: list[Gang]) -> Iterator[dict[str, str]]:
    """Munda Manager lets two gangs share a name, and a campaign here does not."""
    taken: set[str] = set()
    for gang in gangs:
        name = given = gang.name or "Unnamed gang"
        use = 1
        while folded(name) in taken:
            use += 1
            name = _with_ending(given, f" ({use})")
        taken.add(folded(name))
        yield {"name": name, "player": gang.player, "faction": gang.faction}


def _with_ending(name: str, ending: str) -> str:
    return name[: MAX_NAME - len(ending)] + ending
