"""The phrases that templates need put together. They are plain text, which templates escape."""

from types import SimpleNamespace
from typing import Final

from arbitrator.engine.words import counted, listed
from arbitrator.web.drawing.phrases import dotted

from ..rules.state import BlipMove, Deal, Fighter, Gang
from ..rules.tables import Attack, Monster, Profile
from ..rules.views import Board, NestView


def when(view: NestView) -> str:
    """The line under the game's name, in the header."""
    phase = {
        "setup": "Setting up",
        "action": f"Round {view.round}",
        "end": f"Round {view.round} · End phase",
        "tally": "The last count",
        "rewards": "Rewards",
    }[view.phase]
    return dotted(phase, view.board.parent.name if view.board.parent else None)


def target(score: int | None) -> str:
    return f"{score}+" if score else "–"


def statline(profile: Profile) -> dict[str, str | int]:
    return {
        "M": f"{profile.move}″",
        "WS": target(profile.weapon_skill),
        "BS": target(profile.ballistic_skill),
        "S": profile.strength,
        "T": profile.toughness,
        "W": profile.wounds,
        "I": target(profile.initiative),
        "A": profile.attacks,
        "Sv": target(profile.save),
    }


def weapon(attack: Attack) -> str:
    """
    >>> weapon(Attack(range=12, piercing=1, traits="Toxin"))
    '12″, S3, AP −1, D1, Toxin'
    """
    reach = f"{attack.range}″" if attack.range else ""
    piercing = f"−{attack.piercing}" if attack.piercing else "–"
    parts = (reach, f"S{attack.strength}", f"AP {piercing}", f"D{attack.damage}", attack.traits)
    return ", ".join(filter(None, parts))


def worth(card: Monster) -> str:
    return dotted(counted(card.kill_points, "point"), f"bounty {card.bounty}")


def deck(deal: Deal) -> str:
    if not deal.amounts.points:
        return f"A {deal.deck} deck"
    share = 100 * sum(card.value for card in deal.monsters) / deal.amounts.points
    return f"A {deal.deck} deck, worth {round(share)}% of the crews"


def loot(deal: Deal) -> str:
    return listed(dict.fromkeys(item.name for item in deal.items))


def blips_to_place(share: int) -> str:
    return f"{counted(share, 'blip')}, with {share // 2} within 12″ of the nest"


def direction(move: BlipMove) -> str:
    if move.clock:
        return f"towards {move.clock} o’clock"
    if move.way == "towards":
        return "towards the closest fighter"
    return "as the nearest fighter’s player likes"


def gang_notes(gang: Gang) -> str:
    return _notes(
        (f"{gang.rating:,} points of crew", True),
        ("reached the nest", gang.reached_nest),
        ("bottled", gang.bottled),
        ("left the table", not gang.on_table),
        ("called time", gang.calls_time),
    )


def fighter_notes(board: Board, fighter: Fighter) -> str:
    kills = [kill.name for kill in board.kills if kill.fighter == fighter.id]
    return _notes(
        ("Leads the crew", fighter.leader),
        ("Took no part", not fighter.took_part),
        (f"Killed {listed(kills)}", bool(kills)),
        ("First to the nest", fighter.id == board.first_to_nest),
        (f"{fighter.other_xp} other XP", bool(fighter.other_xp)),
    )


def _notes(*notes: tuple[str, bool]) -> str:
    return dotted(*(note for note, applies in notes if applies))


FOR_TEMPLATES: Final = SimpleNamespace(
    blips_to_place=blips_to_place,
    deck=deck,
    direction=direction,
    dotted=dotted,
    fighter_notes=fighter_notes,
    gang_notes=gang_notes,
    loot=loot,
    statline=statline,
    target=target,
    weapon=weapon,
    when=when,
    worth=worth,
)
"""Templates know it as `wording`. The module itself would also hand them all that it imports."""
