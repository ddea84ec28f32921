"""`Refusal`, the exception with which any request is turned down."""


class Refusal(Exception):
    """Why something cannot be done: a stable code for programs and a sentence for the player.

    A rule's predicate *returns* a refusal or None, so that one function can both filter what
    is offered and, through `ensure`, guard what is decided.
    """

    def __init__(self, code: str, detail: str) -> None:
        # `args` is left as the constructor got it, so that a subclass can be pickled too.
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class Malformed(Refusal):
    """The input has the wrong shape, whatever the state of the campaign."""

    def __init__(self, detail: str) -> None:
        super().__init__("malformed", detail)


class Forbidden(Refusal):
    """Somebody may be allowed to do this, but not the one who asked."""

    def __init__(self, detail: str) -> None:
        super().__init__("forbidden", detail)


def ensure(objection: Refusal | None) -> None:
    """Raise the objection, if there is one."""
    if objection:
        raise objection
