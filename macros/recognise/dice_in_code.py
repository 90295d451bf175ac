"""Takes dice out of their backticks, for a book that writes all its dice as code."""

import re
from collections.abc import Sequence
from contextlib import suppress

from macros.html.prose import prose_in
from macros.html.tree import Element
from macros.recognise.dice import OPT_OUT, to_roll
from macros.recognise.phrases import Phrase, find_phrases
from rules_engine import RulesError
from rules_engine.basics.roller import rollable
from rules_engine.dice.letter import as_d
from rules_engine.dice.notation.prose import find_dice

_DIE = re.compile(r"(?i)(?<![a-z])d[0-9%f{(]")


def free_dice(root: Element, phrases: Sequence[Phrase]) -> None:
    """Code that is all notation rolls as that. Code that only starts with a roll becomes prose."""
    for element in prose_in(root, lambda each: each.has_class(OPT_OUT)):
        for code in element.elements:
            if code.tag != "code" or code.has_class(OPT_OUT):
                continue
            text = code.text
            uses = [found for found, _ in find_phrases(text, phrases)]
            dice = list(find_dice(text))
            is_prose = any(each[0] == text for each in dice) or any(not e.start() for e in uses)
            if not is_prose and _is_notation(text):
                code.replace(to_roll(text, text))
            elif is_prose or any(not each.start() for each in dice):
                code.replace(*code.children)


def _is_notation(text: str) -> bool:
    """Whether it has dice, and no other words."""
    with suppress(RulesError):
        return bool(_DIE.search(as_d(text))) and not rollable(text).label
    return False
