"""Each piece of syntax gives the HTML that its own tool shows."""

import pytest

from macros.markdown.dialects.choice import DIALECTS
from macros.markdown.dialects.dialect import Dialect
from macros.markdown.dialects.obsidian.dialect import Obsidian
from macros.markdown.dialects.tokens import Reading
from site_tests.build.markdown.dialects.pages import NOWHERE, shortened
from site_tests.build.written import Written

TABLE = "| a | b |\n|---|---|\n"
TIP = '<div class="admonition tip rb-box"><p class="admonition-title">'


def read(text, dialect=None, **meta):
    reading = Reading("foes/Grey Wolf.md", meta)
    markup = (dialect or Obsidian(NOWHERE)).html(text, reading)
    markup = shortened(markup).replace("data-rb-", "")
    return markup, [(line, says) for line, says, _ in reading.remarks]


@pytest.mark.parametrize("name", DIALECTS)
@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Take:\n- a\n- b", "<p>Take:</p><ul><li>a</li><li>b</li></ul>"),
        ("- a\n  - b", "<ul><li>a<ul><li>b</li></ul></li></ul>"),
        (f"Roll:\n{TABLE}| 1 | 2 |", "<p>Roll:</p><table>"),
        ("#\xa0A\n##B", "<h1>A</h1><h2>B</h2>"),
        ("~~gone~~", "<s>gone</s>"),
        ("- [x] done", 'type="checkbox" checked=""> done'),
        ("A[^1]\n\n[^1]: Why", '<a href="#fn1" id="fnref1">[1]</a>'),
        ("a\\\nb", "a<br>b"),
        (
            "See https://example.com/a.",
            '<a href="https://example.com/a">https://example.com/a</a>.',
        ),
        ("> [!TIP]\n> Duck.", f"{TIP}Tip</p><p>Duck.</p></div>"),
        ("Say <your name> <kbd>x</kbd>", "Say &lt;your name&gt; <kbd>x</kbd>"),
        ("It costs $5, or $10.", "It costs $5, or $10."),
        (f"{TABLE}| $$ | $$$$$ |", "<td>$$</td><td>$$$$$</td>"),
    ],
)
def test_every_dialect_reads_what_github_does(name, text, shown):
    markup, remarks = read(text, DIALECTS[name](NOWHERE))
    assert shown in markup
    assert not remarks


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a\nb", "<p>a<br>b</p>"),
        ("[[Rat]]", '<p><a note="Rat">Rat</a></p>'),
        ("[[ foes/Rat#Bite ]]", '<p><a note="foes/Rat#Bite">Rat › Bite</a></p>'),
        ("[[Rat#^ab12|a <rat>]]", '<p><a note="Rat#^ab12">a &lt;rat&gt;</a></p>'),
        ("[[Rat [big]]]", '<p><a note="Rat [big]">Rat [big]</a></p>'),
        ("[[1]](x)", '<p><a href="x">[1]</a></p>'),
        ("`[[Rat]]` \\[[Rat]]", "<p><code>[[Rat]]</code> [[Rat]]</p>"),
        ("![[m.png|30x20]]", '<p><rb-embed note="m.png" width="30" height="20"></rb-embed></p>'),
        ("![A map|30](m.png)", '<p><img src="m.png" alt="A map" width="30"></p>'),
        ("==a *b*== c == d", "<p><mark>a <em>b</em></mark> c == d</p>"),
        ("#a/b, #4 a#b", '<p><span class="rb-tag no-dice">#a/b</span>, #4 a#b</p>'),
        ("Rule. ^Ab-1", '<p blocks="ab-1">Rule.</p>'),
        ("2^3 and x ^ y", "<p>2^3 and x ^ y</p>"),
        ("Rule.\n\n^a", '<p blocks="a">Rule.</p>'),
        ("- a ^x\n- b\n^y", '<ul blocks="y"><li blocks="x">a</li><li>b</li></ul>'),
        ("> a\n> ^x\n\nb", '<blockquote blocks="x"><p>a</p></blockquote><p>b</p>'),
        ("<hr>\n\n^x", '<div blocks="x"><hr></div>'),
        ("> [!hint] ## A *b*\nc", f"{TIP}A <em>b</em></p><p>c</p></div>"),
        ("> [!tip|wide]\n> 2. a", f'{TIP}Tip</p><ol start="2"><li>a</li></ol></div>'),
        (
            "> [!faq]- Why\n> > [!odd-one]+\n> > So.",
            '<details class="question rb-box"><summary>Why</summary><details class="note rb-box" '
            'open=""><summary>Odd one</summary><p>So.</p></details></details>',
        ),
        (
            "````ad-tip\ntitle: A\n```ad-tip\nb\n```\n````",
            f"{TIP}A</p>{TIP}Tip</p><p>b</p></div></div>",
        ),
        (
            "```ad-bug\ncollapse: closed\n- a\n```",
            '<details class="bug rb-box"><summary>Bug</summary><ul><li>a</li></ul></details>',
        ),
        ("`=this.file.name`", "<p>Grey Wolf</p>"),
        ("`= this.Level`, `=this.eats`", '<p>3, deer, <a note="Rat">Rat</a></p>'),
        ("Rank:: Epic\nIs `=this.rank`", "<p><strong>Rank:</strong> Epic<br>Is Epic</p>"),
        (
            "A [hp:: 4] (mood:: sad) `a:: b`",
            "<p>A <strong>hp:</strong> 4 sad <code>a:: b</code></p>",
        ),
        (
            "--- start-multi-column: a\n```column-settings\nn: 2\n```\nA\n--- column-break ---\nB",
            "<p>A</p><p>B</p>",
        ),
        ("`=SUM(A1)`", "<p><code>=SUM(A1)</code></p>"),
    ],
)
def test_obsidian(text, shown):
    assert read(text, level=3, eats=["deer", "[[Rat]]"]) == (shown, [])


@pytest.mark.parametrize("bar", ["|", "\\|"])
def test_a_links_bar_ends_no_cell(bar):
    markup, remarks = read(f"Foes:\n| [[A{bar}a]] | b |\n|-|-|\n| [[Rat{bar}rats]] | 2 |\n^foes")
    assert '<table blocks="foes"><thead><tr><th><a note="A">a</a></th>' in markup
    assert '<td><a note="Rat">rats</a></td><td>2</td></tr></tbody>' in markup
    assert not remarks


def test_maths_needs_no_script():
    assert "<mfrac><mrow><mn>1</mn></mrow><mrow><mn>6</mn>" in read(r"$\frac{1}{6}$")[0]


def test_a_vault_may_ask_for_strict_line_breaks(tmp_path):
    (tmp_path / ".obsidian").mkdir()
    (tmp_path / ".obsidian" / "app.json").write_text('{"strictLineBreaks": true}')
    assert read("a\nb", Obsidian(tmp_path / "rules"))[0] == "<p>a\nb</p>"


@pytest.mark.parametrize(
    ("text", "kept", "gone", "says"),
    [
        ("```dataview\nlist from #hush\n```", "rb-left-out", "hush", "“dataview”"),
        ("A `$=dv.hush()`", "A ", "hush", "a query"),
        ("`=this.size`", "-", "this", "no value for “size”"),
        ("```mermaid\ngraph\n```", "graph", "```", "diagram"),
        ("<% tp.date %>", "tp.date", "<%", "a template's tag"),
        ("See [!note] here", "[!note]", "rb-box", "a callout"),
        ("<div>\nSee [[Rat]]", "[[Rat]]", "note=", "follows HTML"),
        ("See [this][lost]", "[lost]", "href", "not given"),
        ("**Bold: **text", "**", "strong", "a space inside"),
        ("A[^lost]", "[^lost]", "footnote", "a footnote"),
        (r"$\left($", r"$\left($", "<math", "maths cannot be read"),
    ],
)
def test_what_cannot_be_rendered_is_reported_at_its_line(text, kept, gone, says):
    markup, ((line, message),) = read(f"One\ntwo\n\n{text}")
    assert (kept in markup, gone in markup, line) == (True, False, 4)
    assert says in message


def test_a_row_with_too_many_cells_loses_none():
    markup, ((line, _),) = read(f"{TABLE}| 1 | 2 |\n| 3 | 4 | 5 |", Dialect(NOWHERE))
    assert ("<td>3</td><td>4 5</td>" in markup, line) == (True, 4)


def test_a_link_of_obsidians_is_reported_elsewhere():
    ((line, says),) = read("a\nSee [[Rat]].", Dialect(NOWHERE))[1]
    assert (line, "“[[Rat]]” stays as text" in says) == (2, True)


@pytest.mark.parametrize("name", DIALECTS)
def test_macros_and_dice_work_in_every_dialect(tmp_path, name):
    text = (
        "Take 1d6, not \\1d8:\n- a\n  - b\n\n    It is {{ chance('1d4', 4) }}.\n\n"
        "> [!TIP]\n> {% for n in (2, 3) %}{{ roll(n ~ 'd10') }} {% endfor %}\n\n"
        '!!! house "Ours"\n    Roll 1d12.\n\n`{{ nothing() }}`'
    )
    page = Written(tmp_path, text, dialect=name)
    assert page.dice == ["1d6", "2d10", "3d10", "1d12"]
    assert "It is 25" in page.html
    assert page.all("admonition-title")[-1].attrs["data-says"] == "House rule"
    assert not page.faults
