"""Playing a battle as a game of Clearing the Nest, and taking its result back (S12).

The game is a campaign of its own. This is the parent's part, and the store joins the two.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final, cast

from msgspec.structs import asdict, replace

from arbitrator.engine.actions import Action
from arbitrator.engine.battles.commands import AboutBattle
from arbitrator.engine.battles.results import DRAW
from arbitrator.engine.campaign import Charter
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public, Undoable
from arbitrator.engine.limits import MAX_NAME
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.ruleset import Reaction
from arbitrator.engine.seats import ARBITRATOR, SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed
from arbitrator.games.nest.rules.gangs import MAX_GANGS, MAX_RATING
from arbitrator.games.nest.rules.rewards import LEADERS_XP, Earner, Rewards, reward_sheet
from arbitrator.games.nest.rules.state import NestState, Parent, Toll
from arbitrator.games.nest.rules.tables import Deck, Item

from ..challenges.scenarios import NEST
from ..gangs.fighters import FighterListed
from ..gangs.gang import Gang
from ..gangs.leaders import leader_among, listed_fighter
from ..state import NecromundaState
from .amendments import ResultAmended
from .battle import Battle, BattleId, Capture, Experience, Result, SideReport
from .report_form import NOBODY
from .reports import ReportBattle
from .results import BattleFought


class NestOpened(Public[NecromundaState], frozen=True, tag="nest_opened"):
    undoable = Undoable.NEVER  # The game exists, and names this battle.

    battle: BattleId
    sides: tuple[SeatId, ...]

    def apply(self, state: NecromundaState) -> NecromundaState:
        return state.with_battle(self.battle, nest_opened=True)

    def describe(self, name: Namer) -> str:
        return f"{listed(map(name, self.sides))} went to clear the nest."


class NestsLost(Public[NecromundaState], frozen=True, tag="nests_lost"):
    """These battles' games are not on this server, so an open one can be set up again."""

    undoable = Undoable.ASIDE

    battles: tuple[BattleId, ...]

    def apply(self, state: NecromundaState) -> NecromundaState:
        for battle in self.battles:
            state = state.with_battle(battle, nest_opened=False)
        return state

    def describe(self, name: Namer) -> str:
        return ""


class NestFiled(Public[NecromundaState], frozen=True, tag="nest_filed"):
    undoable = Undoable.NEVER  # The game cannot file twice, so a mistake is amended instead.

    battle: BattleId
    experience: tuple[Experience, ...]
    loot: Mapping[SeatId, tuple[Item, ...]] = {}

    def apply(self, state: NecromundaState) -> NecromundaState:
        return state.with_battle(self.battle, experience=self.experience, loot=self.loot)

    def describe(self, name: Namer) -> str:
        return "A result came back from the nest."


class ExperienceGained(Public[NecromundaState], frozen=True, tag="experience_gained"):
    gang: SeatId
    gains: Mapping[str, int]

    def describe(self, name: Namer) -> str:
        gains = listed(f"{fighter} {xp:+}" for fighter, xp in self.gains.items())
        return f"XP for {name(self.gang)}: {gains}."


class LootGained(Public[NecromundaState], frozen=True, tag="loot_gained"):
    gang: SeatId
    items: tuple[str, ...]

    def describe(self, name: Namer) -> str:
        return f"Loot for {name(self.gang)}: {listed(self.items)}."


def _not_a_nest(battle: Battle) -> Refusal | None:
    if battle.scenario != NEST:
        return Refusal("not_a_nest", f"The battle's scenario is not {NEST}.")
    if len(battle.sides) > MAX_GANGS:
        return Refusal("too_many_gangs", f"{NEST} takes at most {MAX_GANGS} gangs.")
    return None


class OpenNest(AboutBattle[NecromundaState, Battle], frozen=True):
    by = "either"
    stages = ("accepted",)

    @classmethod
    def objection(cls, state: NecromundaState, viewer: Viewer, battle: Battle) -> Refusal | None:
        if refusal := _not_a_nest(battle):
            return refusal
        if battle.nest_opened:
            return Refusal("already_open", "The nest has already been set up for this battle.")
        return None

    @classmethod
    def offers_for(cls, state: NecromundaState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        hint = "The app deals, rolls and counts, then files the result here."
        warning = "This makes the battle's one nest game, from the gangs as they are now."
        fixed = {"battle": battle.id}
        yield Action(cls, "optional", "Set up the nest", fixed, hint=hint, warning=warning)

    def decide_for(self, turn: Turn[NecromundaState], battle: Battle) -> None:
        turn.emit(NestOpened(battle.id, battle.sides))


def nest_battles(state: NecromundaState) -> list[BattleId]:
    """The battles for which a game has been set up."""
    battles = (*state.open.values(), *state.latest_closed())
    return [battle.id for battle in battles if battle.nest_opened]


def warning_for(state: NecromundaState, battle_id: BattleId) -> str:
    """Why the campaign would not take the result of this battle's game, or "" if it would."""
    battle = state.battle(battle_id)
    if battle.stage in ("reported", "fought"):
        return f"{state.title(battle)} has already been reported by hand."
    refusal = state.not_at(ARBITRATOR, battle, "accepted") or _not_a_nest(battle)
    return refusal.detail if refusal else ""


def changed_warnings(before: NecromundaState, after: NecromundaState) -> dict[BattleId, str]:
    """What a move in the campaign has to tell the tables of its games, by battle."""
    battles = (*before.open.values(), *after.open.values())
    return {
        battle.id: warning
        for battle in battles
        if battle.nest_opened
        and (warning := warning_for(after, battle.id)) != warning_for(before, battle.id)
    }


class ForgetNests(Command[NecromundaState], frozen=True):
    """How the server says that games are missing. It is not listed, so nobody can send it."""

    by = "arbitrator"
    during = ("running", "finished")

    battles: tuple[BattleId, ...]

    def decide(self, turn: Turn[NecromundaState]) -> None:
        turn.emit(NestsLost(self.battles))


def charter(state: NecromundaState, battle: Battle) -> tuple[Charter, Parent]:
    """The game for a battle. Its gangs keep their ids."""
    deck, terms = _terms(state, battle)
    players = [
        {
            "name": state.seats[gang].name,
            "player": state.seats[gang].player,
            "faction": state.seats[gang].faction,
            "rating": min(battle.crews.get(gang, state.gangs[gang].figure("rating")), MAX_RATING),
            "first_encounter": not set(battle.enemies(gang)) <= _met(state, gang),
            "fighters": list(_recruits(state, state.gangs[gang])),
        }
        for gang in battle.sides
    ]
    settings = {"deck": deck, "time_zone": state.settings.time_zone}
    name = f"The nest: {state.title(battle)}"[:MAX_NAME]
    return Charter(name, players, settings, seats=battle.sides), Parent(state.name, terms)


def _terms(state: NecromundaState, battle: Battle) -> tuple[Deck, str]:
    stake, gang = battle.stake, state.name_of(battle.challenger)
    if not stake:
        return "standard", ""
    if len(battle.sides) > 1:
        return "standard", f"{stake.name} is at stake."
    if stake.holder:
        return "nasty", f"{gang} must win to keep {stake.name}."
    return "gentle", f"{gang} will gain {stake.name} with a win."


def _met(state: NecromundaState, gang: SeatId) -> set[SeatId]:
    fought = (b for b in state.closed.values() if b.stage == "fought" and b.counts)
    return {enemy for battle in fought if gang in battle.sides for enemy in battle.sides}


def _recruits(state: NecromundaState, gang: Gang) -> Iterator[dict[str, Any]]:
    crew = [fighter for fighter in gang.fighters if fighter.condition == "ready"]
    leader = leader_among(state, gang, crew)
    taken: set[str] = set()
    for fighter in crew:
        name = fighter.name.strip()
        while name.casefold() in taken:  # An imported list can have namesakes.
            name = f"{fighter.id}. {name}"[:MAX_NAME].strip()
        taken.add(name.casefold())
        yield {"name": name, "leader": fighter == leader, "listed_as": fighter.id}


class FileNest(AboutBattle[NecromundaState, Battle], frozen=True):
    """How the server brings a game's result back. It is not listed, so nobody can send it."""

    by = "either"
    stages = ("accepted",)

    winner: str
    sides: Mapping[SeatId, SideReport]
    experience: tuple[Experience, ...]
    loot: Mapping[SeatId, tuple[Item, ...]]

    @classmethod
    def of(cls, game: NestState, battle: BattleId) -> "FileNest":
        verdict, sheet = game.verdict, reward_sheet(game)
        assert verdict, "only a scored game is filed"
        sides = {paid.gang: _side_report(game, paid) for paid in sheet}
        loot = {paid.gang: tuple(paid.items) for paid in sheet if paid.items}
        experience = tuple(
            _experience(paid.gang, earner, won=paid.gang == verdict.winner)
            for paid in sheet
            for earner in paid.fighters
        )
        winner = verdict.winner or (DRAW if verdict.draw else NOBODY)
        return cls(battle, winner, sides, experience, loot)

    def decide_for(self, turn: Turn[NecromundaState], battle: Battle) -> None:
        ensure(_not_a_nest(battle))
        turn.emit(NestFiled(battle.id, self.experience, self.loot))
        report = cast("type[ReportBattle[Any]]", turn.rules.command_types[ReportBattle.tag()])
        sides = {gang: turn.state.side_report(**asdict(side)) for gang, side in self.sides.items()}
        report(battle=battle.id, winner=self.winner, sides=sides).decide(turn)


def _side_report(game: NestState, paid: Rewards) -> SideReport:
    toll = game.tolls.get(paid.gang, Toll())
    return SideReport(
        bottled=game.gangs[paid.gang].bottled,
        out_of_action=toll.out_of_action,
        captives=tuple(Capture(taken.name, taken.cost, taken.owner) for taken in toll.captives),
        credits=paid.credits.total,
        reputation=paid.reputation.total,
    )


def _experience(gang: SeatId, earner: Earner, *, won: bool) -> Experience:
    fighter = earner.fighter
    xp = earner.xp.total - (LEADERS_XP if won and fighter.leader else 0)
    return Experience(gang, fighter.name, fighter.listed_as, xp, fighter.leader)


def _pay(turn: Turn[NecromundaState], battle: Battle, result: Result, sign: int) -> None:
    """Give each fighter's XP, or take it back. The leader's point follows the result."""
    for gang in battle.sides:
        gains = {}
        for earned in (each for each in battle.experience if each.gang == gang):
            bonus = LEADERS_XP if earned.leader and gang in result.winners else 0
            gains[earned.name] = sign * (earned.xp + bonus)
            if fighter := listed_fighter(turn.state.gangs[gang], earned):
                xp = max(fighter.xp + gains[earned.name], 0)
                turn.emit(FighterListed(gang, replace(fighter, xp=xp), quietly=True))
        if gains and sign > 0:
            turn.emit(ExperienceGained(gang, gains))


def _gain(turn: Turn[NecromundaState], fought: BattleFought) -> None:
    if (battle := turn.state.closed[fought.battle]).experience:
        _pay(turn, battle, fought.result, 1)
    for gang, items in battle.loot.items():
        turn.emit(LootGained(gang, tuple(item.name for item in items)))


def _take_back(turn: Turn[NecromundaState], amended: ResultAmended) -> None:
    battle = turn.state.closed[amended.battle]
    if battle.experience and battle.stage == "fought" and amended.was:
        _pay(turn, battle, amended.was, -1)


REACTIONS: Final[tuple[Reaction, ...]] = ((BattleFought, _gain), (ResultAmended, _take_back))
