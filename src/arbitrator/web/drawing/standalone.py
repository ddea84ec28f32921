"""A page as one file that needs nothing from the server."""

import re
from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from mimetypes import guess_type
from pathlib import Path
from typing import Final

from django.contrib.staticfiles import finders

from .assets import content

_STYLESHEET: Final = re.compile(r'<link rel="stylesheet" href="/static/([^"?]+)[^>]*>')
_HREF: Final = ' href="'
_SYMBOL: Final = re.compile(rf'{_HREF}/static/([^"?]+)[^"#]*(?=#)')
_IMAGE: Final = re.compile(r'/static/(?<=<image href="/static/)([^"?]+)[^"]*')
_FONT: Final = re.compile(r"(?<=url\()/static/([^)]+)")
_NEEDS_THE_SERVER: Final = re.compile(r'<script\b.*?</script>|<link\b[^>]*>| href="/[^"]*"')


def self_contained(html: str) -> str:
    """Users' text cannot match these patterns, since its brackets and quotes are escaped."""
    sprites: Iterable[str] = dict.fromkeys(_SYMBOL.findall(html))
    hidden = f'<div class="unseen">{"".join(map(content, sprites))}</div></body>'
    styles = "".join(map(_stylesheet, _STYLESHEET.findall(html)))
    html = _NEEDS_THE_SERVER.sub("", _IMAGE.sub(_embedded, _SYMBOL.sub(_HREF, html)))
    return html.replace("</head>", f"<style>{styles}</style></head>").replace("</body>", hidden)


@cache
def _stylesheet(name: str) -> str:
    return _FONT.sub(_embedded, content(name))


def _embedded(address: re.Match[str]) -> str:
    return _data_url(address[1])


@cache
def _data_url(name: str) -> str:
    data = b64encode(Path(finders.find(name) or name).read_bytes()).decode()
    return f"data:{guess_type(name)[0] or ''};base64,{data}"
