"""What one viewer knows of a Dallaran campaign: the public pieces, and their own dossier."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from arbitrator.engine.battles.results import BattleSummary
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.views import View, outline
from arbitrator.engine.words import capitalised

from .armies import hunts
from .battles.fighting import result_in_words
from .board.cluster import PlanetChanged
from .board.pieces import Army, Battle, BattleId, Move, Planet, PlanetId, Raids, Round, Score, Wave
from .board.secrets import Dossier, Sighting
from .orders import draft, sealing
from .orders.reveal import OrderRevealed
from .rounds.sequence import awaited
from .setup_warnings import warnings
from .state import DallaranState
from .tables import DallaranSettings, DallaranTables


class KnownPlanet(Struct, frozen=True):
    id: PlanetId
    name: str
    system: str
    number: int
    holder: SeatId | None
    hq: bool
    shrine: bool
    has_card: bool
    card: str | None
    """Null unless this viewer knows it for certain now."""
    public: bool
    """Whether everyone knows the card."""
    last_seen: Sighting | None


class Board(Struct, frozen=True, kw_only=True):
    planets: Sequence[KnownPlanet]
    armies: Mapping[SeatId, Army]
    default_hunts: Mapping[SeatId, str]
    """For each army that hunts by default and may still choose, why its faction did not decide."""
    scores: Mapping[SeatId, Score]
    total: int
    threshold: int
    to_pick: Sequence[SeatId]
    waves: Sequence[Wave]
    ordering: Sequence[SeatId]
    next_round: Sequence[SeatId]
    """Those who joined or came back after this round's orders were called, and sit it out."""
    sealed: Sequence[SeatId]
    """Who has given an order that is not yet revealed."""
    moves: Sequence[Move]
    invasions: Mapping[PlanetId, Sequence[SeatId]]
    """Those that have no battle yet."""
    battles: Sequence[Battle]
    raids: Raids | None
    joker: PlanetId | None
    warnings: Sequence[str]
    dossier: Dossier | None
    """The viewer's own secrets."""
    looked_at: Mapping[SeatId, Dossier]
    """For the arbitrator: what they saw when they looked this round."""
    objectives: Mapping[SeatId, str]
    """Everyone's, once the campaign is over."""


class DallaranView(View, frozen=True, kw_only=True):
    board: Board
    settings: DallaranSettings
    tables: DallaranTables
    planets: Mapping[PlanetId, Planet]
    now: Round
    past: Sequence[Round]

    @property
    def rounds(self) -> Mapping[int, Round]:
        return {each.number: each for each in (*self.past, self.now) if each.number}

    def battles(self) -> list[Battle]:
        """Every battle so far, oldest first."""
        return [battle for played in self.rounds.values() for battle in played.battles.values()]

    def contests(self) -> list[Battle]:
        """The same, with the invasions that were ceded or lapsed."""
        return [battle for played in self.rounds.values() for battle in played.contests]

    def battle_summaries(self) -> Iterator[BattleSummary]:
        return map(self._summary, self.battles())

    def battle_summary(self, battle_id: str) -> BattleSummary | None:
        """It also finds an invasion that was ceded or lapsed, since that can be amended."""
        found = (played.find_battle(BattleId(battle_id)) for played in self.rounds.values())
        return next((self._summary(battle) for battle in found if battle), None)

    def _summary(self, battle: Battle) -> BattleSummary:
        return BattleSummary(
            id=battle.id,
            round=battle.round,
            title=capitalised(battle.title(self.name_of)),
            stage=battle.stage,
            sides=battle.sides,
            kind=battle.kind,
            scenario=battle.mission,
            stake=battle.planet.name if battle.planet else "",
            winners=[battle.winner] if battle.winner else [],
            draw=battle.stage == "fought" and not battle.winner,
            result="" if battle.stage == "open" else result_in_words(battle, self.name_of),
            dispute=battle.dispute,
            stories=battle.stories,
        )

    @property
    def play_has_begun(self) -> bool:
        """Not until everyone has picked a first planet."""
        return bool(self.past) or self.phase not in ("setup", "draft")

    def in_hindsight(self, then: "DallaranView") -> "DallaranView":
        """A spectator's view of an earlier round's end, with the amendments made since."""
        played = self.rounds.get(then.round)
        if not played or (played.planets, played.scores) == (then.now.planets, then.now.scores):
            return then
        players = dict(then.players)
        for seat, score in played.scores.items():
            players[seat] = replace(players[seat], score=score.total)
        board = replace(
            then.board,
            planets=[_known(each, each.shown, Dossier()) for each in played.planets.values()],
            scores=played.scores,
            total=sum(score.total for score in played.scores.values()),
        )
        return replace(then, players=players, board=board, planets=played.planets, now=played)

    def map_at_reveal(self, played: Round) -> Mapping[PlanetId, Planet]:
        """The planets as they stood before the round's orders were carried out."""
        planets = dict(played.planets or self.planets)
        for event in reversed(played.account):
            if isinstance(event, OrderRevealed):
                break
            if isinstance(event, PlanetChanged):
                planets[event.before.id] = event.before
        return planets

    def account(self, played: Round) -> list[str]:
        """What happened in a round, and why."""
        return list(filter(None, (event.describe(self.name_of) for event in played.account)))


def _known(planet: Planet, public: str | None, dossier: Dossier) -> KnownPlanet:
    card = public or dossier.cards.get(planet.id)
    return KnownPlanet(
        id=planet.id,
        name=planet.name,
        system=planet.system,
        number=planet.number,
        holder=planet.holder,
        hq=planet.hq,
        shrine=planet.shrine,
        has_card=planet.has_card,
        card=card,
        public=bool(public),
        last_seen=None if card else dossier.last_seen.get(planet.id),
    )


def _dossier(state: DallaranState, seat: SeatId) -> Dossier:
    dossier = state.secrets.dossier(seat, state.planets)
    spoiled = sealing.why_spoiled(state, seat)
    return replace(dossier, spoiled=spoiled) if spoiled else dossier


def view(state: DallaranState, viewer: Viewer) -> DallaranView:
    secrets, now, over = state.secrets, state.now, state.status == "finished"
    dossier = _dossier(state, viewer.own_seat) if viewer.own_seat else None
    ordering = sealing.ordering(state)
    board = Board(
        planets=[
            _known(planet, secrets.cards.get(id_) if over else planet.shown, dossier or Dossier())
            for id_, planet in state.planets.items()
        ],
        armies=state.armies,
        default_hunts=hunts.open_defaults(state),
        scores=state.scores,
        total=state.total,
        threshold=state.settings.threshold,
        to_pick=list(filter(state.is_active, state.newcomers)) if draft.picker(state) else [],
        waves=now.waves,
        ordering=ordering,
        next_round=sealing.waiting_to_play(state),
        sealed=[seat for seat in ordering if seat in secrets.orders],
        moves=now.moves,
        invasions=now.fronts,
        battles=list(now.battles.values()),
        raids=now.raids,
        joker=state.joker,
        warnings=warnings(state),
        dossier=dossier,
        looked_at=secrets.looks if viewer.arbitrator else {},
        objectives=secrets.objectives if over else {},
    )
    return DallaranView(
        **outline(state, state.score),
        awaited=awaited(state),
        board=board,
        tables=state.tables,
        planets=state.planets,
        now=now,
        past=state.past,
    )
