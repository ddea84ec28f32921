"""People with browsers. Each has a context, and so cookies, of their own."""

import shutil
from contextlib import contextmanager
from html import unescape

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
UNHURRIED = """(() => {
  const clock = performance.now.bind(performance);
  const gained = () => Number(sessionStorage.getItem("gained"));
  performance.now = () => clock() + gained();
  const pause = () => window.hurried || sessionStorage.setItem("gained", gained() + 1000);
  addEventListener("pointerdown", pause, true);
  addEventListener("keydown", pause, true);
})()"""
"""People read before they tap, and tests do not. So the page's clock gains a second at each tap."""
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
        self.page.set_default_timeout(15_000)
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
        self.page.evaluate("void Object.defineProperty(document, 'hidden', { value: true })")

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
