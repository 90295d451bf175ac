"""What pages say of their trackers, and the saves that come of it."""

from dataclasses import dataclass, field

from macros.book.published import Record
from macros.problems import Place
from macros.recognise.sheets.identity import SheetIdentity

GENERATOR = "dice.generator"


@dataclass(frozen=True)
class Placed:
    """A tracker or a generator in a page.

    Attributes:
        kind: The name of its game's save, with which its own starts.
        page: The page's path within the docs folder.
        given: The name that its author gave to its save.
        is_plain: Whether it has its game's save, unless it is given a name.
    """

    kind: str
    page: str
    address: str
    place: Place
    given: str = ""
    is_plain: bool = False
    sheet: SheetIdentity | None = None

    @property
    def anchor(self) -> str:
        """Its id in its page."""
        return self.address.partition("#")[2]


@dataclass
class Save:
    """One save, and every tracker that has it.

    Attributes:
        formerly: The names that readers may have stored it under before.
        addresses: Where its trackers are, and where redirects say that they were.
        records: The published saves that it is, or carries on from.
    """

    name: str
    placed: list[Placed] = field(default_factory=list)
    formerly: set[str] = field(default_factory=set)
    addresses: set[str] = field(default_factory=set)
    records: list[Record] = field(default_factory=list)

    @property
    def kind(self) -> str:
        """The name of its game's save."""
        return self.placed[0].kind

    @property
    def sheets(self) -> list[SheetIdentity]:
        """The files of its sheets."""
        return list({each.sheet.path: each.sheet for each in self.placed if each.sheet}.values())

    @property
    def accounted_for(self) -> set[str]:
        """Every key that its sheets have, had under another name, or removed on purpose."""
        return {key for sheet in self.sheets for key in (*sheet.keys, *sheet.removed)}
