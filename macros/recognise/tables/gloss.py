"""Puts into English the few words by which a table is understood, so that one set of rules serves.

The catalogue of the page's language lists them. Every other word is left as it is.
"""

import re

from rules_engine.dice.range_words import any_word
from rules_engine.language import ENGLISH, current, remembered, words_for

_FILLERS = ("roll", "result", "die")


def glossed(text: str) -> str:
    """Some words of the page's language, as the rules for English can read them."""
    if current() is ENGLISH:
        return text
    pattern, meanings = _glossary()
    return pattern.sub(lambda found: meanings[(found.lastindex or 1) - 1], text)


def starts_with_roll(text: str) -> bool:
    """Whether the words after some dice say to roll them, as in the Turkish “1z6 atın”."""
    first = "".join(text.split()[:1])
    return glossed(first) != first and glossed(first).strip(".,;:!)") == "roll"


def before_a_link(text: str) -> str:
    """Words glossed, less a last “table”, which other languages put before its name."""
    read = glossed(text)
    return text if read == text else re.sub(r"(?<!this )\btable(?: \w{1,3})? $", "", read)


def without_fillers(title: str) -> str:
    """What is left of a header's words without those, such as “Wurf”, that are only the dice's."""
    words = (
        word for word in title.split() if glossed(word) == word or glossed(word) not in _FILLERS
    )
    return " ".join(words)


def knows_doubts() -> bool:
    """Whether words such as “if” and “or” can be told in the page's language."""
    return is_english() or bool(_words()["perhaps"])


def is_english() -> bool:
    """Whether the page says that it is in English, as it does if it says nothing."""
    return current().code.partition("-")[0] == ENGLISH.code


@remembered(32)
def _glossary() -> tuple[re.Pattern[str], list[str]]:
    pairs = [(word, english) for english, own in _words().items() for word in own]
    # “Dés de vie” are hit dice, whatever each word is by itself.
    pairs.sort(key=lambda pair: -len(pair[0]))
    each = "|".join(f"({any_word([word])})" for word, _ in pairs) or any_word([])
    return re.compile(rf"(?<!\w)(?:{each})(?![\w-])"), [english for _, english in pairs]


def _words() -> dict[str, list[str]]:
    return {
        # Translators: Each "table word" tells the build whether a table is rolled or looked up.
        # List its forms with commas. A * stands for any ending. This is the verb and the noun.
        "roll": words_for("table word", "roll"),
        "random": words_for("table word", "random"),
        # Translators: One die, as a header. Leave it out if the plural is the same.
        "die": words_for("table word", "die"),
        # Translators: The header of a column of totals.
        "result": words_for("table word", "result"),
        # Translators: Also "below" and "following", as in "Roll on the table below".
        "table": words_for("table word", "table"),
        # Translators: Also "rank", "step" and "difficulty". A table of these is not rolled.
        "level": words_for("table word", "level"),
        "hit dice": words_for("table word", "hit dice"),
        # Translators: Also "armour" and "attack". Their dice are not rolled with a table's row.
        "damage": words_for("table word", "damage"),
        "number of": words_for("table word", "number of"),
        # Translators: Also "look up" and "based on". A table after these words is not rolled.
        "according to": words_for("table word", "according to"),
        # Translators: As in "Roll for initiative, then:".
        "then": words_for("table word", "then"),
        # Translators: As in "Roll twice on the Treasure table", with and without the article.
        "on": words_for("table word", "on"),
        "on this table": words_for("table word", "on this table"),
        "twice": words_for("table word", "twice"),
        # Translators: As in "Roll 3 times".
        "times": words_for("table word", "times"),
        # Translators: As in "Roll again".
        "again": words_for("table word", "again"),
        "and": words_for("table word", "and"),
        # Translators: As in "Roll twice and ignore this result".
        "ignore this": words_for("table word", "ignore"),
        # Translators: As in "Roll twice and combine them".
        "combine": words_for("table word", "combine"),
        # Translators: As in "Ignore this result".
        "this": words_for("table word", "this"),
        # Translators: As in "Roll twice, ignoring duplicates".
        "duplicates": words_for("table word", "duplicates"),
        # Translators: Also "or", "if", "not", "see" and "each". A link beside one waits for a tap.
        "perhaps": words_for("table word", "perhaps"),
        # Translators: Also "lowest" and "equal to". Dice that are read so are not guessed at.
        "highest": words_for("table word", "highest"),
        # Translators: As in "Roll for each column".
        "each column": words_for("table word", "each column"),
    }
