"""Putting a past result right (C5). Later battles stand, and cards already seen stay drawn.

The arbitrator can preview an amendment without making it, so one never shows a card or reveals an
order: a new holder sees the planet's card at the next wrap-up.
"""

from collections.abc import Iterable, Iterator
from typing import Final

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.battles import winners
from arbitrator.engine.battles.corrections import close_proposal
from arbitrator.engine.battles.results import DRAW
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import Label
from arbitrator.engine.mappings import without
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn

from ..adjustments import NOBODY, REASON, holder_choices, holder_named, joker_out, overrule
from ..board.pieces import Battle, Planet
from ..board.retracing import Conflict, Course, HolderChosen, Map, retrace
from ..orders import fronts, sealing
from ..rounds import finale
from ..rounds.recounts import recount_round
from ..state import DallaranState, News
from . import fighting, reports

CEDED: Final = "ceded"


class ResultAmended(Public[DallaranState], frozen=True, tag="result_amended"):
    was: Battle
    battle: Battle
    reason: str
    agreed: bool = False
    """Whether its sides did it, and not the arbitrator."""

    def apply(self, state: DallaranState) -> DallaranState:
        played = state.round_numbered(self.battle.round)
        return state.with_round(
            played.number,
            battles={**played.battles, self.battle.id: self.battle},
            unfought=without(played.unfought, self.battle.id),
            account=(*played.account, self),
        )

    def describe(self, name: Namer) -> str:
        was, now = (fighting.result_in_words(battle, name) for battle in (self.was, self.battle))
        who = "The players" if self.agreed else "The arbitrator"
        amended = f"{who} amended a result of round {self.battle.round}"
        return f"{amended} (reason: {self.reason}). Before: {was} Now: {now}"


class ConflictFound(Public[DallaranState], frozen=True, tag="conflict_found"):
    place: str
    holder: SeatId | None
    chosen: SeatId | None
    taker: SeatId | None = None
    """As in `Conflict`."""

    def describe(self, name: Namer) -> str:
        held = f"{name(self.holder)} holds it" if self.holder else "it is free"
        choice = "leaves it so" if self.chosen == self.holder else "rules otherwise"
        conflict = f"Conflict: {self.place} has changed hands since, and {held}."
        if self.taker:
            win = f"the win by {name(self.taker)} would have taken {self.place}"
            conflict = f"Conflict: with no building left to raze, {win}, but {held}."
        return f"{conflict} Later battles stand, and the arbitrator {choice}."


class CardStays(Public[DallaranState], frozen=True, tag="card_stays"):
    place: str
    rounds_are_over: bool = False

    def describe(self, name: Namer) -> str:
        when = "by the end of the final battle" if self.rounds_are_over else "at the next wrap-up"
        return f"The card of {self.place} stays drawn. A new holder sees it {when}."


class WavesStand(News, frozen=True, tag="waves_stand"):
    def describe(self, name: Namer) -> str:
        return "Orders have been given since, so who ordered first and last stands."


def other_results(state: DallaranState, battle: Battle) -> list[Choice]:
    """The results that a battle which has ended can be amended to."""
    choices = reports.AboutWinner.results(state, battle)
    if battle.planet and battle.defender and _can_be_ceded(battle):
        gain = f"{state.name_of(battle.attackers[0])} gets {battle.planet.name}"
        choices.append(Choice(CEDED, f"{state.name_of(battle.defender)} ceded it", gain))
    standing = {"fought": battle.winner or DRAW, "ceded": CEDED}.get(battle.stage)
    return [choice for choice in choices if choice.value != standing]


def _can_be_ceded(battle: Battle) -> bool:
    """Only to one invader. Several would have gone on to an Explore battle, never fought."""
    return battle.kind == "invasion" and len(battle.attackers) == 1 and not battle.shielded


def amended_to(battle: Battle, result: str) -> Battle:
    """The battle with one of its `other_results`. Any other is refused."""
    if result == CEDED and _can_be_ceded(battle):
        right = fighting.with_result(battle, "ceded", battle.attackers[0])
    else:
        right = fighting.with_result(battle, "fought", winners.winner_named(battle, result))
    if (right.stage, right.winner) == (battle.stage, battle.winner):
        raise Refusal("no_change", "That is the result already.")
    return replace(right, reporter=None)


def needs_a_choice(state: DallaranState, right: Battle) -> bool:
    """Whether later play leaves the arbitrator to say who holds the planet."""
    return bool(right.planet and _conflict(state, right, retrace(state, right)))


def _conflict(state: DallaranState, right: Battle, course: Course) -> Conflict | None:
    """The course's conflict, unless both results leave the planet alike."""
    was, now = state.battle(right.id).aftermath, right.aftermath
    return course.conflict if was and now and was.holding != now.holding else None


def amend(turn: Turn[DallaranState], amended: ResultAmended, holder: str = "") -> None:
    """Record the right result, and correct all that followed from the wrong one.

    Where it `needs_a_choice`, `holder` is the arbitrator's: a player, or "nobody". With none, the
    planet goes where the later battles leave it.
    """
    before, wrong, right = turn.state, amended.was, amended.battle
    turn.emit(amended)
    close_proposal(turn, right.id)
    if right.kind == "raid":
        _correct_waves(turn, right)
    if not right.planet:
        return
    course = retrace(before, right)
    planet = course.now[right.planet.id]
    chosen = holder_named(before, holder) if holder else planet.holder
    _settle_holder(turn, _conflict(before, right, course), planet, chosen)
    if wrong.stage == "ceded" and wrong.round == before.round:
        fronts.call_off_exploring(turn, planet.id)
    _correct_maps(turn, planet, retrace(before, wrong), retrace(turn.state, right))
    sealing.warn_of_changes(turn, before)
    if turn.state.rounds_are_over:
        finale.catch_up(turn, show_cards=turn.state.status == "finished")


def amendment_warning(state: DallaranState, battle: Battle) -> str:
    """Until the final battle an amendment shows and draws nothing, so it can be undone."""
    return finale.catch_up_warning(state) if battle.planet and state.phase == "finale" else ""


def _settle_holder(
    turn: Turn[DallaranState], conflict: Conflict | None, planet: Planet, chosen: SeatId | None
) -> None:
    """Record any conflict, and the arbitrator's choice. `planet` is as later play leaves it."""
    place = turn.state.planets[planet.id].name
    if conflict:
        turn.emit(ConflictFound(place, planet.holder, chosen, conflict.taker))
    if chosen == planet.holder:
        return
    if not conflict:
        why = f"With that result, nothing since leaves the holder of {place} in doubt."
        raise Refusal("no_conflict", f"{why} To give it to another, set who holds it.")
    turn.emit(HolderChosen(conflict.round, planet.id, place, chosen))


def _correct_maps(turn: Turn[DallaranState], prize: Planet, wrong: Course, right: Course) -> None:
    before = turn.state.planets[prize.id]
    corrected = _corrections(turn.state.planets, wrong.now, right.now)
    overrule(turn, sorted(corrected, key=lambda planet: planet.id != prize.id), "amendment")
    state = turn.state
    new_holder = state.planets[prize.id].holder != before.holder
    if right.scored and before.has_card and new_holder and state.status != "finished":
        turn.emit(CardStays(before.name, state.rounds_are_over))
    for number, planets in right.scored.items():
        recorded = state.round_numbered(number).planets
        for planet in _corrections(recorded, wrong.scored[number], planets):
            recount_round(turn, number, planet)


def _corrections(recorded: Map, wrong: Map, right: Map) -> Iterator[Planet]:
    """The recorded planets that the two results leave differently, as the right one does."""
    for planet in recorded.values():
        if wrong[planet.id] != right[planet.id]:
            yield planet.held_as(right[planet.id])


def _correct_waves(turn: Turn[DallaranState], raid: Battle) -> None:
    """Call the waves again, but only before any order: a new wave could be complete at once."""
    state = turn.state
    if raid.round == state.round or (raid.round == state.round - 1 and state.phase == "draft"):
        return
    untouched = state.phase == "maneuver" and not state.now.revealed and not state.secrets.orders
    if raid.round == state.round - 1 and untouched:
        turn.emit(sealing.OrdersCalled(sealing.waves(state)))
    else:
        turn.emit(WavesStand())


def _holder_field(state: DallaranState, battle: Battle, results: list[Choice]) -> Field | None:
    """The question of who holds the planet, if any of these results would raise it."""
    if not battle.planet:
        return None
    planet, conflicts, holders = state.planets[battle.planet.id], {}, set()
    for result in results:
        right = amended_to(battle, str(result.value))
        course = retrace(state, right)
        holders.add(course.now[planet.id].holder or NOBODY)
        if conflict := _conflict(state, right, course):
            conflicts[result.value] = conflict
    if not conflicts:
        return None
    hint = _conflict_in_words(state, next(iter(conflicts.values())))
    default = holders.pop() if len(holders) == 1 else None
    if not default:
        hint += " Left empty, later battles stand as they were fought."
    group = "If it was ceded" if conflicts.keys() == {CEDED} else ""
    label = f"Who holds {planet.name}?"
    return Field("holder", label, holder_choices(state), default, hint=hint, group=group)


def _conflict_in_words(state: DallaranState, conflict: Conflict) -> str:
    if not conflict.taker:
        return "It has changed hands since this battle."
    win = f"{state.name_of(conflict.taker)} won there in round {conflict.round}"
    return f"{win}. If no building stood by then, that win would have taken the planet."


class AmendResult(winners.AmendResult[DallaranState, Battle], frozen=True):
    """`winner` may also be "ceded"."""

    stages = ("fought", "forfeited", "void", "ceded")

    holder: Label = ""
    """Who is to hold a planet that later play leaves in doubt: a player, or "nobody"."""

    @classmethod
    def objection(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Refusal | None:
        return joker_out(state)

    @classmethod
    def offers_for(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        if not (results := other_results(state, battle)):
            return
        fields = [Field("winner", "The right result", results, example=results[0].value)]
        if holder := _holder_field(state, battle, results):
            fields.append(holder)
        label = f"Amend {state.title(battle)}, round {battle.round}"
        warning = amendment_warning(state, battle)
        yield Action(cls, "tool", label, {"battle": battle.id}, [*fields, REASON], warning=warning)

    def decide_for(self, turn: Turn[DallaranState], battle: Battle) -> None:
        right = amended_to(battle, self.winner)
        amend(turn, ResultAmended(battle, right, self.reason), self.holder)
