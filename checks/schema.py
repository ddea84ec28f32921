"""Write the snapshots of what each game stores, in tests/fixtures/current/.

It refuses a change that would break stored campaigns, unless the game has a new upgrade for it.
"""

from pathlib import Path

import typer

from arbitrator.engine.registry import installed
from tests.stored.schema import as_text, breaking_changes, from_text, schema_of

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"

_ADVICE = """\
Campaigns that are already stored would not open, or would be misread:
{changes}

Either keep what is stored as it was: `tag=` names an event, and `msgspec.field(name=...)` a field.
Or add an `Upgrade` to the end of the game's `upgrades`, and run: python -m checks.schema
If version {version} has not been released, extend its upgrade and add --reshape instead.
See docs/stored-data.md."""


def snapshot_file(rules):
    return FIXTURES / "current" / f"{rules.id}.schema"


def snapshot(rules):
    return f"{_heading(rules)}\n{as_text(schema_of(rules))}"


def lacking_an_upgrade(rules, earlier_snapshot):
    """What to do about the breaking changes since a snapshot of the same version, if any."""
    heading, _, text = earlier_snapshot.partition("\n")
    changes = list(breaking_changes(from_text(text), schema_of(rules)))
    if changes and heading == _heading(rules):
        listed = "\n".join(f"  - {change}" for change in changes)
        return _ADVICE.format(changes=listed, version=rules.version.engine)
    return None


def _heading(rules):
    return f"engine version {rules.version.engine}, game version {rules.version.game}"


def main(reshape: bool = False):
    for rules in installed():
        file = snapshot_file(rules)
        released = (FIXTURES / f"v{rules.version.engine}").exists()
        if file.exists() and (released or not reshape):
            advice = lacking_an_upgrade(rules, file.read_text(encoding="utf-8"))
            if advice:
                raise SystemExit(f"{rules.name}: {advice}")
        file.write_text(snapshot(rules), encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
