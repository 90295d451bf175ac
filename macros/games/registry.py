"""Finds games: those that installed packages offer, and those in a book's own modules."""

import importlib
import inspect
import sys
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import entry_points
from pathlib import Path

from macros.games.trial import try_out
from macros.problems import BookError, Level, Problem
from macros.runtime.sources import bundle_of, local_path
from rules_engine.errors import RulesError, quoted, unknown
from rules_engine.tools.game import Game, load_game
from rules_engine.tools.tool import ADVICE

BASICS = "dice"


class Games:
    """The games that a book may use, by id. Installed ones are imported only when asked for.

    Attributes:
        modules: The name of each game's module.
        problems: Why any of the book's own modules could not be loaded.
        own_files: Those modules' files, and all that they import from beside them.
    """

    def __init__(self, root: Path, own_modules: Sequence[str] = ()) -> None:
        self.root = root
        self.modules = {each.name: each.value for each in entry_points(group="rollbook.games")}
        self.problems: list[Problem] = []
        self.own_files: list[Path] = []
        self._loaded: dict[str, Game] = {}
        self._own: list[tuple[Game, str]] = []
        self._met: dict[str, list[Problem]] = {}
        for name in own_modules:
            self._load_own(name.removesuffix(".py").replace("/", "."))

    def get(self, game_id: str) -> Game:
        """Find a game by its id."""
        if game_id not in self.modules:
            if self.problems:
                # It may well be the game that failed to load, which is the thing to report.
                raise BookError(*self.problems)
            raise unknown("game", game_id, self.modules)
        if game_id not in self._loaded:
            self._loaded[game_id] = load_game(self.modules[game_id])
        return self._loaded[game_id]

    def split(self, name: object, kind: str) -> tuple[Game, str]:
        """Read a name such as `alpha.check` as a game and the rest."""
        game_id, dot, rest = str(name).partition(".")
        if not dot:
            raise RulesError(
                f"Name a {kind} after its game, as in “dice.roll”, not {quoted(name)}."
            )
        return self.get(game_id), rest

    def all(self) -> list[Game]:
        """Every game, imported."""
        return [self.get(game_id) for game_id in sorted(self.modules)]

    def _load_own(self, module: str) -> None:
        top = module.partition(".")[0]
        place = local_path(top, self.root)
        if place is None or top in sys.stdlib_module_names:
            trouble = "has the name of one of Python's own" if place else "is not beside this file"
            self.problems.append(
                Problem("mkdocs.yml", 1, f"The module {quoted(module)} {trouble}.")
            )
            return
        bundle = bundle_of(module, self.root)
        assert bundle
        self.own_files += [self.root / name for name in bundle.files if (self.root / name).exists()]
        self.problems += bundle.problems
        try:
            with _importing_afresh(self.root, bundle.files):
                game = load_game(module)
        except Exception as error:
            if not bundle.problems:
                self.problems.append(self.located(error) or Problem(place.name, 1, str(error)))
        else:
            self.modules[game.id], self._loaded[game.id] = module, game
            self._own.append((game, place.name))

    def wrong_examples(self) -> Iterator[tuple[str, Problem]]:
        """Each of the book's own examples that no longer holds, by its full name."""
        for game, file in self._own:
            for example in game.examples:
                try:
                    example.check(game.rulings())
                except Exception as error:
                    problem = self.located(error) or Problem(file, 1, str(error))
                    yield f"{game.id}.{example.id}", problem

    def faulty_tools(self) -> Iterator[Problem]:
        """Each of the book's own tools that crashes when it is tried out."""
        for game, file in self._own:
            met = self._met[game.id] = []
            for kind in game.tools:
                defined = kind if isinstance(kind, type) else type(kind)
                try:
                    rules = try_out(kind, game)
                except Exception as error:
                    yield self.located(error) or self._at_definition(defined, file, str(error))
                else:
                    met += [self._at_definition(defined, file, rule) for rule in rules]

    def rules_met(self, game_id: str) -> list[Problem]:
        """The rules that a game's tools linked to in `faulty_tools`, each at its tool's line."""
        return self._met.get(game_id, [])

    def advice(self) -> Iterator[Problem]:
        """A note on each of the book's own tools whose odds have been too big to be exact."""
        for game, file in self._own:
            for kind in game.tools:
                if isinstance(kind, type) and kind in ADVICE:
                    yield self._at_definition(kind, file, ADVICE[kind])._replace(level=Level.NOTE)

    def _at_definition(self, kind: type, file: str, says: str) -> Problem:
        defined = getattr(kind, "rule", kind)
        path = Path(inspect.getsourcefile(defined) or "")
        if path not in self.own_files:
            return Problem(file, 1, says)
        line = inspect.getsourcelines(defined)[1]
        return Problem(path.relative_to(self.root).as_posix(), line, says)

    def located(self, error: Exception) -> Problem | None:
        """An exception as a problem at the last line of the book's own code that it passed."""
        places = [
            (frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)
        ]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        for file, line in reversed(places):
            if Path(file) in self.own_files:
                name = Path(file).relative_to(self.root).as_posix()
                return Problem(name, line or 1, f"{type(error).__name__}: {error}")
        return None


@contextmanager
def _importing_afresh(root: Path, files: Iterable[str]) -> Iterator[None]:
    """Import a book's files from its folder as they are now, so that a preview follows edits."""
    tops = {name.partition("/")[0].removesuffix(".py") for name in files}
    forgotten = {n: sys.modules.pop(n) for n in list(sys.modules) if n.partition(".")[0] in tops}
    importlib.invalidate_caches()
    sys.path.insert(0, str(root))
    # Cached bytecode is dated to the second, so it could hide a quick edit.
    writing, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        yield
    finally:
        sys.dont_write_bytecode = writing
        sys.path.remove(str(root))
        # An author's own `macros.py` has the name of this package.
        sys.modules.update({n: m for n, m in forgotten.items() if n.partition(".")[0] == "macros"})
