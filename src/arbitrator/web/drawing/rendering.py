"""Templates. Each game has an environment in which its own fall back to the shared ones."""

import operator
from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, Final

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from jinja2.bccache import Bucket, FileSystemBytecodeCache
from markdown_it import MarkdownIt
from markupsafe import Markup

from arbitrator.engine import words
from arbitrator.engine.tools.house_rules import shown

from ..forms import text_of
from ..game_pages import GENERIC, GamePages
from ..routes import url_for
from . import heraldry, tokens
from .assets import asset
from .memo import memoized

_WEB: Final = Path(__file__).parents[1]
_MARKDOWN: Final = MarkdownIt("js-default", {"breaks": True})
# With references or tables, a text within the limit could come to megabytes of HTML.
_MARKDOWN.disable(["image", "reference", "table"])


def render(
    request: HttpRequest,
    template: str,
    context: Mapping[str, Any],
    game_pages: GamePages = GENERIC,
    status: int = 200,
    bookmark: str = "",
) -> HttpResponse:
    html = environment(game_pages).get_template(template).render(context)
    return HttpResponse(tokens.filled_in(html, request, bookmark), status=status)


@memoized
def markdown(text: str) -> Markup:
    """Users' Markdown, with no raw HTML, no images and no script links."""
    return Markup(_MARKDOWN.render(text))


@memoized
def qr_code(link: str) -> Markup:
    code = segno.make_qr(link)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's ChainMap is copied for each import and block, at a tenth of a page's time.
        return {**self.globals, **(d or {})}


class _Compiled(FileSystemBytecodeCache):
    """Compiling its templates would be most of a restarted server's first answer."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # A full disk must not stop a page from saying so.
            super().dump_bytecode(bucket)


@cache
def environment(game_pages: GamePages) -> Environment:
    """`home.html` is the most particular one, and `shared/home.html` names a folder's own."""
    folders = {**game_pages.folders, "shared": _WEB}
    loaders = {name: FileSystemLoader(folder / "templates") for name, folder in folders.items()}
    templates = _Templates(
        bytecode_cache=_Compiled(),
        loader=ChoiceLoader([*loaders.values(), PrefixLoader(loaders)]),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.tests["contains"] = operator.contains
    templates.filters.update(
        as_tuple=tuple,
        day=words.day,
        listed=words.listed,
        markdown=markdown,
        number=lambda number: f"{number:,}",
        shown=shown,
        take=lambda items, most: list(islice(items, most)),
        text=text_of,
    )
    templates.globals.update(
        asset=asset,
        colour=heraldry.colour,
        counted=words.counted,
        csrf=tokens.CSRF,
        emblem=heraldry.emblem,
        emblem_symbol=heraldry.emblem_symbol,
        icon=heraldry.icon,
        game_pages=game_pages,
        nonce=tokens.NONCE,
        memoized=memoized,
        qr_code=qr_code,
        site=settings.SITE,
        symbol=heraldry.symbol,
        url_for=url_for,
        **game_pages.helpers,
    )
    return templates
