"""Finds the dice that a column of ranges is rolled with."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from types import MappingProxyType
from typing import NamedTuple

from macros.recognise.phrases import Phrase, find_phrases
from macros.recognise.tables import evidence, instructions
from macros.recognise.tables.cells import Cell
from macros.recognise.tables.evidence import Header
from macros.recognise.tables.gloss import glossed
from macros.recognise.tables.pieces import is_a_stat
from macros.recognise.tables.printed import Origin, Printed, Words
from rules_engine import RulesError
from rules_engine.dice.bands import Band
from rules_engine.dice.letter import as_d
from rules_engine.dice.notation.parser import parse
from rules_engine.dice.notation.prose import DICE_IN_PROSE, find_dice, notation_of
from rules_engine.language import Wording, remembered
from rules_engine.tables.model import chances_of
from rules_engine.words import sentence

Rows = Sequence[Sequence[Band]]

# Translators: The label of the number that a reader adds to a roll on a table.
MODIFIER = Wording("Modifier")
_MOST_SIDES = 1000
# In a header, “2d6s” is a plural and “2d6 T1” a tier, though both are notation too.
_WORDS_AFTER = re.compile(r"(?:\ds| (?:[estu] ?\d*|s[ad]|halved|doubled|tripled))$", re.IGNORECASE)
_FILLER = re.compile(r"\b(?:roll(?:ed)?|result|total|die|dice)\b:?", re.IGNORECASE)
_ADDED = re.compile(r"\)? *(?:\+|plus\b|and add\b) *(?:your |the |their )?(\w[\w'/×* ]{0,30})?")
_LABEL = re.compile(r"([^\W\d_]+(?: [^\W\d_]+){0,2})(?:: ?| [-–—=] )(?:[Rr]oll )?(?:an? )?$")
_OR = re.compile(r"(?: \([^()]*\))?,? \(?(?:or|perhaps) (?:an? )?")
_DIGITS = re.compile(r"1?[dD]([2-9])([2-9])")
_SPANS = {
    **{(1, sides): f"d{sides}" for sides in (4, 6, 8, 10, 12, 20, 30, 100, 1000)},
    **{(2, 2 * sides): f"2d{sides}" for sides in (4, 6, 8, 10)},
    **{(3, 18): "3d6", (0, 9): "d10", (0, 99): "d100", (11, 66): "d66", (111, 666): "d666"},
}
_SMALL_SPANS = {(1, 2): "d2", (1, 3): "d3"}


class NamedDice(NamedTuple):
    """Dice to choose among, where they were found, the words beside them, and what is added.

    `labels` has the name of any of the dice that have one, as “Rare: 2d6” does.
    """

    dice: list[str]
    origin: Origin
    words: str = ""
    modifier: str = ""
    labels: Mapping[str, str] = MappingProxyType({})


@remembered(1024)
def whole_header(header: str) -> str:
    """The dice of a header that is nothing else, such as “2d6”, “Roll (d20)” or “d8 result”."""
    bare = _FILLER.sub("", header).strip()
    dice = bare[1:-1] if re.fullmatch(r"\([^()]*\)", bare) else bare
    with_d = as_d(dice, is_sure=True)
    if re.match(r"\(?\d*d[\d%f{]", with_d, re.IGNORECASE) and not _WORDS_AFTER.search(dice):
        # A header is no sentence, so the whole notation can be read in it.
        with suppress(RulesError):
            return "" if parse(dice).label else dice
    # Dice that cannot be rolled are reported, rather than left as a plain table.
    return dice if DICE_IN_PROSE.fullmatch(as_d(dice)) else ""


def named_in(
    text: str, phrases: Sequence[Phrase] = (), origin: Origin = Origin.SENTENCE
) -> NamedDice | None:
    """The dice in some words, such as “d4 Smells”, “d6 or d8” or “2d6 + CHA”."""
    uses = [
        (found, phrase.fill(found.groupdict())) for found, phrase in find_phrases(text, phrases)
    ]
    rolls = [(found, dice) for found, dice in uses if isinstance(dice, str)]
    if not rolls and not re.search(r"/ *\d*[dD]\d", as_d(text)) and (whole := whole_header(text)):
        return NamedDice([whole], origin)
    rolls = rolls or [(found, notation_of(found)) for found in find_dice(text)]
    if not rolls:
        return None
    first, last = rolls[0][0].start(), rolls[-1][0].end()
    added = _ADDED.match(text, last)
    modifier = (sentence(added[1].strip()) if added[1] else MODIFIER) if added else ""
    rest = f"{text[:first]} {text[added.end() if added else last :]}"
    words = " ".join(re.sub(r"\( *\)|\[ *\]", "", _FILLER.sub("", rest)).split()).strip(":,;-–— ")
    return NamedDice([dice for _, dice in rolls], origin, words, modifier)


def in_header(header: str, phrases: list[Phrase], origin: Origin) -> NamedDice | None:
    """The dice that a header names."""
    return named_in(header, phrases, origin) or named_in(evidence.with_sides(header), (), origin)


def from_surroundings(
    kind: Header, rows: Rows, results: Sequence[Cell], printed: Printed, phrases: list[Phrase]
) -> NamedDice | None:
    """Dice that fit the rows, from the words above them or else from their span."""
    is_doubtful = kind is not Header.ROLL and evidence.reads_as_look_up(results)
    if is_doubtful and (kind is not Header.BLANK or printed.is_list):
        return None
    above = _speaking_of(kind, printed)
    if choice := _choice(above, rows):
        return choice
    for words in above:
        for named in _each_named(words, phrases):
            if _fits(named, rows):
                return named
    dice = spanned(rows, is_sure=kind is Header.ROLL)
    if kind is Header.BLANK and not has_spans(rows) and evidence.are_numbers(results):
        is_doubtful = is_doubtful or not any(evidence.introduces(w, printed) for w in above)
    if not dice or is_doubtful or printed.is_list or kind is Header.OTHER:
        return None
    is_uneven = has_spans(rows) or not dice.startswith("d")
    if kind is Header.NEUTRAL:
        # Dice that were named would have fitted, if they were for this table.
        is_told = any(not any(find_dice(w.text)) for w in above)
        is_result = glossed(printed.rows[0][0].text).lower().startswith("result")
        is_rolled = is_told or (is_result and not evidence.is_called_look_up(printed))
    else:
        is_rolled = kind is Header.ROLL or not (
            evidence.is_called_look_up(printed) or evidence.may_be_called_look_up(printed)
        )
    return NamedDice([dice], Origin.SPAN) if is_uneven or is_rolled else None


def against_span(printed: Printed, rows: Rows) -> str:
    """Any words above a table that tell against the dice which its span suggests."""
    for words in (each for each in printed.above if each.is_near):
        for found in find_dice(words.text) if evidence.introduces(words, printed) else ():
            if _totals_within(notation_of(found), rows):
                return found[0]
    return instructions.other_dice(printed)


def for_grid(
    corner: NamedDice | None, kind: Header, sides: tuple[Rows, Rows], printed: Printed
) -> NamedDice | None:
    """The dice for a grid's rows and for its columns. A d66 is a d6 for each."""
    above = (named_in(w.text, (), w.origin) for w in _speaking_of(kind, printed))
    for named in [corner] if corner else filter(None, above):
        dice = [each for whole in named.dice for each in _apart(whole)]
        fitting = [[d for d in dice if _fits(NamedDice([d], named.origin), side)] for side in sides]
        if all(fitting):
            down, across = fitting[0][0], fitting[1][-1]
            return named._replace(dice=[down, across], words=named.words if corner else "")
    return None


def suggested(rows: Rows) -> str:
    """Dice to offer an author for some rows, or an ellipsis if none have their span."""
    low, high = _span(rows)
    if dice := spanned(rows):
        return dice
    is_whole = low > 0 and high % low == 0 and 1 < high // low <= _MOST_SIDES
    return f"{low if low > 1 else ''}d{high // low}" if is_whole else "…"


def is_renumbered(printed: Printed, phrases: list[Phrase]) -> bool:
    """Whether a list starts at 1, but has an item for each total of dice that start higher."""
    if printed.elements[0].tag != "ol" or printed.rows[0][0].text != "1":
        return False
    for text in (printed.attribute or "", *(w.text for w in printed.above if w.is_near)):
        with suppress(RulesError):
            if named := named_in(text, phrases):
                totals = chances_of(named.dice[-1])
                return min(totals) > 1 and len(totals) == len(printed.rows)
    return False


def spanned(rows: Rows, *, is_sure: bool = False) -> str:
    """The usual dice whose totals run from the lowest of some rows to the highest."""
    return (_SPANS | _SMALL_SPANS if is_sure else _SPANS).get(_span(rows), "")


def has_spans(rows: Rows) -> bool:
    """Whether any row covers more than one total."""
    return any(band.low < band.high for row in rows for band in row)


def with_digits(dice: str, rows: Rows) -> str:
    """Read d44 or d68 as tens and units, if the rows start at 11."""
    found = _DIGITS.fullmatch(as_d(dice, is_sure=True))
    is_digits = found and found[0][-2:] != "66" and min(b.low for r in rows for b in r) == 11
    return f"1d{found[1]}*10+1d{found[2]}" if found and is_digits else dice


def _span(rows: Rows) -> tuple[int, int]:
    return min(b.low for row in rows for b in row), max(b.high for row in rows for b in row)


def _speaking_of(kind: Header, printed: Printed) -> list[Words]:
    """The words above a table whose dice may be its own."""
    takes_any = kind in (Header.ROLL, Header.BLANK) and not printed.is_list
    return [words for words in printed.above if takes_any or evidence.introduces(words, printed)]


def _choice(above: Sequence[Words], rows: Rows) -> NamedDice | None:
    """Several dice for one table, which are each labelled or have “or” between them."""
    sentences = [words for words in reversed(above) if words.origin is Origin.SENTENCE]
    labelled = {
        notation_of(found): label[1]
        for words in sentences
        for found in find_dice(words.text)
        if (label := _LABEL.search(words.text, 0, found.start()))
        and not is_a_stat(label[0], words.text[found.end() :])
    }
    choices = [labelled]
    for words in reversed(sentences):
        for first, second in pairwise(find_dice(words.text)):
            if _OR.fullmatch(glossed(words.text[first.end() : second.start()])):
                is_stat = is_a_stat("", words.text[second.end() :])
                choices += [] if is_stat else [{notation_of(each): "" for each in (first, second)}]
    for labels in choices:
        totals = {dice: found for dice in labels if (found := _totals_within(dice, rows))}
        every = set[int]().union(*totals.values())
        if len(totals) > 1 and all(any(map(row[0].holds, every)) for row in rows):
            return NamedDice(list(totals), Origin.SENTENCE, labels=labels)
    return None


def _totals_within(dice: str, rows: Rows) -> set[int]:
    """The totals of some dice, if every one has a row."""
    try:
        totals = set(chances_of(dice))
    except RulesError:
        return set()
    is_held = all(any(band.holds(total) for row in rows for band in row) for total in totals)
    return totals if is_held else set()


def _apart(dice: str) -> list[str]:
    """The dice, and the two that they stand for when one is read down and one across."""
    if found := _DIGITS.fullmatch(as_d(dice, is_sure=True)):
        return [f"d{found[1]}", f"1d{found[1]}*10", f"d{found[2]}"]
    pair = re.fullmatch(r"(1?[dD]\d+) ?[×*] ?(1?[dD]\d+)", as_d(dice))
    return list(pair.groups()) if pair else [dice, *re.findall(r"^2([dD]\d+)$", as_d(dice))]


def _each_named(words: Words, phrases: list[Phrase]) -> Iterator[NamedDice]:
    """Each roll in some words, from the last, which is nearest to the table."""
    starts = {found.start() for found in find_dice(words.text)}
    starts |= {found.start() for found, _ in find_phrases(words.text, phrases)}
    end = len(words.text)
    for start in sorted(starts, reverse=True):
        if named := named_in(words.text[start:end], phrases, words.origin):
            yield named._replace(dice=named.dice[:1], words="")
        end = start


def _fits(named: NamedDice, rows: Rows) -> bool:
    try:
        chances = chances_of(with_digits(named.dice[0], rows))
    except RulesError:
        return False
    bands = [band for row in rows for band in row]
    low, high = min(chances), max(chances)
    if (low, high) in ((1, 10), (1, 100)) and spanned(rows) == f"d{high}":
        return True
    has_ends = all(any(band.holds(end) for band in bands) for end in (low, high))
    reached = all(band.high >= low and band.low <= high for band in bands)
    return len(rows) > 1 and has_ends and (reached or bool(named.modifier))
