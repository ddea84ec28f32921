"""One person's way through a form that they have never seen: open it, fill it in, and tap."""

from contextlib import contextmanager
from pathlib import Path

from arbitrator.web.forms import text_of
from checks.forms.survey import Copy, role_of
from tests.phones import POCKETED, Phone

SCRIPT = Path(__file__).with_name("thumb.js")
GO_AHEAD = "#ask .danger"
CONFIRM = "[name=_confirms]"
WAITING = "#taps .waiting button"
NO_CONNECTION = "#connection"
REFUSED = "#refused .refusal"


class Thumb:
    """It keeps one phone, whose cache is warm. Its pages ask for no news, so they can go stale."""

    def __init__(self, browser, site):
        self.site = site
        self.phone = Phone(browser, str(site.http.base_url), reduced_motion="reduce")
        self.page = self.phone.page
        self.phone.context.add_init_script(POCKETED)
        self.phone.context.add_init_script(path=SCRIPT)
        self.page.goto("/")
        self.page.evaluate("Server.ping().then(() => null)")  # As a first poll would set its clock.
        self._is_sheet = {}

    def ask(self, function, *arguments):
        return self.page.evaluate(f"(each) => thumb.{function}(...each)", list(arguments))

    def take_up(self, campaign, who):
        """A fresh copy of a position, on a phone that remembers nothing but its key."""
        copy = Copy(self.site, campaign, who)
        self.page.evaluate("localStorage.removeItem('taps'), sessionStorage.clear()")
        cookie = {"name": "arbitrator", "value": copy.key, "url": str(self.site.http.base_url)}
        self.phone.context.add_cookies([cookie])
        return copy

    def go_to(self, copy, page, game):
        """By its link, unless that is known to do no more than load the page."""
        address = copy.address(page.address)
        if not (page.linked_from and self._is_sheet.get((game, page.kind), True)):
            self.page.goto(address)
            return
        self.page.goto(copy.address(page.linked_from))
        with self.page.expect_response(lambda response: response.url.endswith(address)) as answer:
            self.page.locator(f'a[href^="{address}"]').first.dispatch_event("click")
        self._is_sheet[game, page.kind] = not answer.value.request.is_navigation_request()
        if not self._is_sheet[game, page.kind]:
            self.page.wait_for_url(f"**{address}*")

    def tap(self, spot, then=lambda: None):
        self.phone.tap_at(spot)
        then()

    def double_tap(self, spot, then=lambda: None):
        """The second half comes once the first has had its whole effect, which is the worst."""
        self.phone.double_tap(spot, between=then)
        then()

    def settle(self):
        self.phone.drain()

    @contextmanager
    def next_page(self):
        """Gives a function that waits until another page has loaded, or a file has come instead."""
        arrivals = []

        def note(arrival):
            arrivals.append(arrival)

        for event in ("load", "download"):
            self.page.on(event, note)
        try:
            yield lambda: self.phone.until(lambda: arrivals)
        finally:
            for event in ("load", "download"):
                self.page.remove_listener(event, note)

    def shows(self, selector):
        return self.ask("showsWithinASecond", selector)

    def refusals(self):
        return self.page.locator(f"{REFUSED} span").all_inner_texts()


class Attempt:
    """A move's form, open on a copy of its own. `press` is how each tap is made."""

    def __init__(self, thumb, move, press=None):
        self.thumb, self.move, self.press = thumb, move, press or thumb.tap
        self.copy = thumb.take_up(move.stance.campaign, role_of(move.stance.viewer))
        self.example = _example(move.offer)
        self.presses = 0
        self.open()

    def open(self):
        self.thumb.go_to(self.copy, self.move.page, self.move.stance.campaign.rules.id)
        self._wait_for(f"#{self.move.form}")

    def prepare(self):
        """Everything up to the tap that sends it: open its sheet, fill it in, and preview it."""
        thumb, form = self.thumb, self.move.form
        if self.move.page.linked_from and not thumb.ask("isShowing", form):
            thumb.ask("follow", self.copy.address(self.move.page.address))
            self._wait_for(f"dialog[open] #{form}")
        if opener := thumb.ask("opener", form, self.example):
            self._press(opener)
        thumb.ask("fill", form, self.example)
        if self.move.offer.command.previewed:
            self._press(thumb.ask("button", form, self.example), thumb.settle)
            assert thumb.shows(f"#{form} {CONFIRM}"), f"no preview: {thumb.refusals()}"

    def send(self, then=lambda: None, again=False):
        """`then` waits for the last tap's outcome. A move that is sent `again` need not ask."""
        thumb, form = self.thumb, self.move.form
        spot = thumb.ask("button", form, self.example)
        if self.move.offer.warning:
            self._press(spot)
            spot = thumb.ask("find", GO_AHEAD)
            if again and not spot:
                return
            assert spot, f"it did not ask first: {thumb.ask('faulty', form)}"
        self._press(spot, lambda: (self._dialog_closed(), then()))

    def _dialog_closed(self):
        if self.move.offer.warning:
            self.thumb.phone.until(lambda: not self.thumb.page.locator("#ask").count())

    def _press(self, spot, then=lambda: None):
        assert spot, "it has no button"
        self.presses += 1
        self.press(spot, then)

    def _wait_for(self, selector):
        self.thumb.phone.until(self.thumb.page.locator(selector).count)


def _example(offer):
    """The texts that a form would send for the offer's example, by field."""
    given = {f.name: f.default if f.example is None else f.example for f in offer.fields}
    return {
        name: [text_of(each) for each in (value if isinstance(value, list | tuple) else [value])]
        for name, value in given.items()
        if value is not None
    }
