"""Finds an author's data files, works out their encodings, and reads each once."""

import glob
import os
import re
from functools import cache
from pathlib import Path

import chardet

from macros.data.delimited import read_delimited
from macros.data.described import Described
from macros.data.numbers import settle_numbers
from macros.data.structured import read_json, read_yaml
from macros.data.table import DataFile
from macros.data.texts.pasted import as_typed
from macros.problems import BookError, Problem
from rules_engine.errors import RulesError, quoted, unknown
from rules_engine.words import sentence

MAX_BYTES = 2_000_000
DATA_FILE = re.compile(r"(?i)\.(csv|tsv|txt|ya?ml|json)$")
# Left free to choose, chardet misreads short files in Windows-1252.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
_NAME_IT = 'If it is in another encoding, name that in the macro, as in encoding="cp1250".'
_READERS = {".yml": read_yaml, ".yaml": read_yaml, ".json": read_json}


def title_of(name: str) -> str:
    """What a file or a folder is called in a page, unless its author gives it a title."""
    return sentence(Path(name).stem.replace("-", " ").replace("_", " "))


class DataFiles:
    """The data files of one build. Each is read once, however many pages show it."""

    def __init__(self, root: Path, docs: Path) -> None:
        self.root, self.docs = root.resolve(), docs.resolve()
        self._read: dict[tuple[Path, str], DataFile | BookError] = {}
        # Every stat block asks for its file and its template.
        self.find, self.template = cache(self._find), cache(_template)

    def _find(self, folder: str, name: str) -> Path:
        """Find a file that a page names, which must not lead out of the book's docs folder."""
        path = (self.docs / folder / name).resolve()
        if not path.is_relative_to(self.docs):
            raise RulesError(f"{quoted(name)} is outside the book's docs folder.")
        if not path.is_file():
            beside = [each.name for each in path.parent.glob(f"*{glob.escape(path.suffix)}")]
            raise unknown(f"file in {self._named(path.parent)}", path.name, beside)
        return path

    def read(self, folder: str, name: str, encoding: str = "") -> DataFile:
        """The table in a file that a page names."""
        path = self.find(folder, name)
        if (path, encoding) not in self._read:
            try:
                self._read[path, encoding] = read_data(path, self._named(path), encoding)
            except BookError as error:
                self._read[path, encoding] = error
        if isinstance(found := self._read[path, encoding], BookError):
            raise BookError(*found.problems)
        return found

    def text(self, folder: str, name: str) -> tuple[str, str]:
        """What messages call a file that a page names, and its text."""
        path = self.find(folder, name)
        data = DataFile(self._named(path))
        return data.file, _text(path, "", data)

    def described(self, folder: str, name: str, schema: str) -> Described:
        """A YAML file that a page names, checked against one of the schemas."""
        file, text = self.text(folder, name)
        return Described.read(text, file, schema)

    def check(self, data: DataFile, schema: str) -> None:
        """Refuse a YAML file that one of the schemas does not describe."""
        for node in data.documents:
            Described(node, data.file, schema)

    def notes(self) -> list[Problem]:
        """How each file that could be read two ways was read."""
        return [n for data in self._read.values() if isinstance(data, DataFile) for n in data.notes]

    def _named(self, path: Path) -> str:
        return Path(os.path.relpath(path, self.root)).as_posix()


def read_data(path: Path, file: str, encoding: str = "") -> DataFile:
    """Read a CSV, TSV, YAML or JSON file."""
    data = DataFile(file)
    _READERS.get(path.suffix.lower(), read_delimited)(_text(path, encoding, data), data)
    if not data.rows:
        raise data.error(1, "This file has no rows under its header.")
    data.require_size(len(data.rows), len(data.columns))
    settle_numbers(data)
    return data


def _template(path: Path) -> str | None:
    return path.read_text("utf-8-sig") if path.is_file() else None


def _text(path: Path, named: str, data: DataFile) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise data.error(1, f"A data file may be at most {MAX_BYTES:,} bytes.")
    raw = path.read_bytes()
    if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise data.error(1, "This is a spreadsheet's own format. Save it as CSV.")
    encoding = named or chardet.detect(
        raw, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES, compat_names=False
    ).get("encoding")
    not_text = f"This file is not text in {named or 'UTF-8, UTF-16 or Windows-1252'}. {_NAME_IT}"
    try:
        text = raw.decode(encoding or "utf-8")
    except LookupError as error:
        raise RulesError(f"There is no encoding called {quoted(named)}.") from error
    except UnicodeError as error:
        raise data.error(1, not_text) from error
    text = as_typed(text)
    if re.search(r"[\x00-\x08\ue000-\ue005]", text):
        raise data.error(1, not_text)
    if not named and encoding == "cp1252" and (odd := re.search(r"\S*[^\x00-\x7f][^\s,;]*", text)):
        line = text.count("\n", 0, odd.start()) + 1
        data.note(line, f"Read as Windows-1252, which gives {quoted(odd[0])}. {_NAME_IT}")
    return text
