"""Options that several commands share, and their JSON output."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer

from arbitrator.web.serving.site import Site

Data = Annotated[
    Path, typer.Option(envvar="ARBITRATOR_DATA", file_okay=False, help="The data folder.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]

USUAL_DATA = Site().data


def print_json(value: object) -> None:
    typer.echo(msgspec.json.encode(value))
