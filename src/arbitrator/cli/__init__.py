"""The command line. Commands import what they need as they run, so that each starts quickly."""

import sys
from io import TextIOWrapper

import typer

from arbitrator.engine.refusal import Refusal

from . import exchange, forecasting, hosting, upkeep

app = typer.Typer(
    help="A referee for tabletop wargame campaigns.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # They would print local variables, such as keys.
)
app.command()(hosting.serve)
app.command()(hosting.demo)
app.command("list")(hosting.list_campaigns)
app.command()(hosting.host_link)
app.command()(forecasting.forecast)
app.command()(exchange.roster)
app.command()(exchange.players)
app.command()(exchange.export)
app.command("import")(exchange.import_campaign)
app.command()(upkeep.backup)
app.command()(upkeep.restore)
app.command()(upkeep.check)


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Its encoding may lack the letters of a name.
    try:
        app()
    except Refusal as refusal:
        sys.exit(refusal.detail)
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else f"{error}.")
    except Exception as error:
        from arbitrator.store.maintenance.faults import refusal_for

        if not (known := refusal_for(error)):
            raise
        sys.exit(known.detail)
