"""Jekyll's pages come out as kramdown's GFM parser and Just the Docs show them."""

import pytest

from macros.problems import BookError
from site_tests.build.markdown.dialects.pages import body_of, html_of, links_of
from site_tests.build.written import Written

NOTE = '<div class="admonition note rb-box"><p class="admonition-title">'


def row(cells, tag="td"):
    return f"<tr>{''.join(f'<{tag}>{each}</{tag}>' for each in cells.split(','))}</tr>"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("# A\n{: .no_toc #b }\nC", '<h1 class="no_toc" id="b">A</h1><p>C</p>'),
        ("A\n\n{: .x }\n{: .y }\nB", '<p>A</p><p class="x y">B</p>'),
        ("- a\n- b\n{: .x }", '<ul class="x"><li>a</li><li>b</li></ul>'),
        ("* {: .x} a", '<ul><li class="x">a</li></ul>'),
        ("> a\n{: .x}", '<blockquote class="x"><p>a</p></blockquote>'),
        ('{:out: target="_blank"}\n\n[a](b){:out}', '<p><a href="b" target="_blank">a</a></p>'),
        ("{: .note }\nA", f"{NOTE}Note</p><p>A</p></div>"),
        ("> A\n>\n> B\n{: .note-title }", f"{NOTE}A</p><p>B</p></div>"),
        ("A\n{: .highlight }", '<div class="admonition warning rb-box"><p>A</p></div>'),
        ("A\n{::comment}\nhush\n\nhush\n{:/comment}\nB", "<p>A</p><p>B</p>"),
        ("A{::comment}hush{:/}.", "<p>A.</p>"),
        ("{::nomarkdown}*a*{:/}", "*a*"),
        ("- a\n^\n- b", "<ul><li>a</li></ul><ul><li>b</li></ul>"),
        ("| a | b |\n| c |", f"<table><tbody>{row('a,b')}{row('c,')}</tbody></table>"),
        (
            "a | b\n-|-|-\n`|` | \\| | e\n| - | - |",
            f"<table><thead>{row('a,b,', 'th')}</thead>"
            f"<tbody>{row('<code>|</code>,|,e')}{row('-,-,')}</tbody></table>",
        ),
        ("| a |\n{: .x }", f'<div class="x"><table><tbody>{row("a")}</tbody></table></div>'),
        ("HP 4 | Armor 1", "<p>HP 4 | Armor 1</p>"),
        ("- a | b\n- c | d", "<ul><li>a | b</li><li>c | d</li></ul>"),
        ("Bulky\n: Two slots", "<dl><dt>Bulky</dt><dd>Two slots</dd></dl>"),
        ("4 HP, HPs\n\n*[HP]: Hits", '<p>4 <abbr title="Hits">HP</abbr>, HPs</p>'),
        (
            "1. a\n  - b\n    - c\n1. d",
            "<ol><li>a<ul><li>b<ul><li>c</li></ul></li></ul></li><li>d</li></ol>",
        ),
        ("1. a\n\n- b", "<ol><li>a</li></ol><ul><li>b</li></ul>"),
        ("A\n2. b", '<p>A</p><ol start="2"><li>b</li></ol>'),
        (
            '[*a*](b c.md "D") ![e](f g.png)',
            '<p><a href="b%20c.md" title="D"><em>a</em></a> <img src="f%20g.png" alt="e"></p>',
        ),
        ("**1-**Run, **2-**Hide", "<p><strong>1-</strong>Run, <strong>2-</strong>Hide</p>"),
        ("<p></p>\n*a*", "<p></p><p><em>a</em></p>"),
        ("<br>\n## A", "<p><br></p><h2>A</h2>"),
        ("<div>\n\n    <b>*a*</b>\n</div>", "<div>\n    <b>*a*</b></div>"),
        (
            '{::options parse_block_html="true" /}\n<div>\n*a*\n</div>',
            "<div><p><em>a</em></p></div>",
        ),
        ("1--3 --- $a$ and $b$", "<p>1–3 — $a$ and $b$</p>"),
    ],
)
def test_what_is_shown(text, shown):
    assert html_of("jekyll", text).replace("\n", "") == shown.replace("\n", "")


def test_maths_takes_two_dollars():
    assert "<msup><mi>x</mi><mn>2</mn></msup>" in html_of("jekyll", "So $$x^2$$.")


def test_contents_list_the_headings_and_their_old_anchors_land(tmp_path):
    text = (
        '# Book\n{: .no_toc }\n\n<details markdown="block">\n  <summary>Contents</summary>\n'
        "  {: .text-delta }\n- TOC\n{:toc}\n</details>\n\n## Harm & Scars\n### Бой\n## Mine {#mine}"
    )
    page = Written(tmp_path, text, dialect="jekyll")
    assert page.all("rb-headings")[0].text == "Harm & Scars Бой Mine"
    assert links_of(page) == ["#harm-scars", "#_1", "#mine"]
    assert [each.attrs["id"] for each in page.all("rb-also")] == ["harm--scars", "бой"]
    assert not page.faults


def test_contents_cover_a_file_that_is_split(tmp_path):
    text = "---\nsplit: 2\n---\n- TOC\n{:toc}\n\n## One\nA\n### Two\nB\n## Three\nC"
    page = Written(tmp_path, text, dialect="jekyll")
    assert page.all("rb-headings")[0].text == "One Two Three"
    assert links_of(page)[1].endswith("one.html#two")


def test_the_theme_s_callouts_buttons_and_labels(tmp_path):
    config = "callouts: {lore: {title: Legend, color: purple}}"
    text = "{: .lore }\nOnce.\n\n[Go](https://example.com){: .btn }\n\nNew\n{: .label }"
    page = Written(tmp_path, text, {"_config.yml": config}, dialect="jekyll")
    shown = [page.all(name)[0].text for name in ("example", "rb-link-button", "rb-tag")]
    assert shown == ["Legend Once.", "Go", "New"]


@pytest.mark.parametrize(
    ("link", "address"),
    [
        ("/rules/grab", "rules/grab.html"),
        ("/its-repository/rules/grab", "rules/grab.html"),
        ("/game/rules/grab/#hold--throw", "rules/grab.html#hold-throw"),
        ("https://example.com/game/rules/grab.html", "rules/grab.html"),
        ("https://example.com/", "https://example.com/"),
        ("https://example.com/game/shop", "https://example.com/game/shop"),
        ("https://example.com.au/rules/grab", "https://example.com.au/rules/grab"),
        ("{{ site.baseurl }}{% link rules/grab.md %}", "rules/grab.html"),
        ("{{ site.url }}{{ site.baseurl }}/rules/grab", "rules/grab.html"),
        ("{{ '/rules/grab' | relative_url }}", "rules/grab.html"),
        ("{{ 'rules/grab' | absolute_url }}", "rules/grab.html"),
    ],
)
def test_links(tmp_path, link, address):
    files = {
        "_config.yml": "url: https://example.com\nbaseurl: /game",
        "rules/grab.md": "## Hold & Throw",
    }
    page = Written(tmp_path, f"[Grab]({link})", files, dialect="jekyll")
    assert (links_of(page), page.faults) == ([address], [])


CONFIG = """
exclude: [notes, "*.todo.md"]
collections: {foes: {output: true}, parts: {output: false}}
defaults:
  - {scope: {path: gm}, values: {published: false}}
  - {scope: {path: "", type: foes}, values: {parent: Foes}}
"""
PUBLIC = ("_foes/wolf.md", "_posts/2020-01-02-first-news.md", "gm/advice.md", "index.md")
OTHERS = (
    "notes/a.md a.todo.md _parts/a.md _drafts/a.md _includes/a.md _site/a.md gm/plot.md".split()
)


def test_only_what_jekyll_publishes_is_published(tmp_path):
    files = {
        **dict.fromkeys(PUBLIC[:2], "Seen"),
        **dict.fromkeys((*OTHERS, "Gemfile", "_layouts/a.html"), "hush"),
        "gm/advice.md": "---\npublished: true\n---\nSeen",
        "_parts/b.md": "---\npublished: false\ntitle: hush\n---\nhush",
        "_parts/c.md": "---\ntitle: Part\n---\nSeen %% hush %%",
        "_config.yml": CONFIG,
    }
    text = (
        "{% for p in site.pages %}{{ p.path }} {% endfor %}{% include_relative gm/plot.md %}"
        "{% for p in site.documents %}{{ p.url }} {% endfor %}[Plot](/gm/plot) "
        "{% for p in site.parts %}{{ p.title }}{{ p.content | strip_html }}{% endfor %}"
    )
    page = Written(tmp_path, text, files, dialect="jekyll")
    manuscript = page.book.edition.manuscript
    assert sorted(manuscript.notes) == list(PUBLIC)
    assert not manuscript.attachments.paths
    assert manuscript.notes["_foes/wolf.md"].meta["parent"] == "Foes"
    assert body_of(page) == (
        "gm/advice.md index.md /foes/wolf.html /parts/c.html /2020/01/02/first-news.html "
        "Plot PartSeen"
    )
    assert not page.faults


def test_settings_that_cannot_be_read_stop_the_build(tmp_path):
    with pytest.raises(BookError, match=r"_config\.yml:2: "):
        Written(tmp_path, "A", {"_config.yml": "a: b\nexclude: x: y"}, dialect="jekyll")
