"""What the tools' templates share: limits on their work, and braces that are only text."""

from macros.markdown.verbatim import Hidden

DEEPEST = 10
MOST_LETTERS = 2_000_000
_BRACE = "\ue005"


def held(text: str) -> str:
    """Some text whose tags no template will see, until it is `released`."""
    return text.replace("{{", _BRACE * 2).replace("{%", f"{_BRACE}%")


def released(text: str) -> str:
    """A page in which all that was `held` shows as it was typed, and is no macro of ours."""
    if _BRACE not in text:
        return text
    hidden = Hidden()
    return hidden.shown(hidden.code(text).replace(_BRACE, "&#123;")).replace(_BRACE, "{")
