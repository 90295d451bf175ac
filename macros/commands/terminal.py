"""Keeps signs readable on output that is not UTF-8."""

import codecs
import io
import sys

_HANDLER = "rollbook.plain"
_PLAIN = {
    **dict.fromkeys("−–—·", "-"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("‘’", "'"),
    **{"×": "*", "÷": "/", "≥": ">=", "≤": "<=", "…": "...", "→": "->", "±": "+/-", "\u00a0": " "},
}


def write_plainly() -> None:
    """Have whatever the output cannot encode written with a keyboard's signs, or else as `?`."""
    codecs.register_error(_HANDLER, _plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_HANDLER)


def _plainly(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lost = error.object[error.start : error.end]
    return "".join(_PLAIN.get(each, "?") for each in lost), error.end
