"""Recognises other dice rollers' notation, and says how to write it in ours."""

from __future__ import annotations

import re
from itertools import accumulate

from rules_engine.dice.letter import lettered
from rules_engine.dice.notation.scanner import Scanner
from rules_engine.dice.notation.spellings import COMPARISON, SIGNS
from rules_engine.dice.notation.syntax import COMPARISONS, Group, Modifier, Term
from rules_engine.language import Wording, tr

_COMMAND = re.compile(r" *[/!.](?:roll|r|gmroll|gmr|gr)(?![a-ce-vx-z])", re.IGNORECASE)
_INLINE = re.compile(r"( *\[\[)(.*)(\]\] *)")
_SIGNED_D20 = re.compile(r" *([+-])d20(?![0-9])")
_MOST_FACES_WRITTEN = 20
_FEW = r"(?:\d+|two|three|four)"
_TAKE = r"(?:(?:and )?(?:keep|take|use|read)(?:ing)? )?(?:the )?"
_LOOK = r"(?:(?:with|for|on|any|no|a|count(?:ing)?) )*"
_FACES = r"(?:\d+'?s|ones|twos|threes|fours|fives|sixes|tens|evens|odds)"
# Translators: Only English words are read after dice, so give the example as 4d6dl1 + 2.
_MISPLACED = Wording("Put a keep or a drop straight after its dice: 4d6 drop the lowest + 2.")

# Modifiers of other rollers that we do not read. They are never a label.
_FOREIGN = {
    r"cf ?[<>=]*\d+": Wording(
        "Leave out cf, which only marks a fumble. To subtract failures: 10d6>=5f1."
    ),
    r"ds\d+": Wording("To count a face twice, give the die its scores: 5d{scores}."),
    r"ra ?(?P<n>[<>=]*\d+)": Wording("To roll again once and add it, write xo{n}."),
    r"rg(?P<n>\d+)": Wording("To reroll high dice once, write ro>={n}."),
    r"irg(?P<n>\d+)": Wording("To reroll high dice until they pass, write r>={n}."),
    r"p(?P<end>[hl]) ?(?P<n>\d+)": Wording("To drop dice, write d{end}{n}."),
    r"km\d+": Wording("To keep the middle dice, drop from both ends: 5d6dh1dl1."),
    r"(?-i:b)(?P<n>\d+)\b": Wording(
        "To count botches, write cs<={n}. To subtract them from a count, f<={n}."
    ),
    r"(?-i:i)\d+\b": Wording("Dice cannot implode. Subtract the second die as a roll of its own."),
    r"adv(?P<n>\d+)": Wording("Add the extra dice to the roll, and drop as many: dl{n}."),
    r"dis(?P<n>\d+)": Wording("Add the extra dice to the roll, and drop as many: dh{n}."),
    r"(?-i:uo)\b": Wording("To reroll dice until all differ, write u."),
    r"(?<! )mt|(?-i:mt)\d": Wording("Matches are not counted. To see them, sort the dice with s."),
    rf"highest$|(?:highest|best) {_FEW}$": Wording(
        "To keep the highest dice, write kh after them: 4d6kh3."
    ),
    rf"lowest$|(?:lowest|worst) {_FEW}$": Wording(
        "To keep the lowest dice, write kl after them: 2d20kl1."
    ),
    r"re-?roll(?:ing)? (?:the |all |any )?(?:\d|ones\b)": Wording(
        "To reroll ones, write r1 after the dice, or ro1 to do it once."
    ),
    r"explod(?:e|es|ing)(?: on| the)?(?: \d| sixes| tens|(?: dice)?$)": Wording(
        "To explode dice, write ! after them: 3d6!, or 3d6!>=5."
    ),
    r"(?:and )?(?:keep|drop)(?:p?ing)? (?:the )?(?:\d+$|(?:high|low)(?:est\b|er$|$))": _MISPLACED,
    r"(?:and )?(?:take|discard|remove|ignore|minus) (?:the )?(?:high|low)est$": _MISPLACED,
    rf"(?:{_TAKE}(?:middle|median|mid)|km)(?: (?:{_FEW}|one|die|dice))*$": Wording(
        "To keep the middle dice, drop from both ends: 5d6dh1dl1."
    ),
    rf"{_LOOK}(?:doubles?|triples?|pairs?|match(?:es|ing)?|{_FEW} of a kind)$": Wording(
        "Matching dice have no notation. For doubles on two dice, write (1d6-1d6)=0."
    ),
    rf"{_TAKE}(?:(?:high|low)(?:est|er)?|best|worst|top|bottom)(?: (?:{_FEW}|one|die|dice|of))*$": (
        Wording("To keep some of the dice, write kh or kl after them: 4d6kh3, or 2d20kl1.")
    ),
    rf"(?:count(?:ing)? (?:the )?(?:{_FACES}|hits|successes|\d+)|{_FACES}|successes|hits on \d+\+?)"
    r"(?: (?:and|or|on|more|higher|up|\d+s?\+?))*$": Wording(
        "To count dice, write a comparison after them: 10d6>=5."
    ),
    r"(?:(?:at (?:least|most)|over|under|above|below) \d+"
    r"|(?:more|less) than \d+)$": Wording("To check the total, write a comparison: (2d6)>=7."),
    r"(?:half|squared|averaged?|mean|twice|thrice|\w+ times)$": Wording(
        "To scale a total, write * or /. To roll again, add the dice: 2d6+2d6."
    ),
    r"min? ?(?P<n>\d+)$": Wording("For a least total, write max(1d4-2, {n})."),
    r"max? ?(?P<n>\d+)$": Wording("For a greatest total, write min(2d6+2, {n})."),
}
_SCORES = "{0,0,0,0,0,0,1,1,1,2}"
# What is refused in any case, and has a better reason than that it is not notation.
_SLIPS = {
    r"(?<=!)o": Wording("To explode once, write xo."),
    r"[;,] *(?:\d*[dw][\d%f]|\d+x)": Wording(
        "This is several rolls. Put ; between them, in the dice tray or on the command line."
    ),
    r"(?<=\d)x ?\d*[dw][\d%f]": Wording(
        "To multiply, write * or ×. To repeat a roll, write 6x 4d6 in the dice tray or on the "
        "command line."
    ),
    r"\^": Wording("There are no powers. Multiply with *."),
    r"%": Wording("There are no remainders. Divide with /, which rounds down."),
}


def unwrapped(text: str) -> str:
    """Blank out `/r` and `[[…]]` round a roll, so that every other character keeps its place."""
    if (inline := _INLINE.fullmatch(text)) and _is_balanced(inline[2]):
        text = f"{' ' * len(inline[1])}{inline[2]}{' ' * len(inline[3])}"
    command = _COMMAND.match(text)
    return " " * command.end() + text[command.end() :] if command else text


def _is_balanced(text: str) -> bool:
    return min(accumulate((each == "[") - (each == "]") for each in f" {text}")) == 0


def our_form(text: str, start: int) -> str:
    """How to write what the rest of a text seems to mean, if it is another roller's notation."""
    for pattern, advice in (_FOREIGN | _SLIPS).items():
        if found := re.compile(pattern, re.IGNORECASE).match(text.rstrip(), start):
            return tr(advice, scores=_SCORES, **found.groupdict())
    return ""


def sign_hint(text: str) -> str:
    """The line for `+d20` and `-d20`, which some rollers read as advantage and disadvantage."""
    found = _SIGNED_D20.match(text)
    if not found:
        return ""
    if found[1] == "+":
        return tr("+d20 is one die here. For advantage, write d20 adv.")
    return tr("-d20 is one die here. For disadvantage, write d20 dis.")


def modifier_hint(scanner: Scanner, owner: Term | Group, spelling: str, modifier: Modifier) -> str:
    """The line for a modifier that has just been read, if other rollers read it differently."""
    written = scanner.text[modifier.position + len(spelling) : scanner.at].strip()
    if spelling == "cs":
        return tr("cs counts dice here. If it only marks a critical, leave out cs{n}.", n=written)
    if spelling == "r":
        return tr("r rerolls until the die passes. To reroll once, write ro{n}.", n=written)
    if spelling == "x" and written.isdigit():
        return tr("x{n} explodes on {n} here. To multiply, write *{n}.", n=written)
    if spelling == "e":
        condition = f">={written}" if written.isdigit() else written
        return tr("e explodes again and again. To explode once, write xo{n}.", n=condition)
    if spelling == "k" and not written and (sign := COMPARISON.match(scanner.text, scanner.at)):
        if dice := _only_passing(owner, SIGNS[sign[0]], scanner.text[sign.end() :]):
            return tr(
                "k keeps the highest die here. To add up the dice that pass, write {dice}.",
                dice=lettered(dice),
            )
        return tr(
            "k keeps the highest die here. To add up the dice that pass, write the other faces "
            "as 0, as in {dice}.",
            dice=lettered("4d{0,0,0,4,5,6}"),
        )
    return ""


def _only_passing(owner: Term | Group, compare: str, rest: str) -> str:
    """Dice whose failing faces are blank, if they are few enough to write."""
    number = re.match(r" *([0-9]{1,9})", rest)
    if number and isinstance(owner, Term):
        count, sides = owner.dice, owner.die
        if isinstance(count, int) and isinstance(sides, int) and sides <= _MOST_FACES_WRITTEN:
            passes = COMPARISONS[compare]
            faces = (str(face * passes(face, int(number[1]))) for face in range(1, sides + 1))
            return f"{int(count)}d{{{','.join(faces)}}}"
    return ""
