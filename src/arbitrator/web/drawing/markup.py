"""HTML that a library writes."""

from typing import Final

import segno
from markdown_it import MarkdownIt
from markupsafe import Markup

from .memo import memoized

_MARKDOWN: Final = MarkdownIt("js-default", {"breaks": True})
# With references or tables, a text within the limit could come to megabytes of HTML.
_MARKDOWN.disable(["image", "reference", "table"])


@memoized
def markdown(text: str) -> Markup:
    """Users' Markdown, with no raw HTML, no images and no script links."""
    return Markup(_MARKDOWN.render(text))


@memoized
def qr_code(link: str) -> Markup:
    code = segno.make_qr(link)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))
