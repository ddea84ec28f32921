"""What every reader starts with: the size limits, text from bytes, and ZIP archives."""

import zlib
from io import BytesIO
from typing import Any, Final, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from arbitrator.engine.input.reading import read_json
from arbitrator.engine.limits import MAX_UPLOAD
from arbitrator.engine.refusal import Malformed

MAX_UNPACKED: Final = 50_000_000
MAX_MEMBERS: Final = 1000
MAX_ELEMENTS: Final = 300_000
"""The most XML elements or JSON containers. Ten megabytes of empty ones would take gigabytes."""
NOT_TEXT: Final = "This file is not text that can be read. Save it again as UTF-8."

NOT_UNICODE: Final = (
    "The file is not Unicode, so it was read as Western European text. If any letters look wrong, "
    "save it again as UTF-8 (in a spreadsheet, as “CSV UTF-8” or XLSX)."
)

_WESTERN: Final = "cp1252"


class Decoded(NamedTuple):
    text: str
    warnings: list[str]


def check_size(data: bytes) -> None:
    if len(data) > MAX_UPLOAD:
        raise Malformed(f"The file is larger than {MAX_UPLOAD // 1_000_000} MB.")
    if not data.strip():
        raise Malformed("The file is empty.")


def decode(data: bytes) -> Decoded:
    """A file's text, with a warning if the file is not Unicode."""
    from charset_normalizer import from_bytes  # A worker that reads no file stays smaller.

    # A list of names is too short to judge by its looks, and odd ones would turn UTF-8 into a
    # code page. So the sample is one byte, and all that counts is whether the whole file decodes.
    encodings = ["utf_8", "utf_16", "utf_32", _WESTERN]
    match = from_bytes(
        data, steps=1, chunk_size=1, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    if match is None:
        raise Malformed(NOT_TEXT)
    warnings = [NOT_UNICODE] if match.encoding == _WESTERN else []
    return Decoded(str(match).removeprefix("\ufeff"), warnings)


def json_of(text: str) -> dict[str, Any]:
    """The object that the text holds, or an empty one if it is some other kind of file."""
    if not text.lstrip().startswith("{"):
        return {}
    if text.count("{") + text.count("[") > MAX_ELEMENTS:
        raise Malformed(f"The file's JSON has more than {MAX_ELEMENTS:,} objects and lists.")
    return dict(read_json(text.encode()))


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def unzipped(data: bytes) -> dict[str, bytes]:
    """An archive's files by name. No more is unpacked than the archive declares."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = archive.infolist()
            if len(members) > MAX_MEMBERS:
                raise Malformed(f"The archive holds more than {MAX_MEMBERS:,} files.")
            if sum(member.file_size for member in members) > MAX_UNPACKED:
                raise Malformed(f"The file unpacks to more than {MAX_UNPACKED // 1_000_000} MB.")
            # Python unpacks the other methods in one go, whatever size is declared.
            if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
                raise Malformed("The archive uses an unusual compression. Save it again.")
            return {m.filename: archive.open(m).read(m.file_size + 1) for m in members}
    except (BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError):
        raise Malformed("The file is damaged, cut short or locked with a password.") from None
