"""Reading other tools' files, and moving whole campaigns in and out."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from arbitrator.engine.limits import MAX_UPLOAD

from .options import USUAL_DATA, Data, Json, print_json


def roster(
    file: Annotated[Path, typer.Argument(help="From YakTribe, BattleScribe or New Recruit.")],
    data: Data = USUAL_DATA,
    as_json: Json = False,
) -> None:
    """Show what a gang's or an army's file holds. The data folder is not touched."""
    from arbitrator.formats.rosters.detection import read_roster

    read = read_roster(_read_limited(file))
    if as_json:
        return print_json(read)
    facts = ("name", "faction", "rating", "credits", "reputation", "wealth")
    given = ((fact, getattr(read, fact)) for fact in facts)
    _print_table((fact.capitalize(), value) for fact, value in given if value is not None)
    typer.echo()
    _print_table((m.name, "" if m.type == m.name else m.type, m.cost) for m in read.members)
    return _warn(read.warnings)


def players(
    file: Annotated[Path, typer.Argument(help="CSV, TSV or XLSX, with a row for each player.")],
    data: Data = USUAL_DATA,
    as_json: Json = False,
) -> None:
    """Show who is on a sign-up sheet. The data folder is not touched."""
    from arbitrator.formats.sheets.sign_up import read_sheet

    sheet = read_sheet(_read_limited(file))
    if as_json:
        return print_json(sheet.in_full())
    rows = [[player.get(key) for key in sheet.columns] for player in sheet.players]
    _print_table([[key.capitalize() for key in sheet.columns], *rows])
    return _warn(sheet.warnings)


def export(
    campaign_id: Annotated[str, typer.Argument(metavar="ID", help="As `arbitrator list` shows.")],
    data: Data = USUAL_DATA,
    output: Annotated[Path | None, typer.Option(help="Write to this new file instead.")] = None,
) -> None:
    """Write a whole campaign, secrets included, to standard output. Its log says so."""
    from .data import open_data

    open_data(data)
    from arbitrator.store.catalogue import campaigns, transfers

    row = campaigns.row_of(campaign_id)
    with output.open("xb") if output else nullcontext(typer.get_binary_stream("stdout")) as file:
        file.writelines(transfers.export_campaign(row.id))


def import_campaign(
    file: Annotated[Path, typer.Argument(help="An export, Munda Manager's, or a sign-up sheet.")],
    data: Data = USUAL_DATA,
    as_json: Json = False,
    ruleset: Annotated[str, typer.Option(help="For a sign-up sheet: the game.")] = "",
    name: Annotated[str, typer.Option(help="For a sign-up sheet: the campaign's name.")] = "",
    cycle: Annotated[int | None, typer.Option(help="For Munda Manager: the cycle to open.")] = None,
) -> None:
    """Start a campaign from a file, with a new id and new keys."""
    from shutil import copyfileobj
    from tempfile import TemporaryFile

    from .data import open_data

    with file.open("rb") as given, TemporaryFile() as spool:
        if not given.seekable():  # A pipe, such as /dev/stdin.
            copyfileobj(given, spool)
            spool.seek(0)
        open_data(data)
        from arbitrator.formats.campaigns.campaign_files import Choices
        from arbitrator.store.access import keys
        from arbitrator.store.catalogue import transfers

        choices = Choices(ruleset=ruleset, name=name, cycle=cycle)
        source = given if given.seekable() else spool
        made = transfers.import_file(source, choices, keys.Submission.by(), player_keys=True)
    if as_json:
        return print_json(made)
    typer.echo(f"The campaign is {made.id}. Open these at your server's address.")
    for who, key in (("Arbitrator", made.keys.arbitrator), ("Invitation", made.keys.invitation)):
        typer.echo(f"{who}: /enter?key={key}")
    return _warn(made.warnings)


def _read_limited(file: Path) -> bytes:
    """Read a file up to one byte past the upload limit, which is enough to have it refused."""
    with file.open("rb") as opened:
        return opened.read(MAX_UPLOAD + 1)


def _print_table(rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table.grid(padding=(0, 2))
    for row in rows:
        table.add_row(*("" if cell is None else str(cell) for cell in row))
    Console(markup=False, emoji=False, highlight=False).print(table)


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        typer.echo(f"Note: {warning}", err=True)
