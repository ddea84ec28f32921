"""Things on a phone's screen."""

import re

FAR = "Over 12″ from the nest"


def button(phone, name):
    """Not one of the tray's, which repeat the words of the buttons that were tapped."""
    return phone.page.locator("#live, dialog").get_by_role("button", name=name).first


def opener(phone, name):
    """What brings up one of the nest's sheets."""
    return phone.page.get_by_role("radio", name=name).first


def planet(phone, name):
    """Tap a planet on the map, and give its sheet."""
    phone.page.get_by_role("link", name=re.compile(f"^{name},")).click()
    return phone.page.get_by_role("dialog")


def waiting(phone):
    return phone.page.locator("#taps .waiting")


def refusals(phone):
    return phone.page.locator("#refused .refusal")


def middle(locator):
    """Scroll to it, and give the spot to tap."""
    locator.hover()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def announce(api, *phones, text="The shop shuts at nine."):
    """Somebody else's move, which has reached these phones by the time that this returns."""
    api.do("arbitrator", "announce", text=text)
    for phone in phones:
        phone.catch_up()


def battle_of(api, seat):
    """The id of the battle that this player is to report."""
    return api.actions(seat, "report_battle")[0]["example"]["battle"]
