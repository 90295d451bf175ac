"""`[words](file ':include')`, which shows a page, a sound or a film in place of the link."""

from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from macros.markdown.dialects.docsify.options import OPTIONS
from macros.markdown.dialects.marks import EMBED, NOTE
from macros.markdown.dialects.tokens import remark

MEDIA = (".mp3", ".mp4", ".ogg")


def includes(md: MarkdownIt) -> None:
    """Read each such link that no text has replaced as an embed, or else leave it a link."""
    md.core.ruler.after("options", "includes", _embeds)


def included_by(token: Token) -> str | None:
    """The file of the book that a token includes, from its page's folder."""
    link = str(token.attrs.get("href", ""))
    is_here = "include" in token.meta.get(OPTIONS, ()) and "//" not in link
    return unquote(urlsplit(link).path).lstrip("/") if is_here else None


def _embeds(state: StateCore) -> None:
    for block in state.tokens:
        kept: list[Token] = []
        is_inside = False
        for token in block.children or ():
            file = included_by(token) or ""
            if file.lower().endswith((".md", *MEDIA)) and "fragment" not in token.meta[OPTIONS]:
                kept += Token("embed", EMBED, 1, {NOTE: file}), Token("embed_close", EMBED, -1)
                is_inside = True
            elif is_inside:
                is_inside = token.type != "link_close"
            else:
                kept.append(token)
                if "include" in token.meta.get(OPTIONS, ()):
                    remark(token, "This cannot be included, so it is shown as a link.")
        block.children = block.children and kept
