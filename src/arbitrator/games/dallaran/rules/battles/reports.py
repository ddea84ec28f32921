"""Reporting a result, confirming it, disputing it (C3) and telling its story (C14)."""

from collections.abc import Iterable

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field, Kind
from arbitrator.engine.battles.results import (
    DRAW,
    Remark,
    already_disputed,
    dispute_words,
    not_disputed,
    own_report,
    reported_again,
)
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import Label, Reason, Text
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..board.pieces import Battle, BattleId, Stage
from ..state import DallaranState
from . import fighting
from .access import AboutBattle


class ResultClaimed(Public[DallaranState], frozen=True, tag="result_claimed"):
    battle: Battle
    winner: SeatId | None
    reporter: SeatId

    def apply(self, state: DallaranState) -> DallaranState:
        return state.with_battle(
            self.battle.id, stage="reported", winner=self.winner, reporter=self.reporter
        )

    def describe(self, name: Namer) -> str:
        result = fighting.result_in_words(replace(self.battle, winner=self.winner), name)
        return f"{name(self.reporter)} reported, to be confirmed: {result}"


class ResultDisputed(Public[DallaranState], frozen=True, tag="result_disputed"):
    battle: BattleId
    title: str
    dispute: Remark

    def apply(self, state: DallaranState) -> DallaranState:
        if state.battle(self.battle).is_open:  # Nothing was applied, so it can be reported afresh.
            state = state.with_battle(self.battle, stage="open", winner=None, reporter=None)
        return state.with_battle(self.battle, dispute=self.dispute)

    def describe(self, name: Namer) -> str:
        return f"{name(self.dispute.by)} disputed {self.title}: {self.dispute.text}"


class ResultUpheld(Public[DallaranState], frozen=True, tag="result_upheld"):
    battle: BattleId
    title: str

    def apply(self, state: DallaranState) -> DallaranState:
        return state.with_battle(self.battle, dispute=None)

    def describe(self, name: Namer) -> str:
        return f"The arbitrator ruled that the result of {self.title} stands."


class StoryTold(Public[DallaranState], frozen=True, tag="story_told"):
    battle: BattleId
    title: str
    story: Remark

    def apply(self, state: DallaranState) -> DallaranState:
        stories = {**state.battle(self.battle).stories, self.story.by: self.story.text}
        return state.with_battle(self.battle, stories=stories)

    def describe(self, name: Namer) -> str:
        return f"{name(self.story.by)} wrote an account of {self.title}."


def result_choices(state: DallaranState, battle: Battle) -> list[Choice]:
    """Each way in which the battle can end, with its consequence."""
    wins = [Choice(s, f"{state.name_of(s)} won", at_stake(battle, s), s) for s in battle.sides]
    return [*wins, Choice(DRAW, "A draw", at_stake(battle, None))]


def at_stake(battle: Battle, winner: SeatId | None, stage: Stage = "fought") -> str:
    """What comes of the battle if it ends so. "They" is the winner."""
    planet, ended = battle.planet, fighting.with_result(battle, stage, winner)
    attacker_won = winner in battle.attackers
    if battle.kind == "finale":
        return ""
    if not planet:
        if not winner:
            return "Nothing comes of it"
        return f"The raider orders {'last' if attacker_won else 'first, in the open,'} next round"
    if ended.took_planet:
        return f"They take {planet.name}"
    if ended.razed:
        return f"They destroy the {listed(planet.buildings)}, but the planet holds"
    return f"{planet.name} stays {'with its holder' if planet.holder else 'free'}"


def ending_warning(battle: Battle) -> str:
    """The warning for a move that ends this battle. Only the final one is beyond undo."""
    return "This ends the campaign, and shows every secret." if battle.kind == "finale" else ""


def _needs_confirming(state: DallaranState, reporter: Viewer) -> bool:
    return state.settings.confirm_results and not reporter.arbitrator


def winner_named(battle: Battle, winner: str) -> SeatId | None:
    if winner != DRAW and winner not in battle.sides:
        raise Refusal("not_a_side", "The winner must be one of the battle's sides, or “draw”.")
    return None if winner == DRAW else SeatId(winner)


def reporters(state: DallaranState, battle: Battle) -> list[SeatId]:
    """Those from whom an open battle awaits a report or a confirmation."""
    return [seat for seat in battle.sides if seat != battle.reporter and state.is_active(seat)]


def _kind(state: DallaranState, viewer: Viewer, battle: Battle) -> Kind:
    awaited = reporters(state, battle)
    return "due" if viewer.seat in awaited or not (viewer.seat or awaited) else "tool"


def confirm(turn: Turn[DallaranState], battle: Battle) -> None:
    fighting.end(turn, battle, "fought", battle.winner, battle.reporter)


class ReportBattle(AboutBattle, frozen=True):
    by = "either"

    winner: Label
    """A side, or "draw"."""

    @classmethod
    def offers_for(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        choices = result_choices(state, battle)
        winner = Field("winner", "Result", choices, example=choices[0].value)
        label = f"Report {battle.title(state.name_of)}"
        warning = "" if _needs_confirming(state, viewer) else ending_warning(battle)
        kind = _kind(state, viewer, battle)
        yield Action(cls, kind, label, {"battle": battle.id}, [winner], warning=warning)

    def decide_for(self, turn: Turn[DallaranState], battle: Battle) -> None:
        winner = winner_named(battle, self.winner)
        if _needs_confirming(turn.state, turn.actor):
            turn.emit(ResultClaimed(battle, winner, turn.seat))
        else:
            fighting.end(turn, battle, "fought", winner, turn.actor.seat)


class ConfirmResult(AboutBattle, frozen=True):
    by = "either"
    stages = ("reported",)

    winner: Label | None = None
    """The result that was shown, so that a page left open cannot confirm another."""

    @classmethod
    def objection(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Refusal | None:
        return super().objection(state, viewer, battle) or own_report(viewer, battle.reporter)

    @classmethod
    def offers_for(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        result = fighting.result_in_words(battle, state.name_of).removesuffix(".")
        fixed = {"battle": battle.id, "winner": battle.winner or DRAW}
        kind = _kind(state, viewer, battle)
        yield Action(cls, kind, f"Confirm: {result}", fixed, warning=ending_warning(battle))

    def decide_for(self, turn: Turn[DallaranState], battle: Battle) -> None:
        ensure(reported_again(self.winner, battle.winner or DRAW))
        confirm(turn, battle)


class DisputeResult(AboutBattle, frozen=True):
    during = ("running", "finished")
    tool = True
    stages = ("reported", "fought")

    reason: Reason

    @classmethod
    def objection(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Refusal | None:
        return super().objection(state, viewer, battle) or already_disputed(
            battle.stage, battle.dispute
        )

    @classmethod
    def offers_for(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        reason = Field("reason", "What is wrong?", example="The wrong winner is named")
        label, hint = dispute_words(viewer, battle.stage, battle.reporter)
        yield Action(cls, "tool", label, {"battle": battle.id}, [reason], hint)

    def decide_for(self, turn: Turn[DallaranState], battle: Battle) -> None:
        title = battle.title(turn.state.name_of)
        turn.emit(ResultDisputed(battle.id, title, Remark(turn.seat, self.reason)))


class UpholdResult(AboutBattle, frozen=True):
    by = "arbitrator"
    during = ("running", "finished")
    tool = True
    stages = ("fought",)

    @classmethod
    def objection(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Refusal | None:
        return not_disputed(battle.dispute) or super().objection(state, viewer, battle)

    @classmethod
    def offers_for(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        label = f"Uphold the result of {battle.title(state.name_of)}"
        yield Action(cls, "tool", label, {"battle": battle.id})

    def decide_for(self, turn: Turn[DallaranState], battle: Battle) -> None:
        turn.emit(ResultUpheld(battle.id, battle.title(turn.state.name_of)))


class TellStory(AboutBattle, frozen=True):
    during = ("running", "finished")
    tool = True
    stages = ("fought",)

    text: Text

    @classmethod
    def offers_for(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        told = battle.stories.get(viewer.mover)
        text = Field("text", "Your account", (), told, told or "We fought.", "Markdown works.")
        label = f"{'Edit' if told else 'Write'} your account of {battle.title(state.name_of)}"
        yield Action(cls, "tool", label, {"battle": battle.id}, [text])

    def decide_for(self, turn: Turn[DallaranState], battle: Battle) -> None:
        title = battle.title(turn.state.name_of)
        turn.emit(StoryTold(battle.id, title, Remark(turn.seat, self.text)))
