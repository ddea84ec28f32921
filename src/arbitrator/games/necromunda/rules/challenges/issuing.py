"""Issuing a challenge, and taking one back."""

from collections.abc import Iterable
from typing import Generic

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Field, Kind, seat_choices
from arbitrator.engine.battles.commands import AboutBattle
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.input.names import not_one_of
from arbitrator.engine.input.real_dice import RealDice, dice_field
from arbitrator.engine.mappings import without
from arbitrator.engine.refusal import Forbidden, Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..battles.battle import Battle, BattleId, R, Stake
from ..captives.fates import in_a_rescue
from ..gangs.gang import Captive, CaptiveId
from ..state import N, NecromundaState
from .order import cannot_be_challenged, cannot_challenge, on_turn, opponents
from .scenarios import choosable, roll_scenario, scenario_choices


class ChallengeIssued(Public[NecromundaState], Generic[R], frozen=True, tag="challenge_issued"):
    battle: Battle[R]
    dice_unused: bool = False
    """Whether dice were typed although the roll of a withdrawn challenge stands (N7)."""

    def apply(self, state: NecromundaState) -> NecromundaState:
        battle, queue = self.battle, state.queue
        challenger, defender = battle.sides
        return replace(state, open={**state.open, battle.id: battle}).with_queue(
            waiting=tuple([gang for gang in queue.waiting if gang != challenger]),
            issued={**queue.issued, challenger: (*queue.issued.get(challenger, ()), battle.id)},
            received={**queue.received, defender: (*queue.received.get(defender, ()), battle.id)},
            refunded=queue.refunded - {challenger},
            withdrawn=without(queue.withdrawn, (challenger, defender))
            if battle.roll
            else queue.withdrawn,
        )

    def describe(self, name: Namer) -> str:
        battle = self.battle
        challenge = f"{name(battle.challenger)} challenged {name(battle.defender)}"
        if battle.kind == "rescue":
            return f"{challenge} to rescue {battle.captive_name or 'a captive'}."
        stake = f" for {battle.stake.name}" if battle.stake else ""
        row = f"{name(battle.chooser)} chooses" if battle.chooser else listed(battle.options, "or")
        news = f"{challenge}{stake}. Scenario: {row}."
        if self.dice_unused:
            kept = f"the roll of {battle.roll} for the withdrawn challenge stands"
            return f"{news} The dice that were typed do not count: {kept}."
        return news


class ChallengeWithdrawn(Public[NecromundaState], frozen=True, tag="challenge_withdrawn"):
    battle: BattleId
    sides: tuple[SeatId, SeatId]

    def apply(self, state: NecromundaState) -> NecromundaState:
        battle = state.open[self.battle]
        rolls = {**state.queue.withdrawn, **({self.sides: battle} if battle.roll else {})}
        state = refunded(state, battle).with_queue(withdrawn=rolls)
        return state.with_closed(self.battle, stage="withdrawn")

    def describe(self, name: Namer) -> str:
        return f"{name(self.sides[0])} withdrew their challenge to {name(self.sides[1])}."


def refunded(state: NecromundaState, battle: Battle) -> NecromundaState:
    """The challenger may go again at once, if it was this cycle's challenge."""
    if battle.cycle != state.round:
        return state
    return state.with_queue(refunded=state.queue.refunded | {battle.challenger})


def challenge_kind(state: NecromundaState, gang: SeatId) -> Kind:
    return "due" if gang in on_turn(state) else "optional"


def opponent_fields(state: NecromundaState, gangs: Iterable[SeatId]) -> list[Field]:
    choices = seat_choices(state, gangs)
    return [Field("opponent", "Opponent", choices, example=choices[0].value)] if choices else []


def _scenario_dice(state: NecromundaState, gang: SeatId, group: str) -> Field:
    """The field for real dice. It names each gang against which a roll already stands."""
    field = dice_field("dice", "Real dice: 2D6", "2D6", group)
    kept = [
        f"Your roll of {battle.roll} against {state.name_of(battle.defender)} stands."
        for battle in state.queue.withdrawn.values()
        if battle.challenger == gang
    ]
    return replace(field, hint=" ".join([field.hint, *kept]))


class IssueChallenge(Command[N], frozen=True):
    """A game with stakes subclasses it to name the `target`."""

    opponent: SeatId | None = None
    scenario: str | None = None
    """The challenger's pick, should the roll make them the chooser."""
    dice: RealDice = ()

    @classmethod
    def target_fields(cls, state: N, gang: SeatId) -> list[Field]:
        """How the challenger says whom, or nothing if there is nobody to challenge."""
        return opponent_fields(state, opponents(state, gang))

    @classmethod
    def offers(cls, state: N, viewer: Viewer) -> Iterable[Action]:
        gang = viewer.mover
        if cannot_challenge(state, gang) or not (target := cls.target_fields(state, gang)):
            return
        picks = scenario_choices(state, choosable(state))
        more = "Scenario and dice"
        fields = [
            *target,
            Field("scenario", "If the roll lets you choose", picks, group=more),
            _scenario_dice(state, gang, more),
        ]
        label = "Challenge again" if state.challenges_used(gang) else "Issue a challenge"
        yield Action(cls, challenge_kind(state, gang), label, fields=fields)

    def target(self, state: N, gang: SeatId) -> tuple[SeatId, Stake | None]:
        if self.opponent is None:
            raise Refusal("opponent_needed", "Say whom you challenge.")
        return self.opponent, None

    def preference(self, state: N, battle: Battle) -> str:
        """The scenario that the challenger would like, among those that the roll allows."""
        return self.scenario if self.scenario in battle.options else battle.options[0]

    def decide(self, turn: Turn[N]) -> None:
        state = turn.state
        ensure(cannot_challenge(state, turn.seat))
        opponent, stake = self.target(state, turn.seat)
        ensure(cannot_be_challenged(state, opponent, turn.seat))
        if self.scenario is not None:
            ensure(not_one_of("scenario", choosable(state), self.scenario))
        battle = roll_scenario(turn, _challenge(state, turn.seat, opponent, stake=stake), self.dice)
        battle = replace(battle, preference=self.preference(state, battle))
        dice_unused = bool(self.dice) and (turn.seat, opponent) in state.queue.withdrawn
        turn.emit(ChallengeIssued(battle, dice_unused))


class AttemptRescue(Command[NecromundaState], frozen=True):
    """It uses the gang's challenge, and has no stake and no scenario roll (N9)."""

    captive: CaptiveId

    @staticmethod
    def objection(state: NecromundaState, gang: SeatId, captive: Captive) -> Refusal | None:
        if captive.owner != gang:
            return Forbidden(f"{captive.name} is not your fighter.")
        return (
            in_a_rescue(state, captive)
            or cannot_challenge(state, gang)
            or cannot_be_challenged(state, captive.captor, gang)
        )

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        for captive in state.captives.values():
            if not cls.objection(state, viewer.mover, captive):
                label = f"Challenge {state.name_of(captive.captor)} to rescue {captive.name}"
                hint = "This uses your challenge."
                yield Action(cls, "optional", label, {"captive": captive.id}, hint=hint)

    def decide(self, turn: Turn[NecromundaState]) -> None:
        state = turn.state
        captive = state.captive(self.captive)
        ensure(self.objection(state, turn.seat, captive))
        rescue = state.tables.rescue
        battle = _challenge(state, turn.seat, captive.captor)
        battle = replace(battle, kind="rescue", captive=captive.id, captive_name=captive.name)
        turn.emit(ChallengeIssued(replace(battle, options=(rescue,), preference=rescue)))


class WithdrawChallenge(AboutBattle[NecromundaState, Battle], frozen=True):
    stages = ("issued",)

    @classmethod
    def objection(cls, state: NecromundaState, viewer: Viewer, battle: Battle) -> Refusal | None:
        if battle.challenger != viewer.seat:
            return Forbidden("Only the challenger can withdraw a challenge.")
        if battle.id in state.queue.binding:
            why = f"{state.name_of(battle.defender)} declined a later challenge for free"
            return Refusal("challenge_binding", f"It must stand, because {why}.")
        return None

    @classmethod
    def offers_for(cls, state: NecromundaState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        yield Action(cls, "optional", "Withdraw the challenge", {"battle": battle.id})

    def decide_for(self, turn: Turn[NecromundaState], battle: Battle) -> None:
        turn.emit(ChallengeWithdrawn(battle.id, (battle.challenger, battle.defender)))


def _challenge(
    state: NecromundaState, challenger: SeatId, defender: SeatId, stake: Stake | None = None
) -> Battle:
    sides = (challenger, defender)
    return Battle(state.next_battle, state.round, state.phase, "challenge", "issued", sides, stake)
