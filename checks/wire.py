"""A bare HTTP client, so that a timing is the server's and not a library's."""

import socket
from statistics import median
from time import perf_counter
from urllib.parse import urlsplit


class Wire:
    def __init__(self, url):
        self._socket = socket.create_connection(("127.0.0.1", urlsplit(url).port))
        self._answers = self._socket.makefile("rb")
        self.body = b""
        """That of the latest answer, as it was sent."""

    def send(self, path, key="", body=b"", kind="application/json", cookie=""):
        """The seconds that a request took. Like a browser, it accepts gzip."""
        head = [
            f"{'POST' if body else 'GET'} {path} HTTP/1.1",
            "Host: 127.0.0.1",
            "Accept-Encoding: gzip",
            *([f"Authorization: Bearer {key}"] if key else []),
            *([f"Cookie: {cookie}"] if cookie else []),
            *([f"Content-Type: {kind}", f"Content-Length: {len(body)}"] if body else []),
        ]
        request = "\r\n".join([*head, "", ""]).encode() + body
        started = perf_counter()
        self._socket.sendall(request)
        status = self._answers.readline()
        self._read_rest()
        took = perf_counter() - started
        assert status.split()[1][:1] in b"23", f"{path}: {status}"
        return took

    def _read_rest(self):
        lines = iter(self._answers.readline, b"\r\n")
        headers = dict(line.lower().strip().split(b": ", 1) for line in lines)
        self.body = self._answers.read(int(headers.get(b"content-length", 0)))
        while b"transfer-encoding" in headers:
            size = int(self._answers.readline(), 16)
            self.body += self._answers.read(size + 2)[:size]
            if not size:
                break

    def beside_healthz(self, request, repeats):
        """The medians of a request and of /healthz, taken in turns so that both meet one load.

        Each /healthz that counts follows another, so it is timed at its warmest.
        """
        request()
        runs = [(request(), self.send("/healthz"), self.send("/healthz")) for _ in range(repeats)]
        return median(run[0] for run in runs), median(run[2] for run in runs)
