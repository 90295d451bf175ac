"""Docsify's and mdBook's pages come out as those tools show them."""

import pytest

from site_tests.books import run, write_book
from site_tests.build.markdown.dialects.pages import body_of, html_of, links_of
from site_tests.build.written import Written

PRIVATE = "---\npublish: false\n---\nhush"


@pytest.mark.parametrize(
    ("dialect", "text", "shown"),
    [
        ("docsify", "!> *A*", '<div class="admonition warning rb-box"><p><em>A</em></p></div>'),
        ("docsify", "?> A", '<div class="admonition tip rb-box"><p>A</p></div>'),
        (
            "docsify",
            "> [!TIP|style:flat|label:B]",
            '<div class="admonition tip rb-box"><p class="admonition-title">B</p></div>',
        ),
        ("docsify", "## A :id=b {docsify-ignore}", '<h2 id="b">A</h2>'),
        (
            "docsify",
            "![A](a.png 'B :size=50x9')",
            '<p><img src="a.png" alt="A" title="B" width="50" height="9"></p>',
        ),
        ("docsify", "[A](b ':ignore :class=c')", '<p><a href="b" class="c">A</a></p>'),
        ("docsify", "[A](b ':disabled')", "<p><a>A</a></p>"),
        ("docsify", "A:fa-solid fa-dice:", "<p>A</p>"),
        ("mdbook", "Bulky\n  : Two slots", "<dl><dt>Bulky</dt><dd>Two slots</dd></dl>"),
        (
            "mdbook",
            '```admonish tip title="*Duck*" collapsible=true\nA\n```',
            '<details class="tip rb-box"><summary><em>Duck</em></summary><p>A</p></details>',
        ),
        (
            "mdbook",
            "```admonish\nA\n```",
            '<div class="admonition note rb-box"><p class="admonition-title">Note</p>'
            "<p>A</p></div>",
        ),
    ],
)
def test_what_is_shown(dialect, text, shown):
    assert html_of(dialect, text) == shown


@pytest.mark.parametrize(
    ("dialect", "link", "address"),
    [
        ("docsify", "rules/grab.md?id=hold-throw", "rules/grab.html#hold-throw"),
        ("docsify", "#/rules/grab?id=_2-hands", "rules/grab.html#2-hands"),
        ("docsify", "/rules/grab", "rules/grab.html"),
        ("docsify", "?id=here", "#here"),
        ("mdbook", "rules/grab.html#hold--throw", "rules/grab.html#hold-throw"),
        ("mdbook", "rules/index.html", "rules/README.html"),
    ],
)
def test_links(tmp_path, dialect, link, address):
    files = {"rules/grab.md": "## Hold & Throw\n## 2 Hands", "rules/README.md": "Rules"}
    page = Written(tmp_path, f"## Here\n[Grab]({link})", files, dialect=dialect)
    assert (links_of(page), page.faults) == ([address], [])


@pytest.mark.parametrize(("setting", "file"), [("", "a.md"), ("relativePath: true", "b/a.md")])
def test_docsify_s_links_start_from_the_top_unless_it_is_told(tmp_path, setting, file):
    files = {"index.html": setting, "a.md": "A", "b/a.md": "A", "_navbar.md": "A"}
    edition = Written(tmp_path, "A", files, dialect="docsify").book.edition
    assert edition.linker.target("a.md", "b/c.md").file == file
    assert edition.manuscript.own_files == {"index.html", "_navbar.md"}


def test_docsify_s_loader_does_not_take_the_home_page_s_place(tmp_path):
    files = {"index.html": "<script>window.$docsify = {}</script>", "README.md": "Welcome"}
    done = run(
        write_book(tmp_path, files, {"markdown_extensions": []}), "mkdocs", "build", "--strict"
    )
    assert done.returncode == 0, done.stderr
    assert "Welcome" in (tmp_path / "site" / "index.html").read_text("utf-8")


def test_docsify_includes_pages_fragments_and_code(tmp_path):
    files = {"a.md": "Roll 2d6.\n\n/// [x]\nPart\n/// [x]", "a.txt": "*Code*", "b.md": PRIVATE}
    options = [
        ("a.md", ""),
        ("a.md", ":fragment=x"),
        ("a.txt", ""),
        ("b.md", ""),
        ("b.md", ":type=code"),
    ]
    text = "\n\n".join(f"[A]({file} ':include {more}')" for file, more in options)
    page = Written(tmp_path, f"{text}\n\n[Gone](#/gone)", files, dialect="docsify")
    assert page.dice == ["2d6"]
    assert body_of(page).endswith("Part *Code* Gone")
    assert "hush" not in page.html
    assert [each[:3] for each in page.faults] == ["11:"]


PARTS = {
    "a.txt": "one\n<!-- ANCHOR: x -->\ntwo\n// ANCHOR: y\nthree\n// ANCHOR_END: x\nfour\n",
    "in/b.md": "{{#include ../a.txt:1}} %% hush %%",
    "private.md": PRIVATE,
    "loop.txt": "{{#include loop.txt}}",
}


@pytest.mark.parametrize(
    ("text", "shown", "cause"),
    [
        ("{{#include a.txt:3}} {{#include a.txt::1}} {{#include a.txt:7:}}", "two one four", ""),
        ("{{#include a.txt:x}}", "two three", ""),
        ("{{#title T}}{{#include in/b.md}}{{#include private.md}}", "one", ""),
        ("\\{{#include a}} `\\{{#title b}}`", "{{#include a}} {{#title b}}", ""),
        ("{{#include a.txt:z}}", "", "anchor"),
        ("{{#include gone.md}}", "", "gone.md"),
        ("{{#include loop.txt}}", "", "10 deep"),
        ("{{#quiz a.toml}}", "", "quiz"),
    ],
)
def test_mdbook_s_commands(tmp_path, text, shown, cause):
    page = Written(tmp_path, f"A\n\n{text}", PARTS, dialect="mdbook")
    assert body_of(page) == f"A {shown}".strip()
    assert [(each[:2], cause in each) for each in page.faults] == [("3:", True)] * bool(cause)


def test_mdbook_s_settings_and_classes(tmp_path):
    files = {"book.toml": "[output.html]\nmathjax-support = true"}
    text = '<div class="warning">\n\nSo \\\\( x^2 \\\\).\n\n</div>'
    page = Written(tmp_path, text, files, dialect="mdbook")
    assert "<msup><mi>x</mi><mn>2</mn></msup>" in str(page.all("admonition")[0])


def test_mdbook_publishes_only_the_chapters_of_its_menu(tmp_path):
    menu = "[Home](index.md)\n- [Grab](./rules/a%20grab.md)\n- [Later]()"
    files = {"SUMMARY.md": menu, "rules/a grab.md": "A", "part.md": "Part", "draft.md": "hush"}
    page = Written(tmp_path, "{{#include part.md}}", files, dialect="mdbook")
    assert sorted(page.book.edition.manuscript.notes) == ["index.md", "rules/a grab.md"]
    assert body_of(page) == "Part"
