"""Attributes and Markdown in HTML, as the manual shows them for MkDocs, work in other dialects."""

import pytest

from site_tests.build.markdown.dialects.pages import html_of
from site_tests.build.written import Written

DIALECTS = ("github", "obsidian", "jekyll", "docsify", "mdbook")


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("## Cover {#old .wide}", '<h2 id="old" class="wide">Cover</h2>'),
        ("**2d6**{ .no-dice } more", '<p><strong class="no-dice">2d6</strong> more</p>'),
        ("![A](a.png){ width=300 }", '<p><img src="a.png" alt="A" width="300"></p>'),
        ("Roll.\n{ .no-dice }", '<p class="no-dice">Roll.</p>'),
        ("- Roll.\n  {: .a }\n- Go.", '<ul><li class="a">Roll.</li><li>Go.</li></ul>'),
        ("Keep {1d6, 1d8} or *this*{x=3}", "<p>Keep {1d6, 1d8} or <em>this</em>{x=3}</p>"),
        ("## Hello {name}", "<h2>Hello {name}</h2>"),
        ("In room {#b} at {.5}", "<p>In room {#b} at {.5}</p>"),
        (
            '<div class="a" markdown>\n## B\nC\n</div>\n*D*',
            '<div class="a"><h2>B</h2><p>C</p></div><p><em>D</em></p>',
        ),
        ('<div markdown="1">\n    - a\n</div>', "<div><ul><li>a</li></ul></div>"),
        ("<div markdown>\n`</div>`\n</div>", "<div><p><code>&lt;/div&gt;</code></p></div>"),
        (
            '<table><tr><td markdown="span">*a*</td></tr></table>',
            "<table><tr><td><em>a</em></td></tr></table>",
        ),
        (":game_die: at 1:100: :no_such:", "<p>🎲 at 1:100: :no_such:</p>"),
    ],
)
def test_what_is_shown(dialect, text, shown):
    assert html_of(dialect, text) == shown


@pytest.mark.parametrize("dialect", DIALECTS)
def test_attributes_name_dice_and_turn_them_off(tmp_path, dialect):
    text = (
        '| Wind {dice="2d6"} | Sailing |\n|-|-|\n| 2-6 | Slow |\n| 7-12 | Fast |\n\n'
        '## Finds {dice="d4"}\n\n1. A\n2. B\n3. C\n4. D\n\nRoll 3d8.\n{ .no-dice }\n\n'
        "<div markdown>\nRoll 3d10, or see [this](gone.md).\n</div>"
    )
    page = Written(tmp_path, text, dialect=dialect)
    assert [page.tables[0].roll("3 4"), page.tables[1].roll("2")] == ["Fast", "B"]
    assert page.dice == ["3d10"]
    assert [each.partition(":")[0] for each in page.faults] == ["17"]
