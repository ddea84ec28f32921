"""The commands that serve campaigns, list them and issue the host's link."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from arbitrator.web.serving.site import Site

from . import network
from .options import USUAL_DATA, Data, Json, print_json

Port = Annotated[int, typer.Option(min=1, max=65535)]
Workers = Annotated[int, typer.Option(min=1, max=64, help="How many processes answer requests.")]
Lan = Annotated[bool, typer.Option("--lan", help="Let phones on this network in, by plain HTTP.")]
PublicUrl = Annotated[str, typer.Option(help="The address of the proxy in front of the server.")]


def serve(
    data: Data = USUAL_DATA,
    port: Port = 8000,
    workers: Workers = 1,
    lan: Lan = False,
    public_url: PublicUrl = "",
) -> None:
    """Serve the campaigns in the data folder."""
    site = _open(data, port, lan, public_url)
    from arbitrator.store.access import keys
    from arbitrator.web.serving import server

    if given := os.environ.get("ARBITRATOR_HOST_KEY"):
        keys.set_host_key(given)
        way_in = f"The host's link is {site.link('')} followed by ARBITRATOR_HOST_KEY."
    elif keys.live(None, "host").filter(used=True).exists():
        way_in = "If the host's link is lost, `arbitrator host-link` issues a new one."
    else:
        link = site.link(keys.set_host_key(keys.fresh()))
        way_in = f"Open the host's link to found a campaign, and keep it to yourself:\n\n  {link}\n"
    _announce(site, way_in)
    server.become(workers)


def demo(port: Port = 8000, lan: Lan = False, data: Data = USUAL_DATA) -> None:
    """Serve a throwaway, half-played campaign of each kind. The data folder is not touched."""
    with TemporaryDirectory(prefix="arbitrator-demo-") as folder:
        os.environ.pop("DATABASE_URL", None)
        site = _open(Path(folder), port, lan, cookie="arbitrator_demo")
        from arbitrator.web.serving import server

        from .demo import stage

        _announce(site, stage(site))
        server.run(workers=1)


def list_campaigns(data: Data = USUAL_DATA, as_json: Json = False) -> None:
    """List the campaigns, newest first."""
    from .data import open_data

    open_data(data)
    from arbitrator.store.catalogue import campaigns

    rows = list(campaigns.newest_first().values("id", "name", "ruleset", "status", "created"))
    if as_json:
        return print_json(rows)
    lines = [f"{r['id']}  {r['ruleset']:<10}  {r['status']:<8}  {r['name']}" for r in rows]
    return typer.echo("\n".join(lines) or "There are no campaigns yet.")


def host_link(data: Data = USUAL_DATA, port: Port = 8000, public_url: PublicUrl = "") -> None:
    """Issue a new host's link. The old one stops working."""
    from .data import open_data

    site = Site(port=port, public_url=public_url and network.origin(public_url))
    open_data(data)
    from arbitrator.store.access import keys

    typer.echo(site.link(keys.set_host_key(keys.fresh())))


def _open(data: Path, port: int, lan: bool, public_url: str = "", **more: str) -> Site:
    from .data import open_data

    site = Site(
        folder=str(data.resolve()),
        port=port,
        lan=network.lan_names() if lan else (),
        public_url=public_url and network.origin(public_url),
        **more,
    )
    network.check_free(site.address, port)
    open_data(site)
    return site


def _announce(site: Site, news: str) -> None:
    from django.db import connections

    connections.close_all()
    typer.echo(f"Arbitrator is at {site.url}/")
    if site.lan:
        typer.echo("That is plain HTTP: others on this network could read what passes.")
    elif not site.reachable:
        typer.echo("Only this machine can reach it. Add --lan to let phones on your Wi-Fi in.")
    typer.echo(news)
