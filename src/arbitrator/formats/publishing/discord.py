"""News as Discord messages, in which what people typed stays plain text."""

import re
from collections.abc import Iterable, Iterator
from textwrap import wrap
from typing import Any, Final

from arbitrator.engine.history.log import LogEntry
from arbitrator.engine.views import View

from .news import waiting

MAX_CONTENT: Final = 2000

_MARKDOWN: Final = re.compile(r"[\\*_~`|<>\[\]#@]|:(?=\S)|^[-+]|(?<=^\d)\.|(?<=^\d\d)\.")
_LONGEST_LINE: Final = 900
"""Where lines wrap. Escaping or UTF-16 at most doubles a line, which then still fits a message."""
_SUPPRESS_EMBEDS: Final = 1 << 2


def messages(view: View, entry: LogEntry) -> list[str]:
    """One log entry and who is awaited after it, in as few messages as it fits."""
    story = [escaped(line) for text in entry.sentences for line in wrap(text, _LONGEST_LINE)]
    awaited = [f"> {escaped(line)}" for text in waiting(view) for line in wrap(text, _LONGEST_LINE)]
    return list(_packed([f"**{escaped(view.name)}**", *story, *awaited]))


def greeting(view: View) -> str:
    return f"**{escaped(view.name)}**\nChallenges, results and reminders will be posted here."


def escaped(line: str) -> str:
    r"""
    >>> print(escaped("**Boss** @everyone [win](https://example.com)"))
    \*\*Boss\*\* \@everyone \[win\](https\://example.com)
    """
    return _MARKDOWN.sub(lambda mark: f"\\{mark[0]}", line)


def payload(content: str) -> dict[str, Any]:
    return {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}


def _packed(lines: Iterable[str]) -> Iterator[str]:
    message = ""
    for line in lines:
        longer = f"{message}\n{line}" if message else line
        if len(longer.encode("utf-16-le")) // 2 > MAX_CONTENT:
            yield message
            longer = line
        message = longer
    yield message
