"""The emphasis, code and links of a line of Markdown from a data file. Raw HTML stays text."""

import re
from collections.abc import Callable
from functools import cache
from urllib.parse import quote

from markdown import Markdown

from macros.html.tree import Element, Node, parse
from macros.markdown.wiki_names import WIKI_LINK, parts_of, words_for
from rules_engine.views.markup import Html, join, tag

_KEPT = frozenset({"em", "strong", "code", "br"})
_SAFE = re.compile(r"https?://|mailto:|[^:]*$")
# Obsidian's own links name a note, which is no address.
_WIKI_LINK = re.compile(r"!?\[\[(?:[^\]|]*\\?\|)?([^\]]*)\]\]")


@cache
def _reader() -> Markdown:
    md = Markdown(extensions=["nl2br"])
    md.preprocessors.deregister("html_block")
    for name in ("html", "entity", "image_link", "image_reference", "short_image_ref", "automail"):
        md.inlinePatterns.deregister(name)
    for name in "indent code hashheader setextheader hr olist ulist quote reference".split():
        md.parser.blockprocessors.deregister(name)
    return md


def without_wiki_links(value: object) -> str:
    """A value as text, with only the words of each of Obsidian's links."""
    return _WIKI_LINK.sub(r"\1", str(value))


def as_markdown_links(text: str) -> str:
    """Some text with each of Obsidian's links written as Markdown's."""

    def written(link: re.Match[str]) -> str:
        target, words = parts_of(link["inside"])
        return f"[{words or words_for(target)}]({quote(target, safe='/#')})"

    return WIKI_LINK.sub(written, text)


def inline_markdown(text: str, address_of: Callable[[str], str | None]) -> Html:
    """Some text as markup. `address_of` gives the address for a link, if it has one."""
    text = re.sub(r"(?i)<br */?>|\n+", "\n", without_wiki_links(text))
    if not re.search(r"[*_`\[\n\\]", text):
        return join(text)

    def kept(node: Node) -> Html:
        if not isinstance(node, Element):
            return Html(node)
        inside, link = join(map(kept, node.children)), node.attrs.get("href", ":")
        if node.tag == "a" and _SAFE.match(link) and (address := address_of(link)) is not None:
            return tag("a", inside, href=address)
        return tag(node.tag, inside) if node.tag in _KEPT else inside

    return kept(parse(_reader().reset().convert(text)))
