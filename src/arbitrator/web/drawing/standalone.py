"""A page as one file that needs nothing from the server.

Its template embeds the stylesheets and leaves out the scripts. Its body is drawn by the same macros
as any page's, so the addresses there are dealt with afterwards. That relies on two things. Every
address in a body is a double-quoted `href`, which tests check. And users' text
cannot look like one, since its quotes are escaped.
"""

import re
from base64 import b64encode
from functools import cache
from mimetypes import guess_type
from typing import Final

from django.conf import settings
from markupsafe import Markup

from .assets import static_file

_LOCAL_HREF: Final = re.compile(r'href="(?P<path>/[^"?#]*)[^"#]*(?P<symbol>#[^"]*)?"')
_CSS_URL: Final = re.compile(r"url\(/static/([^)]+)\)")


def embedded_css(name: str) -> Markup:
    """A stylesheet's text, with its fonts inside it."""
    return Markup(_CSS_URL.sub(lambda url: f"url({_data_url(url[1])})", _text(name)))


def self_contained(html: str) -> str:
    """Embed the pictures and the sprites that the page uses, and drop its links to the server."""
    sprites: dict[str, str] = {}

    def replacement(href: re.Match[str]) -> str:
        # Markdown can make a link to anywhere, so no file is ever read for a link.
        if html.startswith("<a", html.rfind("<", 0, href.start())):
            return ""
        name = href["path"].removeprefix(settings.STATIC_URL)
        if not href["symbol"]:
            return f'href="{_data_url(name)}"'
        sprites[name] = _text(name)
        return f'href="{href["symbol"]}"'

    before, end, after = _LOCAL_HREF.sub(replacement, html).rpartition("</body>")
    return f'{before}<div class="unseen">{"".join(sprites.values())}</div>{end}{after}'


@cache
def _text(name: str) -> str:
    return static_file(name).read_text(encoding="utf-8")


def _data_url(name: str) -> str:
    data = b64encode(static_file(name).read_bytes()).decode()
    return f"data:{guess_type(name)[0] or ''};base64,{data}"
