"""How what earlier versions stored of a Dallaran campaign is read today."""

from typing import Final

from arbitrator.engine.storage.upgrades import Json, Notes, Upgrade


def _note_who_decides(event: Json, notes: Notes) -> list[Json]:
    """The planets that change next follow from an amended result, or from a ruling."""
    notes["amending"] = event["type"] == "result_amended"
    return [event]


def _tell_amendments_from_rulings(changed: Json, notes: Notes) -> list[Json]:
    """Version 1 stored both as rulings."""
    if changed["cause"] == "ruling" and notes.get("amending"):
        changed["cause"] = "amendment"
    return [changed]


def _note_front(front: Json, notes: Notes) -> list[Json]:
    targets = dict.fromkeys(front["claimants"], front["planet"])
    notes["targets"] = notes.get("targets", {}) | targets
    return [front]


def _name_lapsed_planet(lapsed: Json, notes: Notes) -> list[Json]:
    """Version 1 stored only what the planet was called."""
    lapsed["planet"] = notes["targets"][lapsed["invaders"][0]]
    return [lapsed]


UPGRADES: Final = (
    Upgrade(
        events=[
            ("result_amended", _note_who_decides),
            ("conflict_found", _note_who_decides),
            ("ruling_made", _note_who_decides),
            ("planet_changed", _tell_amendments_from_rulings),
            ("front_changed", _note_front),
            ("invasion_lapsed", _name_lapsed_planet),
        ]
    ),
)
