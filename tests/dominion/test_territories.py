"""Every card, as a gang of each kind enjoys it."""

import pytest

from tests.dominion.club import HOME, A, B, C, Dominion

# Card, territory, the holder's type, the dice that it rolls, credits, Reputation, a reminder.
CARDS = [
    ("AD", "Settlement", "", [4, 1, 2], 40, 1, "recruit roll"),
    ("2D", "Old Ruins", "", [3], 30, 0, "Dome Runner"),
    ("3D", "Rogue Doc Shop", "", [], 0, 0, "Rogue Doc"),
    ("3D", "Rogue Doc Shop", "outlaw", [5], 50, 0, "D6×10"),
    ("4D", "Promethium Cache", "", [], 0, 0, "Incendiary charges for 3 fighters; Re-roll Ammo"),
    ("5D", "Wastes", "", [], 0, 0, "Ambush"),
    ("6D", "Sludge Sea", "", [], 0, 0, "Choke gas grenades for 3"),
    ("7D", "Workshop", "", [], 0, 0, "Ammo-jack"),
    ("7D", "Workshop", "outlaw", [6], 60, 0, "D6×10"),
    ("9D", "Refuse Drift", "", [6, 5], 55, 0, "misses the next battle"),
    ("9D", "Refuse Drift", "Cawdor", [6, 6], 60, 1, "2D6×5"),
    ("10D", "Corpse Farm", "", [], 0, 0, "D6×10 for each"),
    ("10D", "Corpse Farm", "Cawdor", [], 0, 1, "2D6×10 for each"),
    ("10D", "Corpse Farm", "Corpse Grinder Cults", [], 0, 1, "2D6×10 for each"),
    ("JD", "Bone Shrine", "", [6, 1], 35, 0, "2D6×5"),
    ("JD", "Bone Shrine", "Cawdor", [6, 1, 2, 3], 60, 2, "4D6×5"),
    ("JD", "Bone Shrine", "Helot Chaos Cult", [6, 1, 2, 3], 60, 2, "4D6×5"),
    ("JD", "Bone Shrine", "Corpse Grinder Cult", [6, 1], 35, 0, "2D6×5"),
    ("QD", "Drinking Hole", "", [], 0, 1, "Cool tests"),
    ("QD", "Drinking Hole", "Delaque", [], 0, 2, "3 enemies"),
    ("AS", "Needle Ways", "", [], 0, 0, "3 fighters Infiltrate"),
    ("AS", "Needle Ways", "Delaque", [], 0, 0, "6 fighters Infiltrate"),
    ("2S", "Synth Still", "", [], 0, 0, "are Common"),
    ("2S", "Synth Still", "Escher", [], 0, 1, "half price"),
    ("3S", "Stinger Mould Sprawl", "", [], 0, 0, "except a death"),
    ("3S", "Stinger Mould Sprawl", "House Escher", [], 0, 1, "remove an old one"),
    ("4S", "Narco Den", "", [6], 30, 0, "D6×5"),
    ("4S", "Narco Den", "escher", [6, 2], 40, 1, "2D6×10 with Synth Still"),
    ("5S", "Slag Furnace", "", [6], 30, 0, "D6×5"),
    ("5S", "Slag Furnace", "Goliath", [6, 1, 2], 30, 2, "recruit roll"),
    ("6S", "Fighting Pit", "", [], 0, 0, "2 free Hive Scum"),
    ("6S", "Fighting Pit", "Goliath", [], 0, 2, "2 free Hive Scum"),
    ("6S", "Fighting Pit", "Corpse Grinder Cult", [], 0, 2, "2 free Hive Scum"),
    ("7S", "Smelting Works", "", [6], 30, 0, "D6×5"),
    ("7S", "Smelting Works", "Goliath", [6, 2], 40, 0, "2D6×10 with Slag Furnace"),
    ("8S", "Mine Workings", "", [6], 60, 0, "each worker"),
    ("8S", "Mine Workings", "Orlock", [6], 60, 2, "each worker"),
    ("9S", "Tunnels", "", [], 0, 0, "3 fighters"),
    ("9S", "Tunnels", "Orlock", [], 0, 1, "6 fighters"),
    ("9S", "Tunnels", "Genestealer Cult", [], 0, 1, "6 fighters"),
    ("10S", "Toll Crossing", "", [6], 30, 0, "D6×5"),
    ("10S", "Toll Crossing", "Orlock", [6], 30, 0, "Priority in round 1"),
    ("JS", "Generatorium", "", [], 0, 0, "cut the lights"),
    ("JS", "Generatorium", "Van Saar", [], 0, 1, "cut the lights"),
    ("QS", "Archaeotech Device", "", [], 0, 0, "one of"),
    ("QS", "Archaeotech Device", "Van Saar", [], 0, 2, "two of"),
    ("KS", "Tech Bazaar", "", [6], 60, 0, "Haggle"),
    ("KS", "Tech Bazaar", "Van Saar", [6], 60, 1, "2D6×10 with Archaeotech Device; +1 Reputation"),
]


def holding(cards, kind=""):
    gang = {"name": "Ash", "outlaw": True} if kind == "outlaw" else {"name": "Ash", "faction": kind}
    return Dominion([gang, "Brass", "Cinder"], held={A: cards}, pool=None)


def notes(club):
    return [line.note for line in club.state.closed["1"].lines if line.note]


@pytest.mark.parametrize("card", CARDS, ids=lambda card: f"{card[1]} {card[2]}")
def test_each_card_gives_its_boons(card):
    code, name, kind, dice, credits, reputation, reminder = card
    club = holding(code, kind)
    club.fight(A, rolls=[*HOME, *dice])
    assert (club.figure(A, "credits"), club.figure(A, "reputation")) == (
        10 + credits,
        2 + reputation,
    )
    _, held = club.view().holdings(A)
    assert held.name == name
    assert reminder in "; ".join(held.boons)


def test_every_card_is_tested_here():
    tested = {card[1] for card in CARDS} | {"Collapsed Dome", "Gambling Den"}
    assert tested == set(holding("AD").state.tables.cards)
    assert len(tested) == 26


@pytest.mark.parametrize(
    ("dice", "recruit"),
    [((5, 5), "no recruit"), ((6, 1), "a free Juve"), ((6, 6), "a free Ganger")],
)
def test_the_recruit_roll_counts_sixes(dice, recruit):
    club = holding("9S")
    club.fight(A, rolls=[1, *dice])
    assert notes(club) == [recruit]


def test_old_ruins_pay_more_for_each_dome_runner():
    club = holding("Old Ruins").do(A, "enter_figures", dome_runners=2)
    assert club.lines(club.fight(A, rolls=[*HOME, 3]), A, "credits")["Old Ruins"] == 50


@pytest.mark.parametrize(("kind", "mishaps"), [("", 1), ("Cawdor", 0)])
def test_a_double_at_the_refuse_drift_still_pays_and_spares_cawdor(kind, mishaps):
    club = holding("Refuse Drift", kind)
    assert club.lines(club.fight(A, rolls=[*HOME, 3, 3]), A, "credits")["Refuse Drift"] == 30
    assert notes(club).count("a random fighter misses the next battle") == mishaps


@pytest.mark.parametrize(
    ("dice", "credits"), [([1, 6], 70), ([1, 2, 3, 4, 5, 6], 210), ([2, 5, 2], 0)]
)
def test_the_collapsed_dome_pays_for_the_dice_chosen_unless_two_match(dice, credits):
    club = holding("8D")
    battle = club.fight(A)
    club.do(
        A,
        "collect_income",
        battle=battle,
        earnings={"3": {"pool": len(dice)}},
        rolls=[*HOME, *dice],
    )
    assert club.lines(battle, A, "credits")["Collapsed Dome"] == credits
    assert ("a random fighter is injured" in notes(club)) == (not credits)


@pytest.mark.parametrize(("kind", "dice"), [("", 3), ("Cawdor", 6)])
def test_the_corpse_farm_pays_for_each_fighter_of_either_side_lost_for_good(kind, dice):
    club = holding("Corpse Farm", kind)
    battle = club.arrange(A, B)
    assert f"sides.{B}.lost" in [field.name for field in club.offers(B, "report_battle")[0].fields]
    sides, rolls = {A: {"lost": 1}, B: {"lost": 2}}, [*HOME, *[4] * dice, *HOME]
    club.do(A, "report_battle", battle=battle, winner=A, sides=sides, rolls=rolls)
    assert club.lines(battle, A, "credits")["Corpse Farm"] == 40 * dice


@pytest.mark.parametrize(
    ("card", "drawn", "credits"),
    [
        (12, "Ace of spades", 140),
        (0, "2 of spades", 20),
        (22, "Jack of clubs", 55),
        (37, "King of hearts", 0),
    ],
)
def test_the_gambling_den_pays_by_suit_and_colour(card, drawn, credits):
    club = holding("KD")
    battle = club.fight(A)
    club.do(A, "collect_income", battle=battle, earnings={"3": {"suit": "spades"}}, picks=[card])
    assert f"Ash called spades and drew the {drawn}." in club.latest()
    assert club.lines(battle, A, "credits")["Gambling Den"] == credits


@pytest.mark.parametrize("joker", [52, 53])
def test_a_joker_gives_the_whole_payout_but_not_the_scenario_credits_to_another_gang(joker):
    club = holding("Gambling Den, Toll Crossing")
    battle = club.fight(A, sides={A: {"credits": 7}})
    club.do(A, "collect_income", battle=battle, rolls=[6, 1, 1, 4], picks=[joker, 1])
    assert [club.figure(gang, "credits") for gang in (A, B, C)] == [7, 0, 80]


@pytest.mark.parametrize(("kind", "reputation"), [("", 3), ("Delaque", 4)])
def test_the_gambling_den_gives_reputation(kind, reputation):
    assert holding("KD", kind).figure(A, "reputation") == reputation


@pytest.mark.parametrize(
    ("name", "partner", "house"),
    [
        ("Narco Den", "Synth Still", "Escher"),
        ("Smelting Works", "Slag Furnace", "Goliath"),
        ("Tech Bazaar", "Archeotech Device", "Van Saar"),
    ],
)
def test_a_pair_of_territories_pays_its_house_more(name, partner, house):
    club = holding(f"{name}, {partner}", house)
    assert club.lines(club.fight(A, rolls=[*HOME, 6, 2]), A, "credits")[name] == 80


def test_the_mines_pay_again_for_each_captive_put_to_work():
    club = holding("Mine Workings")
    club.capture(A, B, "Idle")
    club.do(A, "put_to_work", captive=club.capture(A, B))
    assert club.lines(club.fight(A, rolls=[*HOME, 6, 2]), A, "credits")["Mine Workings"] == 80
    assert club.refused(B, "put_to_work", captive=club.capture(B, C)).code == "no_mines"


def test_a_territory_just_won_pays_and_one_just_lost_takes_its_reputation_along():
    club = holding("Settlement")
    club.fight(B, A, stake="Settlement", rolls=[*HOME, 5, 1, 1, *HOME])
    assert [club.figure(gang, "credits") for gang in (A, B)] == [10, 60]
    assert [club.figure(gang, "reputation") for gang in (A, B)] == [2, 3]


def test_d2_the_arbitrator_can_count_any_gang_as_a_house():
    club = holding("Bone Shrine", "Ogryn Workers")
    assert club.arbitrate("count_as_house", gang=A, house="Cawdor").figure(A, "reputation") == 4
    assert club.arbitrate("count_as_house", gang=A, house="no House").figure(A, "reputation") == 2


def test_a_worker_who_is_rescued_earns_nothing_after_that_battle():
    club = holding("Mine Workings")
    club.do(A, "put_to_work", captive=club.capture(A, B)).do(A, "pass")
    club.do(B, "attempt_rescue", captive="1").do(A, "accept_challenge", battle="2")
    club.do(B, "report_battle", battle="2", winner=B, freed=["1"], rolls=[*HOME, *HOME, 6])
    assert club.lines("2", A, "credits")["Mine Workings"] == 60
