"""Making and listing campaigns, and handing out their keys."""

from datetime import datetime
from typing import Any, Literal

import msgspec
from django.conf import settings
from django.http import HttpRequest
from ninja import Status
from pydantic import BaseModel, ConfigDict, Field

from arbitrator.engine.campaign import Charter
from arbitrator.engine.registry import rule_set
from arbitrator.engine.seats import SeatId
from arbitrator.store.access import keys, seating
from arbitrator.store.access.keys import Submission
from arbitrator.store.access.permissions import require_host
from arbitrator.store.catalogue import campaigns, transfers

from .base import IdempotencyKey, access_to, api, held

_ANY_GAME = {"faction", "rating", "allegiance", "painted"}
"""Any player may be given these. A game that has no use for one leaves it out."""


class NewCampaign(BaseModel):
    model_config = ConfigDict(extra="forbid")

    ruleset: str
    name: str
    players: list[dict[str, Any]] = Field(
        default=[], description="Each has a `name`, and any fields of the `add_player` command."
    )
    settings: dict[str, Any] | None = None
    tables: dict[str, Any] | None = None


class Keys(BaseModel):
    arbitrator: str
    invitation: str
    spectator: str
    players: dict[str, str]


class Founding(BaseModel):
    id: str
    keys: Keys


class Listing(BaseModel):
    id: str
    name: str
    ruleset: str
    status: str
    created: datetime


class KeyWanted(BaseModel):
    model_config = ConfigDict(extra="forbid")

    role: Literal["player", "arbitrator", "invitation", "spectator"]
    player: str = Field(default="", description="Whose seat a player's key is for.")
    name: str = Field(default="A deputy", description="Whom an arbitrator's key is for.")


class Deleted(BaseModel):
    saved_as: str = Field(description="Where its copy is, within the data folder.")


class NewKey(BaseModel):
    key: str


@api.post("/campaigns", response={201: Founding})
def create(request: HttpRequest, payload: NewCampaign, key: IdempotencyKey = None) -> Status[Any]:
    """Found a campaign. It takes the host's key."""
    submission = Submission.by(require_host(held(request)).key, key)
    unused = _ANY_GAME.difference(rule_set(payload.ruleset).join.__struct_fields__)
    players = [
        {name: value for name, value in player.items() if name not in unused and value is not None}
        for player in payload.players
    ]
    charter = Charter(payload.name, players, payload.settings or {}, payload.tables or {})
    founding = campaigns.found(payload.ruleset, charter, submission, player_keys=True)
    return Status(201, msgspec.to_builtins(founding))


@api.get("/campaigns", response=list[Listing])
def listing(request: HttpRequest) -> Any:
    """Every campaign, newest first. It takes the host's key."""
    require_host(held(request))
    return list(campaigns.newest_first().values(*Listing.model_fields))


@api.delete("/campaigns/{campaign_id}", response=Deleted)
def delete(request: HttpRequest, campaign_id: str) -> Deleted:
    """Save a copy of a campaign in the data folder, then delete it. It takes the host's key."""
    require_host(held(request))
    saved = transfers.delete(campaign_id, settings.SITE.data)
    return Deleted(saved_as=saved.relative_to(settings.SITE.data).as_posix())


@api.post("/campaigns/{campaign_id}/keys", response={201: NewKey})
def issue(
    request: HttpRequest, campaign_id: str, payload: KeyWanted, key: IdempotencyKey = None
) -> Status[NewKey]:
    """Issue a key. Except for an arbitrator's, it stops the earlier keys to the same thing."""
    caller = access_to(request, campaign_id).require("arbitrator").key
    new = Submission.by(caller, key).derive(campaign_id, payload.role, payload.player)
    if payload.role == "player":
        seating.reissue(campaign_id, SeatId(payload.player), new)
    elif payload.role == "arbitrator":
        seating.appoint(campaign_id, payload.name, new)
    else:
        keys.share(campaign_id, payload.role, new)
    return Status(201, NewKey(key=new))
