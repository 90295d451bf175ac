"""Finds faults that only the whole book shows: lost addresses, dead steps and unsound rules."""

from collections.abc import Iterator, Mapping

from macros.book.addresses import resolved
from macros.book.index import Index
from macros.book.page import BookPage
from macros.book.steps import dead_steps, leads_nowhere
from macros.games.registry import Games
from macros.problems import Level, Problem
from rules_engine.errors import quoted
from rules_engine.rules.checks import Code, Finding, check_rule

# Any other finding is a warning. Inputs that cannot be rolled are refused with their reason.
_LEVELS = {
    Code.UNCOVERED: Level.ERROR,
    Code.OVERLAP: Level.ERROR,
    Code.MAY_BE_UNCOVERED: Level.NOTE,
}


def book_problems(index: Index, pages: Mapping[str, BookPage], games: Games) -> Iterator[Problem]:
    """The faults of a book whose pages are all indexed and drawn."""
    # A page whose macros failed has lost anchors, steps and saves that are not really lost.
    broken = {resolved("", page.url) for page in pages.values() if page.diagnostics.has_errors}

    def is_excused(address: str) -> bool:
        return address.partition("#")[0] in broken or index.left_out.covers(address)

    yield from index.left_out.notes
    yield from index.published.problems
    yield from index.saves.clashes()
    yield from _unknown_values(index)
    yield from index.phrases.problems()
    yield from _unsound_rules(index)
    yield from index.addresses.problems(index.published, index.settings.place_of, is_excused)
    if not broken:
        yield from _dead_steps(index, pages, games)
        yield from index.saves.losses()


def _unknown_values(index: Index) -> Iterator[Problem]:
    # Any value may be on a sheet in a page that was not read, or on one that has a mistake.
    if index.is_partial or index.values.is_partial:
        return
    values = index.values
    for borrowing in (*values.borrowings, *values.of_moves()):
        yield from values.unknown(borrowing)
    for written in index.rules.sound():
        filled = values.filled.get(written.contents, set())
        for borrowing in (each for each in written.borrowings() if filled.isdisjoint(each.names)):
            yield from values.unknown(borrowing)
        for change in (each for each in written.rule.all_sets if each.name not in filled):
            yield from values.unsettable(change.name, written.place(change.route))


def _unsound_rules(index: Index) -> Iterator[Problem]:
    """Rolls that no outcome covers, and outcomes that can never happen."""
    findings: dict[str, list[Finding]] = {}
    for written in index.rules.sound():
        if written.contents not in findings:
            findings[written.contents] = check_rule(written.rule)
        for each in findings[written.contents]:
            level = _LEVELS.get(each.code, Level.WARNING)
            yield Problem(*written.place(each.route), each.says, level)


def _dead_steps(index: Index, pages: Mapping[str, BookPage], games: Games) -> Iterator[Problem]:
    dead: dict[str, Problem] = {}
    for game in index.games_with_rules & {g for page in pages.values() for g in page.needs.games}:
        dead |= dead_steps(games, game, index.addresses, index.settings.flat)
    yield from dead.values()
    for path, links in index.links.items():
        page = pages[path]
        for link in links.steps:
            address = resolved(link, page.url)
            if address not in dead and leads_nowhere(link, page.url, index.addresses):
                says = f"A step in this page links to {quoted(address)}, which leads nowhere."
                yield Problem(page.diagnostics.source.file, 1, says)
