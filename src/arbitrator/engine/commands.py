"""Commands: requests, in the imperative. Each type holds one rule: its offer and its decision."""

from collections.abc import Iterable
from typing import Any, ClassVar, Generic, Literal

import msgspec
from msgspec import UNSET

from .actions import Action, Subject
from .input.command_body import CommandBody
from .refusal import Forbidden, Refusal
from .seats import ARBITRATOR_ONLY, NO_SEAT, Viewer
from .state import S, Status
from .turn import Turn

Role = Literal["player", "arbitrator", "either"]

_WRONG_TIME = {
    "setup": ("not_started", "The campaign has not started yet."),
    "running": ("already_started", "The campaign has already started."),
    "finished": ("finished", "The campaign is over."),
}


class Command(CommandBody, Generic[S], frozen=True):
    """A request to change a campaign. `by` and `during` are checked before `offers` or `decide`."""

    by: ClassVar[Role] = "player"
    during: ClassVar[tuple[Status, ...]] = ("running",)
    tool: ClassVar[bool] = False
    """Set where every offer is a tool, so that pages and bots that want none skip the work."""

    @classmethod
    def offers(cls, state: S, viewer: Viewer) -> Iterable[Action]:
        """The ways in which this viewer could use the command now."""
        raise NotImplementedError

    @classmethod
    def offers_about(cls, state: S, viewer: Viewer, subject: Subject) -> Iterable[Action]:
        """The offers for one thing. Override it where there are too many things to list."""
        return (a for a in cls.offers(state, viewer) if a.fixed.get(subject.field) == subject.id)

    def decide(self, turn: Turn[S]) -> None:
        """Emit what happens, or raise a `Refusal`."""
        raise NotImplementedError

    def dice_key(self, state: S) -> str:
        """What seeds a preview's dice: commands with the same key roll the same, on every try."""
        return msgspec.json.encode(self).decode()

    def edits(self, *names: str) -> dict[str, Any]:
        """The named fields that are not `UNSET`, with text stripped and null turned into blank."""
        given = {name: value for name in names if (value := getattr(self, name)) is not UNSET}
        return {n: (v or "").strip() if isinstance(v, str | None) else v for n, v in given.items()}

    @classmethod
    def barred(cls, state: S, viewer: Viewer) -> Refusal | None:
        """Why this viewer cannot use this kind of command at all just now."""
        if cls.by == "arbitrator" and not viewer.arbitrator:
            return Forbidden(ARBITRATOR_ONLY)
        if viewer.seat is None:
            if not viewer.arbitrator:
                return Forbidden("A spectator can only watch.")
            if cls.by == "player":
                return Forbidden(NO_SEAT)
        elif gone := state.gone(viewer.seat):
            return gone
        if state.status not in cls.during:
            return Refusal(*_WRONG_TIME[state.status])
        return None
