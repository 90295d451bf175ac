"""Reads what a sentence in a row says to roll next. Words that might change the roll are a doubt.

In these sentences, one character stands for each of the dice, and one for each link to a table.
"""

import re
from typing import Any

from macros.recognise.tables.gloss import knows_doubts
from rules_engine import RulesError
from rules_engine.dice.bands import read_bands

DICE, LINK = "\ufffc", "\ufffd"
# Fields of a `Lead`. If `times` is a number, it is where the dice for that stand in the sentence.
Terms = dict[str, Any]

_WORDS = dict(zip("once twice thrice".split(), "123", strict=True))
_WORDS |= {word: str(n) for n, word in enumerate("one two three four five six".split(), 1)}
_NUMBER = rf"\b[1-9][0-9]?|\b(?:one|two|three|four|five|six)|{DICE}"
_TIMES = (
    rf"(?P<times>\b(?:once|twice|thrice)|(?:{_NUMBER})(?=(?: more)? (?:times?|rolls?)\b))"
    r"(?: more)?(?: times?| rolls?)?"
)
_ADDED = (
    r"(?:(?:with|at) (?:an? )?)?(?P<signed>[-+] ?[0-9]{1,2})"
    r"|(?:add(?:ing)?|plus) \+?(?P<up>[0-9]{1,2})"
    r"|(?:subtract(?:ing)?|minus) (?P<down>[0-9]{1,2})"
)
_ROLL = r"(?:the |that |your |each )?(?:rolls?|results?|totals?|die|dice)"
_ENDS = rf"(?= ?(?:$|[,()]|and\b|then\b|on\b|for\b|to see|ignor|re-?roll|{LINK}))"
_JOINED = r"[ ,(]*(?:(?:and|but|then) )*"


def _clause(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?i){_JOINED}(?:{pattern})\)?")


_HOW_OFTEN = _clause(_TIMES + r"(?: each)?")
_MODIFIED = _clause(rf"(?:{_ADDED})(?: bonus| modifier| penalty)?(?: (?:to|from) {_ROLL})?{_ENDS}")
_SKIPPING = _clause(rf"(?:ignor|re-?roll|discard|skip|exclud)\w* (?P<what>[^(){LINK}]+)")
_DIFFERENT = _clause(r"(?:with )?(?:no|without) (?:duplicates|repeats)")
_FILLER = _clause(r"(?:on|from|in|for|the|an?|table|chart|list|again|more|also|now|random)\b")
# What follows these only says what the result is for.
_PURPOSE = _clause(
    r"(?:to (?:see|determine|find|decide|learn)|for|combin|us(?:e|ing) (?:both|all)|apply)"
)
_ORDER = re.compile(
    rf"(?i)(?P<verb>\b(?:re-?)?roll\b)|{_TIMES}(?= (?:on|from|in) (?:the )?{LINK})"
    rf"|{LINK}(?=(?: table)?,? \(?(?:twice|thrice|(?:{_NUMBER}) times)\b)"
)
# An order at the start of a sentence. “You roll twice” and “roll twice for damage” are other rules.
_AGAIN = re.compile(
    rf"(?i)(?:^|[:(] ?|\b(?:and|then) )(?:roll (?:{_TIMES}|again)|re-?roll)"
    r"(?: more| again| (?P<twice>twice))*"
    r"(?: (?:on|from) (?:this|the same) (?:table|chart|list)"
    r"|(?= ?(?:$|\)|[,(]? ?(?:and |but )?"
    r"(?:combin|us(?:e|ing) both|apply|ignor|re-?roll|discard"
    r"|no dupl|no rep|add(?:ing)? \d|(?:with|at) [-+]))))"
)
_ODDS = r"(?:(?P<percent>[0-9]{1,3}) ?%|(?P<most>[0-9]{1,3})[- ]in[- ](?P<sides>[0-9]{1,3}))"
# In “[rats] with a 20% chance of fleas”, the chance is not that of the link.
_CHANCE_BEFORE = re.compile(
    rf"(?i)(?:there is |there's )?(?:an? )?{_ODDS}(?: chance(?: of| for| to|:)|:)"
    rf"(?=(?: (?!and |with |but )(?:[\w'’-]+|{DICE})){{,5}} {LINK})"
)
_CHANCE_AFTER = re.compile(rf"(?i)(?<={LINK}) \({_ODDS}(?: chance)?\)")
_DOUBT = re.compile(
    r"(?i)\b(?:if|unless|when(?:ever)?|while|until|should|or|either|else|otherwise|instead|perhaps"
    r"|may(?:be)?|might|can|could|possibl[ey]|sometimes|optional(?:ly)?|chance|odds|no|not|never"
    r"|without|except|only|see|cf|like|as|per|each|every|choose|choice|pick|select|twice|thrice"
    r"|times|doubled?|(?:high|low)e(?:st|r)|best|worst|(?:dis)?advantage|re-?roll\w*|ignor\w*|using"
    r"|half|rarely|seldom|often|usually|different|immune|former|column|row|entry|number|fail\w*|succe\w*|day|night|later|next)\b|"
    r"n['’]t\b|[?%/×]|^(?:in|at|on|by|during|after|before|with|for|from)\b[^,:]*[,:]"
    # A number is harmless only if it counts something.
    rf"|[-+–] ?[0-9]|\bx[0-9]"
    rf"|(?:[0-9]|{DICE})(?![0-9,)]*(?: (?!in [0-9])|(?<=[0-9]))(?:[^\W\d]|{LINK}))"
)
_GOES_ON = re.compile(
    r"(?i)\bre-?roll|^(?:ignor|discard|skip)"
    r"|^(?:add|subtract|use|keep|take|treat|choose|pick)\b.*"
    r"\b(?:rolls?|results?|di(?:c?e)|one|them)\b"
    rf"|^(?:or|otherwise|else|only|unless|except|double)\b|^[-+] ?[0-9]"
    rf"|^(?:use|roll) (?:an? )?{DICE}$"
    r"|^(?:add|subtract) \W?[0-9]+(?:$| if| for| per)"
)
_TWICE_OVER = r"\b(?:duplicate|repeat|double|identical)\w*|\bthe same\b"
_THIS_ONE = r"\b(?:this|further|future|it|if)\b"
_SAYS_NOTHING = (
    r"\b(?:any|all|other|additional|results?|rolls?|entry|row|number|of|an?|the"
    r"|comes up|is|rolled|again)\b"
)


class Doubt(Exception):
    """Carries the words that might change a roll."""


def terms_of_links(sentence: str) -> list[Terms]:
    """How to roll on each table that a sentence links to."""
    shared: Terms = {}
    chance = _CHANCE_BEFORE.search(sentence) or _CHANCE_AFTER.search(sentence)
    if chance and sentence.count(LINK) == 1:
        shared["chance"] = _as_die(chance)
        sentence = sentence.replace(chance[0], " " * len(chance[0]), 1)
    order = _ORDER.search(sentence)
    start = order.start() if order else len(sentence)
    _require_plain(sentence[:start])
    found = [shared | {"is_in_place": not shared}] * sentence.count(LINK, 0, start)
    at = order.end() if order and order["verb"] else start
    while (link := sentence.find(LINK, at)) >= 0:
        at = _read_on(sentence, at, terms := dict(shared))
        if sentence[at:link].strip(" ,:"):
            raise Doubt(sentence[at:link])
        last = LINK not in sentence[link + 1 :]
        at = link + 1 if not last else _read_to_the_end(sentence, link + 1, terms)
        found.append(terms)
        if not last:
            at = _between_links(sentence, at)
    if order and (len(found) == sentence.count(LINK, 0, start) or _is_count_unclear(found[-2:])):
        raise Doubt(sentence[start:])
    return found


def terms_of_own(sentence: str) -> Terms | None:
    """How to roll on the row's own table again, if a sentence says to."""
    if not (again := _AGAIN.search(sentence)):
        return None
    _require_plain(sentence[: again.start() + 1])
    terms = {"times": _times(again) if again["times"] else "2" if again["twice"] else "1"}
    _read_to_the_end(sentence, again.end(), terms)
    return terms


def terms_after(sentence: str) -> Terms:
    """What a later sentence, such as “Reroll duplicates.”, adds to an order."""
    terms: Terms = {}
    goes_on = _GOES_ON.search(sentence) or _DIFFERENT.match(sentence)
    if goes_on and (rest := sentence[_read_on(sentence, 0, terms) :].strip()):
        raise Doubt(rest)
    return terms


def require_no_condition(sentence: str) -> None:
    """Doubt an order that follows a bare condition, such as “If it is night.”"""
    if re.match(r"(?i)(?:if|when|unless|only)\b[^,:]*$", sentence):
        raise Doubt(sentence)


def _between_links(sentence: str, at: int) -> int:
    joined = re.compile(r"(?i)(?: table)?(?:,? and|,? then|,)(?: then)?(?: roll\b)?").match(
        sentence, at
    )
    if not joined:
        raise Doubt(sentence[at:])
    return joined.end()


def _is_count_unclear(pair: list[Terms]) -> bool:
    """Whether two tables share one count, as in “Roll twice on [Gems] and [Beasts]”."""
    return len(pair) == 2 and pair[0].keys() != pair[1].keys() and "is_in_place" not in pair[0]


def _read_on(sentence: str, at: int, terms: Terms) -> int:
    """Take every clause that is understood, and give where they end."""
    while True:
        is_over = _PURPOSE.match(sentence, at) and LINK not in sentence[at:]
        if (found := _HOW_OFTEN.match(sentence, at)) and "times" not in terms:
            terms["times"] = _times(found)
        elif found := _MODIFIED.match(sentence, at):
            added = found["signed"] or found["up"] or f"-{found['down']}"
            terms["modifier"] = int(added.replace(" ", ""))
        elif found := _SKIPPING.match(sentence, at):
            terms |= _skipped(found["what"])
        elif found := _DIFFERENT.match(sentence, at):
            terms["differ"] = True
        elif is_over or not (found := _FILLER.match(sentence, at)):
            return at
        at = found.end()


def _read_to_the_end(sentence: str, at: int, terms: Terms) -> int:
    at = _read_on(sentence, at, terms)
    if purpose := _PURPOSE.match(sentence, at):
        comma = sentence.find(",", at + 1)
        _require_plain(sentence[purpose.end() : comma if comma >= 0 else None])
        return len(sentence) if comma < 0 else _read_to_the_end(sentence, comma, terms)
    if sentence[at:].strip(" ,:)"):
        raise Doubt(sentence[at:])
    return len(sentence)


def _times(found: re.Match[str]) -> str | int:
    word = found["times"].lower()
    return found.start("times") if word == DICE else _WORDS.get(word, word)


def _skipped(what: str) -> Terms:
    terms: Terms = {}
    rest = what.lower()
    for name, pattern in (("differ", _TWICE_OVER), ("skips", _THIS_ONE)):
        rest, found = re.subn(pattern, "", rest)
        terms |= {name: True} if found else {}
    rest = re.sub(r"(?<=[0-9])['’]?s\b", "", re.sub(_SAYS_NOTHING, "", rest))
    rest = re.sub(r"^(?:\s|,|and\b|or\b)+|(?:\s|,|\band|\bor)+$", "", " ".join(rest.split()))
    try:
        terms |= {"ignored": rest} if rest and read_bands(rest) else {}
    except RulesError as error:
        raise Doubt(what) from error
    # “Further results of 6” are those totals, and need not be this row.
    if rest and not re.search(r"(?i)\bthis (?:result|entry|row)", what):
        terms.pop("skips", None)
    if not terms:
        raise Doubt(what)
    return terms


def _as_die(chance: re.Match[str]) -> list[int]:
    most, sides = int(chance["percent"] or chance["most"]), int(chance["sides"] or 100)
    # A d66 has no 7, and so is not one chance in 66.
    if not 0 < most <= sides or sides in (1, 66, 666):
        raise Doubt(chance[0])
    return [most, sides]


def _require_plain(words: str) -> None:
    if doubt := _DOUBT.search(words):
        raise Doubt(words[doubt.start() :])
    if not knows_doubts() and len(re.findall(rf"\w+|{LINK}", words)) > 1:
        raise Doubt(words)
