"""The Wi-Fi between a browser and the server, which a test can cut."""

from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

from tests.phones import UNHURRIED

# WebDriver cannot hear of errors as a page loads, so every page is given a script that can.
_PROBE = Path(__file__).with_name("probe.js").read_bytes() + UNHURRIED.encode()
_HEAD = b"<head>"
_PROBED_HEAD = b'<head><script src="/probe.js"></script>'
_FRAMING = {"connection", "content-length", "transfer-encoding"}


class Relay(ThreadingHTTPServer):
    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream = urlsplit(upstream).netloc
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.is_cut = False

    @contextmanager
    def cut(self):
        """Every connection is dropped without an answer."""
        self.is_cut = True
        try:
            yield
        finally:
            self.is_cut = False


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.server.is_cut:
            return
        with suppress(ConnectionError):  # The browser has moved on to another page.
            if self.path == "/probe.js":
                self._answer(200, [("Content-Type", "text/javascript")], _PROBE)
            else:
                self._pass_on()

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass

    def _pass_on(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        del self.headers["Accept-Encoding"]
        with closing(HTTPConnection(self.server.upstream)) as upstream:
            upstream.request(self.command, self.path, body, dict(self.headers))
            answer = upstream.getresponse()
            content = answer.read()
        if answer.headers.get_content_type() == "text/html":
            content = content.replace(_HEAD, _PROBED_HEAD, 1)
        self._answer(answer.status, answer.getheaders(), content)

    def _answer(self, status, headers, content):
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in _FRAMING:
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)


@contextmanager
def relaying(upstream):
    with Relay(upstream) as relay:
        Thread(target=relay.serve_forever, args=[0.02]).start()
        try:
            yield relay
        finally:
            relay.shutdown()
