"""Finds the figures that moved in sentences, and passes over the rewording of them."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from macros.diff.changes import Changes, Name
from macros.diff.contents import Section
from macros.diff.figures import CHANCE, GAP, Figure, Text
from macros.diff.pairing import Pairing

# A sentence of this many words is known by them alone, wherever in the book it goes.
_DISTINCT = 8
# A reworded sentence's figure is known by this many words in a row, counting itself.
_CONTEXT = 3
_LONGEST = 400
_AROUND = 45


def compare_prose(old: Sequence[Section], new: Sequence[Section], changes: Changes) -> None:
    """Note each figure that moved in a sentence which both versions have."""
    sections = Pairing(*([s for s in side if s.sentences] for side in (old, new)))
    sections.by(lambda s: (_name(s), *s.sentences)).by(_name, if_alone=True)
    sections.by(lambda s: tuple(s.sentences)).alike(_phrases, 0.6).by(_name)
    went = [(section, each) for section in sections.went for each in _with_figures(section)]
    came = [(section, each) for section in sections.came for each in _with_figures(section)]
    for before, after in sections.pairs:
        sentences = Pairing(_with_figures(before), _with_figures(after)).by(lambda each: each)
        sentences.by(lambda each: each.words, if_alone=True)
        sentences.alike(lambda each: [*enumerate(each.figures), *pairwise(each.words)], 0.7)
        sentences.by(lambda each: each.words).alike(lambda each: each.words, 0.6)
        for was, now in sentences.pairs:
            _note(after, was, now, changes)
        went += [(before, each) for each in sentences.went]
        came += [(after, each) for each in sentences.came]
    strays = Pairing(went, came).by(lambda each: each[1])
    strays.by(lambda each: each[1].words if _is_distinct(each[1]) else None, if_alone=True)
    for (_, was), (section, now) in strays.pairs:
        _note(section, was, now, changes)


def same_figures(before: Text, after: Text) -> Iterator[tuple[Figure, Figure]]:
    """The figures that stand for the same thing in two wordings of a text."""
    if before.words == after.words:
        yield from zip(before.figures, after.figures, strict=True)
        return
    # A figure that is in both has only changed its place.
    kept = Counter(before.figures) & Counter(after.figures)
    old, new = _others(before, kept.copy()), _others(after, kept)
    # With other words and mostly other figures, it is about something else.
    if len(new) >= _CONTEXT and 2 * len(new) > len(after.figures):
        return
    words = before.words[:_LONGEST], after.words[:_LONGEST]
    for start, other, size in SequenceMatcher(None, *words, False).get_matching_blocks():
        for step in range(size if size >= _CONTEXT else 0):
            if start + step in old and other + step in new:
                yield old.pop(start + step), new.pop(other + step)
    chances = [[each for each in side.values() if each.kind == CHANCE] for side in (old, new)]
    if len(chances[0]) == len(chances[1]):
        yield from zip(*chances, strict=True)


def _others(text: Text, kept: Counter[Figure]) -> dict[int, Figure]:
    """The figures that are not among those kept, by their places among the words."""
    places = (place for place, word in enumerate(text.words) if word == GAP)
    others = {}
    for place, figure in zip(places, text.figures, strict=True):
        kept[figure] -= 1
        if kept[figure] < 0:
            others[place] = figure
    return others


def _note(section: Section, before: Text, after: Text, changes: Changes) -> None:
    for was, now in same_figures(before, after):
        if was != now and (was.kind == CHANCE) == (now.kind == CHANCE):
            name = Name(section.place, section.caption, sentence=around(after, now))
            changes.move(name, was, now)


def around(text: Text, figure: Figure) -> str:
    """The words on each side of one of a text's figures."""
    left, right = text.shown[: figure.at], text.shown[figure.at + len(figure.shown) :]
    if len(left) > _AROUND:
        left = "…" + left[-_AROUND:].split(" ", 1)[-1]
    if len(right) > _AROUND:
        right = right[:_AROUND].rsplit(" ", 1)[0] + "…"
    return left + figure.shown + right


def _name(section: Section) -> Hashable:
    return section.place.page, section.place.heading, section.caption


def _phrases(section: Section) -> Iterator[Hashable]:
    """Its pairs of words. Two creatures may have the same words, so figures count too."""
    for sentence in section.sentences:
        figures = iter(sentence.figures)
        yield from pairwise(next(figures) if word == GAP else word for word in sentence.words)


def _with_figures(section: Section) -> list[Text]:
    return [each for each in section.sentences if each.figures]


def _is_distinct(text: Text) -> bool:
    return len(text.words) - 2 * len(text.figures) >= _DISTINCT
