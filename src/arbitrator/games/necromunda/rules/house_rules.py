"""A club's own scenarios and tracked resources (C12)."""

from collections.abc import Iterable

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.commands import Command
from arbitrator.engine.dice import Formula
from arbitrator.engine.input.names import unused_name
from arbitrator.engine.limits import Label, Name
from arbitrator.engine.refusal import Malformed, Refusal
from arbitrator.engine.seats import Viewer
from arbitrator.engine.tools.house_rules import TablesChanged, change_tables, plain
from arbitrator.engine.turn import Turn

from .state import N, NecromundaState
from .tables import Outcome

DICE_HINT = "Dice or a number, such as 2D6×10, D3 or 2."


class HouseRule(Command[N], frozen=True):
    """A form that adds one named thing to the tables."""

    by = "arbitrator"
    during = ("setup", "running")
    tool = True

    name: Name

    @staticmethod
    def name_field(stem: str, taken: Iterable[str]) -> Field:
        return Field("name", "Name", example=unused_name(stem, taken))


def typed_dice(text: str, label: str) -> str:
    """Dice as a person typed them, spelt as the tables spell them. Nothing is "0"."""
    try:
        return str(Formula.parse(text.strip() or "0"))
    except ValueError as error:
        raise Malformed(f"{label}: {error}.") from None


class AddScenario(HouseRule[NecromundaState], frozen=True):
    battlefield: Label = ""
    attacker: bool = False
    draws: bool = True
    bottling: bool = True
    win: Label = ""
    draw: Label = ""
    loss: Label = ""
    reputation: Label = ""

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        places = dict.fromkeys(s.battlefield for s in state.tables.scenarios if s.battlefield)
        where = Field("battlefield", "Battlefield", [Choice(place, place) for place in places])
        fields = [
            cls.name_field("Scenario", state.tables.scenarios_by_name),
            *([where] if places else []),
            Field("win", "Credits for a win", hint=DICE_HINT),
            Field("draw", "Credits for a draw"),
            Field("loss", "Credits for a loss"),
            Field("reputation", "The winner's Reputation"),
            Field("attacker", "The challenger attacks", default=False),
            Field("draws", "It can be drawn", default=True),
            Field("bottling", "Bottling out costs 1 Reputation", default=True),
        ]
        hint = "Whoever chooses a scenario can then pick it."
        yield Action(cls, "tool", "Add a scenario", fields=fields, hint=hint)

    def decide(self, turn: Turn[NecromundaState]) -> None:
        typed: dict[Outcome, str] = {"win": self.win, "draw": self.draw, "loss": self.loss}
        scenario = turn.state.tables.scenario_type(
            self.name.strip(),
            self.battlefield,
            self.attacker,
            self.draws,
            self.bottling,
            {key: typed_dice(text, f"Credits for a {key}") for key, text in typed.items() if text},
            typed_dice(self.reputation, "Reputation"),
        )
        change_tables(turn, {"scenarios": [*map(plain, (*turn.state.tables.scenarios, scenario))]})


class TrackResource(HouseRule[NecromundaState], frozen=True):
    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        name = cls.name_field("Resource", state.tables.resources)
        hint = "Such as Meat or Favours. Each gang starts with none, and can update its own."
        yield Action(cls, "tool", "Track a resource", fields=[name], hint=hint)

    def decide(self, turn: Turn[NecromundaState]) -> None:
        change_tables(turn, {"resources": [*turn.state.tables.resources, self.name.strip()]})


def keep_scenarios_in_play(turn: Turn[NecromundaState], changed: TablesChanged) -> None:
    state = turn.state
    for battle in state.open.values():
        name = battle.scenario or battle.preference
        if name in battle.options and name not in state.tables.scenarios_by_name:
            raise Refusal("in_play", f"{name} must stay until {state.title(battle)} is over.")
