"""A club at play, in which the home page alone says whose phone to pick up."""


def due(phone):
    """The move that the page leads with, if any."""
    todo = phone.page.locator(".brief .todo").all_inner_texts()
    return todo[0].split(" · ")[0] if todo else None


def play_out_the_cycle(arbitrator, players, make_a_move):
    """Follow "Waiting for" from phone to phone, by name, until it leads to the arbitrator."""
    phone = arbitrator
    while awaited := phone.page.locator("#awaited .chip").all_inner_texts():
        phone = _pick_up(players[awaited[0]], after=phone)
        assert due(phone), f"{awaited[0]} is awaited, and has no move"
        while move := due(phone):
            make_a_move(phone, move)
        assert not phone.scrolls_sideways()
    _pick_up(arbitrator, after=phone)


def _pick_up(phone, after):
    """Wake it, and wait for its page to catch up by itself with the phone that was put down."""
    seen = after.page.locator("#poll").get_attribute("data-url").rpartition("seen=")[2]
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.page.locator(f"#poll[data-url$='seen={seen}']").wait_for(state="attached")
    return phone
