"""Puts together each language that a book's pages ask for, from our catalogues and its own."""

import hashlib
import json
from collections import Counter, defaultdict
from pathlib import Path

from macros.languages import catalogues
from macros.languages.tags import locale_of, numbers_in, tag_in, widening
from macros.problems import BookError, Level, Problem
from rules_engine.dice.letter import letters, other_letters
from rules_engine.dice.notation.prose import find_dice
from rules_engine.language import ENGLISH, IN_CONTEXT, Language, speaking

FOLDER = "languages"
_LETTER = f"dice letter{IN_CONTEXT}d"


class Languages:
    """Our catalogues, with those in a book's `languages` folder laid over them."""

    def __init__(self, root: Path) -> None:
        self.folder = root / FOLDER
        self.problems: list[Problem] = []
        self._known: dict[tuple[str, str], Language] = {}
        self._letters: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def get(self, tag: str) -> Language:
        """A language, whose dice have the letter that the book's pages write most.

        Whatever no catalogue translates stays English.
        """
        return self._with_letter(
            tag, "".join(each for each, _ in self._letters[tag].most_common(1))
        )

    def read_letters(self, tag: str, page: str) -> None:
        """Count the letters in a page's dice."""
        with speaking(self._with_letter(tag, "")):
            own = {each.lower(): each for each in letters()}
            for found in find_dice(page) if other_letters() else ():
                letter = next(filter(str.isalpha, found[0])).lower()
                self._letters[tag][own.get(letter, "d")] += 1

    def _with_letter(self, tag: str, letter: str) -> Language:
        if (tag, letter) not in self._known:
            self._known[tag, letter] = self._compiled(tag, letter)
        return self._known[tag, letter]

    def misnamed(self) -> list[Problem]:
        """A note on each of the book's catalogues that no language could find."""
        says = "A catalogue is named after its language, as de.po or pt-BR.po, so this is not used."
        return [
            Problem(f"{FOLDER}/{path.name}", 1, says, Level.NOTE)
            for path in _catalogues_in(self.folder)
            if not tag_in(path.stem)
        ]

    def _compiled(self, tag: str, letter: str) -> Language:
        files = [*files_for(tag, catalogues.SHIPPED), *files_for(tag, self.folder)]
        if tag == ENGLISH.code and not files:
            return ENGLISH
        messages: dict[str, str | list[str]] = {}
        plurals = ""
        for path in files:
            try:
                found = catalogues.compiled(path, f"{path.parent.name}/{path.name}")
            except BookError as error:
                self.problems += [each._replace(level=Level.WARNING) for each in error.problems]
                continue
            messages |= found.messages
            plurals = found.plurals or plurals
            self.problems += found.problems if path.parent == self.folder else ()
        # A later file's rule may have more forms than an earlier file's messages.
        forms = int(max(plurals or "0")) + 1
        messages = {k: v for k, v in messages.items() if isinstance(v, str) or len(v) >= forms}
        if letter:
            messages[_LETTER] = f"{letter}, {messages[_LETTER]}"
        given = tag, messages, plurals, *numbers_in(locale_of(tag))
        return Language(*given, hashlib.sha256(json.dumps(given).encode()).hexdigest()[:8])


def files_for(tag: str, folder: Path) -> list[Path]:
    """A folder's catalogues for a language, the most particular last."""
    found = _catalogues_in(folder)
    return [path for each in reversed(widening(tag)) for path in found if tag_in(path.stem) == each]


def _catalogues_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.[pP][oO]"))
