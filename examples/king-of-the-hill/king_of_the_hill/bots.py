"""How a club plays it, for the forecast: the better player tends to stay on."""

from arbitrator.forecast.model import LEADER, Model, Outcome, no_secrets, top_scores
from arbitrator.forecast.trial import Trial, field_of


def play(trial: Trial, last_round: int) -> Outcome:
    """Play one campaign to its end, or until `last_round` is over."""
    trial.attempt(None, "start")
    while (seat := trial.awaited) and trial.round <= last_round:
        (report,) = trial.offers(seat, "report_bout")
        trial.play(seat, report, {"winner": trial.result(field_of(report, "winner"))})
    view = trial.view()
    leaders, share = top_scores(view)
    length = view.round if view.status == "finished" else None
    return Outcome(length, {LEADER.key: share}, leaders)


MODEL = Model(
    unit="round",
    play=play,
    measures=(LEADER,),
    habits=("skill",),
    resample_secrets=no_secrets,
)
