"""One person's hands on a browser that Selenium drives."""

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from tests.other_browsers.drivers import WIDTH

CONTROLS = "a, button, summary, input, textarea"
_SETTLED = "return document.readyState === 'complete' && !document.querySelector('html.busy, #ask')"


class Phone:
    """A control is named by how its label starts, and is looked for `among` a CSS selector."""

    def __init__(self, driver, url):
        self.driver = driver
        self.url = url

    def open(self, path):
        self.driver.get(self.url + path)
        self.settle()

    def enter(self, key):
        """Forget whoever held the phone before, open a link, and press its one button."""
        self.driver.delete_all_cookies()
        self.open(f"/enter?key={key}")
        self.follow("", "button")

    def put_down(self):
        """Gives what `pick_up` needs to carry on as this person."""
        return self.driver.get_cookies(), self.driver.execute_script("return location.pathname")

    def pick_up(self, person):
        cookies, path = person
        self.driver.delete_all_cookies()
        for cookie in cookies:
            self.driver.add_cookie(cookie)
        self.open(path)

    def wait(self, condition, what):
        wait = WebDriverWait(self.driver, timeout=15, poll_frequency=0.03)
        return wait.until(lambda _: condition(), f"Waited in vain for {what}")

    def sees(self, name, among=CONTROLS):
        return self._ask("sees", name, among)

    def value(self, name):
        return self._ask("value", name, CONTROLS)

    def texts(self, selector):
        return self._ask("texts", selector)

    def text(self, selector):
        return self.wait(lambda: self.texts(selector), selector)[0]

    def wait_for(self, words, within="main"):
        self.wait(lambda: words in self.text(within), f"{words!r} in {within}")

    def touch(self, name, among=CONTROLS):
        """Click a control, and wait for no answer."""
        self._click(self._aim(name, among))

    def tap(self, name, among="button"):
        """Make a move, confirm it if the page asks, and wait for the answer."""
        self.touch(name, among)
        if self.sees("", "dialog#ask"):
            self.touch("", "dialog#ask button.danger")
        self.settle()

    def double_tap(self, name):
        """Two clicks on one spot, 200 ms apart. The first has been answered by the second."""
        spot = self._aim(name, "button")
        self._click(spot)
        self.settle()
        self._ask("hurry", 200)
        self._click(spot)
        self.settle()

    def follow(self, name, among=CONTROLS):
        """Press a link or a button that loads another page."""
        self.driver.execute_script("window.isOld = true")
        self.touch(name, among)
        self.wait(lambda: self.driver.execute_script("return !window.isOld"), "the next page")
        self.settle()

    def fill(self, name, text):
        self.touch(name, "input, textarea")
        self.type(text)

    def type(self, text):
        """Press keys, wherever the focus is."""
        ActionChains(self.driver).send_keys(text.replace("\n", Keys.RETURN)).perform()

    def settle(self):
        """Wait until the page is loaded and no tap is unanswered. It must then fit the phone."""
        self.wait(lambda: self.driver.execute_script(_SETTLED), "every tap to be answered")
        width = self.driver.execute_script("return document.documentElement.scrollWidth")
        assert width == WIDTH, "The page scrolls sideways."

    def faults(self):
        """What the scripts of any page have complained of."""
        return self._ask("faults")

    def _aim(self, name, among):
        return self.wait(lambda: self._ask("aim", name, among), f"{name!r} among {among}")

    def _click(self, spot):
        thumb = ActionBuilder(self.driver, duration=0)
        thumb.pointer_action.move_to_location(*spot).click()
        thumb.perform()

    def _ask(self, function, *arguments):
        return self.driver.execute_script(f"return probe.{function}(...arguments)", *arguments)
