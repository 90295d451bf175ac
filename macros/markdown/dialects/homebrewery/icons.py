"""`:df_d20:` and `:fas_dragon:`: the icons of the Homebrewery's four fonts."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from macros.markdown.dialects.tokens import inline_rule, remark
from macros.problems import Level
from rules_engine.errors import quoted

ICON = r":(?P<font>df|ei|gi|fa[srb]?)_(?P<name>\w+):"
_ICON = re.compile(ICON)
_DIE = re.compile(r"(?:\w*dot_)?(?P<die>d\d+|f)(?:_(?P<face>\w+))?")
_FUDGE = {"minus": "−", "plus": "+", "zero": "0"}


def icons(md: MarkdownIt) -> None:
    """Read icons. A die is written out, so that it rolls."""
    md.inline.ruler.push("icon", inline_rule(_ICON, _icon))
    md.add_render_rule("icon", lambda html, all, at, *_: f"<i{html.renderAttrs(all[at])}></i>")


def _icon(state: StateInline, found: re.Match[str]) -> None:
    die = _DIE.fullmatch(found["name"]) if found["font"] == "df" else None
    if found["font"].startswith("fa"):
        classes = f"{found['font']} fa-{found['name'].replace('_', '-')}"
        state.push("icon", "i", 0).attrs["class"] = classes
    elif die and not die["face"]:
        state.push("text", "", 0).content = die["die"].replace("f", "dF")
    else:
        opening = state.push("label_open", "span", 1)
        opening.attrs["class"] = "rb-brew-label no-dice"
        words = _FUDGE.get(die["face"], die["face"]) if die else found["name"].replace("_", " ")
        state.push("text", "", 0).content = words
        state.push("label_close", "span", -1)
        if not die:
            remark(opening, f"The icon {quoted(found[0])} is shown as its name.", Level.NOTE)
