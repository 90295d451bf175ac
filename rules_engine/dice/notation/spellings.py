"""Lists the spellings of modifiers, with patterns that tell them from a label's words."""

from __future__ import annotations

import re

# The kind of modifier that each spelling is. A longer one comes before any that starts it.
KINDS = {
    **{"kh": "kh", "kl": "kl", "k": "kh", "dh": "dh", "dl": "dl", "d": "dl"},
    **{"!!p": "!!p", "!!": "!!", "!p": "!p", "!": "!", "xo": "xo", "x": "!", "e": "!", "ie": "!"},
    **{"rr": "r", "ro": "ro", "r": "r", "ir": "r", "cs": "cs", "tl": "cs", "t": "cs", "f": "f"},
    **{"min": "min", "mi": "min", "max": "max", "ma": "max", "u": "u"},
    **{"sa": "sa", "sd": "sd", "s": "sa"},
}
# The spellings after which a bare number is a threshold, not one face.
THRESHOLDS = {"t": ">=", "tl": "<=", "ie": ">=", "ir": "<="}
SIGNS = {">=": ">=", "<=": "<=", "≥": ">=", "≤": "<=", "==": "=", ">": ">", "<": "<", "=": "="}
COMPARISON = re.compile("|".join(SIGNS))
# “sdl1” sorts and then drops, and the “p” of “!pl1” is no penetration.
SPELLING = re.compile("|".join(KINDS).replace("sd|", "sd(?![hl0-9])|").replace("p|", "p(?![hl])|"))

# Letters are modifiers only if all of them are, so that the “d” of “dex” drops nothing.
_CONSONANTS = r"!|(?:k[hl]?|d[hl]?|xo?|ro?|cs|f)+(?![^\W\d])"
# With vowels they would spell “dex” and “trees”, so a run may have only one short spelling.
_PLAIN = r"(?:k[hl]|d[hl]|xo|r[or]|cs|min?|max?|(?:[kdrf]|tl?|ir)(?![^\W\d]))*"
_SHORT = r"(?:i?e|(?:u|s[ad]?)(?![0-9]))"
JOINED = re.compile(rf"{_CONSONANTS}|(?=[a-z])(?:u(?=s))?{_PLAIN}{_SHORT}?{_PLAIN}(?![^\W\d])")
# After a space, “min” may be minutes and “e” may start “e.g.”, so more must show.
_ENDS = r"(?=$|[+*)\]},<>=≥≤#\[]|[-/][0-9(]| (?! *\())"
SPACED = re.compile(
    rf"{_CONSONANTS}|i?e(?=[0-9(])|(?:i?e|u|s[ad]?){_ENDS}"
    r"|(?:min?|max?|tl?|ir)(?= ?-?[0-9]|\([0-9(]| ?\(-[0-9]|(?<=[tr])[<>=≥≤])"
)
# The same again, where a value's name may be what follows.
BEFORE_A_NAME = re.compile(r"(?:min?|max?|tl?|ir)(?: +|\( *)")

LESS_A_DIE = re.compile(r"- *([0-9]{0,4})([lh])(?!\w)")

NUMBER_WORDS = "one two three four five six seven eight nine ten".split()
_HOW_MANY = rf"(?:[0-9]{{1,9}}|{'|'.join(NUMBER_WORDS)})\b"
IN_WORDS = re.compile(
    r"(?:, *|(?<= ))(?:and +)?"
    r"(?P<verb>(?P<keep>keep(?:ing)?|take)|drop(?:ping)?|discard(?:ing)?|remove|ignore|minus)"
    rf"(?: +the)?(?: +(?P<before>{_HOW_MANY}))?"
    r"(?: *(?:(?P<high>high(?:est|er)?|best|top)|(?P<low>low(?:est|er)?|worst|bottom))\b)?"
    rf"(?(before)|(?: +(?P<after>{_HOW_MANY}))?)(?: +(?:die|dice|rolls?|results?)\b)?"
)
# “keep the top floor” and “drop one item” are labels, but no label goes on from “the lowest”.
CERTAIN_WORDS = re.compile(r"(?:keep|drop|discard).*(?:high|low)est|(?:keep|drop) +[0-9]")
MORE_WORDS = re.compile(r"(?:-| +)(?!adv|dis|with |and |keep|drop|[dw][0-9])[^\W\d]|['’:]")
