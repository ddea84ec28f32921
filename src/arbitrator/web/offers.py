"""The forms that one browser is offered."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any

from arbitrator.engine.actions import Kind, Subject
from arbitrator.engine.campaign import Campaign
from arbitrator.engine.history.undo import Undo
from arbitrator.engine.seats import Viewer

from .forms import Form, Sent


def forms_offered(
    campaign: Campaign[Any],
    actors: Iterable[Viewer],
    sent: Sent | None,
    *,
    types: Collection[str],
    about: Subject | None,
    tools: bool,
) -> list[Form]:
    """Each actor's offers but undo, leaving out those that an earlier actor has too."""
    found: list[Form] = []
    for actor in actors:
        known = [(form.action.command, form.action.fixed) for form in found]
        alike: Counter[str] = Counter()
        for action in campaign.actions(actor, tools=tools, about=about, types=types):
            if action.command is Undo or (action.command, action.fixed) in known:
                continue
            key = f"{action.type} {action.fixed}"
            found.append(Form(action, actor, sent, str(alike[key])))
            alike[key] += 1
    return found


def of_kind(forms: Iterable[Form], *kinds: Kind) -> list[Form]:
    return [form for form in forms if form.action.kind in kinds]


def except_types(forms: Iterable[Form], types: Collection[str]) -> list[Form]:
    return [form for form in forms if form.action.type not in types]
