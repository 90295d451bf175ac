"""Each page has one title, something to read, and every address that it ever had."""

import pytest

from macros.html.tree import HEADINGS
from macros.problems import Level
from site_tests.books import build, write_book
from site_tests.build.shape.shaped import (
    LONG_FILE,
    assert_book_has_its_shape,
    links,
    note,
    shaped,
    shaped_book,
)
from site_tests.build.written import Written


@pytest.mark.parametrize(
    ("dialect", "name", "text", "title"),
    [
        ("github", "fire-ball", "Text.", "Fire ball"),
        ("github", "spell", "### *Fire* &amp; ice\nText.", "Fire & ice"),
        ("github", "a", note("# Other", title=1984), "1984"),
        ("github", "rules", "# Combat\n# Magic", "Rules"),
        ("github", "witch", "![](a.png)\n# The Witch\n# Spells", "The Witch"),
        ("github", "ch01", "# Combat\n# Magic", "Combat"),
        ("github", "glare", "## Glare (cantrip)\n## Notes", "Glare (cantrip)"),
        ("github", "goblin", "## Goblin boss\n## Goblin cook", "Goblin"),
        ("github", "a", "# Bite {{ chance('d6') }}", "Bite"),
        ("obsidian", "Goblin", "## Stats\nWeak.", "Goblin"),
        ("obsidian", "Magic", "# MAGIC", "Magic"),
        ("obsidian", "One", "# ![[Two]]", "One"),
    ],
)
def test_titles(tmp_path, dialect, name, text, title):
    assert shaped(tmp_path, {f"{name}.md": text}, dialect).shape.pages["index.md"].title == title


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Text.", "h1 Orc"),
        ("### Orc\n#### Axe\n##### Edge", "h1 Orc #orc, h2 Axe #axe, h3 Edge #edge"),
        ("# War chief\nText.", "h1 War chief #war-chief"),
        ("# One\n## Axe\n# Two", "h1 Orc, h2 One #one, h3 Axe #axe, h2 Two #two"),
        ("#orcs\n# Orc\n# Two", "h1 Orc #orc, h2 Two #two"),
        ("![[Other]]", "h1 Orc #orc"),
        ("# ![[Other]]", "h1 Orc #orc"),
        ("```statblock\nname: Orc\nhp: 3\n```", ""),
        ("```statblock\nname: Elf\nhp: 3\n```", "h1 Orc"),
        ("> [!note] Orc\n> Text.", ""),
    ],
)
def test_a_title_is_printed_once(tmp_path, text, shown):
    files = {"Other.md": "# Orc\nText."}
    root = Written(tmp_path, note(text, title="Orc"), files, dialect="obsidian").root
    headings = [each for each in root.descendants() if each.tag in HEADINGS]
    assert [each.tag for each in headings].count("h1") == 1
    seen = (each for each in headings if not each.has_class("rb-unseen"))
    assert (
        ", ".join(f"{e.tag} {e.text} #{e.attrs.get('id', '')}".removesuffix(" #") for e in seen)
        == shown
    )


@pytest.mark.parametrize(
    ("text", "files", "added"),
    [
        ("# Test", {"a.md": "A"}, ["rb-contents"]),
        ("Text.", {"a.md": "A"}, []),
        ("%% hush %%", {}, ["rb-blank"]),
        ("![](a.png)", {"a.png": ""}, []),
        (note("Text.", has_children="true"), {"a.md": note(parent="Test")}, ["rb-contents"]),
        (note("Text.", has_toc="false"), {"a.md": note(parent="Test")}, []),
        ("[[a]]", {"a.md": note(parent="Test")}, []),
        (note(redirect_to="a.md"), {"a.md": "A"}, ["rb-away"]),
    ],
)
def test_what_a_page_is_given(tmp_path, text, files, added):
    page = Written(tmp_path, text, files, dialect="obsidian")
    assert [name for name in ("rb-contents", "rb-blank", "rb-away") if page.all(name)] == added


def test_a_catalogue_lists_files_and_not_the_pages_made_of_them(tmp_path):
    files = {"f/sub/a.md": "Text.", "f/b.md": note("## One\n## Two", split="true")}
    page = Written(tmp_path, '{{ catalogue("f") }}', files, dialect="obsidian")
    found = {each.attrs.get("href", "") for each in page.root.descendants()}
    assert {each for each in found if "f/" in each} == {"./f/sub/a.html", "./f/b.html"}


@pytest.mark.parametrize(
    ("meta", "flat", "moved"),
    [
        ({"permalink": "/x/y/"}, False, {"a/": "x/y/"}),
        ({"permalink": "/x/y/"}, True, {"a.html": "x/y/"}),
        ({"permalink": "x.html"}, False, {"a/": "x/", "x.html": "x/"}),
        ({"redirect_from": "[/x/, /b/]"}, False, {"x/": "a/"}),
        ({"redirect_to": "/c#Part"}, False, {"a/": "c/#part"}),
        ({"redirect_to": "/b/"}, True, {"a.html": "c.html"}),
    ],
)
def test_a_moved_address_leads_on(tmp_path, meta, flat, moved):
    files = {"index.md": "", "a.md": note(**meta), "b.md": note(redirect_to="c"), "c.md": "# Part"}
    shape = shaped(tmp_path, files, flat=flat).shape
    assert {old: new for old, new in shape.moved.items() if old[0] != "b"} == moved


@pytest.mark.parametrize(
    "meta",
    [
        {"redirect_to": "javascript:alert(1)"},
        {"redirect_to": "//example.com"},
        {"redirect_to": "/nowhere/"},
        {"redirect_to": "a.md"},
        {"redirect_from": "/../up/"},
        {"redirect_from": "/map.png/x/"},
        {"permalink": "/404.html"},
        {"permalink": "/:title/"},
        {"permalink": "/"},
        {"split": "yes please"},
        {"split": "true"},
    ],
)
def test_front_matter_that_cannot_be_followed_is_reported(tmp_path, meta):
    edition = shaped(tmp_path, {"index.md": "", "a.md": note(**meta), "map.png": ""})
    assert (set(edition.shape.pages), edition.shape.moved) == ({"index.md", "a.md"}, {})
    assert {(each.file, each.level) for each in edition.problems()} == {
        ("docs/a.md", Level.WARNING)
    }


def test_files_with_one_address_each_get_a_page(tmp_path):
    shape = shaped(tmp_path, ["a.md", "a/index.md", "a/README.md"]).shape
    assert set(shape.pages) == {"index.md", "a-2.md", "a/index.md", "a/readme.md"}


CHAPTERS = "".join(f"# {name}\n\n## In {name}\n\n{'word ' * 6000}\n\n" for name in ("One", "Two"))


@pytest.mark.parametrize(
    ("files", "option", "parts"),
    [
        ({}, None, ["One", "Two"]),
        ({}, False, []),
        ({"other.md": "word " * 6000}, None, []),
        ({"other.md": "word " * 6000, ".published": "book/one/"}, None, ["One", "Two"]),
        ({"other.md": "word " * 6000}, True, ["One", "Two"]),
        ({"book.md": note(CHAPTERS, split="false")}, True, []),
        ({"book.md": note(CHAPTERS, split=2)}, False, ["One", "In One", "Two", "In Two"]),
        (
            {"book.md": f"# Big\n{CHAPTERS.replace('# ', '## ')}# End\n"},
            None,
            ["Big", "One", "Two", "End"],
        ),
        (
            {
                "book.md": note(
                    "# A\n{% if 1 %}\n# B\n{% endif %}\n# C\n```\n# D\n```", title="Book", split=1
                )
            },
            None,
            ["A", "C"],
        ),
    ],
)
def test_which_files_are_split_and_where(tmp_path, files, option, parts):
    shape = shaped(tmp_path, {"index.md": "Hi", "book.md": CHAPTERS} | files, split=option).shape
    assert [each.title for each in shape.parts.get("book.md", [])[1:]] == parts


def test_a_part_has_the_footnotes_and_references_that_it_uses(tmp_path):
    edition = shaped(tmp_path, {"Saga.md": note(LONG_FILE, split="true")})
    _, town, wilds = (str(edition.manuscript.tree(e)[0]) for e in edition.shape.parts["Saga.md"])
    for markup, own, other in ((town, "First.", "Second"), (wilds, "Second", "First.")):
        assert (own in markup, other in markup) == (True, False)
        assert 'href="https://example.com/map"' in markup


def test_a_book_in_mkdocs_own_dialect_is_told_why_it_is_not_split(tmp_path):
    page = Written(tmp_path, "## One\n## Two", meta={"split": True})
    assert ["dialect: github" in each for each in page.faults] == [True]


def test_a_built_book_has_its_shape(tmp_path):
    assert_book_has_its_shape(site := build(shaped_book(tmp_path)))
    assert "A26" in links(site, "foes/a26/index.html", "md-nav--primary")


def test_an_authors_nav_wins(tmp_path):
    files = {"a/x.md": "[[b/]]", "b/y.md": note(permalink="/z/")}
    config = {"nav": [{"Why": "b/y.md"}, "a/x.md"], "validation": {"omitted_files": "warn"}}
    site = build(write_book(tmp_path, files, config, dialect="obsidian"))
    assert links(site, "index.html", "md-nav--primary") == ["Why", "X"]
