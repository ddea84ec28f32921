"""The manual's pages, and the source that they describe."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = {page.name: page for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]}


def text(name):
    return PAGES[name].read_text(encoding="utf-8")


def sources(pattern):
    """The text of each file that matches, by its path in the repository."""
    return {
        path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
        for path in ROOT.glob(pattern)
    }
