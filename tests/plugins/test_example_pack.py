"""The example rule pack makes another cluster of Dallaran."""

import re
import tomllib
from pathlib import Path

from arbitrator.games.dallaran.rules import RULES
from tests.remote import HOST_KEY, bearer
from tests.visitor import crawl, forms

PACK = Path(__file__).parents[2] / "examples" / "ashen-reach.toml"
FLEETS = "Rust Dogs, Wreckers\nThe Quiet Choir, Pilgrims\nThird Squadron, Navy\nThe Hunger, Swarm"


def founded_from_the_pack(host):
    """As on the page: the file fills in the form, and the host confirms it."""
    url = "/new/dallaran/"
    typed = {"_name": "The Ashen Reach", "_players": FLEETS}
    filled = host.post(
        url, data=forms(host.get(url))[0] | typed, files={"_pack": PACK.read_bytes()}
    ).raise_for_status()
    return host.post(url, data=forms(filled)[0] | typed).raise_for_status().url.path


def test_a_campaign_is_founded_from_it_and_played_to_the_end_with_none_of_dallarans_names(http):
    http.enter(HOST_KEY)
    home = founded_from_the_pack(http)
    api = f"/api/v1/campaigns/{home.split('/')[2]}"
    key = bearer(http.cookies["arbitrator"].partition(":")[0])  # The newest is the arbitrator's.
    while (view := http.get(api, headers=key).json())["status"] != "finished":
        seat = {"acting_for": next(iter(view["awaited"]), "")}
        offers = http.get(f"{api}/actions", params=seat, headers=key).json()
        due = next(offer["example"] for offer in offers if offer["kind"] == "due")
        http.post(f"{api}/commands", json=due, headers=key).raise_for_status()

    pack, board = tomllib.loads(PACK.read_text("utf-8")), view["board"]
    assert view["settings"].items() >= pack["settings"].items()
    assert 4 <= view["round"] <= 8
    assert [army["hunts"] for army in board["armies"].values()] == [
        faction["name"] for faction in pack["tables"]["factions"]
    ]
    assert {planet["system"] for planet in board["planets"]} == {"Ember", "Rime", "Drift"}
    drawn = {planet["card"] for planet in board["planets"] if planet["has_card"]}
    assert len(drawn) >= 4
    assert drawn <= {card["name"] for card in pack["tables"]["cards"]}

    standard = RULES.standard_tables
    names = [name for system in standard["systems"] for name in system["planets"]]
    names += [card["name"] for card in standard["cards"]] + standard["missions"]["invasion"]
    pages = crawl(http, home)
    assert {kind for kind, page in pages.items() if page.status_code != 200} == set()
    assert re.findall(rf"\b(?:{'|'.join(names)})\b", " ".join(p.text for p in pages.values())) == []
