"""The list of all that readers may have kept: addresses, saves, and the book's own id."""

import json
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path

from macros.problems import Problem
from macros.writing import write_over

PUBLISHED = ".published"
_HEADER = "# Every address that readers may have kept. `rollbook publish` adds to this list."
_DAMAGED = "This line is damaged. Put it back as it was, or delete it and run `rollbook publish`."


@dataclass
class Record:
    """A published save. It is one line of JSON in the list.

    Attributes:
        kind: The name of its game's save.
        at: Each address that its trackers have had, with the latest last.
        fields: The keys of each of its sheets, by the path of the sheet's file.
    """

    save: str
    kind: str
    at: list[str]
    formerly: list[str] = field(default_factory=list)
    fields: dict[str, list[str]] = field(default_factory=dict)
    line: int = 0

    @property
    def files(self) -> list[str]:
        """The paths of its sheets."""
        return list(self.fields)

    def fields_of(self, paths: Collection[str]) -> set[str]:
        """The keys of those of its sheets that have these paths, or else of them all."""
        files = [path for path in self.fields if path in paths] or self.files
        return {key for path in files for key in self.fields[path]}


class Published:
    """The list as it stands. `file` is its name in messages.

    Attributes:
        addresses: Each address as it is written, with its line.
        books: Each id that the book has been published under.
    """

    def __init__(self, path: Path, file: str) -> None:
        self.path, self.file = path, file
        self.addresses: list[tuple[int, str]] = []
        self.saves: list[Record] = []
        self.books: list[str] = []
        self.problems: list[Problem] = []
        self._comments = [_HEADER]
        lines = path.read_text(encoding="utf-8-sig").splitlines() if path.exists() else []
        for number, line in enumerate(lines, 1):
            if line.startswith("# "):
                self._comments.append(line)
            elif line.startswith('{"'):
                self._read_json(line, number)
            elif line.strip():
                self.addresses.append((number, line))

    def write(self, addresses: Iterable[str], saves: Iterable[Record], book: str) -> None:
        """Replace the list. Its comments and its books' ids stay."""
        records = [
            *({"book": each} for each in dict.fromkeys([*self.books, book])),
            *(
                {key: value for key, value in asdict(each).items() if value and key != "line"}
                for each in sorted(saves, key=lambda each: each.save)
            ),
        ]
        lines = [*dict.fromkeys(self._comments), *sorted(addresses)]
        lines += [json.dumps(each, ensure_ascii=False) for each in records]
        write_over(self.path, "".join(f"{line}\n" for line in lines).encode())

    def _read_json(self, line: str, number: int) -> None:
        try:
            data = json.loads(line)
            if isinstance(data.get("book"), str):
                self.books.append(data["book"])
                return
            record = Record(**data, line=number)
            texts = [[record.save, record.kind, record.at[0]], record.at, record.formerly]
            is_sound = all(_are_texts(each) for each in (*texts, *record.fields.values()))
        except (ValueError, TypeError, LookupError, AttributeError):
            is_sound = False
        if is_sound:
            self.saves.append(record)
        else:
            self.problems.append(Problem(self.file, number, _DAMAGED))


def _are_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)
