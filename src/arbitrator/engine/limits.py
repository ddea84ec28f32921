"""The stated limits, and the bounded types through which commands enforce them."""

from typing import Annotated, Final

from msgspec import Meta

MAX_SEATS: Final = 64
MAX_FIGHTERS: Final = 100
MAX_TERRITORIES: Final = 500
MAX_NAME: Final = 80
MAX_TEXT: Final = 20_000
MAX_FIGURE: Final = 1_000_000
MAX_EVENTS: Final = 200_000
MAX_UPLOAD: Final = 10_000_000
MAX_IMPORT: Final = 200_000_000
MAX_JOURNAL: Final = 170_000_000
"""With what a file adds to each entry, a campaign's own export still fits `MAX_IMPORT`."""
MAX_NESTING: Final = 100

_ONE_LINE = r"[^\x00-\x1f]*(?!\n)$"

Name = Annotated[str, Meta(max_length=MAX_NAME, pattern=rf"^(?=.*\S){_ONE_LINE}")]
Label = Annotated[str, Meta(max_length=MAX_NAME, pattern=f"^{_ONE_LINE}")]
"""A name that may be left empty."""
Reason = Annotated[str, Meta(max_length=300, pattern=rf"^(?=.*\S){_ONE_LINE}")]
Sentence = Annotated[str, Meta(max_length=300, pattern=f"^{_ONE_LINE}")]
"""A line as long as a reason, which may be left empty."""
Text = Annotated[str, Meta(max_length=MAX_TEXT, pattern=r"\S")]
Count = Annotated[int, Meta(ge=0, le=100)]
Figure = Annotated[int, Meta(ge=0, le=MAX_FIGURE)]
Change = Annotated[int, Meta(ge=-MAX_FIGURE, le=MAX_FIGURE)]
