"""Small wounds to a file."""

from hypothesis import strategies as st

_SCRAPS = st.binary(max_size=4) | st.sampled_from(
    [b'"', b"\n", b",", b"<", b"&#0;", b"\\ud800", b"-", b"9" * 30, b"9" * 5000, b"1e999", b"[]"]
)
SPLICES = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), _SCRAPS), min_size=1, max_size=3)


def spliced(data, splices):
    for where, length, scrap in splices:
        at = int(where * len(data))
        data = data[:at] + scrap + data[at + length :]
    return data
