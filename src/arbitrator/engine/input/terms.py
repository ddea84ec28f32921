"""A move keeps the terms on which it was offered, or is refused with the new ones.

An offer is a list of clauses: its label and hint, and each field's question, default and choices.
A form carries a short digest of each. When it comes back, the offer is worked out again, and
every clause that bears on what was chosen must be among them. So no command has to check for
itself, and two players' moves collide only where one changes what the other was told.
"""

from base64 import urlsafe_b64encode
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final, Self
from zlib import crc32

from ..actions import Action, Choice, Field, Subject, value_at
from ..campaign import Campaign
from ..commands import Command
from ..history.bookmarks import Bookmark
from ..refusal import Refusal
from ..seats import Viewer
from ..tools.house_rules import plain, shown
from .shapes import editable_fields

_DIGEST_BYTES: Final = 3
_DIGEST_LETTERS: Final = 4
_MOST_REPORTED: Final = 3
_WARNED: Final = "warned"
"""The clause of an offer that cannot be undone. A warning that has gone refuses nothing."""


def digests_of(action: Action) -> str:
    """The offer's clauses, as a form or a program sends them back."""
    clauses = [_offer_clause(action)]
    if action.warning:
        clauses.append(_WARNED)
    for field in action.fields:
        clauses += (_field_clause(field), _default_clause(field.name, field.default))
        clauses += (_choice_clause(field, choice) for choice in field.choices)
    return _digests(*clauses)


@dataclass(frozen=True)
class Terms:
    """What the sender of a move had been offered."""

    bookmark: Bookmark
    digests: str
    edited: Collection[str] = ()
    """The fields that the sender is known to have set, even if to the value that was offered."""

    @classmethod
    def parse(cls, text: str) -> Self:
        bookmark, _, digests = text.partition("~")
        return cls(Bookmark.parse(bookmark), digests)

    def __str__(self) -> str:
        return f"{self.bookmark}~{self.digests}"

    def asked(self, field: Field) -> bool:
        return self._was_offered(_field_clause(field))

    def untouched(self, name: str, value: object) -> bool:
        """Whether this is the value that the field was offered with, and was left alone."""
        return name not in self.edited and self._was_offered(_default_clause(name, value))

    def changes_in(self, command: type[Command[Any]], body: Mapping[str, Any]) -> dict[str, Any]:
        """The body without the fields left as offered, which could overwrite another's edit."""
        editable = editable_fields(command)
        return {
            name: value
            for name, value in body.items()
            if not (name in editable and self.untouched(name, value))
        }

    def objection(
        self, campaign: Campaign[Any], actor: Viewer, command: Command[Any]
    ) -> Refusal | None:
        """Why the move no longer means what it did. One not on offer is left to the rules."""
        if refusal := self._outdated(campaign, command):
            return refusal
        body, news = plain(command), []
        for offer in _offers_of(campaign, actor, command, body):
            if not (sentences := list(self._differences(offer, body))):
                return None
            news.append(sentences)
        return _changed(*news[0][:_MOST_REPORTED]) if news else None

    def _outdated(self, campaign: Campaign[Any], command: Command[Any]) -> Refusal | None:
        state, fate = campaign.state, self.bookmark.fate(campaign.journal)
        if fate == "lost":
            restored = "The campaign has been restored from a backup since, so nothing was saved."
            return Refusal("restored", f"{restored} Look at it again.")
        if command.timeless:
            return None
        if state.round != self.bookmark.round:
            now = f"It is now {state.round_word} {state.round}."
            return _changed(now if state.round else "The campaign is being set up again.")
        if fate == "rewritten":
            return _changed("A move has been undone since, and others have been made.")
        return None

    def _differences(self, offer: Action, body: Mapping[str, Any]) -> Iterator[str]:
        """A sentence for each clause that bears on this body and was not stated."""
        if not self._was_offered(_offer_clause(offer)):
            yield f"It now reads “{offer.label}”. {offer.hint}".strip()
        if offer.warning and not self._was_offered(_WARNED):
            yield f"It could no longer be undone. {offer.warning}"
        for field in offer.fields:
            given = value_at(body, field.name)
            if given is None and field.name in editable_fields(offer.command):
                continue
            if not self.asked(field):
                yield f"It now asks “{field.label}”."
            elif self._kept_an_old_default(field, given):
                yield f"“{field.label}” is now {_in_words(field, field.default)}."
            else:
                for choice in _chosen(field, field.default if given is None else given):
                    if not self._was_offered(_choice_clause(field, choice)):
                        yield f"Your choice for “{field.label}” now reads {_quoted(choice)}."

    def _kept_an_old_default(self, field: Field, given: object) -> bool:
        return self.untouched(field.name, given) and not self.untouched(field.name, field.default)

    def _was_offered(self, clause: str) -> bool:
        return _digests(clause) in self._digest_set

    @cached_property
    def _digest_set(self) -> set[str]:
        starts = range(0, len(self.digests), _DIGEST_LETTERS)
        return {self.digests[start : start + _DIGEST_LETTERS] for start in starts}


def _offers_of(
    campaign: Campaign[Any], actor: Viewer, command: Command[Any], body: Mapping[str, Any]
) -> Iterator[Action]:
    """The offers that this body could answer. Some are listed only when asked about a subject."""
    subjects = [Subject(name, value) for name, value in body.items() if isinstance(value, str)]
    for about in (*(each for each in subjects if each.field != "type"), None):
        offers = campaign.actions(actor, about=about, types=[command.tag()])
        fitting = [offer for offer in offers if _answers(body, offer)]
        yield from sorted(fitting, key=lambda offer: -len(offer.fixed))


def _answers(body: Mapping[str, Any], offer: Action) -> bool:
    return all(_text(body.get(name)) == _text(value) for name, value in offer.fixed.items())


def _changed(*news: str) -> Refusal:
    return Refusal("terms_changed", " ".join(("Things have changed, so nothing was saved.", *news)))


def _offer_clause(action: Action) -> str:
    return f"offer\0{action.label}\0{action.hint}"


def _field_clause(field: Field) -> str:
    return f"field\0{field.name}\0{field.label}"


def _default_clause(name: str, value: object) -> str:
    return f"default\0{name}\0{_text(value)}"


def _choice_clause(field: Field, choice: Choice) -> str:
    return f"choice\0{field.name}\0{choice.value}\0{choice.label}\0{choice.note}"


def _digests(*clauses: str) -> str:
    sums = (crc32(clause.encode()).to_bytes(4)[:_DIGEST_BYTES] for clause in clauses)
    return urlsafe_b64encode(b"".join(sums)).decode()


def _text(value: object) -> str:
    """A value as text, the same for the value itself and for what a form sends for it.

    >>> _text(True) == _text("true"), _text(None) == _text("false"), _text([1]) == _text(["1"])
    (True, True, True)
    """
    if isinstance(value, list | tuple):
        return "\n".join(map(_text, value))
    if value is None or value is False or value == "false":
        return ""
    return "true" if value is True else str(value)


def _chosen(field: Field, value: object) -> list[Choice]:
    texts = _text(value).split("\n")
    return [choice for choice in field.choices if _text(choice.value) in texts]


def _quoted(choice: Choice) -> str:
    return f"“{choice.label} ({choice.note})”" if choice.note else f"“{choice.label}”"


def _in_words(field: Field, value: object) -> str:
    return ", ".join(map(_quoted, _chosen(field, value))) or shown(value if value != "" else None)
