"""What a battle itself earns: tallies, and the scenario's credits and Reputation."""

from collections import Counter
from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from arbitrator.engine.dice import Formula, Roll
from arbitrator.engine.seats import SeatId
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import counted

from ..gangs.gang import Line, Purpose
from ..state import NecromundaState
from ..tables import Caskets, Scenario
from .battle import Battle, Result

_OWN_RELIC: Final = Purpose("Own relic defiled", "own_relic")
_ENEMY_RELIC: Final = Purpose("Enemy relic defiled", "enemy_relic")


def rewards(turn: Turn[NecromundaState], battle: Battle, result: Result) -> list[Line]:
    scenario = turn.state.scenario_of(battle)
    swing = _relic_swing(turn, battle, scenario, result)
    lines: list[Line] = []
    for gang in battle.sides:
        lines += _tallies(turn.state, battle, gang, result)
        lines += _credits(turn, battle, gang, scenario, result)
        if (typed := result.side(gang).reputation) is not None:
            lines.append(Line(gang, "reputation", typed, scenario.name))
        else:
            lines += _reputation(turn, battle, gang, scenario, result)
            lines += [line for line in swing if line.gang == gang]
    return lines


def _tallies(
    state: NecromundaState, battle: Battle, gang: SeatId, result: Result
) -> Iterator[Line]:
    side = result.side(gang)
    yield Line(gang, "battles", 1)
    for figure, count in {"wins": int(gang in result.winners), **side.tallies()}.items():
        if count:
            yield Line(gang, figure, count)
    figures = state.gangs[gang].figures
    # An amended report must not overwrite a rating that was given after the battle.
    if side.rating is not None and not state.rated_since(battle, gang):
        yield Line(gang, "rating", side.rating - figures["rating"], "as reported")
        yield Line(gang, "rated_in_cycle", max(0, battle.ended_in - figures["rated_in_cycle"]))


def _credits(
    turn: Turn[NecromundaState], battle: Battle, gang: SeatId, scenario: Scenario, result: Result
) -> Iterator[Line]:
    side = result.side(gang)
    if side.credits is not None:
        yield Line(gang, "credits", side.credits, scenario.name)
        return
    if scenario.caskets:
        yield from _caskets(turn, battle, gang, scenario.caskets, result.caskets)
        return
    if relics := scenario.relics:
        formula = Formula.parse(relics.defiled if side.relic_defiled else relics.intact)
    elif scenario.credits_per_fuel_point:
        formula = Formula.parse(scenario.credits_per_fuel_point).repeated(side.fuel_points)
    else:
        formula = Formula.parse(scenario.credits.get(result.outcome(gang), "0"))
    purpose = Purpose(f"{scenario.name} credits", "scenario_credits", scenario.name)
    yield rolled(turn, gang, "credits", formula, purpose, battle)


def _caskets(
    turn: Turn[NecromundaState], battle: Battle, gang: SeatId, caskets: Caskets, opened: int | None
) -> Iterator[Line]:
    """The attacker rolls for what each opened casket holds. The defender is paid for the rest."""
    if opened is None:
        yield Line(gang, "credits", 0, "caskets", note="none reported, so nothing is paid")
    elif gang != battle.opener:
        shut = caskets.number - opened
        purpose = Purpose(f"{counted(shut, 'casket')} left shut", "shut_caskets")
        yield rolled(
            turn, gang, "credits", Formula.parse(caskets.shut).repeated(shut), purpose, battle
        )
    elif opened:
        purpose = Purpose(f"{counted(opened, 'casket')} opened", "caskets")
        contents = rolled(turn, gang, "credits", Formula(opened, 6), purpose, battle)
        held = Counter(caskets.opened[face - 1] for face in contents.faces)
        yield replace(contents, amount=0, note=f"{held['0'] or 'none'} empty")
        for dice, number in held.items():
            purpose = Purpose(f"{counted(number, 'casket')} of {dice}", "casket_credits", dice)
            yield rolled(
                turn, gang, "credits", Formula.parse(dice).repeated(number), purpose, battle
            )


def _reputation(
    turn: Turn[NecromundaState], battle: Battle, gang: SeatId, scenario: Scenario, result: Result
) -> Iterator[Line]:
    if gang in result.winners:
        purpose = Purpose(f"{scenario.name} victory", "victory", scenario.name)
        yield rolled(turn, gang, "reputation", scenario.reputation, purpose, battle)
    if result.freed:
        attackers, defenders = scenario.reputation_per_freed
        each = attackers if gang == battle.challenger else defenders
        yield Line(gang, "reputation", each * len(result.freed), "captives freed")
    if scenario.bottling and result.side(gang).bottled:
        yield Line(gang, "reputation", -1, "bottled out")


def _relic_swing(
    turn: Turn[NecromundaState], battle: Battle, scenario: Scenario, result: Result
) -> list[Line]:
    """Where one relic alone is defiled, its owner loses a roll and each enemy gains one."""
    shamed = [gang for gang in battle.sides if result.side(gang).relic_defiled]
    if not scenario.relics or len(shamed) != 1:
        return []
    dice, lines = scenario.relics.reputation, []
    for gang in battle.sides:
        if result.side(gang).reputation is None:
            sign, why = (-1, _OWN_RELIC) if gang in shamed else (1, _ENEMY_RELIC)
            line = rolled(turn, gang, "reputation", dice, why, battle)
            lines.append(replace(line, amount=sign * line.amount))
    return lines


def rolled(
    turn: Turn[NecromundaState],
    gang: SeatId,
    figure: str,
    dice: Formula | str,
    purpose: Purpose,
    battle: Battle | None = None,
) -> Line:
    """A line for a roll. Name the battle that it is for, so that an amendment keeps the dice."""
    formula = Formula.parse(dice) if isinstance(dice, str) else dice
    return line_for(gang, figure, purpose, roll_once(turn, battle, gang, formula, purpose))


def roll_once(
    turn: Turn[NecromundaState],
    battle: Battle | None,
    gang: SeatId,
    formula: Formula,
    purpose: Purpose,
) -> Roll:
    """Roll only the dice that this battle has not already rolled for the same purpose (C5)."""
    kept = battle.kept_faces(gang, purpose, formula.sides) if battle and battle.kept else ()
    if not (kept := kept[: formula.dice_thrown]):
        return turn.roll(formula, purpose.words, gang)
    rolls_kept = len(kept) // Formula(1, formula.sides).dice_thrown
    missing = Formula(formula.count - rolls_kept, formula.sides)
    return formula.showing(kept + turn.roll(missing, purpose.words, gang).faces)


def line_for(gang: SeatId, figure: str, purpose: Purpose, roll: Roll) -> Line:
    if not roll.faces:
        return Line(gang, figure, roll.total, purpose.words)
    return purpose.line(gang, figure, roll.total, faces=roll.faces, dice=str(roll.formula))
