"""Makes a book of one file, by copying it into a folder of its own with the files that it names."""

import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from macros.book.clutter import is_clutter
from macros.book.left_out import decoded, is_markdown
from macros.commands.sources.bare_folder import BareFolder, title_from
from macros.commands.sources.source import place_outside
from macros.manuscript.note import read_note
from macros.markdown.dialects.choice import DIALECTS, MKDOCS, choose
from macros.markdown.dialects.dialect import Dialect
from macros.markdown.public_text import PublicText
from macros.markdown.vaults import VAULT, vault_of
from macros.problems import SetupError
from macros.shape.titles import text_in


class SingleFile(BareFolder):
    """Its own folder may be as big as a home folder, so no host is sent there.

    The build publishes only those of the copies that the page really uses.
    """

    def __init__(self, page: Path, scratch: Path, dialect: str = "", *, has_id: bool = True):
        if dialect == MKDOCS:
            raise SetupError("A single file is not read as MkDocs'. Name its folder instead.")
        self._page, self._vault, self._text = page, vault_of(page.parent), ""
        super().__init__(scratch / "book", dialect, has_id=has_id)

    @property
    def title(self) -> str:
        note, _ = read_note(self._page.name, PublicText.of(decoded(self._page.read_bytes())).text)
        in_text = (kind(self.folder).settings_in(note.text) for kind in DIALECTS.values())
        if own := text_in(replace(note, meta=next(filter(None, in_text), note.meta)), "title"):
            return own
        is_plain = self._page.stem.lower() in ("readme", "index")
        return title_from(self._page.parent.name if is_plain else self._page.stem)

    def place_for(self, made: str) -> Path:
        return place_outside(self._page.parent, f"{self._page.stem}-{made}")

    def prepare(self) -> str:
        text = decoded(self._page.read_bytes())
        self._text = unquote(text).lower()
        shutil.rmtree(self.folder, ignore_errors=True)
        for top in self._tops():
            for path in self._named_in(top):
                copy = self.folder / (path.name if path == self._page else path.relative_to(top))
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
        if self._vault:
            (self.folder / VAULT).mkdir()
            with suppress(OSError):
                shutil.copy(self._vault / VAULT / "app.json", self.folder / VAULT)
        # MkDocs' own dialect would publish every copy.
        if not choose(self.dialect, self.folder, {self._page.name: text}, None).dialect:
            self.dialect = Dialect.name
        return super().prepare()

    def watched(self, docs: Path) -> Mapping[Path, Callable[[Path], bool]]:
        return dict.fromkeys(self._tops(), self._is_named)

    def _tops(self) -> list[Path]:
        """Where its links may start, with its own folder last. In a book, `/../a` is `/a`."""
        climbs = sorted({len(each) // 3 for each in re.findall(r"(?:\.\./)+", self._text)})
        above = [folder for n, folder in enumerate(self._page.parents) if n in climbs]
        return [*filter(None, [self._vault]), *reversed(above), self._page.parent]

    def _named_in(self, folder: Path) -> Iterator[Path]:
        for path in filter(self._is_named, folder.iterdir()):
            yield from self._named_in(path) if path.is_dir() else [path]

    def _is_named(self, path: Path) -> bool:
        if path == self._page:
            return True
        name = path.name.lower()
        if path.is_dir():
            # In a vault, a link need not name the folder.
            is_in_vault = self._vault in path.parents
            return (is_in_vault or f"{name}/" in self._text) and not is_clutter(path)
        return name in self._text and not (is_markdown(name) or is_clutter(path))
