"""A stand-in for Discord on loopback, which treats webhook posts as its documentation says."""

import json
from collections import deque
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import parse_qs, urlsplit

PATH = "/api/webhooks/123/the-secret-token"


class Discord(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.address = self.origin + PATH
        self.requests = []
        self.messages = []
        self.script = deque()
        """Answers to give before behaving well again: a status, a body and headers."""
        self.asked = Event()
        self.free = Event()
        """Clear it, and every answer waits until it is set."""
        self.free.set()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        discord, url = self.server, urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        discord.requests.append({"query": parse_qs(url.query), "path": url.path, **body})
        discord.asked.set()
        discord.free.wait(20)
        if discord.script:
            self.answer(*discord.script.popleft())
        elif not self.headers["User-Agent"].startswith("DiscordBot ("):
            self.answer(403, "Blocked")
        elif url.path != PATH:
            self.answer(404, {"message": "Unknown Webhook", "code": 10015})
        elif not 0 < len(body["content"]) <= 2000:
            self.answer(400, {"message": "Invalid Form Body", "code": 50035})
        else:
            discord.messages.append(body["content"])
            self.answer(200, {"id": str(len(discord.messages))})

    def answer(self, status, body, headers=()):
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@contextmanager
def running():
    with Discord() as discord:
        Thread(target=discord.serve_forever, args=[0.01], daemon=True).start()
        yield discord
        discord.free.set()
        discord.shutdown()
