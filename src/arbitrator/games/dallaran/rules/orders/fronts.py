"""Planets that somebody is after: taken unopposed, ceded, or fought for (A6, A7, A15)."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from arbitrator.engine.actions import Action
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Event, Namer, Public, Undoable
from arbitrator.engine.refusal import Forbidden, Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..battles import fighting
from ..board.cluster import change_planet
from ..board.pieces import BattleId, Planet, PlanetId
from ..board.secrets import Briefing, Sighting
from ..state import DallaranState, News


class FrontChanged(Public[DallaranState], frozen=True, tag="front_changed"):
    planet: PlanetId
    claimants: tuple[SeatId, ...]

    def apply(self, state: DallaranState) -> DallaranState:
        fronts = {**state.now.fronts, self.planet: self.claimants}
        return state.with_now(fronts={planet: seats for planet, seats in fronts.items() if seats})

    def describe(self, name: Namer) -> str:
        return ""


class InvasionLapsed(News, frozen=True, tag="invasion_lapsed"):
    planet: PlanetId
    place: str
    invaders: tuple[SeatId, ...]

    def change(self, state: DallaranState) -> DallaranState:
        planet = state.planets[self.planet]
        if not planet.holder:
            return state
        return replace(state, now=state.now.with_unfought(planet, planet, "void"))

    def describe(self, name: Namer) -> str:
        return f"The invasion of {self.place} by {listed(map(name, self.invaders))} is void."


class InvasionSplit(News, frozen=True, tag="invasion_split"):
    planet: PlanetId
    place: str

    def change(self, state: DallaranState) -> DallaranState:
        return state.with_now(split=(*state.now.split, self.planet))

    def describe(self, name: Namer) -> str:
        return f"The arbitrator split the invasion of {self.place}: one invader at a time."


class SidesBriefed(Event[DallaranState], frozen=True, tag="sides_briefed"):
    """Emitted for every defence, even with nothing to tell, so that undo betrays no card."""

    undoable = Undoable.BY_ARBITRATOR

    battle: BattleId
    planet: PlanetId
    briefing: Briefing

    def audience(self) -> Collection[SeatId]:
        return self.briefing.sides

    def apply(self, state: DallaranState) -> DallaranState:
        secrets, card = state.secrets, self.briefing.card
        witnesses = self.briefing.sides if card else ()
        for seat in witnesses:
            known = secrets.sightings.get(seat, {}).get(self.planet)
            deal = known.deal if known and known.card == card else 0
            secrets = secrets.with_sighting(seat, self.planet, Sighting(card, state.round, deal))
        briefings = {**secrets.briefings, self.battle: self.briefing}
        return replace(state, secrets=replace(secrets, briefings=briefings))

    def describe(self, name: Namer) -> str:
        return "Your briefing says whether the planet affects the battle."


def unanswered(state: DallaranState) -> list[Planet]:
    """The planets whose holder must now fight or cede."""
    planets = (state.planets[planet] for planet in state.now.fronts)
    return [
        planet for planet in planets if planet.holder and not state.now.open_battle_for(planet.id)
    ]


def advance(turn: Turn[DallaranState]) -> None:
    for planet_id, claimants in turn.state.now.fronts.items():
        state = turn.state
        planet = state.planets[planet_id]
        left = tuple(s for s in claimants if state.is_active(s) and s != planet.holder)
        if left != claimants:
            turn.emit(FrontChanged(planet_id, left))
        if not left or state.now.open_battle_for(planet_id):
            continue
        if not planet.holder:
            _claim(turn, planet, left)
        elif not state.is_active(planet.holder):
            lapse(turn, planet)


def _claim(turn: Turn[DallaranState], planet: Planet, claimants: tuple[SeatId, ...]) -> None:
    turn.emit(FrontChanged(planet.id, ()))
    if len(claimants) == 1:
        change_planet(turn, planet.handed_to(claimants[0]), "claim")
    else:
        fighting.join(turn, kind="explore", attackers=claimants, planet=planet)


def lapse(turn: Turn[DallaranState], planet: Planet) -> None:
    if invaders := turn.state.now.fronts.get(planet.id):
        turn.emit(InvasionLapsed(planet.id, planet.name, invaders))
        turn.emit(FrontChanged(planet.id, ()))


def recall(turn: Turn[DallaranState], planet: PlanetId) -> None:
    """Call off the battle for a planet, so that its attackers come at the planet as it is now."""
    if battle := turn.state.now.open_battle_for(planet):
        fighting.end(turn, battle, "called_off")
        waiting = turn.state.now.fronts.get(planet, ())
        turn.emit(FrontChanged(planet, (*battle.attackers, *waiting)))


def call_off_exploring(turn: Turn[DallaranState], planet: PlanetId) -> None:
    """The planet was not ceded after all, so its invaders have no Explore battle to fight."""
    battle = turn.state.now.open_battle_for(planet)
    if battle and battle.kind == "explore":
        fighting.end(turn, battle, "called_off")


def cede(turn: Turn[DallaranState], planet: Planet) -> None:
    invaders = turn.state.now.fronts[planet.id]
    if len(invaders) == 1:
        turn.emit(FrontChanged(planet.id, ()))
        change_planet(turn, planet.handed_to(invaders[0]), "cession")
    else:
        change_planet(turn, planet.handed_to(None), "cession")
        _claim(turn, turn.state.planets[planet.id], invaders)


def can_cede(state: DallaranState, planet: Planet) -> bool:
    return not state.now.shields(planet.id)


def _next_invaders(state: DallaranState, planet: Planet) -> tuple[SeatId, ...]:
    return state.now.fronts[planet.id][: 1 if planet.id in state.now.split else None]


def _defend(turn: Turn[DallaranState], planet: Planet) -> None:
    state = turn.state
    invaders = _next_invaders(state, planet)
    turn.emit(FrontChanged(planet.id, state.now.fronts[planet.id][len(invaders) :]))
    battle = fighting.join(
        turn,
        kind="invasion",
        attackers=invaders,
        defender=planet.holder,
        planet=planet,
        shielded=state.now.shields(planet.id),
    )
    briefing = Briefing(battle.sides)
    card = state.tables.cards_by_name.get(state.secrets.cards.get(planet.id, ""))
    if card and card.applies_to(state.armies[seat].hunts for seat in battle.sides):
        briefing = Briefing(battle.sides, card.name, card.effect)
    turn.emit(SidesBriefed(battle.id, planet.id, briefing))


class AnswerInvasion(Command[DallaranState], frozen=True):
    planet: PlanetId
    fight: bool

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        for planet in unanswered(state):
            if planet.holder == viewer.seat:
                next_up = listed(map(state.name_of, _next_invaders(state, planet)))
                label = f"Fight {next_up} for {planet.name}"
                hint = "Both sides then see the planet's effect, if one applies."
                yield Action(cls, "due", label, {"planet": planet.id, "fight": True}, hint=hint)
                if can_cede(state, planet):
                    label = f"Cede {cession_in_words(state, planet)}"
                    yield Action(cls, "due", label, {"planet": planet.id, "fight": False})

    def decide(self, turn: Turn[DallaranState]) -> None:
        state = turn.state
        planet = state.planet(self.planet)
        if planet not in unanswered(state):
            raise Refusal("not_invaded", f"No invasion of {planet.name} awaits an answer.")
        if planet.holder != turn.seat:
            raise Forbidden(f"Only its holder answers for {planet.name}.")
        if self.fight:
            _defend(turn, planet)
        elif can_cede(state, planet):
            cede(turn, planet)
        else:
            raise Refusal("shielded", f"{planet.name} lost its buildings, so it cannot fall too.")


def cession_in_words(state: DallaranState, planet: Planet, *, closing: bool = False) -> str:
    """What is given up, and to whom. At a round's close there is no time for an Explore battle."""
    invaders = state.now.fronts[planet.id]
    names = listed(map(state.name_of, invaders))
    what = f"{planet.name} and its {listed(planet.buildings)}" if planet.buildings else planet.name
    if len(invaders) == 1:
        return f"{what}: {names} gets the planet"
    if closing:
        return f"{what}: the planet goes free, as {names} have no time to fight for it"
    return f"{what}: {names} fight for it"


class SplitInvasion(Command[DallaranState], frozen=True):
    by = "arbitrator"
    tool = True

    planet: PlanetId

    @staticmethod
    def objection(state: DallaranState, planet: Planet) -> Refusal | None:
        battle = state.now.open_battle_for(planet.id)
        invaders = battle.attackers if battle else state.now.fronts.get(planet.id, ())
        if len(invaders) < 2 or not planet.holder or planet.id in state.now.split:
            return Refusal("cannot_split", f"{planet.name} has no joint invasion to split.")
        if battle and battle.stage == "reported":
            return Refusal("battle_reported", "That battle has been fought and reported.")
        return None

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        if state.phase != "battle":
            return
        for planet in state.planets.values():
            if not cls.objection(state, planet):
                label = f"Split the invasion of {planet.name}"
                hint = "Each invader fights in reveal order, against whoever holds it then."
                yield Action(cls, "tool", label, {"planet": planet.id}, hint=hint)

    def decide(self, turn: Turn[DallaranState]) -> None:
        planet = turn.state.planet(self.planet)
        ensure(self.objection(turn.state, planet))
        turn.emit(InvasionSplit(planet.id, planet.name))
        if turn.state.now.open_battle_for(planet.id):  # The defender has already chosen to fight.
            recall(turn, planet.id)
            _defend(turn, planet)
