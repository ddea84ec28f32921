"""Keys: the only way in. There are no accounts."""

import hashlib
import hmac
import math
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from typing import Final, Literal

from django.db import connection, transaction
from django.db.models import QuerySet
from msgspec import Struct

from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId

from ..catalogue.rows import locked
from ..maintenance.schema import exclusive_transaction
from ..models import KeyRow

Role = Literal["host", "arbitrator", "invitation", "player", "spectator", "feed"]
SharedRole = Literal["invitation", "spectator", "feed"]
"""A campaign has one key for each of these, and it can be shown again."""

_KEY_BYTES: Final = 18


class Grant(Struct, frozen=True):
    """What a key that someone has presented gives them."""

    key: str
    role: Role
    campaign: str | None
    seat: SeatId | None
    used: bool

    def __repr__(self) -> str:
        return f"Grant({self.role}, {self.campaign}, {self.seat})"


class Submission(Struct, frozen=True):
    """One request by one caller. Sent twice, it has the same `nonce` and does nothing more."""

    caller: str
    """The caller's key."""
    nonce: str
    expires: float = math.inf
    """The time, in seconds since 1970, after which its sender has stopped waiting. It is not
    played later, so a sender who asks again then learns for certain whether it ever will be."""

    @classmethod
    def by(cls, caller: str = "", nonce: str | None = None) -> "Submission":
        return cls(caller, nonce or fresh())

    def derive(self, *purpose: str) -> str:
        """A secret for this purpose. A repeat derives the same one, so it need not be stored."""
        message = "\n".join((*purpose, self.nonce)).encode()
        mac = hmac.digest(self.caller.encode(), message, "sha256")
        return urlsafe_b64encode(mac[:_KEY_BYTES]).decode()

    def __repr__(self) -> str:
        return "Submission()"


def request_reused() -> Refusal:
    return Refusal("request_reused", "This was already sent with other values, and those stand.")


def fresh() -> str:
    return secrets.token_urlsafe(_KEY_BYTES)


def digest(secret: str) -> str:
    # Keys are random and long, so a fast hash is as safe as a slow one.
    return hashlib.sha256(secret.encode()).hexdigest()


def grants(keys: Sequence[str]) -> list[Grant]:
    """What these keys give, in their order. Unknown and revoked keys give nothing."""
    by_digest = {digest(key): key for key in keys}
    if not by_digest:
        return []
    # Every request asks this, and the ORM takes longer to write the query than to run it.
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT digest, role, campaign_id, seat, used FROM access_key"
            f" WHERE NOT revoked AND digest IN ({', '.join(['%s'] * len(by_digest))})",
            list(by_digest),
        )
        found = {row[0]: Grant(by_digest[row[0]], *row[1:]) for row in cursor.fetchall()}
    return [found[each] for each in by_digest if each in found]


def mark_used(grant: Grant) -> None:
    """Record a key's first use. Its seat is then taken, or the host's link has arrived."""
    if not grant.used:
        KeyRow.objects.filter(digest=digest(grant.key)).update(used=True)


def issue(
    key: str, role: Role, campaign: str | None, seat: SeatId | None = None, label: str = ""
) -> str:
    """Make `key` open something. Issuing it again changes nothing."""
    details = {"role": role, "campaign_id": campaign, "seat": seat, "label": label}
    row, _ = KeyRow.objects.get_or_create(digest=digest(key), defaults=details)
    if row.revoked:
        raise Refusal("key_revoked", "That link has since been stopped. Reload and try again.")
    if any(getattr(row, name) != value for name, value in details.items()):
        raise request_reused()
    return key


@transaction.atomic
def copy(original: str, key: str) -> str:
    """Make `key` give what `original` gives, for another device."""
    for grant in grants([original]):
        if grant.campaign:
            locked(grant.campaign)  # The original may be being stopped at this moment.
    for grant in grants([original]):
        return issue(key, grant.role, grant.campaign, grant.seat)
    raise Refusal("no_key", "Your link has been stopped.")


def secret_of(campaign: str) -> str:
    """Random text that a campaign keeps for good, and that is never shown: its first key's hash."""
    digests = KeyRow.objects.filter(campaign=campaign).values_list("digest", flat=True)
    return digests.order_by("created", "digest").first() or campaign


def live(campaign: str | None, role: Role) -> QuerySet[KeyRow]:
    return KeyRow.objects.filter(campaign=campaign, role=role, revoked=False).order_by("created")


def revoke(rows: QuerySet[KeyRow]) -> None:
    rows.update(revoked=True, key="")


def shared(campaign: str) -> dict[str, str]:
    """The campaign's keys that can be shown again, by role. A closed one is missing."""
    return dict(KeyRow.objects.filter(campaign=campaign).exclude(key="").values_list("role", "key"))


@transaction.atomic
def share(campaign: str, role: SharedRole, key: str) -> str:
    """Make `key` the campaign's one key for a role."""
    locked(campaign)
    revoke(live(campaign, role).exclude(digest=digest(key)))
    KeyRow.objects.filter(digest=digest(issue(key, role, campaign))).update(key=key)
    return key


@exclusive_transaction()
def set_host_key(key: str) -> str:
    revoke(live(None, "host").exclude(digest=digest(key)))
    details = {"role": "host", "campaign": None, "seat": None, "key": "", "revoked": False}
    KeyRow.objects.update_or_create(digest=digest(key), defaults=details)
    return key
