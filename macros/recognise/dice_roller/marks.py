"""Puts dice that are ready to roll in the place of each `dice:` span that is a formula."""

import html
import json
from collections.abc import Iterator, Mapping

from macros.html.prose import prose_in
from macros.html.tree import Element, made
from macros.markdown.dialects.marks import VALUES
from macros.recognise.dice import OPT_OUT, to_roll
from macros.recognise.dice_roller.formula import Formula
from macros.recognise.dice_roller.spans import Span, span_in
from macros.recognise.findings import Code, Finding
from rules_engine import RulesError, quoted
from rules_engine.basics.roller import rollable
from rules_engine.dice.notation.prose import as_notation, find_dice
from rules_engine.views.markup import escape, tag


def spans_in(root: Element) -> Iterator[tuple[Element, Span]]:
    """Each piece of code in a line that is a span."""
    for each in root.descendants(lambda e: e.tag == "pre"):
        if each.tag == "code" and (span := span_in(each.text)):
            yield each, span


def values_of(code: Element) -> Mapping[str, int]:
    """The numbers that a span may name."""
    values: Mapping[str, int] = json.loads(code.attrs.get(VALUES, "{}"))
    return values


def mark(code: Element, span: Span) -> str:
    """Put a span's dice in its place, or else its words. Gives what to tell its author."""
    try:
        formula = span.dice(values_of(code))
    except RulesError as error:
        words = span.text or span.formula.partition("|")[0]
        code.replace(made(tag(f"span.{OPT_OUT}", words)))
        return f"{quoted(span.formula)} is shown as words, and does not roll. {error}"
    _put(formula, code, span)
    return formula.doubt


def mark_in_prose(root: Element) -> Iterator[Finding]:
    """Mark the spans of a page that was not written for Obsidian. Any other stays as code."""
    for element in prose_in(root, lambda each: each.has_class(OPT_OUT)):
        for code in element.elements:
            span = code.tag == "code" and not code.has_class(OPT_OUT) and span_in(code.text)
            if span and not span.link:
                try:
                    formula = span.dice({})
                except RulesError as error:
                    yield from _as_ours(code, span, error)
                else:
                    if formula.has_dice:
                        _put(formula, code, span)


def mark_headers(root: Element) -> Iterator[tuple[Element, str]]:
    """Leave only the dice in each header such as “dice: 1d%”. Gives what to tell its author."""
    for head in (each for each in root.descendants() if each.tag == "thead"):
        for cell in (each for each in head.descendants() if each.tag == "th"):
            is_code = any(each.tag == "code" for each in cell.descendants())
            if not (span := span_in(cell.text)) or span.link:
                continue
            if not is_code:
                cell.fill([escape(span.formula)])
            try:
                formula = span.dice({})
            except RulesError as error:
                if not is_code and any(find_dice(span.formula)):
                    cell.set("data-dice", "none")
                    yield cell, f"The table headed {quoted(span.formula)} does not roll. {error}"
            else:
                if formula.notation != span.formula:
                    cell.set("data-dice", formula.notation)


def _as_ours(code: Element, span: Span, error: RulesError) -> Iterator[Finding]:
    """Read as our notation what cannot be read as the plugin's."""
    if not any(find_dice(span.formula)):
        return
    assert code.parent
    try:
        rollable(span.formula)
    except RulesError:
        says = f"{quoted(span.formula)} cannot be rolled. {error}"
        yield Finding(Code.UNREAD_DICE_SPAN, code, says)
    else:
        says = (
            f"{quoted(span.formula)} is rolled as Rollbook's notation, not Dice Roller's. {error}"
        )
        yield Finding(Code.UNREAD_DICE_SPAN, code.parent, says)
        code.replace(to_roll(span.formula, span.formula))


def _put(formula: Formula, code: Element, span: Span) -> None:
    assert code.parent
    notation, words, siblings = formula.notation, formula.words, code.parent.children
    at = siblings.index(code) + 1
    after = html.unescape("".join(e for e in siblings[at : at + 1] if isinstance(e, str)))
    # Its author may go on with the roll outside the span, as in `dice: 1d3` + 1.
    whole = next(find_dice(words + after), None) if notation == words == span.formula else None
    if whole and whole[0].startswith(words) and (more := whole[0][len(words) :]):
        notation, words = as_notation(words + more), words + more
        siblings[at] = escape(after[len(more) :])
    code.replace(to_roll(notation, words) if formula.has_dice else escape(words))
