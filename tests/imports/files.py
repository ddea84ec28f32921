"""Made-up files in other tools' formats."""

import json
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl

SIGN_UPS = [
    ["Player", "Gang", "House", "Rating"],
    ["Zoë", "Iron Saints", "Goliath", 1250],
    ["Bo", "Café Rats, Ltd", "Van Saar", 990],
]


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return saved(book)


def saved(book):
    book.save(file := BytesIO())
    return file.getvalue()


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def ganger(ganger_id, name, cost=100, status="Alive", xp=0):
    figures = {"ganger_id": ganger_id, "cost": cost, "xp": xp}
    strings = {key: str(value) for key, value in figures.items()}
    return {**strings, "name": name, "type": "Ganger", "status": status, "m": 5, "skills": []}


def yaktribe(**changes):
    gang = {
        "gang_name": " Mother&rsquo;s Ruin ",
        "gang_type": "Cawdor (HoF)",
        "gang_rating": "1185",
        "credits": "35",
        "reputation": "7",
        "wealth": "1260",
        "alignment": "Outlaw",
        "gangers": [
            ganger(901, "&quot;Wick&quot; Tallow", 245, xp=6),
            ganger(902, "Snuff", 60, "Recovery"),
            ganger(903, "Rat", 0, "Dead"),
        ],
    }
    return json.dumps(
        {"gang": {k: v for k, v in (gang | changes).items() if v is not ...}}
    ).encode()


def selection(name, kind, points=None, *parts, **more):
    costs = [{"name": " PL", "value": 3}, {"name": " pts", "value": points}] if points else []
    node = {"name": name, "type": kind, "number": 1, "costs": costs, "selections": list(parts)}
    return {key: value for key, value in (node | more).items() if value != []}


def army(**changes):
    """Four units worth 120, 85, 85 and 60, among selections that are not units."""
    configuration = [{"name": "Configuration", "primary": True}]
    troopers = selection("Trooper", "model", 70, selection("Rifle", "upgrade", 15), number=5)
    allies = {
        "catalogueName": "Imperium - Void Pilgrims",
        "selections": [selection("Shrine", "upgrade", 60, profiles=[{"typeName": "Unit"}])],
    }
    selections = [
        selection("Battle size", "unit", categories=configuration),
        selection("Stratagem", "upgrade"),
        selection("Captain", "model", 120, customName="Old Brásk"),
        selection("Squad", "unit", None, troopers),
        selection("Squad", "upgrade", None, troopers),
    ]
    force = {"catalogueName": "Imperium - Ash Guard", "selections": selections, "forces": [allies]}
    return {
        "name": "Third Company",
        "costs": [{"name": "CP", "value": 6}, {"name": " pts", "value": 350.0}],
        "costLimits": [{"name": " pts", "value": 500}],
        "forces": [force],
    } | changes


def new_recruit(roster):
    return json.dumps({"roster": roster}).encode()


def battlescribe(roster):
    root = Element("roster", xmlns="http://www.battlescribe.net/schema/rosterSchema")
    return tostring(_filled(root, roster), encoding="utf-8", xml_declaration=True)


def _filled(element, node):
    for key, value in node.items():
        if isinstance(value, list):
            holder = SubElement(element, key)
            for item in value:
                _filled(SubElement(holder, key.replace("ies", "ys")[:-1]), item)
        else:
            element.set(key, value if isinstance(value, str) else json.dumps(value))
    return element


def munda_gang(gang_id, name, house="House Orlock", status="ACCEPTED"):
    figures = {"rating": 1100, "wealth": 1190, "credits": 45, "reputation": 4}
    return {"id": gang_id, "name": name, "type": house, "status": status, **figures}


def munda_manager(**changes):
    sides = [{"gang_id": "a", "is_winner": True}, {"gang_id": "b", "is_winner": False}]
    gangs = {
        "ash": [munda_gang("a", "Rust Kings"), munda_gang("b", "Mire Queens", "House Escher")],
        "bo": [munda_gang("c", "Late Shift", status="PENDING")],
        "cy": [],
    }
    export = {
        "campaign": {"campaign_name": "The Long Drip", "campaign_type_name": "Dominion Campaign"},
        "members": [{"user_info": {"username": who}, "gangs": has} for who, has in gangs.items()],
        "available_territories": [
            {"id": "1", "name": "Settlement", "gang_id": "a", "default_gang_territory": True},
            {"id": "2", "name": "Slag Furnace", "gang_id": "a"},
            {"id": "3", "name": "Old Ruins", "gang_id": "b"},
            {"id": "4", "name": "Tunnels"},
        ],
        "battle_logs": [
            {"scenario": "The Trap", "participants": json.dumps(sides), "winners": [{"id": "a"}]},
            {"scenario": "Ambush", "participants": [{"gang_id": "a"}, {"gang_id": "b"}]},
        ],
    }
    return json.dumps(export | changes).encode()
