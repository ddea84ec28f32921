"""A page as one file that needs nothing from the server."""

import re
from collections.abc import Iterable
from typing import Final

from .assets import content

_STYLESHEET: Final = re.compile(r'<link rel="stylesheet" href="/static/([^"?]+)[^>]*>')
_USE: Final = '<use href="'
_SYMBOL: Final = re.compile(rf'{_USE}/static/([^"?]+)[^"#]*(?=#)')
_NEEDS_THE_SERVER: Final = re.compile(r'<script\b.*?</script>|<link\b[^>]*>| href="/[^"]*"')


def self_contained(html: str) -> str:
    """Users' text cannot match these patterns, since its brackets and quotes are escaped."""
    sprites: Iterable[str] = dict.fromkeys(_SYMBOL.findall(html))
    hidden = f'<div class="unseen">{"".join(map(content, sprites))}</div></body>'
    styles = f"<style>{''.join(map(content, _STYLESHEET.findall(html)))}</style></head>"
    html = _NEEDS_THE_SERVER.sub("", _SYMBOL.sub(_USE, html))
    return html.replace("</head>", styles).replace("</body>", hidden)
