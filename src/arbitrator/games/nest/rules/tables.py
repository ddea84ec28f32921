"""The settings of a nest game, and its cards."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, ClassVar, Final, Literal, TypeVar, get_args

from msgspec import Meta, Struct

from arbitrator.engine.limits import Count, Label, Name, Sentence
from arbitrator.engine.state import Settings, Tables

Size = Literal["big", "normal", "small"]
Pile = Literal["big", "normal", "small", "loot"]
Deck = Literal["gentle", "standard", "nasty"]

SIZES: Final[tuple[Size, ...]] = get_args(Size)
PILES: Final[tuple[Pile, ...]] = get_args(Pile)
DECKS: Final[tuple[Deck, ...]] = get_args(Deck)
MAX_CARDS: Final = 200

Credits = Annotated[int, Meta(ge=0, le=10_000)]
Stat = Annotated[int, Meta(ge=1, le=30)]
Target = Annotated[int, Meta(ge=2, le=12)]
"""A score to beat: 4 is written 4+."""

_Amount = Annotated[int, Meta(ge=0, le=60)] | None
_WORTH: Final = "Gentle is worth about 20% of the crews, standard 35% and nasty 55%."
_BY_POINTS: Final = "Empty: by the crews' points."

_KILL_POINTS: Final[Mapping[Size, int]] = {"big": 5, "normal": 3, "small": 1}


class NestSettings(Settings, frozen=True, kw_only=True):
    set_up_only: ClassVar[Mapping[str, str]] = dict.fromkeys(
        ("deck", "table_width", "table_depth", *PILES, "blips"), "Deal a new game"
    )

    deck: Annotated[Deck, Meta(title="Deck", description=_WORTH)] = "standard"
    loot_cards: Annotated[
        bool, Meta(title="Loot cards", description="A casket holds an item, and not credits.")
    ] = False
    tokens: Annotated[
        bool, Meta(title="Space Hulk tokens", description="A token gives the size, and not a die.")
    ] = False
    arbitrator_plays_monsters: Annotated[
        bool,
        Meta(title="The arbitrator plays the monsters", description="Only if they have no gang."),
    ] = False
    nearest_size: Annotated[
        bool,
        Meta(title="An empty pile gives the nearest size", description="Off: the player picks."),
    ] = False
    first_gang_only: Annotated[bool, Meta(title="Only the first gang to the nest scores")] = False
    round_limit: Annotated[
        Annotated[int, Meta(ge=1, le=100)] | None,
        Meta(title="Round limit", description="Empty: no limit."),
    ] = None
    table_width: Annotated[int, Meta(title="Table width in feet", ge=3, le=8)] = 4
    table_depth: Annotated[int, Meta(title="Table depth in feet", ge=3, le=8)] = 4
    big: Annotated[_Amount, Meta(title="Big monsters", description=_BY_POINTS)] = None
    normal: Annotated[_Amount, Meta(title="Normal monsters", description=_BY_POINTS)] = None
    small: Annotated[_Amount, Meta(title="Small monsters", description=_BY_POINTS)] = None
    loot: Annotated[_Amount, Meta(title="Loot caskets", description=_BY_POINTS)] = None
    blips: Annotated[
        Annotated[int, Meta(ge=1, le=250)] | None,
        Meta(title="Blips", description="Empty: three more than the cards, shared equally."),
    ] = None


class Profile(Struct, frozen=True, forbid_unknown_fields=True):
    move: Stat = 5
    weapon_skill: Target = 4
    ballistic_skill: Target | None = None
    strength: Stat = 3
    toughness: Stat = 3
    wounds: Stat = 1
    initiative: Target = 4
    attacks: Stat = 1
    save: Target | None = None


class Attack(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name = "Claws"
    range: Annotated[int, Meta(ge=0, le=96)] = 0
    """In inches. 0 is close combat."""
    strength: Stat = 3
    piercing: Annotated[int, Meta(ge=0, le=6)] = 0
    damage: Stat = 1
    traits: Label = ""


class Monster(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    size: Size
    value: Credits
    """What it would cost as a fighter. Decks are built from this."""
    bounty: Credits
    model: Label = ""
    """The kind of model to use."""
    profile: Profile = Profile()
    attack: Attack = Attack()
    rule: Sentence = ""
    points: Count | None = None
    """Where the card differs from what its size scores."""
    always: bool = False
    """Whether every deck has it."""

    @property
    def kill_points(self) -> int:
        return _KILL_POINTS[self.size] if self.points is None else self.points


class Item(Struct, frozen=True, forbid_unknown_fields=True):
    """A loot card."""

    name: Name
    rule: Sentence = ""
    always: bool = False


Card = TypeVar("Card", bound=Monster | Item)


class NestTables(Tables, frozen=True, kw_only=True):
    decks: Mapping[Deck, Annotated[int, Meta(ge=1, le=500)]]
    """The monsters' worth, as a percentage of the crews'."""
    bag: Mapping[Size, Count]
    monsters: Annotated[tuple[Monster, ...], Meta(max_length=MAX_CARDS)]
    items: Annotated[tuple[Item, ...], Meta(max_length=MAX_CARDS)]

    def check(self) -> None:
        if fault := self.fault(self.monsters, self.items):
            raise ValueError(fault)
        for deck in DECKS:
            if deck not in self.decks:
                raise ValueError(f"the decks lack a {deck} one")
        if not sum(self.bag.values()):
            raise ValueError("the bag needs at least one token")

    @staticmethod
    def fault(monsters: tuple[Monster, ...], items: tuple[Item, ...]) -> str:
        """Why no game could be dealt from these cards."""
        for size in SIZES:
            if not any(card.size == size for card in monsters):
                return f"there must be at least one {size} monster"
        if not items:
            return "there must be at least one loot card"
        for cards in (monsters, items):
            if len(cards) > MAX_CARDS:
                return f"there can be at most {MAX_CARDS} cards of a kind"
            names = Counter(card.name.casefold() for card in cards)
            if twice := next((c.name for c in cards if names[c.name.casefold()] > 1), None):
                return f"there is more than one card called “{twice}”"
        return ""

    def monster(self, dealt: Monster) -> Monster:
        """A card with any edits made since it was dealt."""
        same = (c for c in self.monsters if c.name == dealt.name and c.size == dealt.size)
        return next(same, dealt)

    def item(self, dealt: Item) -> Item:
        return next((card for card in self.items if card.name == dealt.name), dealt)
