"""People with browsers. Each has a context, and so cookies, of their own."""

import shutil
import time
from contextlib import contextmanager, suppress
from html import unescape

from playwright.sync_api import Error, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
UNHURRIED = """(() => {
  const stored = (name) => Number(sessionStorage.getItem(name));
  const shifted = (time) =>
    stored("stopped") ? stored("stopped") - performance.timeOrigin : time + stored("gained");
  const clock = performance.now.bind(performance);
  const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
  performance.now = () => shifted(clock());
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() { return shifted(stamp.call(this)); },
  });
  const pause = () => window.hurried || sessionStorage.setItem("gained", stored("gained") + 1000);
  addEventListener("pointerdown", pause, true);
  addEventListener("keydown", pause, true);
})()"""
"""People read before they tap, and tests do not. So the page's clock gains a second at each tap,
unless `window.hurried` is set or `Phone.pass_time` has stopped it."""
_PASS_TIME = """(ms) => sessionStorage.setItem(
  "stopped", performance.timeOrigin + performance.now() + ms)"""
_NUDGE = "!Tray.isBusy() || void dispatchEvent(new Event('online'))"
_CATCH_UP = """async () => {
  delete document.hidden;
  await Updates.refresh();
  return (await Server.ask(document.getElementById("poll").dataset.url)).response.status === 204;
}"""
POCKETED = "void Object.defineProperty(document, 'hidden', { value: true, configurable: true })"
DOUBLE_TAP_MS = 250
_PATIENCE_SECONDS = 15
_OFFLINE = ["background-networking", "component-update", "sync", "quic"]


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        flags = [
            *(f"--disable-{each}" for each in _OFFLINE),
            "--no-first-run",
            "--disable-lcd-text",
        ]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


class Phone:
    """It counts the forms that it sends, and keeps whatever the page's scripts complain of."""

    def __init__(self, browser, url, width=390, **options):
        size = {"width": width, "height": 844}
        self.context = browser.new_context(base_url=url, viewport=size, **options)
        self.context.add_init_script(UNHURRIED)
        self.page = self.context.new_page()
        self.page.set_default_timeout(_PATIENCE_SECONDS * 1000)
        self.submits = 0
        self.faults = []
        self.page.on("request", self._count)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._listen)

    def _count(self, request):
        self.submits += request.method == "POST"

    def _listen(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def enter(self, key):
        """Open a link, and press its one button."""
        self.page.goto(f"/enter?key={key}")
        self.page.get_by_role("button").click()
        self.page.wait_for_url(lambda url: "/enter" not in url)
        return self

    def tap(self, target, within=None):
        """Press a button, by its name or its locator, and wait for the page that answers."""
        if isinstance(target, str):
            target = (within or self.page).get_by_role("button", name=target).first
        with self.page.expect_response(lambda response: response.request.method == "POST"):
            target.click()
            self.go_ahead()
        self.settle()

    def go_ahead(self):
        """Say yes, if the page is asking about something that cannot be undone."""
        if (yes := self.page.locator("#ask .danger")).count():
            yes.click()

    def settle(self):
        self.page.wait_for_selector("html:not(.busy)", state="attached")
        self.page.wait_for_load_state()

    def form(self, command):
        """The first form for a command, unfolded."""
        form = self.page.locator(f"form[data-move={command}]").first
        if not form.is_visible():
            form.locator("xpath=ancestor::details[not(@open)][1]/summary").click()
        return form

    def pocket(self):
        """The page stops asking for news, as it does on a locked phone, until another is opened."""
        self.page.evaluate(POCKETED)

    def catch_up(self):
        """Take it out of the pocket, and ask for news until there is no more to draw."""
        self.page.wait_for_load_state()
        self.until(lambda: self.page.evaluate(_CATCH_UP))

    def pass_time(self, milliseconds):
        """From now on the page's clock moves only by this, however slow the machine is."""
        self.page.evaluate(_PASS_TIME, milliseconds)

    def tap_at(self, spot, after=1000):
        """Tap whatever is there, so many milliseconds on by the page's clock."""
        self.pass_time(after)
        self.page.mouse.click(*spot)

    def double_tap(self, spot, between=lambda: None):
        """`between` waits for what the second half is to land on."""
        self.tap_at(spot)
        between()
        self.tap_at(spot, after=DOUBLE_TAP_MS)

    @contextmanager
    def offline(self):
        self.context.set_offline(True)
        try:
            self.until(lambda: not self.page.evaluate("navigator.onLine"))
            yield
        finally:
            self.context.set_offline(False)

    @contextmanager
    def answers_held(self):
        """What scripts ask for reaches the server. No answer comes, and in the end all are lost.

        It gives a function that waits until a move is being held, as `requests_held` does.
        """
        with self._intercepting("Response") as wait:
            yield wait

    @contextmanager
    def requests_held(self):
        """What scripts ask for never reaches the server. Pages still load."""
        with self._intercepting("Request") as wait:
            yield wait

    @contextmanager
    def _intercepting(self, stage):
        """Playwright's own routes turn the cache off, which makes every page slow to load."""
        session, held = self.context.new_cdp_session(self.page), []
        session.on("Fetch.requestPaused", lambda paused: held.append(paused))
        pattern = {"resourceType": "XHR", "requestStage": stage}
        session.send("Fetch.enable", {"patterns": [pattern]})
        try:
            yield lambda: self.until(lambda: any(n["request"]["method"] == "POST" for n in held))
        finally:
            for paused in held:
                failure = {"requestId": paused["requestId"], "errorReason": "ConnectionReset"}
                with suppress(Error):  # The page has given up on it, or has been left.
                    session.send("Fetch.failRequest", failure)
            session.detach()

    def until(self, condition):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            self.page.wait_for_timeout(10)

    def drain(self):
        """Wait until every tap is answered. Saying that the network is back hurries each retry."""
        self.until(lambda: self.page.evaluate(_NUDGE))

    def fetch(self, url):
        """What the server would send this phone, with no time spent on drawing it."""
        return unescape(self.context.request.get(url, fail_on_status_code=True).text())

    def lose_the_next_answer(self):
        """The next move reaches the server, and the network drops before it is answered."""

        def lose(route):
            route.fetch()
            route.abort()

        self.page.route(lambda url: "/c/" in url and "seen=" not in url, lose, times=1)

    def scrolls_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
