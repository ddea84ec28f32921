"""Replacing a campaign's secrets with plausible ones, so that a forecast can play on from it.

Nothing here reads `state.secrets`, so nothing that follows from it can betray one.
"""

from collections.abc import Mapping
from typing import Final

from msgspec.structs import replace

from arbitrator.engine.dice import Dice

from ..state import DallaranState
from .cards import CardDealt, CardTaken
from .pieces import PlanetId
from .secrets import Secrets

_TRIES: Final = 50


def resample_secrets(state: DallaranState, dice: Dice) -> DallaranState:
    """Sealed orders are dropped, and each face-down card is dealt afresh."""
    shown = {planet.id: planet.shown for planet in state.planets.values() if planet.shown}
    deck = [c.name for c in state.tables.cards if not c.joker and c.name not in shown.values()]
    ruled_out = _ruled_out(state)
    for _ in range(_TRIES):  # A house rule may leave no deal that fits. The last one then does.
        dealt = _deal(deck, ruled_out, dice)
        if not any(card in ruled_out[planet] for planet, card in dealt.items()):
            break
    return replace(state, secrets=Secrets(cards=shown | dealt))


def _ruled_out(state: DallaranState) -> dict[PlanetId, set[str]]:
    """What everyone knows that each face-down card is not.

    Round 1 deals no artifacts (A12), and a holder would have shown their own at a wrap-up.
    """
    artifacts = [card.name for card in state.tables.cards if card.artifact]
    known: dict[PlanetId, set[str]] = {planet: set() for planet in state.planets}
    for played in (*state.past, state.now):
        withheld = artifacts if played.number == 1 and not state.settings.early_artifacts else []
        for event in played.account:
            if isinstance(event, CardDealt):
                known[event.planet] = set(withheld)
            elif isinstance(event, CardTaken):
                known[event.target.id], known[event.source.id] = known[event.source.id], set()
        for planet in played.planets.values():
            if planet.holder and planet.has_card and planet.id in known:
                known[planet.id] |= {a for a in artifacts if state.is_artifact_of(planet.holder, a)}
    return {p.id: known[p.id] for p in state.planets.values() if p.has_card and not p.shown}


def _deal(
    deck: list[str], ruled_out: Mapping[PlanetId, set[str]], dice: Dice
) -> dict[PlanetId, str]:
    """The planets that most is known of draw first."""
    left, dealt = dice.shuffled(deck), {}
    for planet in sorted(dice.shuffled(list(ruled_out)), key=lambda p: -len(ruled_out[p])):
        dealt[planet] = next((card for card in left if card not in ruled_out[planet]), left[0])
        left.remove(dealt[planet])
    return dealt
