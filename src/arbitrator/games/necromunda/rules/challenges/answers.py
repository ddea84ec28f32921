"""Accepting a challenge or declining it (N3, N4)."""

from collections.abc import Iterable

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Field
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.input.names import not_one_of
from arbitrator.engine.refusal import Forbidden, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn

from ..battles.access import battles_at, not_at
from ..battles.battle import Battle, BattleId
from ..captives.taking import settle_concession
from ..state import NecromundaState
from .issuing import refunded
from .scenarios import scenario_choices, settle_scenario


class ChallengeAccepted(Public[NecromundaState], frozen=True, tag="challenge_accepted"):
    battle: BattleId
    sides: tuple[SeatId, ...]

    def apply(self, state: NecromundaState) -> NecromundaState:
        return state.with_battle(self.battle, stage="accepted")

    def describe(self, name: Namer) -> str:
        return f"{name(self.sides[1])} accepted the challenge from {name(self.sides[0])}."


class ChallengeDeclined(Public[NecromundaState], frozen=True, tag="challenge_declined"):
    """Each game reacts to a penalised decline with its own penalty."""

    battle: BattleId
    sides: tuple[SeatId, ...]
    penalised: bool

    def apply(self, state: NecromundaState) -> NecromundaState:
        battle, queue = state.open[self.battle], state.queue
        if not self.penalised:
            received = queue.received[battle.defender]
            state = refunded(state, battle).with_queue(
                barred=queue.barred | {(battle.challenger, battle.defender)},
                binding=queue.binding.union(received[: received.index(battle.id)]),
            )
        return state.with_closed(self.battle, stage="declined", penalised=self.penalised)

    def describe(self, name: Namer) -> str:
        cost = "" if self.penalised else ", at no cost: it was not their first this cycle"
        return f"{name(self.sides[1])} declined the challenge from {name(self.sides[0])}{cost}."


def is_penalised(state: NecromundaState, battle: Battle) -> bool:
    """Only the first challenge that a gang receives in a cycle costs anything to decline."""
    received = map(state.battle, state.queue.received[battle.defender])
    return next(each for each in received if not each.annulled).id == battle.id


def as_declined(state: NecromundaState, battle: Battle) -> Battle:
    """The challenge as declining it now would leave it."""
    return replace(battle, stage="declined", penalised=is_penalised(state, battle))


def cost_of_declining(state: NecromundaState, battle: Battle) -> str:
    declined = as_declined(state, battle)
    cost = state.prizes(declined) if declined.penalised else ""
    return cost or "it costs nothing"


def decline(turn: Turn[NecromundaState], battle: Battle) -> None:
    penalised = is_penalised(turn.state, battle)
    turn.emit(ChallengeDeclined(battle.id, battle.sides, penalised))
    if penalised:
        settle_concession(turn, battle)


def to_answer(state: NecromundaState, viewer: Viewer) -> list[Battle]:
    return [b for b in battles_at(state, viewer, "issued") if b.defender == viewer.seat]


def answerable(turn: Turn[NecromundaState], battle_id: BattleId) -> Battle:
    battle = turn.state.battle(battle_id)
    ensure(not_at(turn.state, turn.actor, battle, "issued"))
    if battle.defender != turn.seat:
        raise Forbidden(f"That challenge is for {turn.state.name_of(battle.defender)} to answer.")
    return battle


class AcceptChallenge(Command[NecromundaState], frozen=True):
    """Accepting settles the scenario. If the two would like different ones, they roll off (D9)."""

    battle: BattleId
    scenario: str | None = None
    """The one that the defender would like. Left out, it is the challenger's."""

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        for battle in to_answer(state, viewer):
            fields = []
            if len(battle.options) > 1 and battle.chooser != battle.challenger:
                label = "Choose the scenario" if battle.chooser else "Which would you rather play?"
                theirs = f"{state.name_of(battle.challenger)} would like {battle.preference}."
                hint = "" if battle.chooser else f"{theirs} If you differ, a roll-off decides."
                choices = scenario_choices(state, battle.options)
                fields.append(Field("scenario", label, choices, battle.preference, hint=hint))
            yield Action(cls, "due", "Accept the challenge", {"battle": battle.id}, fields)

    def decide(self, turn: Turn[NecromundaState]) -> None:
        battle = answerable(turn, self.battle)
        wish = battle.preference if self.scenario is None else self.scenario
        ensure(not_one_of("scenario", battle.options, wish))
        turn.emit(ChallengeAccepted(battle.id, battle.sides))
        if wish != battle.preference:
            decider = battle.chooser or turn.roll_off(battle.sides, "battlefield")[0]
            wish = wish if decider == battle.defender else battle.preference
        settle_scenario(turn, battle, wish)


class DeclineChallenge(Command[NecromundaState], frozen=True):
    battle: BattleId

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        for battle in to_answer(state, viewer):
            label = f"Decline: {cost_of_declining(state, battle)}"
            yield Action(cls, "optional", label, {"battle": battle.id})

    def decide(self, turn: Turn[NecromundaState]) -> None:
        decline(turn, answerable(turn, self.battle))
