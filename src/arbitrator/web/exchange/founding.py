"""Filling in the form for a new campaign from a sign-up sheet and a rule pack."""

from typing import Any

from django.http import HttpRequest, QueryDict

from arbitrator.engine.refusal import Malformed
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.words import counted
from arbitrator.formats.packs.pack_reader import read_pack
from arbitrator.formats.reading.files import decode
from arbitrator.formats.sheets.sign_up import Sheet, read_pasted, read_sheet

from .. import forms
from .files import attached


def fill_in(typed: QueryDict, request: HttpRequest, rules: RuleSet[Any]) -> list[str]:
    """Write what the request's files hold over what was `typed`, and say what was done.

    Pasted rows that drew a warning are rewritten as they were understood. If there are no notes,
    nothing was changed, and the campaign can be founded at once.
    """
    notes = []
    pasted, data = typed.get("_players", ""), attached(request, "_sheet")
    sheet = read_pasted(pasted, rules) if data is None else read_sheet(data)
    as_read = Sheet(sheet.players_for(rules), []).as_text()
    if data is not None or (sheet.warnings and as_read.split() != pasted.split()):
        typed["_players"] = as_read
        notes += [f"The sheet lists {counted(len(sheet.players), 'player')}.", *sheet.warnings]
    if (data := attached(request, "_pack")) is not None:
        for name, value in read_pack(data, rules).in_full().settings.items():
            values = value if isinstance(value, list) else ["" if value is None else value]
            typed.setlist(name, [forms.text_of(each) for each in values])
        typed["_pack_text"], warnings = decode(data)
        notes += ["The pack's settings are filled in under “Dates and house rules”.", *warnings]
    if not notes and "_read" in typed:
        raise Malformed("Choose a file first.")
    return notes
