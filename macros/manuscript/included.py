"""Reads a file for a tool's templates, which may include only what is public and in the book."""

from macros.book.left_out import LeftOut
from macros.book.settings import Settings


def included_text(path: str, settings: Settings, left_out: LeftOut) -> str | None:
    """The public text of a file, by its path from the pages. A private page has none to show."""
    docs, home = settings.docs.resolve(), settings.home.resolve()
    try:
        file = (docs / path).resolve()
        if not (any(map(file.is_relative_to, (docs, home))) and file.is_file()):
            return None
        lines = file.read_text("utf-8-sig", "replace").split("\n")
    # The second is for a name that no file can have.
    except (OSError, ValueError):
        return None
    if file.is_relative_to(docs) and file.relative_to(docs).as_posix() in left_out.pages:
        return ""
    return "\n".join(left_out.included(file, lines))
