"""Files from which a campaign starts: one of our own, Munda Manager's, or a sign-up sheet."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import IO, Any

from msgspec import Struct
from msgspec.structs import replace

from arbitrator.engine.campaign import Campaign, Charter
from arbitrator.engine.dice import Dice
from arbitrator.engine.input.names import folded
from arbitrator.engine.limits import MAX_UPLOAD
from arbitrator.engine.refusal import Malformed
from arbitrator.engine.registry import installed, rule_set
from arbitrator.engine.seats import ARBITRATOR

from ..imports import Takeover, imports_of
from ..reading.files import check_size, decode, json_of
from ..reading.values import shortened, with_ending
from ..reading.workbooks import is_workbook
from ..sheets.sign_up import Sheet, read_sheet
from .archive_reader import is_archive, read_archive
from .archive_writer import Archive
from .munda_manager import Gang, Underway, read_campaign

CampaignFile = Archive | Underway | Sheet


class Choices(Struct, frozen=True, kw_only=True):
    """What the importer must add to a file. One of our own exports needs none of it."""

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
    parsed: CampaignFile, choices: Choices, now: datetime, dice: Dice
) -> Campaign[Any]:
    if isinstance(parsed, Underway):
        return _taken_over(parsed, choices, now, dice)
    if isinstance(parsed, Sheet):
        if not (choices.ruleset and choices.name):
            raise Malformed("A sign-up sheet needs a game (ruleset) and a name for the campaign.")
        rules = rule_set(choices.ruleset)
        charter = Charter(choices.name, parsed.players_for(rules), choices.settings)
        return Campaign.found(rules, charter, now, dice)
    return parsed.campaign


def warnings_of(parsed: CampaignFile) -> list[str]:
    if isinstance(parsed, Underway):
        return [*parsed.warnings, *_takeover_warnings(parsed)]
    return parsed.warnings if isinstance(parsed, Sheet) else []


def takeover_of(underway: Underway) -> Takeover:
    """The takeover of the installed game that best fits the campaign's kind."""
    offered = filter(None, (imports_of(rules.id).takeover for rules in installed()))
    fitting = [each for each in offered if each.kind in underway.kind.casefold()]
    if not fitting:
        raise Malformed("No game that is installed can take this campaign over.")
    return max(fitting, key=lambda each: len(each.kind))


def _takeover_warnings(underway: Underway) -> Iterator[str]:
    yield from takeover_of(underway).warnings(underway)
    if underway.battles:
        yield "Past battles count towards each gang's tallies, but are not listed one by one."


def _taken_over(underway: Underway, choices: Choices, now: datetime, dice: Dice) -> Campaign[Any]:
    takeover = takeover_of(underway)
    rules = rule_set(takeover.ruleset)
    if choices.cycle is not None and not takeover.start:
        raise Malformed(f"Import {rules.name} with no cycle, then start it part-way through.")
    name = choices.name or shortened(underway.name)
    charter = Charter(name, list(_players(underway.gangs)), choices.settings)
    campaign = Campaign.found(rules, charter, now, dice)
    seats = dict(zip((gang.id for gang in underway.gangs), campaign.state.seats, strict=True))
    moves = list(takeover.moves(underway, seats))
    if choices.cycle is not None and takeover.start:
        moves.append(takeover.start(choices.cycle))
    for move in moves:
        campaign = campaign.play(ARBITRATOR, rules.read_command(move), now, dice)
    return campaign


def _players(gangs: list[Gang]) -> Iterator[dict[str, str]]:
    """The gangs as players. Munda Manager lets two share a name, so repeats are numbered."""
    taken: set[str] = set()
    for gang in gangs:
        name = given = gang.name or "Unnamed gang"
        use = 1
        while folded(name) in taken:
            use += 1
            name = with_ending(given, f" ({use})")
        taken.add(folded(name))
        yield {"name": name, "player": gang.player, "faction": gang.faction}
