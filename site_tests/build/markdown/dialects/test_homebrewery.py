"""A brew keeps its words and its boxes, and loses what only served a printed page."""

import re

import pytest

from macros.markdown.dialects.choice import choose
from macros.markdown.dialects.dialect import Surroundings
from macros.markdown.dialects.homebrewery.dialect import Homebrewery
from macros.markdown.dialects.tokens import Reading
from macros.problems import Level
from site_tests.build.markdown.dialects.pages import NOWHERE
from site_tests.build.written import Written

BREW = Homebrewery(NOWHERE)
NOTE, MONSTER = '<div class="box">', '<div class="rb-stat-block monster">'
TERMS, BESIDE = '<dl class="terms">', '<dd class="beside">'


def read(text):
    """A brew's HTML with no working attributes or gaps between tags, and the lines of warnings."""
    reading = Reading("a.md", BREW.settings_in(text))
    html = BREW.html(BREW.filled_in(text, reading, Surroundings({}, lambda _: None)), reading)
    html = re.sub(r' data-rb-[\w-]+="[^"]*"|rb-brew-', "", html)
    html = re.sub(
        r" ?(</?(?:p|div|h\d|[dou]l|d[td]|li|t\w+)\b[^>]*>) ?", r"\1", re.sub("[ \n]+", " ", html)
    )
    return html.strip(), [each.line for each in reading.remarks if each.level is Level.WARNING]


def brew(folder, text):
    return Written(folder, text, dialect="homebrewery")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("{{note\n##### Tip\n- a\n}}\nb", f"{NOTE}<h5>Tip</h5><ul><li>a</li></ul></div><p>b</p>"),
        ("a\n{{monster, frame\n{{note\nb\n}}\n}}", f"<p>a</p>{MONSTER}{NOTE}<p>b</p></div></div>"),
        ("{{wide\n    {{note\n        a\n    }}\n}}", f"{NOTE}<p>a</p></div>"),
        ("{{note\na}}\n\nb", f"{NOTE}<p>a</p></div><p>b</p>"),
        ("{{note *a*}}", f"{NOTE}<em>a</em></div>"),
        ("```\n{{note\n\\page\n```", "<pre><code>{{note \\page </code></pre>"),
        (
            '{{pen,#b,color:red,font-family:"a b" *c* {{ d}}}}',
            '<p><span class="pen" id="b" style="--brew-ink:red"><em>c</em> d</span></p>',
        ),
        ("a{{width:100px}}b {{color:white,font-size:9px c}}", "<p>a b c</p>"),
        ("*a* {color:#D35400}", '<p><em style="--brew-ink:#d35400">a</em></p>'),
        ("## A\n{text-align:center,top:0}", '<h2 style="text-align:center">A</h2>'),
        ("![a](b){width:9px}", '<p><img src="b" alt="a" style="max-width:min(9px,100%)"></p>'),
        ("a {b} *c* {1d6,1d8} d {width:9px}", "<p>a {b} <em>c</em> {1d6,1d8} d</p>"),
        (
            "a\n**B** :: c::d\n:::\ne",
            f"<p>a</p>{TERMS}<div><dt><strong>B</strong></dt>{BESIDE}c::d</dd></div></dl><p>e</p>",
        ),
        ("A\n::b\nc\n::d", f"{TERMS}<div><dt>A</dt><dd>b c</dd><dd>d</dd></div></dl>"),
        ("`a::b` :df_d6::df_d8:", "<p><code>a::b</code> d6d8</p>"),
        ("a\n:\nb\n\\column\nC\n\\page{wide}\nD", "<p>a</p><p>b</p><p>C</p><p>D</p>"),
        ("Half a\n\n\\pagebreakNum\n\nline\n```\n```\ngoes on", "<p>Half a line goes on</p>"),
        ("A.\n\n======\n\nB. \\columnbreak", "<p>A.</p><p>B.</p>"),
        ("1^st^ H^^2^^O 2 ^ 3:>>4--5", "<p>1<sup>st</sup> H<sub>2</sub>O 2 ^ 3\xa0\xa04–5</p>"),
        (":-: a", '<p style="text-align:center">a</p>'),
        (":df_d20_17:", '<p><span class="label no-dice">17</span></p>'),
        ("___\n___\n>## Rat\n>___\n> a", f"{MONSTER}<h2>Rat</h2><hr><p>a</p></div>"),
        ("> #####Tip\n> a", f"{NOTE}<h5>Tip</h5><p>a</p></div>"),
        ("<div class='wide'>\n## A\n    \n*b*\n</div>", "<h2>A</h2><p><em>b</em></p>"),
        ("<div class='note'>*a*</div>\nb", f"{NOTE}<p><em>a</em></p></div><p>b</p>"),
        ("<div class='note' />\n\nA\n\\page\nB\n</div>", f"{NOTE}<p>A</p></div><p>B</p>"),
        ("{{note\n<p>a</p>\n}}\n<br>\n*b*", f"{NOTE}<p>a</p></div><p><em>b</em></p>"),
        ("<style>\n\nbody {display:none}\n</style>\na", "<p>a</p>"),
        ("```metadata\ntitle: A\n```\n\n```css\np {top:0}\n```\n\nb", "<p>b</p>"),
        ("a\n{{pageNumber,auto}}\n{{footnote Part 1 | Rats}}\n{{watercolor2}}", "<p>a</p>"),
        ("{{footnote\nOnce a day.\n}}", '<div class="small"><p>Once a day.</p></div>'),
        ("<div class='footnote'>\n\nA rule", "<p>A rule</p>"),
        ("# Contents\n{{toc\n- [{{ A}}{{ 2}}](#p9)\n}}\n\\page\nA", "<p>A</p>"),
        ("{{imageMaskEdge1\n![](a.png)\n}}\n{{artist,top:0\nB\n}}", ""),
        ("![](map.png){position:absolute}", '<p><img src="map.png" alt=""></p>'),
        ("{{position:absolute,width:9px\nA rule\n}}\n{{display:none B}}", "<p>A rule</p>"),
        (
            "{{frontCover}}\n{{logo ![](l)}}\n\n![](c){position:absolute}\n# A\n## B\n___\n"
            "\\page\n{{insideCover}}\n# A\n## B",
            '<h1>A</h1><p><img src="c" alt=""></p><p class="subtitle">B</p>',
        ),
        (
            "[a](#p2) [b](#p3)\n\\page\n## C\n\\page\nD",
            '<p><a href="#p2">a</a> <a href="#p3">b</a></p><h2>C<span id="p2"></span></h2>'
            '<span id="p3"></span><p>D</p>',
        ),
        ("$[a b] `$[a b]`\n\n[a b]: *c* d", "<p><em>c</em> d <code>$[a b]</code></p>"),
        (
            "<img src=a>\n<div class='cover-header'>B</div>\n\n<br> #1",
            "<h1>B</h1><img src=a><p>#1</p>",
        ),
        ("- a\n\\column\n- b :skull:", "<ul><li>a</li><li>b 💀</li></ul>"),
        ("| | |\n|-|-|\n|a|b|", "<table><tbody><tr><td>a</td><td>b</td></tr></tbody></table>"),
        ("## A {#b}", '<h2 id="b">A</h2>'),
        ("{{toc\n# A\n}}\n\\page\n[B](#p1)", '<span id="p1"></span><p><a href="#p1">B</a></p>'),
        ("#Rats", "<h1>Rats</h1>"),
        (
            f"<h3>A<span>\n\n    {'b' * 200}\n</span></h3>",
            f'<h3>A</h3><div class="small"><p>{"b" * 200}</p></div>',
        ),
        (
            "|a <div style='position:absolute'>b</div>|\n|-|",
            '<div class="small">b</div><table><thead><tr><th>a</th></tr></thead></table>',
        ),
        ("$[n](1) $[n]($[n + 1]) $[toRomansLower(n * 7)]", "<p>1 2 xiv</p>"),
        ("[str]: 7\n\n$[signed(floor((str - 10) / 2))] $[2^3 / 5]", "<p>-2 1.6</p>"),
        ("A.\n\\page\n$[HB_pageNumber] $[toChar(27)]", "<p>A.</p><p>2 AA</p>"),
        (
            "| A | B ||\n| c ^| d | e |\n|-|--50%--|-|\n| 1 | 2^nd^| f |\n| ^| g ||",
            '<table><thead><tr><th rowspan="2">A c</th><th colspan="2">B</th></tr><tr><th>d</th>'
            '<th>e</th></tr></thead><tbody><tr><td rowspan="2">1</td><td>2<sup>nd</sup></td>'
            '<td>f</td></tr><tr><td colspan="2">g</td></tr></tbody></table>',
        ),
        (
            "```metadata\nrenderer: legacy\n```\n\n|a||\n|-|-|-|\n{{footnote b | c}}",
            "<table><thead><tr><th>a</th><th></th></tr></thead></table>",
        ),
    ],
)
def test_a_brew_is_laid_out_for_a_screen(text, html):
    assert read(text) == (html, [])


@pytest.mark.parametrize(
    ("text", "html", "lines"),
    [
        ("A\n{{footnote\nB\n\\page\nC\n}}", "<p>A</p><p>B</p><p>C</p>", [2, 6]),
        ("a\nb {{pen c", "<p>a b c</p>", [2]),
        (
            "a\n\n$[b] $[1/0] $[9^9^9]",
            "<p>a</p><p>b 1/0 9^9^9</p>".replace("^9^", "<sup>9</sup>"),
            [3] * 3,
        ),
        ("$[a]\n\n[a]: x $[a] $[a]", "<p>x a a</p>", [1]),
        ("```metadata\na: [\n```\nb", "<p>b</p>", [1]),
        ("a\n\n<p>{{pen b}}</p>", "<p>a</p><p>{{pen b}}</p>", [3]),
    ],
)
def test_what_cannot_be_read_is_shown_as_words_and_reported(text, html, lines):
    shown, warned = read(text)
    assert (shown, sorted(warned)) == (html, lines)


def test_icons_are_drawn_or_named():
    html, _ = read(":fas_dragon: {{far,fa-file}} :gi_broad_sword: <i class='fa fa-no-such'></i>")
    assert re.findall(r'aria-label="(\w+)"><svg', html) == ["dragon", "file"]
    assert re.findall(r'"label[^>]*>([^<]*)', html) == ["broad sword", "no such"]


def test_the_metadata_names_the_page(tmp_path):
    page = brew(tmp_path, "```metadata\ntitle: 1984\ndescription: Rats\nlang: en\n```\n\nWords")
    assert page.root.elements[0].text == "1984"
    assert page.book.note_at("index.md").meta == {"title": "1984", "description": "Rats"}


def test_tables_roll_across_spans_and_pages(tmp_path):
    head = "| d4 | Foe ||\n| ^| Day | Night |\n|-|-|-|\n"
    first = f"{{{{wide\n{head}| 1 | Rat | Bat |\n| 2 | Cat | ^|\n}}}}\n{{{{pageNumber 1}}}}"
    page = brew(tmp_path, f"{first}\n\\page\n{head}| 3-4 | Dog | Owl |")
    (table,) = page.tables
    assert page.faults == []
    for face, words in (("2", ["Cat", "Bat"]), ("4", ["Dog", "Owl"])):
        table.roll(face)
        assert re.findall("[RBC]at|Dog|Owl", table.first("rb-result").text) == words


def test_a_class_table_keeps_its_levels_in_view():
    html, _ = read(f"|Level|Slots{'|' * 6}\n|^|{'a|' * 6}\n|{'-|' * 7}\n|1st|{'b|' * 6}")
    assert re.findall(r"data-fixed[^>]*>(\w+)", html) == ["Level", "1st"]


def test_a_split_brew_keeps_its_page_links_covers_and_variables(tmp_path):
    text = (
        "---\nsplit: 1\n---\n[n]: 3 rats\n\n{{wide\n[Go](#p2)\n# A\nb\n}}\n"
        "\\page\n{{partCover}}\n# C\n## D\n$[n]"
    )
    page = brew(tmp_path, text)
    assert page.faults == []
    assert '<a href="c.html#p2">Go</a>' in page.html
    assert read(page.book.note_at("c.md").text) == (
        '<h1>C <span id="p2"></span></h1><p class="subtitle">D</p><p>3 rats</p>',
        [],
    )


def test_our_macros_run_among_its_braces(tmp_path):
    page = brew(
        tmp_path,
        '{{table\n{{ odds("2d6") }}\n}}\n\n{{roll\n(a)\n}}\n\n{{note}} {{chart (b)}} {{ 1-3}} '
        '{{ Table (c)}} {{pen "d {{number(6 * 7)}} e}} {{odds f}}\n\n'
        "{% for n in [5] %}{{pen {{ n }}{{n}}}}{% endfor %}",
    )
    assert page.faults == []
    assert page.all("table")[0].elements[0].tag != "p"
    assert page.root.text.endswith('(a) (b) 1-3 Table (c) "d 42 e f 55')


def test_a_misspelt_macro_is_still_a_fault(tmp_path):
    (fault,) = brew(tmp_path, '{{note\n{{ odsd("2d6") }}\n}}').faults
    assert fault.startswith("2: ")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        *(
            (each, "homebrewery")
            for each in ("{{note\na\n}}", "\\pagebreakNum", "___\n>## A\n>*b*")
        ),
        ("```metadata\ntitle: A\n```", "homebrewery"),
        ('{{ roll(\n"1d6") }} `\\page`', None),
    ],
)
def test_a_brew_gives_itself_away(tmp_path, text, name):
    dialect = choose("", tmp_path, {"index.md": text}, []).dialect
    assert (dialect and dialect.name) == name
