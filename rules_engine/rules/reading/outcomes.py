"""Reads a rule's outcomes: their conditions and their words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from rules_engine.dice.bands import Band, read_bands
from rules_engine.dice.notation.syntax import Node, Operation
from rules_engine.errors import RulesError, quoted
from rules_engine.rules.formulas.syntax import LineName, Logic
from rules_engine.rules.model import ROLL, Outcome, filled
from rules_engine.rules.reading.changes import read_sets
from rules_engine.rules.reading.entries import Entry, one_of
from rules_engine.rules.reading.names import Names
from rules_engine.sentences import sentences
from rules_engine.views.part import Tone
from rules_engine.words import sentence

MAX_OUTCOMES = 100
MAX_ALSO = 20
OTHERWISE = "otherwise"
TONES: tuple[Tone, ...] = ("plain", "good", "great", "bad", "warning")

_STARTS_A_TEST = re.compile(r"(?:\w+\()?(\w+)(?:[^()]*\))? *[<>=]")


def read_outcome(entry: Entry, names: Names) -> Outcome:
    """An outcome, or something that may hold beside one."""
    _refuse_if_backwards(entry, names)
    condition, bands = _condition(entry, names)
    settings = entry.settings(("say", "set", "tone", "also")) if _has_settings(entry) else {}
    words = settings.get("say", entry)
    entry.require(not settings or "say" in settings, "Give its words under “say”.")
    text = words.text()
    entry.require(text or names.setting.is_plain, "Give it some words, such as “Success.”")
    names.in_text(words, text)
    headline = re.split(r" ?: ", sentences(text)[0])[0]
    detail, headline = text[len(headline) :].lstrip(": "), headline.removesuffix(".")
    named = names.lines | names.asks | names.dice_asks
    labels = {name: each.label.lower() for name, each in named.items()}
    return Outcome(
        entry.key,
        condition,
        entry.route,
        _verdict(headline, labels),
        headline,
        sentence(detail.strip()),
        one_of(settings.get("tone"), "tone", TONES, "plain"),
        read_sets(settings.get("set"), names),
        bands,
        [*_more_words(settings.get("also"), names)],
    )


def _refuse_if_backwards(entry: Entry, names: Names) -> None:
    found = isinstance(entry.value, str) and _STARTS_A_TEST.match(entry.value.lower())
    is_words = re.fullmatch(r"[^\d<>=(]+", entry.key) and entry.key.lower() != OTHERWISE
    if found and found[1] in names.lines and is_words and not _starts_with_a_name(entry, names):
        raise entry.fault(f"Put the condition first: {quoted(f'{entry.value}: {entry.key}')}.")


def _starts_with_a_name(entry: Entry, names: Names) -> bool:
    """Whether a key starts as a formula does. So “nat20” and “natural >= 19” may be no range."""
    found = re.match(r"(\w+)\b(?! +[0-9])", entry.key.lower())
    return found is not None and found[1] in ("not", *names.lines, *names.asks)


def _verdict(headline: str, labels: Mapping[str, str]) -> str:
    """A headline with a label in the place of each value. “{hits} hits” is only “Hits”."""
    verdict = filled(headline, labels.get)
    return verdict if verdict == headline else sentence(re.sub(r"(?i)\b(\w+) \1\b", r"\1", verdict))


def _has_settings(entry: Entry) -> bool:
    # “Hit: you deal harm” on a line of its own reads as a name and a value.
    keywords = {str(key).strip().lower() for key in entry.value} if entry.has_names else set()
    return len(keywords) > 1 or bool(keywords & {"say", "set", "tone", "also"})


def _more_words(entry: Entry | None, names: Names) -> Iterator[Outcome]:
    for each in entry.named(MAX_ALSO) if entry else ():
        condition, bands = _condition(each, names)
        names.in_text(each, each.text())
        yield Outcome(each.key, condition, each.route, "", "", each.text(), bands=bands)


def _condition(entry: Entry, names: Names) -> tuple[Node, list[Band]]:
    key = entry.key
    if key.lower() == OTHERWISE:
        entry.require(
            len(entry.route) == 2 and entry.route[0].lower() == "outcomes",
            "“otherwise” belongs under “outcomes”.",
        )
        return 1, []
    entry.require(key.lower() not in ("else", "default"), "Write “otherwise”.")
    if _starts_with_a_name(entry, names):
        return names.condition(entry, key), []
    try:
        bands = read_bands(key)
    except RulesError as not_a_range:
        # A move has only ranges.
        if re.fullmatch(r"[-+0-9 .,–—]+", key) or (names.setting.is_plain and key[:1].isdigit()):
            raise entry.fault(str(not_a_range)) from not_a_range
        return names.condition(entry, key), []
    line = next(iter(names.lines)) if len(names.lines) == 1 else ROLL
    entry.require(
        line in names.lines,
        f"A range such as {quoted(key)} reads the line called “roll”, and there is none. "
        "Name a line so, or write a condition, such as total >= 7.",
    )
    is_natural = key.lower().startswith("nat") and not names.setting.is_plain
    entry.require(
        not (is_natural and isinstance(names.lines[line].formula.root, Operation)),
        f"A range reads the total. For the die alone, write highest({line}) = {bands[0].low}.",
    )
    roll = LineName(line, (), 0)
    names.require_number(entry, roll)
    runs = tuple(_within(roll, band) for band in bands)
    return (Logic("or", runs, 0) if runs[1:] else runs[0]), bands


def _within(roll: Node, band: Band) -> Node:
    least, most = Operation(">=", roll, band.low, 0), Operation("<=", roll, band.high, 0)
    if band.is_open:
        return least if band.high > -band.low else most
    return (
        Operation("=", roll, band.low, 0)
        if band.low == band.high
        else Logic("and", (least, most), 0)
    )
