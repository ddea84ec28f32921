"""What an offer and a page need to know of a command, apart from its rule."""

from typing import ClassVar

from msgspec import Struct

from ..words import snake_case


class CommandBody(Struct, frozen=True, tag=snake_case, forbid_unknown_fields=True):
    """The fields that are sent, under a tag that follows the class's name. See `Command`."""

    repeatable: ClassVar[bool] = False
    """Whether two quick taps on its button mean two moves, as two wounds do."""
    rolls: ClassVar[bool] = False
    """Whether the table must wait for what the app rolls or draws. A waiting tap says so."""
    timeless: ClassVar[bool] = False
    """Whether it means the same after the round has ended or another move has been undone."""
    secret: ClassVar[bool] = False
    """Whether its choice is hidden from others, so that a waiting tap must not name it."""
    previewed: ClassVar[bool] = False
    """Whether a page shows its outcome before saving it. So it must never reveal a secret."""

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)
