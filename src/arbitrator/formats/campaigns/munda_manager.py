"""A campaign that is under way in Munda Manager."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from arbitrator.engine.input.reading import read, read_json
from arbitrator.engine.limits import MAX_SEATS, MAX_TERRITORIES
from arbitrator.engine.refusal import Malformed
from arbitrator.engine.words import counted

from ..reading.values import Loose, figure, shortened, words

_EXPORTED_BATTLES: Final = 100


class Gang(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    player: str
    faction: str
    rating: int | None
    wealth: int | None
    credits: int | None
    reputation: int | None
    battles: int
    wins: int


class Territory(Struct, frozen=True):
    name: str
    holder: str | None
    """A gang's id."""
    home: bool
    """Whether it is its gang's home Settlement, which every gang here has anyway."""
    ruined: bool = False
    marked_as_home: bool = False
    """What the file says. Clubs may leave the mark off, or put it on any territory."""


class Battle(Struct, frozen=True):
    scenario: str
    gangs: list[str]
    winners: list[str]
    """Empty for a draw."""


class Underway(Struct, frozen=True, kw_only=True):
    name: str
    kind: str
    gangs: list[Gang]
    territories: list[Territory]
    battles: list[Battle]
    warnings: list[str]


class _Reference(Struct):
    id: Loose = None


class _Participant(Struct):
    gang_id: Loose = None
    is_winner: bool | None = None


class _Battle(Struct):
    scenario: Loose = None
    scenario_name: Loose = None
    participants: list[_Participant] | str | None = None
    winners: list[_Reference] | None = None
    # Battles logged before there could be several sides have only these three.
    attacker: _Reference | None = None
    defender: _Reference | None = None
    winner: _Reference | None = None


class _Territory(Struct):
    name: Loose
    gang_id: Loose = None
    default_gang_territory: bool | None = None
    ruined: bool | None = None


class _Gang(Struct):
    id: Loose
    name: Loose
    type: Loose = None
    status: Loose = None
    rating: Loose = None
    wealth: Loose = None
    credits: Loose = None
    reputation: Loose = None


class _User(Struct):
    username: Loose = None


class _Member(Struct):
    user_info: _User | None = None
    gangs: list[_Gang] | None = None


class _About(Struct):
    campaign_name: Loose
    campaign_type_name: Loose = None


class _Export(Struct):
    campaign: _About
    members: list[_Member]
    available_territories: list[_Territory] | None = None
    battle_logs: list[_Battle] | None = None


def read_campaign(document: object) -> Underway:
    export = read(document, _Export, place="The campaign", from_text=True)
    warnings: list[str] = []
    battles = [_battle(each, number) for number, each in enumerate(export.battle_logs or (), 1)]
    if len(battles) >= _EXPORTED_BATTLES:
        warnings.append(
            f"Munda Manager exports only the newest {_EXPORTED_BATTLES} battles, "
            "so the tallies of battles and wins may be short."
        )
    gangs = list(_gangs(export.members, battles, warnings))
    if len(gangs) > MAX_SEATS:
        raise Malformed(f"The campaign has {len(gangs):,} gangs. At most {MAX_SEATS} fit.")
    return Underway(
        name=words(export.campaign.campaign_name),
        kind=words(export.campaign.campaign_type_name),
        gangs=gangs,
        territories=_territories(export.available_territories or [], gangs, warnings),
        battles=battles,
        warnings=warnings,
    )


def _battle(battle: _Battle, number: int) -> Battle:
    sides = battle.participants or []
    if isinstance(sides, str):
        place = f"Battle {number}, participants"
        try:
            listed = read_json(sides.encode())
        except Malformed as refusal:
            raise Malformed(f"{place}: {refusal}") from None
        sides = read(listed or [], list[_Participant], place=place, from_text=True)
    marked = (_Reference(side.gang_id) for side in sides if side.is_winner)
    winners = _ids(*battle.winners or ()) or _ids(*marked, battle.winner)
    fought = (_Reference(side.gang_id) for side in sides)
    gangs = _ids(*fought, battle.attacker, battle.defender, *map(_Reference, winners))
    return Battle(words(battle.scenario_name or battle.scenario), gangs, winners)


def _ids(*references: _Reference | None) -> list[str]:
    return list(dict.fromkeys(words(each.id) for each in references if each and each.id))


def _gangs(members: list[_Member], battles: list[Battle], warnings: list[str]) -> Iterator[Gang]:
    fought = Counter(gang for battle in battles for gang in battle.gangs)
    won = Counter(gang for battle in battles for gang in battle.winners)
    seen = set()
    for member in members:
        for gang in member.gangs or ():
            gang_id, name = words(gang.id), shortened(words(gang.name))
            if words(gang.status).casefold() == "pending":
                warnings.append(f"{name} was invited but has not accepted, and is left out.")
            elif gang_id not in seen:
                seen.add(gang_id)
                yield Gang(
                    id=gang_id,
                    name=name,
                    player=shortened(words(member.user_info.username if member.user_info else "")),
                    faction=shortened(words(gang.type)),
                    rating=figure(gang.rating, f"The rating of {name}"),
                    wealth=figure(gang.wealth, f"The wealth of {name}"),
                    credits=figure(gang.credits, f"The credits of {name}"),
                    reputation=figure(gang.reputation, f"The reputation of {name}"),
                    battles=fought[gang_id],
                    wins=won[gang_id],
                )


def _territories(
    listed: list[_Territory], gangs: list[Gang], warnings: list[str]
) -> list[Territory]:
    if len(listed) > MAX_TERRITORIES:
        raise Malformed(f"There are {len(listed):,} territories. At most {MAX_TERRITORIES} fit.")
    ids, homes = {gang.id for gang in gangs}, _homes(listed)
    territories, strays = [], 0
    for place, each in enumerate(listed):
        holder, home = words(each.gang_id), place in homes
        strays += bool(holder) and holder not in ids and not home
        territory = Territory(
            shortened(words(each.name)),
            holder if holder in ids else None,
            home,
            ruined=bool(each.ruined),
            marked_as_home=bool(each.default_gang_territory),
        )
        territories.append(territory)
    if strays:
        freed = counted(strays, "territory", "territories")
        warnings.append(f"Gangs that are not in the campaign held {freed}, now unclaimed.")
    return territories


def _homes(listed: list[_Territory]) -> set[int]:
    """The places in the list of the home Settlements: one for each gang, a marked one if any."""
    by_gang: dict[str, int] = {}
    abandoned = set()
    for place, each in enumerate(listed):
        if not re.search(r"\bsettlement\b", words(each.name), re.IGNORECASE):
            continue
        if holder := words(each.gang_id):
            chosen = listed[by_gang.setdefault(holder, place)]
            if each.default_gang_territory and not chosen.default_gang_territory:
                by_gang[holder] = place
        elif each.default_gang_territory:
            abandoned.add(place)
    return {*by_gang.values(), *abandoned}
