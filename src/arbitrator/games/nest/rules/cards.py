"""The card editor (S2). Cards live in the game's tables, so a rule pack saves them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final, Literal

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field, Subject
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.input.names import unused_name
from arbitrator.engine.limits import Name
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import Viewer
from arbitrator.engine.turn import Turn

from .state import NestState
from .tables import MAX_CARDS, SIZES, Card, Item, Monster, NestTables

_PROFILE: Final = {
    "move": "Move",
    "weapon_skill": "Weapon Skill",
    "ballistic_skill": "Ballistic Skill",
    "strength": "Strength",
    "toughness": "Toughness",
    "wounds": "Wounds",
    "initiative": "Initiative",
    "attacks": "Attacks",
    "save": "Save",
}
_ATTACK: Final = {
    "name": "Its attack",
    "range": "Range (0: close combat)",
    "strength": "Attack's Strength",
    "piercing": "Armour piercing",
    "damage": "Damage",
    "traits": "Traits",
}


class MonsterCardChanged(Public[NestState], frozen=True, tag="monster_card_changed"):
    was: str | None
    card: Monster | None

    def apply(self, state: NestState) -> NestState:
        monsters = _changed(state.tables.monsters, self.was, self.card)
        return replace(state, tables=replace(state.tables, monsters=monsters))

    def describe(self, name: Namer) -> str:
        return _describe_change(self.was, self.card)


class LootCardChanged(Public[NestState], frozen=True, tag="loot_card_changed"):
    was: str | None
    card: Item | None

    def apply(self, state: NestState) -> NestState:
        items = _changed(state.tables.items, self.was, self.card)
        return replace(state, tables=replace(state.tables, items=items))

    def describe(self, name: Namer) -> str:
        return _describe_change(self.was, self.card)


CardChanged = MonsterCardChanged | LootCardChanged


def _changed(cards: Sequence[Card], was: str | None, card: Card | None) -> tuple[Card, ...]:
    """The cards with one added, replaced or removed."""
    place = next((n for n, each in enumerate(cards) if each.name == was), len(cards))
    return (*cards[:place], *([card] if card else []), *cards[place + 1 :])


def _describe_change(was: str | None, card: Monster | Item | None) -> str:
    done = "removed" if not card else "edited" if was else "added"
    return f"The arbitrator {done} the card {card.name if card else was}."


def _change_monster(turn: Turn[NestState], was: str | None, card: Monster | None) -> None:
    tables = turn.state.tables
    _check(tables.monsters, was, tables.fault(_changed(tables.monsters, was, card), tables.items))
    turn.emit(MonsterCardChanged(was, card))


def _change_item(turn: Turn[NestState], was: str | None, card: Item | None) -> None:
    tables = turn.state.tables
    _check(tables.items, was, tables.fault(tables.monsters, _changed(tables.items, was, card)))
    turn.emit(LootCardChanged(was, card))


def _check(cards: Sequence[Card], was: str | None, fault: str) -> None:
    if was and not any(card.name == was for card in cards):
        raise Refusal("unknown_card", f"There is no card called “{was}”.")
    if fault:
        raise Refusal("bad_cards", f"That would not do: {fault}.")


class SaveCard(Command[NestState], frozen=True, kw_only=True):
    """Adds a card, or replaces the one that `was` names. Ask about a card to be offered that."""

    by = "arbitrator"
    during = ("setup", "running", "finished")
    tool = True
    timeless = True

    was: Name | None = None

    @classmethod
    def cards(cls, tables: NestTables) -> Sequence[Monster | Item]:
        raise NotImplementedError

    @classmethod
    def blank(cls, name: str) -> tuple[str, Any]:
        """The label for adding a card, and a card to start from."""
        raise NotImplementedError

    @classmethod
    def details(cls, card: Any) -> Iterator[Field]:
        yield Field("card.rule", "Special rule", default=card.rule)
        yield Field("card.always", "Put it in every deck", default=card.always)

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        taken = [card.name for card in cls.cards(state.tables)]
        if len(taken) < MAX_CARDS:
            unused = unused_name("Card", taken)
            label, card = cls.blank(unused)
            name = Field("card.name", "Name", example=unused)
            yield Action(cls, "tool", label, fields=[name, *cls.details(card)])

    @classmethod
    def offers_about(cls, state: NestState, viewer: Viewer, subject: Subject) -> Iterable[Action]:
        for card in cls.cards(state.tables):
            if subject == Subject("was", card.name):
                fields = [Field("card.name", "Name", default=card.name), *cls.details(card)]
                yield Action(cls, "tool", f"Save {card.name}", {"was": card.name}, fields)


class SaveMonster(SaveCard, frozen=True, kw_only=True):
    card: Monster

    @classmethod
    def cards(cls, tables: NestTables) -> Sequence[Monster]:
        return tables.monsters

    @classmethod
    def blank(cls, name: str) -> tuple[str, Monster]:
        return "Add a monster", Monster(name, "normal", value=70, bounty=20)

    @classmethod
    def details(cls, card: Monster) -> Iterator[Field]:
        yield Field("card.size", "Size", [Choice(s, s.capitalize()) for s in SIZES], card.size)
        yield Field("card.model", "Model to use", default=card.model)
        yield Field("card.value", "Value", default=card.value, hint="Decks are built from this.")
        yield Field("card.bounty", "Bounty", default=card.bounty)
        yield Field("card.points", "Points", default=card.points, hint="Empty: by its size.")
        yield from super().details(card)
        for part, labels in (("profile", _PROFILE), ("attack", _ATTACK)):
            for name, label in labels.items():
                value = getattr(getattr(card, part), name)
                yield Field(f"card.{part}.{name}", label, default=value, group=part.capitalize())

    def decide(self, turn: Turn[NestState]) -> None:
        _change_monster(turn, self.was, replace(self.card, name=self.card.name.strip()))


class SaveLoot(SaveCard, frozen=True, kw_only=True):
    card: Item

    @classmethod
    def cards(cls, tables: NestTables) -> Sequence[Item]:
        return tables.items

    @classmethod
    def blank(cls, name: str) -> tuple[str, Item]:
        return "Add a loot card", Item(name, always=True)

    def decide(self, turn: Turn[NestState]) -> None:
        _change_item(turn, self.was, replace(self.card, name=self.card.name.strip()))


class RemoveCard(Command[NestState], frozen=True):
    """Removes a card from the tables. A copy that is already in a pile stays there."""

    by = "arbitrator"
    during = ("setup", "running", "finished")
    tool = True
    timeless = True

    kind: Literal["monster", "loot"]
    was: Name

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        for kind, names in cls._removable(state.tables).items():
            if names:
                which = Field("was", "Card", [Choice(n, n) for n in names], example=names[-1])
                yield Action(cls, "tool", f"Remove a {kind} card", {"kind": kind}, [which])

    @classmethod
    def offers_about(cls, state: NestState, viewer: Viewer, subject: Subject) -> Iterable[Action]:
        for kind, names in cls._removable(state.tables).items():
            if subject.field == "was" and subject.id in names:
                yield Action(cls, "tool", f"Remove {subject.id}", {"kind": kind, "was": subject.id})

    @staticmethod
    def _removable(tables: NestTables) -> dict[str, list[str]]:
        sizes = [card.size for card in tables.monsters]
        return {
            "monster": [card.name for card in tables.monsters if sizes.count(card.size) > 1],
            "loot": [card.name for card in tables.items if len(tables.items) > 1],
        }

    def decide(self, turn: Turn[NestState]) -> None:
        change = _change_monster if self.kind == "monster" else _change_item
        change(turn, self.was, None)
