"""Where this installation keeps its data, and the addresses at which it is reached."""

import os
import re
from pathlib import Path
from typing import Final, Self
from urllib.parse import urlencode, urlsplit

import msgspec
from platformdirs import user_data_path

LOOPBACK: Final = ("127.0.0.1", "localhost", "[::1]")
ENTER: Final = "enter"
"""The route of shared links, which the command line prints without loading the views."""

_VARIABLE: Final = "ARBITRATOR_SITE"


class Site(msgspec.Struct, frozen=True, kw_only=True):
    folder: str = str(user_data_path("arbitrator", appauthor=False))
    port: int = 8000
    lan: tuple[str, ...] = ()
    """This machine's names on the local network, if it listens there. Links use the first."""
    public_url: str = ""
    cookie: str = "arbitrator"
    """Cookies ignore ports, so the demo takes another name."""

    @classmethod
    def from_environment(cls) -> Self:
        return msgspec.json.decode(os.environ.get(_VARIABLE, "{}"), type=cls)

    def to_environment(self) -> None:
        """Hand it to Django's settings, in this process and in the server's workers."""
        os.environ[_VARIABLE] = msgspec.json.encode(self).decode()

    @property
    def data(self) -> Path:
        return Path(self.folder)

    @property
    def database(self) -> Path:
        """The SQLite file, which is used unless DATABASE_URL is set."""
        return self.data / "arbitrator.sqlite3"

    @property
    def address(self) -> str:
        """Where the server listens."""
        return "0.0.0.0" if self.lan else LOOPBACK[0]

    @property
    def hosts(self) -> list[str]:
        public = re.sub(r":\d+$", "", urlsplit(self.public_url).netloc)
        return [*LOOPBACK, *self.lan, *([public] if public else [])]

    @property
    def reachable(self) -> bool:
        """Whether a phone could open its links."""
        return bool(self.public_url or self.lan)

    @property
    def url(self) -> str:
        """The start of every shared link. It never comes from a request's Host header."""
        return self.public_url or f"http://{(self.lan or LOOPBACK)[0]}:{self.port}"

    def link(self, key: str) -> str:
        return f"{self.url}/{ENTER}?{urlencode({'key': key})}"
