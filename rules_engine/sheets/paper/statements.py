"""Says once what holds for several things that differ only in the values that they use."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules_engine.language import run_on

# Gaps are marked by letters of Unicode's private use, which no text has.
_FIRST_GAP = 0xF0000
_UNKNOWNS = "UVWXYZ"
# Unknowns are harder to read, so they must bring the words down to this share.
_WORTH_UNKNOWNS = 0.8
# About so many letters are lost where a statement ends its line.
_NEW_LINE = 10
# More than this go by the name that they have in common, and are not listed.
_MOST_LISTED = 6


class Gap(NamedTuple):
    """Where a statement names a value.

    Attributes:
        words: What its own subject has there.
        common: What every subject could call it, if the rule has a word for that.
        is_own: Whether it is the subject's own value, which goes without saying.
        is_clause: Whether its words are more than a name.
    """

    words: str
    common: str = ""
    is_own: bool = False
    is_clause: bool = False

    @property
    def operand(self) -> str:
        """Its words within a formula."""
        return f"({self.words})" if self.is_clause else self.words


@dataclass
class Statement:
    """Some `text` about a `subject`, under a `title` if it is a rule that has one."""

    subject: str
    title: str = ""
    text: str = ""
    gaps: list[Gap] = field(default_factory=list)

    def mark(self, gap: Gap) -> str:
        """What stands for a gap in its text."""
        self.gaps += [] if gap in self.gaps else [gap]
        return chr(_FIRST_GAP + self.gaps.index(gap))

    def filled(self, words: Iterable[str]) -> str:
        """Its text with some words in its gaps."""
        return self.text.translate(dict(enumerate(words, _FIRST_GAP)))


def said_once(statements: Iterable[Statement]) -> Iterator[tuple[str, str]]:
    """Each distinct statement, as a heading and some words."""
    for alike in _grouped(((each.title, each.text, len(each.gaps)), each) for each in statements):
        uses = _grouped((tuple(gap.words for gap in each.gaps), each) for each in alike)
        varying = [at for at, gap in enumerate(alike[0].gaps) if _varies(alike, at, gap)]
        unnamed = [at for at in varying if not alike[0].gaps[at].common]
        apart = [(_subjects(e), e[0].filled(gap.operand for gap in e[0].gaps)) for e in uses]
        is_bare = len(alike[0].text) == 1
        if not varying or is_bare or len(unnamed) > len(_UNKNOWNS):
            yield from apart
            continue
        together = _in_common(alike[0], uses, varying)
        length = sum(len(heading + words) + _NEW_LINE for heading, words in apart)
        is_shorter = len("".join(together)) < _WORTH_UNKNOWNS * length
        yield from [together] if is_shorter or not unnamed else apart


def _grouped(keyed: Iterable[tuple[Hashable, Statement]]) -> list[list[Statement]]:
    groups: dict[Hashable, list[Statement]] = {}
    for key, each in keyed:
        groups.setdefault(key, []).append(each)
    return [*groups.values()]


def _varies(alike: Sequence[Statement], at: int, gap: Gap) -> bool:
    return any(each.gaps[at].words != gap.words for each in alike)


def _subjects(same: Sequence[Statement]) -> str:
    return run_on(dict.fromkeys(each.subject for each in same), ", ")


def _in_common(
    first: Statement, uses: Sequence[Sequence[Statement]], varying: Sequence[int]
) -> tuple[str, str]:
    # They start from X, unless there are more than three.
    count = sum(not first.gaps[at].common for at in varying)
    unknowns = iter(_UNKNOWNS[-max(count, 3) :])
    names = {at: first.gaps[at].common or next(unknowns) for at in varying}
    text = first.filled(names.get(at, gap.operand) for at, gap in enumerate(first.gaps))
    plain, keys = list[Statement](), []
    for same in uses:
        subjects, gaps = _subjects(same), [(names[at], same[0].gaps[at]) for at in varying]
        told = [
            f"{name} = {gap.words}" if gap.common else gap.words
            for name, gap in gaps
            if not gap.is_own and (len(gaps) > 1 or gap.words.lower() != subjects.lower())
        ]
        if told:
            keys.append(f"{subjects} ({', '.join(told)})")
        else:
            plain += same
    is_listed = plain and not (first.title and len(plain) > _MOST_LISTED)
    whose = "; ".join([_subjects(plain), *keys] if is_listed else keys)
    if first.title:
        return first.title, f"{text} — {whose}" if whose else text
    return (text, whose) if len(text) < len(whose) else (whose, text)
