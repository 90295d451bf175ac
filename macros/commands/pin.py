"""`rollbook pin` puts a copy of Rollbook in a book, for its workflow to install.

No index has ours, the folder that it was installed from is not on a CI's machine, and a git address
may be private.
"""

import os
import re
from argparse import Namespace
from pathlib import Path

from macros.commands.loading import config_of
from macros.commands.own_wheel import is_this_code, wheel, wheel_name
from macros.writing import write_over

_REQUIREMENTS = "requirements.txt"
_CARRIED = r"\./vendor/rollbook-[\w.+!]+-py3-none-any\.whl"
# A line that asks for Rollbook by its name or for the book's copy, with its extras and comment.
_OURS = re.compile(
    rf"^(?:({_CARRIED})|rollbook(?![\w.-]))(?: *(\[[\w, -]*\]))?"
    r"[^\r\n]*?([ \t]+#[^\r\n]*)?(?=\r|$)",
    re.IGNORECASE | re.MULTILINE,
)


def pin(arguments: Namespace) -> int:
    """Put this Rollbook in a book, for its workflow to install."""
    config = config_of(arguments)
    carry(config.parent)
    written = (os.path.relpath(config.parent / name) for name in (carried(), _REQUIREMENTS))
    print("Wrote {} and {}. Commit both.".format(*written))
    return 0


def carried() -> str:
    """Where a book keeps this Rollbook, as its requirements name it."""
    return f"./vendor/{wheel_name()}"


def carry(book: Path) -> None:
    """Write the wheel into a book, in place of any other Rollbook that it requires."""
    text, target = _requirements(book), book / carried()
    target.parent.mkdir(exist_ok=True)
    write_over(target, wheel())
    changed, count = _OURS.subn(lambda line: carried() + (line[2] or "") + (line[3] or ""), text)
    lines = [*changed.splitlines(), *([] if count else [carried()])]
    write_over(book / _REQUIREMENTS, ("\n".join(lines) + "\n").encode("utf-8", "surrogateescape"))
    for line in _OURS.finditer(text):
        if line[1] and line[1] != carried():
            (book / line[1]).unlink(missing_ok=True)


def advice(book: Path) -> str | None:
    """What to do, if a book's workflow would not get the Rollbook that is running."""
    line = _OURS.search(_requirements(book))
    # Whoever names a server has chosen to follow it.
    if not line or re.search(r"@ *(git\+)?(https?|ssh)://", line[0]):
        return None
    if line[1] and is_this_code(book / line[1]):
        return None
    return f"{_REQUIREMENTS} does not install the Rollbook that you are using. Run `rollbook pin`."


def _requirements(book: Path) -> str:
    path = book / _REQUIREMENTS
    data = path.read_bytes() if path.is_file() else b""
    # PowerShell's `>` writes UTF-16, which pip reads.
    is_wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    return (
        data.decode("utf-16", "replace") if is_wide else data.decode("utf-8-sig", "surrogateescape")
    )
