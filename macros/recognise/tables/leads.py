"""Finds the further rolls that a cell asks for: links to tables, and words such as “roll twice”."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from macros.recognise.tables import orders
from macros.recognise.tables.gloss import before_a_link
from macros.recognise.tables.orders import DICE, LINK, Doubt, Terms
from rules_engine import RulesError, odds, quoted
from rules_engine.sentences import sentence_ends
from rules_engine.tables.model import Cell, Lead
from rules_engine.tables.rich_text import Piece, Tag, changed, text_of
from rules_engine.words import plain

_MOST_TIMES = 100
_READ_ON = 8
_STOP = re.compile(r"[.!。！]+(?=\W*$)")
_CLAUSE = re.compile(r"[^ ;][^;]*")


def with_leads(cell: Cell, leads_to: Callable[[str], str | None], doubts: list[str]) -> Cell:
    """A cell with its leads. `leads_to` gives the table that a link is to.

    Each lead that waits for a tap adds its reason to `doubts`.
    """

    def linked(tag: Tag) -> Tag:
        table = leads_to(tag.attributes["href"]) if "href" in tag.attributes else None
        return tag if table is None else tag.leading_to(table)

    pieces = changed(cell.pieces, linked)
    marked = list(_marked(pieces))
    text = "".join(mark for mark, _ in marked)
    if LINK not in text and "roll" not in text.lower():
        return cell
    tags = [tag for mark, tag in marked for _ in mark]
    clauses, asked, times = list(_CLAUSE.finditer(text)), list[tuple[str, Terms]](), list[Tag]()
    for number, clause in enumerate(clauses):
        own = tags[clause.start() : clause.end()]
        links = [each for each in own if each and each.leads_to is not None]
        try:
            every = _terms([each[0].rstrip() for each in clauses[number:][:_READ_ON]], own, times)
            if every and number:
                orders.require_no_condition(clauses[number - 1][0])
        except Doubt as doubt:
            every = [{"is_offered": True, "words": text_of(e.inside)} for e in links or [Tag("a")]]
            words = re.sub(f"[{DICE}{LINK}]", "…", str(doubt)).strip(" ,(")
            doubts.append(
                f"The row {quoted(text_of(pieces))} gets a button for its next roll, "
                f"since {quoted(words)} might change that."
            )
        asked += zip([each.leads_to or "" for each in links] or [""], every, strict=False)

    def is_counted(tag: Tag) -> bool:
        return tag.is_counted or any(tag is each for each in times)

    counted = [id(tag) for _, tag in marked if tag and is_counted(tag)]
    for _, terms in asked:
        if isinstance(dice := terms.get("times"), Tag):
            terms |= {"times": dice.dice, "among": counted.index(id(dice))}
    pieces = changed(pieces, lambda tag: tag.counted() if is_counted(tag) else tag)
    return Cell(cell.column, pieces, tuple(Lead(table, **terms) for table, terms in asked))


def _terms(clauses: Sequence[str], tags: Sequence[Tag | None], times: list[Tag]) -> list[Terms]:
    """The terms of the first clause's leads. Dice that say how often are added to `times`."""
    clause, *later = clauses
    if LINK in clause:
        every = orders.terms_of_links(clause)
    else:
        every = [own] if (own := orders.terms_of_own(clause)) else []
    for each in later if every else ():
        is_next = LINK in each or orders.terms_of_own(each)
        if is_next and not re.match(r"(?i)or\b|otherwise|else", each):
            break
        more = orders.terms_after(each)
        every = [terms | more for terms in every]
    for terms in every:
        if isinstance(at := terms.get("times"), int) and (dice := tags[at]):
            if not _has_odds(dice.dice):
                raise Doubt(dice.dice)
            terms["times"] = dice
            times.append(dice)
    return every


def _marked(pieces: Sequence[Piece]) -> Iterator[tuple[str, Tag | None]]:
    """A cell's words, with one character for each of its dice and for each link to a table."""
    for piece in pieces:
        if isinstance(piece, str):
            # A long dash sets words apart, and is no minus.
            words = plain(before_a_link(_in_clauses(piece)).replace("—", ",")).replace("*", "×")
            yield words.replace(DICE, " ").replace(LINK, " "), None
        elif piece.dice or piece.leads_to is not None:
            yield DICE if piece.dice else LINK, piece
        else:
            yield from _marked(piece.inside) if piece.name != "br" else [("; ", None)]


def _in_clauses(text: str) -> str:
    """Some text with a semicolon for each full stop. A question stays with its answer."""
    # Whatever follows it in the cell may start a sentence.
    ends = sentence_ends(f"{text} {LINK}")
    parts = (text[start:end] for start, end in pairwise([0, *ends]))
    return "".join(_STOP.sub(";", part) for part in parts) + text[max(ends, default=0) :]


def _has_odds(dice: str) -> bool:
    try:
        return max(odds(dice)) <= _MOST_TIMES
    except RulesError:
        return False
