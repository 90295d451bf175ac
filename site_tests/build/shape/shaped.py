"""The shape of some files, with no host. Also one book of every shape, for both builders."""

import re

from macros.book.settings import Settings
from macros.html.tree import parse
from macros.pipeline import Book
from site_tests.books import write_book


def note(text="Text.", **meta):
    return "".join(["---\n", *(f"{key}: {value}\n" for key, value in meta.items()), "---\n", text])


def shaped(folder, files, dialect="github", **settings):
    """A book that has gathered some files. Given only their names, each has a little text."""
    files = files if isinstance(files, dict) else dict.fromkeys(files, "Text.")
    write_book(folder, files)
    book = Book(
        Settings("Test", folder / "mkdocs.yml", folder / "docs", dialect=dialect, **settings)
    )
    pages = {k: book.index.left_out.sift(k, v.encode()) for k, v in files.items() if ".md" in k}
    book.gather({k: v for k, v in pages.items() if v is not None}, files.keys() - pages.keys())
    return book.edition


def menu(entry):
    """The labels under an entry, with each section's in brackets."""
    return ", ".join(
        f"{each.label} ({menu(each)})" if each.children else each.label for each in entry.children
    )


def table(title, row):
    return f"## {title}\n\n| d4 | {title} |\n|-|-|\n| 1-4 | {row} |\n\n"


LONG_FILE = (
    "# Saga\n\nSee [the end](#notes-1) and [a table](#loot-table).\n\n{% set sides = 8 %}\n\n"
    f'## Town\n\nA[^a] [map][m].\n\n### Notes\n\n{{{{ clock("Alarm", 4) }}}}\n\n'
    f"#{table('Loot', 'Gold')}"
    "## Wilds\n\nB[^b] rolls 1d{{ sides }}.\n\n### Notes\n\n"
    f'{{{{ clock("Alarm", 6) }}}}\n\n#{table("Loot", "[more](#loot-table)")}'
    "[^a]: First.\n[^b]: Second, on a [map][m].\n\n[m]: https://example.com/map\n"
)
FILES = {
    "1 <b> & co.md": "See [rules](rules/) and [old](/old/path/).",
    "rules.md": "",
    "rules/10-magic.md": note(permalink="/spells/", redirect_from="/old/path/"),
    "rules/02-dice.md": "### Dice\n\nRoll.\n\n#### Pools\n\nMore.",
    "rules/# First.md": "Text.",
    "rules/shop.md": note("hush", redirect_to="https://example.com/?a=1&b=2"),
    "gear/index.md": note("hush", publish="false"),
    "gear/gear.md": "All of it.",
    "Saga.md": note(LONG_FILE, split="true"),
    **{f"foes/{chr(97 + n % 26)}{n}.md": "Text." for n in range(80)},
}


def shaped_book(folder, **config):
    return write_book(folder, FILES, {"markdown_extensions": [], **config}, dialect="github")


def links(site, name, within):
    """The words of each link in the part of a built page that has a class."""
    elements = parse((site / name).read_text("utf-8")).descendants()
    part = next(each for each in elements if each.has_class(within))
    inside = part.descendants(lambda each: each.has_class("md-nav--secondary"))
    return [each.text for each in inside if each.tag == "a" and each.text]


def assert_book_has_its_shape(site):
    def text(name):
        return (site / name / "index.html").read_text("utf-8")

    top = ["1 <b> & co", "Foes", "Gear", "Rules", "Saga"]
    assert links(site, "index.html", "rb-contents") == top
    assert links(site, "index.html", "md-nav--primary") == ["Home", *top]
    rules = ["First", "Dice", "Magic", "Shop ↗\ufe0e"]
    assert links(site, "rules/index.html", "md-nav--primary") == ["Home", *top[:4], *rules, "Saga"]
    in_menu = ["Home", *top[:2], "All pages", *top[2:]]
    assert links(site, "foes/index.html", "md-nav--primary") == in_menu
    assert len(links(site, "foes/index.html", "rb-contents")) == 26 + 80
    assert "<b>" not in text("1 <b> & co")
    assert "<title>1 &lt;b&gt; &amp; co - Test" in text("1 <b> & co")
    assert re.findall(r'href="[./]*(rules/|spells/)">(?:rules|old)<', text("1 <b> & co")) == [
        "rules/",
        "spells/",
    ]
    assert re.search(r'href="[^"]*/%23%20First/"', text("rules/02-dice"))
    for old, new in [
        ("old/path", "../../spells/"),
        ("rules/10-magic", "../../spells/"),
        ("gear", "../gear/gear/"),
    ]:
        assert f'url={new}"' in text(old)
    head, _, body = text("rules/shop").partition("</head>")
    assert 'content="0; url=https://example.com/?a=1&amp;b=2"' in head
    assert '<a href="https://example.com/?a=1&amp;b=2">' in body
    for name, ids in [
        ("Saga/town", "notes alarm-clock loot-table"),
        ("Saga/wilds", "notes_1 alarm-clock-2 loot-table-2"),
    ]:
        assert set(ids.split()) <= set(re.findall(r' id="([^"]+)"', text(name)))
    assert not any(b"hush" in page.read_bytes() for page in site.rglob("*.html"))
