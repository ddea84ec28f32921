"""Debian's Firefox and WebKit, under Selenium. Both are started here, so it downloads nothing."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from typing import ClassVar

from selenium.webdriver import FirefoxOptions, Proxy, Remote, WebKitGTKOptions
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait

from tests.postgres import free_port

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
WEBKIT_DRIVER = shutil.which("WebKitWebDriver")
XVFB = shutil.which("Xvfb")
WIDTH, HEIGHT = 390, 844

_FIREFOX_PREFERENCES = {
    # With no names to look up, no background service can reach its server.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "ui.useOverlayScrollbars": 1,
    "toolkit.legacyUserProfileCustomizations.stylesheets": True,
}
# Their toolbars would keep the windows wider than a phone.
_WEBKIT_STYLE = "button, entry { min-width: 0; padding: 0; margin: 0; font-size: 4px }"
_FIREFOX_STYLE = "#navigator-toolbox { display: none } :root { min-width: 0 !important }"


class Marionette:
    """Takes Selenium's commands to Firefox's own port, since Debian has no geckodriver."""

    NAMES: ClassVar = {
        Command.NEW_SESSION: "NewSession",
        Command.QUIT: "DeleteSession",
        Command.GET: "Navigate",
        Command.GET_ALL_COOKIES: "GetCookies",
        Command.ADD_COOKIE: "AddCookie",
        Command.DELETE_ALL_COOKIES: "DeleteAllCookies",
        Command.SET_WINDOW_RECT: "SetWindowRect",
        Command.SCREENSHOT: "TakeScreenshot",
        Command.W3C_EXECUTE_SCRIPT: "ExecuteScript",
        Command.W3C_ACTIONS: "PerformActions",
    }

    def __init__(self, connection):
        self.stream = connection.makefile("rwb")
        self._receive()  # Its greeting.

    def execute(self, command, parameters):
        if command == Command.SCREENSHOT:
            parameters |= {"full": False}
        self._send([0, 0, f"WebDriver:{self.NAMES[command]}", parameters])
        *_, error, result = self._receive()
        if error:
            return {"status": error["error"], "value": error}
        wrapped = isinstance(result, dict) and "value" in result
        return result if wrapped else {"value": result}

    def close(self):
        self.stream.close()

    def _send(self, message):
        data = json.dumps(message).encode()
        self.stream.write(b"%d:%s" % (len(data), data))
        self.stream.flush()

    def _receive(self):
        length = b""
        while (byte := self.stream.read(1)).isdigit():
            length += byte
        return json.loads(self.stream.read(int(length)))


@contextmanager
def firefox(home):
    port = free_port()
    preferences = _FIREFOX_PREFERENCES | {"marionette.port": port}
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items()]
    _write(home / "user.js", "\n".join(lines))
    _write(home / "chrome/userChrome.css", _FIREFOX_STYLE)
    command = [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", home]
    with (
        _running(command, home),
        _connect(port) as connection,
        Remote(Marionette(connection), options=FirefoxOptions()) as driver,
    ):
        yield _phone_sized(driver)


@contextmanager
def webkit(home):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    direct = ClientConfig(url, proxy=Proxy({"proxyType": "direct"}), timeout=60)
    _write(home / ".config/gtk-3.0/gtk.css", _WEBKIT_STYLE)
    with (
        _screen(home) as display,
        _running([WEBKIT_DRIVER, f"--port={port}"], home, DISPLAY=display),
    ):
        _connect(port).close()
        with Remote(RemoteConnection(client_config=direct), options=WebKitGTKOptions()) as driver:
            yield _phone_sized(driver)


@contextmanager
def _screen(home):
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number."""
    command = [XVFB, "-displayfd", "1", "-screen", "0", "1280x1200x24", "-nolisten", "tcp"]
    with _running(command, home, stdout=subprocess.PIPE) as xvfb:
        yield f":{int(xvfb.stdout.readline())}"


@contextmanager
def _running(command, home, stdout=None, **more):
    """A program that sees none of the user's settings, proxies or desktop."""
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", **more}
    with subprocess.Popen(command, env=env, stdout=stdout) as process:
        try:
            yield process
        finally:
            process.terminate()


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def _connect(port):
    wait = WebDriverWait(("127.0.0.1", port), 60, 0.05, [ConnectionRefusedError])
    return wait.until(lambda address: socket.create_connection(address, timeout=60))


def _phone_sized(driver):
    frame = driver.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
    driver.set_window_rect(width=WIDTH + frame[0], height=HEIGHT + frame[1])
    return driver
