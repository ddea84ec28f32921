"""Necromunda's forecast bots: players have so many evenings a cycle, and spend all they earn."""

from collections import Counter, defaultdict, deque
from collections.abc import Mapping
from itertools import takewhile
from typing import Final

from arbitrator.engine.actions import Action
from arbitrator.engine.limits import MAX_FIGURE
from arbitrator.engine.seats import SeatId
from arbitrator.engine.words import listed
from arbitrator.forecast.model import BATTLES, LEADER, Outcome, left_with_nothing, top_scores
from arbitrator.forecast.trial import Trial, field_of, log_odds

from .rules.views import NecromundaView

HABITS: Final = ("games_a_week", "declines", "draws", "skill", "strength")
MIX: Final = "What the scenario table gives"

_STRONGER: Final = 200
"""The gap in credits for which `Habits.strength` is given."""
_MOST_GAMES: Final = 14
"""For one player in a cycle, however long it is."""
_PLAYED: Final = ("issued", "accepted", "reported", "fought")
_NOTHING: Final = left_with_nothing("").key


def play(trial: Trial, last_round: int) -> Outcome:
    view: NecromundaView = trial.view()
    first_ratings = {gang.id: gang.figure("rating") for gang in view.board.gangs.values()}
    while trial.status == "running" and trial.round <= last_round:
        _Cycle(trial, first_ratings).play()
    view = trial.view()
    players = view.remaining
    battles = sum(view.board.gangs[player.id].figure("battles") for player in players)
    leaders, share = top_scores(view)
    figures = {
        BATTLES.key: battles / max(1, len(players)),
        LEADER.key: share,
        _NOTHING: any(not player.score for player in players),
    }
    rolled = (battle for battle in view.closed.values() if battle.roll)
    rows = Counter("A gang chooses" if b.chooser else listed(b.options, "or") for b in rolled)
    return Outcome(view.round if view.status == "finished" else None, figures, leaders, rows)


class _Cycle:
    """Plays the rest of the current cycle. There are no secrets, so one view serves every bot."""

    def __init__(self, trial: Trial, first_ratings: Mapping[SeatId, int]) -> None:
        self.trial = trial
        view: NecromundaView = trial.view()
        for payout in view.board.payouts:
            trial.attempt(payout.gang, "collect_income")
        # Bots report what they have earned as rating, and do not trouble to take it off credits.
        self.ratings = {
            gang.id: min(first_ratings[gang.id] + gang.figure("credits"), MAX_FIGURE)
            for gang in view.board.gangs.values()
        }
        per_credit = log_odds(trial.habits.strength) / _STRONGER
        self.edges = {gang: rating * per_credit for gang, rating in self.ratings.items()}
        self.evenings = self._evenings(view)
        self.challengers = defaultdict[SeatId, deque[SeatId]](deque)
        """Those whom each gang has yet to answer, in the order in which that is offered."""
        for battle in view.board.battles:
            if battle.stage == "issued":
                self.challengers[battle.defender].append(battle.challenger)

    def _evenings(self, view: NecromundaView) -> Counter[SeatId]:
        """Each gang's free evenings. At 1.25 games a cycle: one, or one time in four, two."""
        weeks = view.settings.cycle_days / 7
        whole, part = divmod(min(self.trial.habits.games_a_week * weeks, _MOST_GAMES), 1)
        free = Counter({g: int(whole) + self.trial.chance(100 * part) for g in view.board.order})
        over = takewhile(lambda battle: battle.cycle == view.round, view.history())
        battles = (b for b in (*view.board.battles, *over) if b.stage in _PLAYED)
        free.subtract(gang for battle in battles for gang in battle.sides)
        return free

    def play(self) -> None:
        trial = self.trial
        self._do_what_is_due()
        while any(self._challenge(gang) for gang in self._keen()):
            self._do_what_is_due()
        trial.attempt(None, "close_cycle")

    def _keen(self) -> list[SeatId]:
        keen = [gang for gang, free in self.evenings.items() if free > 0]
        return self.trial.random.sample(keen, len(keen)) if len(keen) > 1 else []

    def _do_what_is_due(self) -> None:
        trial = self.trial
        while gang := trial.awaited:
            if not (
                self._answer(gang)
                or self._fight(gang)
                or self._challenge(gang)
                or trial.attempt(gang, "pass")
            ):
                trial.play(gang, trial.due(gang)[0])

    def _challenge(self, gang: SeatId) -> bool:
        """Challenge one of those who have the most evenings left."""
        if self.evenings[gang] <= 0 or not (offers := self.trial.offers(gang, "issue_challenge")):
            return False
        targets = self._targets(offers[0])
        most = max([self.evenings[opponent] for opponent, _ in targets])
        if most <= 0:
            return False
        freest = [target for target in targets if self.evenings[target[0]] == most]
        opponent, values = self.trial.random.choice(freest)
        self.trial.play(gang, offers[0], values)
        self.evenings[gang] -= 1
        self.evenings[opponent] -= 1
        self.challengers[opponent].append(gang)
        return True

    def _targets(self, challenge: Action) -> list[tuple[SeatId, dict[str, object]]]:
        """Each opponent, with how to name them: outright, or by a stake that they hold."""
        whom = field_of(challenge, "opponent", "stake")
        if whom.name == "stake":
            return [(c.seat, {"stake": c.value}) for c in whom.choices if c.seat]
        stakes = {f.name: self.trial.any_of(f) for f in challenge.fields if f.name == "stake"}
        return [(c.seat, {"opponent": c.value, **stakes}) for c in whom.choices if c.seat]

    def _answer(self, gang: SeatId) -> bool:
        trial = self.trial
        if not self.challengers[gang]:
            return False
        challenger = self.challengers[gang].popleft()
        if not trial.chance(trial.habits.declines):
            return trial.attempt(gang, "accept_challenge")
        self.evenings.update((gang, challenger))
        return trial.attempt(gang, "decline_challenge")

    def _fight(self, gang: SeatId) -> bool:
        if not (offers := self.trial.offers(gang, "report_battle")):
            return False
        outcomes = field_of(offers[0], "winner")
        sides = [choice.seat for choice in outcomes.choices if choice.seat]
        ratings = {f"sides.{side}.rating": self.ratings[side] for side in sides}
        winner = self.trial.result(outcomes, self.edges)
        self.trial.play(gang, offers[0], {"winner": winner, **ratings})
        return True
