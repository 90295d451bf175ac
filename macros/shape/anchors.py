"""Keeps the anchors of a split file alive at the address that the whole of it had."""

from macros.book.addresses import resolved
from macros.book.index import Index
from macros.html.tree import Element
from macros.markdown.dialects.marks import EMBED


def forward_anchors(root: Element, first: str, url: str, index: Index) -> None:
    """Send each anchor of a finished part, at `url`, on from the address of the `first`."""
    old, new = resolved("", first), resolved("", url)
    # A tool's own ids are in no link, and an embed's are copies.
    for each in root.descendants(lambda e: bool(e.parent and e.parent.tag in ("rb-tool", EMBED))):
        names = (each.attrs.get("id"), each.attrs.get("name") if each.tag == "a" else None)
        for anchor in filter(None, names):
            index.addresses.redirect(f"{old}#{anchor}", f"{new}#{anchor}")
            index.tables.moved.setdefault(f"{old}#{anchor}", f"{new}#{anchor}")
