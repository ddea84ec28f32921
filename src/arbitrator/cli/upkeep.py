"""Backing up, restoring and checking all the campaigns at once."""

from pathlib import Path
from typing import Annotated

import typer

from arbitrator.engine.refusal import Refusal
from arbitrator.engine.words import counted

from .options import USUAL_DATA, Data, Json, print_json

Target = Annotated[Path, typer.Argument(dir_okay=False, help="The file to write.")]
Source = Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A backup.")]
Force = Annotated[bool, typer.Option("--force", help="Replace what is there already.")]


def backup(
    file: Target, data: Data = USUAL_DATA, force: Force = False, as_json: Json = False
) -> None:
    """Copy every campaign and key to one file. The server can keep running."""
    from .data import starting

    if not file.parent.is_dir():
        raise Refusal("not_found", f"There is no folder {file.parent}.")
    if file.exists() and file.stat().st_size and not force:
        raise Refusal("not_empty", f"{file} exists. Choose another name, or add --force.")
    with starting(data):
        from django.conf import settings

        from arbitrator.store.maintenance import backups, upkeep
        from arbitrator.store.maintenance.schema import Schema

        if str(file.resolve()).startswith(str(settings.SITE.database)) and file.exists():
            raise Refusal("not_empty", f"{file} is the database itself. Choose another name.")
        upkeep.connect()
        if not Schema().ours:
            raise Refusal("not_found", f"There is nothing to back up in {data}. See --data.")
        backups.save(file)
    if as_json:
        return print_json({"file": str(file)})
    return typer.echo(f"Backed up to {file}. It holds every secret, so keep it private.")


def restore(
    file: Source, data: Data = USUAL_DATA, force: Force = False, as_json: Json = False
) -> None:
    """Put every campaign back as it was in a backup. The server can keep running."""
    from .data import starting

    with starting(data) as folder:
        from django.db import connection

        from arbitrator.store.catalogue import campaigns
        from arbitrator.store.maintenance import backups, upkeep

        # An SQLite file is replaced whole, so it may be damaged or of any version.
        if connection.vendor == "postgresql":
            upkeep.connect()
            upkeep.migrate(folder)
        kept = backups.restore(file, folder, overwrite=force)
        count = campaigns.newest_first().count()
    if as_json:
        return print_json({"campaigns": count, "replaced": kept and str(kept)})
    typer.echo(f"Restored {counted(count, 'campaign')} from {file}.")
    return typer.echo(f"What was here before is kept in {kept}") if kept else None


def check(data: Data = USUAL_DATA, as_json: Json = False) -> None:
    """Replay every campaign and report any damage."""
    from arbitrator.store.maintenance.faults import explained

    from .data import open_data

    open_data(data)
    from arbitrator.store.catalogue import campaigns
    from arbitrator.store.maintenance import upkeep

    with explained():
        findings = list(upkeep.check())
        count = campaigns.newest_first().count()
    if as_json:
        print_json({"campaigns": count, "findings": findings})
    else:
        for finding in findings:
            typer.echo(f"{finding.id}  {finding.detail}" if finding.id else finding.detail)
        found = counted(len(findings), "fault") if findings else "no damage"
        typer.echo(f"Checked {counted(count, 'campaign')} and found {found}.")
    raise typer.Exit(1 if findings else 0)
