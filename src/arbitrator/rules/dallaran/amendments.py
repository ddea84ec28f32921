"""Putting a past result right (C5). Later battles stand, and cards already seen stay drawn.

The arbitrator can preview an amendment without making it, so one never draws, shows or reveals
anything: a new holder sees the planet's card at the next wrap-up.
"""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Field
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import Label, Reason
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.results import DRAW
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from . import battles, orders, reports
from .access import AboutBattle
from .adjustments import NOBODY, REASON, holder_choices, holder_named, joker_out, overrule
from .pieces import BUILDINGS, Battle, Planet, PlanetId, Round, Score
from .scoring import on_map
from .state import DallaranState, News


class ResultAmended(Public[DallaranState], frozen=True, tag="result_amended"):
    was: Battle
    battle: Battle
    reason: str

    def apply(self, state: DallaranState) -> DallaranState:
        played = state.round_numbered(self.battle.round)
        amended = {**played.battles, self.battle.id: self.battle}
        return state.with_round(played.number, battles=amended, account=(*played.account, self))

    def describe(self, name: Namer) -> str:
        was, now = (battles.result_in_words(battle, name) for battle in (self.was, self.battle))
        amended = f"The arbitrator amended a result of round {self.battle.round}"
        return f"{amended} (reason: {self.reason}). Before: {was} Now: {now}"


class ConflictFound(Public[DallaranState], frozen=True, tag="conflict_found"):
    place: str
    holder: SeatId | None
    chosen: SeatId | None

    def describe(self, name: Namer) -> str:
        held = f"{name(self.holder)} holds it" if self.holder else "it is free"
        choice = "leaves it so" if self.chosen == self.holder else "rules otherwise"
        conflict = f"Conflict: {self.place} has changed hands since, and {held}."
        return f"{conflict} Later battles stand, and the arbitrator {choice}."


class CardStays(Public[DallaranState], frozen=True, tag="card_stays"):
    place: str

    def describe(self, name: Namer) -> str:
        return f"The card of {self.place} stays drawn. A new holder sees it at the next wrap-up."


class WavesStand(News, frozen=True, tag="waves_stand"):
    def describe(self, name: Namer) -> str:
        return "Orders have been given since, so who ordered first and last stands."


class RoundRecounted(Public[DallaranState], frozen=True, tag="round_recounted"):
    round: int
    planet: Planet
    scores: Mapping[SeatId, Score]
    """Those that change."""
    was: Mapping[SeatId, int]
    latest: bool

    def apply(self, state: DallaranState) -> DallaranState:
        played = state.round_numbered(self.round)
        planets = {**played.planets, self.planet.id: self.planet}
        scores = {**played.scores, **self.scores}
        state = state.with_round(self.round, planets=planets, scores=scores)
        if not self.latest:
            return state
        standing = {
            seat: replace(self.scores.get(seat, score), granted=score.granted)
            for seat, score in state.scores.items()
        }
        return replace(state, scores=standing)

    def describe(self, name: Namer) -> str:
        changes = [f"{name(s)} from {self.was[s]} to {to.total}" for s, to in self.scores.items()]
        return f"Scores change: {listed(changes)}." if changes and self.latest else ""


def _passed_on(planet: Planet, aftermath: Planet) -> bool:
    return (planet.holder, planet.handovers) != (aftermath.holder, aftermath.handovers)


def _corrected(planets: Mapping[PlanetId, Planet], wrong: Planet, right: Planet) -> Planet:
    """The planet on one map, had the battle left it as `right` and not as `wrong`."""
    planet = planets[right.id]
    if _passed_on(planet, wrong):
        return planet
    if right.holder != wrong.holder:
        planet = replace(planet.razed(), holder=right.holder)
    others = [p for p in planets.values() if p.holder == right.holder and p.id != right.id]
    for building in BUILDINGS:
        if getattr(right, building) != getattr(wrong, building):
            rebuilt = any(getattr(other, building) for other in others)
            planet = replace(planet, **{building: getattr(right, building) and not rebuilt})
    # A Shrine does not come back once the Joker has taken its artifact (A14).
    artifact_gone = planet.shown != right.shown and right.shown is not None
    return replace(planet, shrine=False) if artifact_gone and right.shrine else planet


def _recount(turn: Turn[DallaranState], played: Round, planet: Planet, latest: bool) -> None:
    if planet == played.planets[planet.id]:
        return
    planets = {**played.planets, planet.id: planet}
    scores = {s: on_map(turn.state, score, s, planets) for s, score in played.scores.items()}
    changed = {seat: score for seat, score in scores.items() if score != played.scores[seat]}
    was = {seat: played.scores[seat].total for seat in changed}
    turn.emit(RoundRecounted(played.number, planet, changed, was, latest))


class AmendResult(AboutBattle, frozen=True):
    by = "arbitrator"
    during = ("running", "finished")
    tool = True
    stages = ("fought", "forfeited", "void")

    winner: Label
    """A side, or "draw"."""
    reason: Reason
    holder: Label = ""
    """Who is to hold a planet that has changed hands since: a player, or "nobody"."""

    @classmethod
    def objection(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Refusal | None:
        return super().objection(state, viewer, battle) or joker_out(state)

    @classmethod
    def offers_for(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        stands = (battle.winner or DRAW) if battle.stage == "fought" else None
        choices = [c for c in reports.result_choices(state, battle) if c.value != stands]
        if not choices:
            return
        fields = [Field("winner", "The right result", choices, example=choices[0].value)]
        if (left := battle.aftermath) and _passed_on(planet := state.planets[left.id], left):
            label, hint = f"Who holds {planet.name}?", "It has changed hands since this battle."
            holders = holder_choices(state)
            fields.append(Field("holder", label, holders, planet.holder or NOBODY, hint=hint))
        label = f"Amend {battle.title(state.name_of)}, round {battle.round}"
        yield Action(cls, "tool", label, {"battle": battle.id}, [*fields, REASON])

    def decide_for(self, turn: Turn[DallaranState], battle: Battle) -> None:
        winner = reports.winner_named(battle, self.winner)
        if (battle.stage, battle.winner) == ("fought", winner):
            raise Refusal("no_change", "That is the result already.")
        amended = replace(battles.with_result(battle, "fought", winner), reporter=None)
        wrong, right = battle.aftermath, amended.aftermath
        if wrong and right:
            # A correction is no handover: the planet should have gone that way all along.
            amended = replace(amended, aftermath=replace(right, handovers=wrong.handovers))
        turn.emit(ResultAmended(battle, amended, self.reason))
        if wrong and right:
            self._correct_maps(turn, battle.round, wrong, right)
        elif battle.kind == "raid":
            _correct_waves(turn, battle)

    def _correct_maps(
        self, turn: Turn[DallaranState], since: int, wrong: Planet, right: Planet
    ) -> None:
        state = turn.state
        before = state.planets[right.id]
        planet = _corrected(state.planets, wrong, right)
        conflict = _passed_on(before, wrong)
        if conflict:
            chosen = holder_named(state, self.holder) if self.holder else before.holder
            turn.emit(ConflictFound(before.name, before.holder, chosen))
            planet = before.handed_to(chosen)
        elif self.holder:
            raise Refusal("no_conflict", f"{before.name} has not changed hands since.")
        elif planet.holder not in state.remaining:
            planet = replace(planet.razed(), holder=None)
        overrule(turn, planet)
        scored = [each for each in state.newest_rounds() if each.planets and each.number >= since]
        if scored and planet.has_card and planet.holder != before.holder:
            turn.emit(CardStays(planet.name))
        for played in scored:
            latest = played is scored[0]
            # The arbitrator's choice counts at once, unless the planet has moved since the count.
            chosen_since = conflict and latest and not _passed_on(played.planets[right.id], before)
            then = planet if chosen_since else _corrected(played.planets, wrong, right)
            _recount(turn, played, then, latest)


def _correct_waves(turn: Turn[DallaranState], raid: Battle) -> None:
    """Only before any order: new waves could leave one complete, and so reveal it."""
    state = turn.state
    if raid.round == state.round or (raid.round == state.round - 1 and state.phase == "draft"):
        return
    untouched = state.phase == "maneuver" and not state.now.revealed and not state.secrets.orders
    if raid.round == state.round - 1 and untouched:
        turn.emit(orders.OrdersCalled(orders.waves(state)))
    else:
        turn.emit(WavesStand())
