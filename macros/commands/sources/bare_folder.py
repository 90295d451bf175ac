"""Makes up the configuration of a folder that has none."""

import re
from collections.abc import Callable
from pathlib import Path

from macros.book.clutter import Contents
from macros.book.left_out import decoded, is_markdown
from macros.book.settings import OWN_FOLDER
from macros.commands.blanks import STARTER_FROM, filled
from macros.commands.sources.source import Source
from macros.commands.sources.tool_settings import described
from macros.markdown.dialects.choice import MKDOCS, is_for_mkdocs
from macros.problems import SetupError
from rules_engine.words import slug

_SMALL_WORDS = frozenset("a an and at for in of on the to".split())


class BareFolder(Source):
    """It is built as it would be after `rollbook new --from`.

    Attributes:
        dialect: Empty, to leave that to the build.
        site: Where its site goes, unless a command names a folder.
        has_id: Without an id, a book takes over the saves of any other at its address. So a built
            site keeps them if it is renamed. Previews have one, since many share an address.
    """

    def __init__(self, folder: Path, dialect: str = "", *, has_id: bool = True) -> None:
        super().__init__(folder / OWN_FOLDER / "mkdocs.yml")
        self.folder, self.dialect, self.has_id = folder, dialect, has_id
        self.site = self.place_for("site")

    @property
    def title(self) -> str:
        """Its own tool's, or else its name."""
        return described(self.folder).title or title_from(self.folder.name)

    def prepare(self) -> str:
        return self.configuration(Path.as_posix)

    def configuration(self, written: Callable[[Path], str]) -> str:
        """The text of its `mkdocs.yml`, given how to write a path there."""
        docs, _, description = described(self.folder)
        pages = list(filter(is_markdown, Contents(docs, self.folder).files))
        if not pages:
            raise SetupError(f"There is no Markdown file to publish in {docs}.")
        texts = (decoded((docs / path).read_bytes()) for path in pages)
        is_extended = self.dialect == MKDOCS if self.dialect else any(map(is_for_mkdocs, texts))
        return filled(
            STARTER_FROM / "mkdocs.yml",
            title=self.title,
            description=description,
            docs=written(docs),
            site=written(self.site),
            extensions=filled(STARTER_FROM / "extensions.yml") if is_extended else "",
            id=(slug(self.title) or "book") if self.has_id else "",
            dialect=self.dialect,
        )


def title_from(name: str) -> str:
    """A file's or a folder's name as a title. One that has capitals keeps its own."""
    first, *rest = (name.split() if " " in name else re.findall(r"[^-_]+", name)) or ["Book"]
    if not name.islower():
        return " ".join([first, *rest])
    return " ".join([_capital(first), *(e if e in _SMALL_WORDS else _capital(e) for e in rest)])


def _capital(word: str) -> str:
    """A word with no vowel, such as `srd`, is taken for initials."""
    return word.upper() if re.fullmatch("[b-df-hj-np-tv-xz]+", word) else word.capitalize()
