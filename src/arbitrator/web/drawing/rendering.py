"""Templates. Each game has an environment in which its own fall back to the shared ones."""

from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, Final

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from jinja2.bccache import Bucket, FileSystemBytecodeCache

from arbitrator.engine import words
from arbitrator.engine.tools.house_rules import shown

from ..forms import text_of
from ..game_pages import GENERIC, GamePages
from ..offers import except_types, of_kind
from ..routes import url_for
from . import heraldry, phrases, tokens
from .assets import asset
from .charts import best_score
from .markup import markdown, qr_code
from .memo import memoized
from .standalone import embedded_css

_WEB: Final = Path(__file__).parents[1]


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


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's ChainMap is copied for each import and block, at a tenth of a page's time.
        return {**self.globals, **(d or {})}


class _Compiled(FileSystemBytecodeCache):
    """Keeps compiled templates on disk, as compiling is most of a restarted server's first page."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # A full disk must not stop a page from saying so.
            super().dump_bytecode(bucket)


@cache
def environment(game_pages: GamePages) -> Environment:
    """A template is looked for in each of the game's folders, and then among the shared ones.

    A folder's name in front picks that folder's, so that `home.html` can extend `shared/home.html`.
    """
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
    templates.filters.update(
        best_score=best_score,
        day=words.day,
        except_types=except_types,
        listed=words.listed,
        markdown=markdown,
        number=lambda number: f"{number:,}",
        of_kind=of_kind,
        shown=shown,
        take=lambda items, most: list(islice(items, most)),
        text=text_of,
    )
    templates.globals.update(
        asset=asset,
        colour=heraldry.colour,
        counted=words.counted,
        csrf=tokens.CSRF,
        embedded_css=embedded_css,
        emblem=heraldry.emblem,
        emblem_symbol=heraldry.emblem_symbol,
        icon=heraldry.icon,
        game_pages=game_pages,
        nonce=tokens.NONCE,
        memoized=memoized,
        phrases=phrases,
        qr_code=qr_code,
        site=settings.SITE,
        symbol=heraldry.symbol,
        url_for=url_for,
    )
    templates.globals.update(game_pages.helpers)
    return templates
