"""Turning a blip over."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Final

from msgspec import Meta
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.input.real_dice import RealDice
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from .odds import BANDS, Band, outcome, rolled_pile
from .state import Beast, Casket, EmptyPile, NestState
from .steps import OWN_DICE, Number, Step, kind_of
from .tables import Pile, Size

TOKENS: Final[Mapping[int, Size]] = {1: "normal", 2: "big", 3: "small"}


class TokenDrawn(Public[NestState], frozen=True, tag="token_drawn"):
    token: int
    typed: bool

    def apply(self, state: NestState) -> NestState:
        bag = list(state.bag)
        if TOKENS[self.token] in bag:  # The players' own bag may hold other tokens than ours.
            bag.remove(TOKENS[self.token])
        if bag:
            return replace(state, bag=tuple(bag))
        return replace(state, bag=state.refills[0], refills=state.refills[1:])

    def describe(self, name: Namer) -> str:
        source = "the players' bag" if self.typed else "the app's bag"
        return f"The token was a {self.token}, from {source}."


class PileFoundEmpty(Public[NestState], frozen=True, tag="pile_found_empty"):
    empty: EmptyPile

    def apply(self, state: NestState) -> NestState:
        return replace(_turned_over(state, self.empty.blip), empty_pile=self.empty)

    def describe(self, name: Namer) -> str:
        return f"Blip {self.empty.blip} came up {self.empty.pile}, but that pile is empty."


class MonsterRevealed(Public[NestState], frozen=True, tag="monster_revealed"):
    monster: Beast

    def apply(self, state: NestState) -> NestState:
        state = _turned_over(state, self.monster.id, self.monster.card.size)
        return replace(state, monsters={**state.monsters, self.monster.id: self.monster})

    def describe(self, name: Namer) -> str:
        card = self.monster.card
        charged = ", and counts as having charged" if self.monster.charged else ""
        return f"Blip {self.monster.id} is a {card.size} monster, {card.name}{charged}."


class CasketRevealed(Public[NestState], frozen=True, tag="casket_revealed"):
    casket: Casket

    def apply(self, state: NestState) -> NestState:
        state = _turned_over(state, self.casket.id, "loot")
        return replace(state, caskets={**state.caskets, self.casket.id: self.casket})

    def describe(self, name: Namer) -> str:
        item = f": {self.casket.item.name}" if self.casket.item else ""
        return f"Blip {self.casket.id} is a loot casket{item}."


class BlipRemoved(Public[NestState], frozen=True, tag="blip_removed"):
    blip: int

    def apply(self, state: NestState) -> NestState:
        return _turned_over(state, self.blip)

    def describe(self, name: Namer) -> str:
        return f"Blip {self.blip} is nothing, as every pile is empty. Remove it."


def _turned_over(state: NestState, blip: int, pile: Pile | None = None) -> NestState:
    piles = {**state.piles, pile: state.piles[pile][1:]} if pile else state.piles
    blips = tuple(other for other in state.blips if other != blip)
    return replace(state, blips=blips, piles=piles, empty_pile=None)


def choice_pending(state: NestState) -> Refusal | None:
    if state.empty_pile:
        return Refusal("pile_needed", f"Pick a pile for blip {state.empty_pile.blip} first.")
    return None


def _take_top_card(turn: Turn[NestState], blip: int, pile: Pile, charged: bool) -> None:
    state, place = turn.state, turn.state.piles[pile][0]
    assert state.deal, "a game in play has been dealt"
    if pile == "loot":
        item = state.tables.item(state.deal.items[place]) if state.settings.loot_cards else None
        turn.emit(CasketRevealed(Casket(blip, item)))
    else:
        card = state.tables.monster(state.deal.monsters[place])
        turn.emit(MonsterRevealed(Beast(blip, card, card.profile.wounds, charged)))


class RevealBlip(Step, frozen=True):
    rolls = True
    timeless = True

    blip: Number
    band: Band | None = None
    """How near the nest it is. Tokens take no modifier, so they need none (S6)."""
    charged: bool = False
    dice: RealDice = ()
    token: Annotated[int, Meta(ge=1, le=3)] | None = None

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if not state.blips or choice_pending(state):
            return
        blips = [Choice(blip, f"Blip {blip}") for blip in state.blips]
        fields = [Field("blip", "Blip", blips, example=state.blips[0])]
        if state.settings.tokens:
            tokens = [Choice(token, f"{token}: {size}") for token, size in TOKENS.items()]
            fields.append(Field("token", "Your own token", tokens, hint="Empty: the app draws."))
        else:
            bands = [Choice(band, words) for band, words in BANDS.items()]
            fields.append(Field("band", "Where it is", bands, example="far"))
            fields.append(Field("dice", "Reveal (D6)", group=OWN_DICE))
        fields.append(Field("charged", 'Within 1" of a fighter', default=False))
        yield Action(cls, kind_of(cls, state, viewer), "Reveal a blip", fields=fields)

    def decide(self, turn: Turn[NestState]) -> None:
        ensure(choice_pending(turn.state))
        if self.blip not in turn.state.blips:
            raise Refusal("unknown_blip", f"Blip {self.blip} is not on the table.")
        token = self._token(turn.state) if turn.state.settings.tokens else None
        pile = TOKENS[token] if token else self._rolled(turn)
        result = outcome(turn.state, pile)
        if result == "nothing":
            turn.emit(BlipRemoved(self.blip))
        elif result == "choice":
            turn.emit(PileFoundEmpty(EmptyPile(self.blip, pile, self.charged, turn.actor.seat)))
        else:
            _take_top_card(turn, self.blip, result, self.charged)
        if token:
            turn.emit(TokenDrawn(token, typed=bool(self.token)))

    def _rolled(self, turn: Turn[NestState]) -> Pile:
        if self.token:
            raise Refusal("no_tokens", "This game rolls a die for a blip, and uses no tokens.")
        if not self.band:
            raise Refusal("band_needed", "Say how near the nest the blip is.")
        roll = turn.roll("D6", "Reveal", real=self.dice, code="reveal")
        return rolled_pile(roll.total, self.band)

    def _token(self, state: NestState) -> int:
        if self.dice:
            raise Refusal("no_dice", "This game draws a token for a blip, and rolls no die.")
        return self.token or next(token for token, size in TOKENS.items() if size == state.bag[0])


class ChoosePile(Step, frozen=True):
    rolls = True
    timeless = True

    pile: Pile

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if empty := state.empty_pile:
            piles = [Choice(pile, pile.capitalize()) for pile in state.piles_left]
            field = Field("pile", "Pile", piles, example=piles[0].value)
            label, hint = f"Pick a pile for blip {empty.blip}", f"The {empty.pile} pile is empty."
            yield Action(cls, kind_of(cls, state, viewer), label, fields=[field], hint=hint)

    def decide(self, turn: Turn[NestState]) -> None:
        empty, left = turn.state.empty_pile, turn.state.piles_left
        if not empty:
            raise Refusal("no_choice", "No blip is waiting for a pile.")
        if self.pile not in left:
            raise Refusal("empty_pile", f"That pile is empty. Pick {listed(left, 'or')}.")
        _take_top_card(turn, empty.blip, self.pile, empty.charged)
