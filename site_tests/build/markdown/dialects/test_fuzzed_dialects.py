"""However a page is mangled, each dialect makes a page of it, or names a line that is at fault."""

import random

import pytest

from macros.html.tree import parse
from macros.markdown.dialects.choice import DIALECTS
from macros.markdown.dialects.tokens import Reading
from site_tests.build.markdown.dialects.pages import NOWHERE
from site_tests.build.written import Written
from site_tests.engine.support import FUZZ

PIECES = [
    *"\n\n\n \t|[]{}()<>#^=$*_`~!:\\-.,'\"%",
    *("\n\n", "\n> ", "\n>> ", "\n- ", "\n  ", "\n    ", "\n1. ", "\n# ", "\n## ", "\n---\n"),
    " é ",
    *("[[", "]]", "![[", "[[a]]", "![[a]]", "![[b#H]]", "![[a#^x]]", "![[index]]", "![[m.png|3]]"),
    *("[[hush]]", "![[hush]]", "[x](a.md#H)", "![](b.md)", "[^1]", "\n[^1]: ", "^[", " ^x"),
    "\n^x\n",
    *("\n> [!tip]", "[!bug]- ", "\n```ad-note\n", "\n```\n", "\n````\n", "title: ", "==", "#tag"),
    *("\n| d4 | b |\n|-|-|\n", "| 1-4 | ", " |\n", "^|", "||", "`=this.a`", "a:: ", " :: ", "$$"),
    "\\frac",
    *("`dice: ", "`dice: [[a#^x]]`", "`dice: 1d6!`", "1d6", "\n```statblock\n", "name: "),
    "monster: ",
    *("\n```dataview\n", "<div>", "</div>", "<div markdown>", "<a href='", "<!--", "-->"),
    "<table>",
    *("{{", "}}", "\n{{note\n", "\n}}\n", "{{pen,color:red ", "\n\\page\n", "\n:\n", "{width:1px}"),
    *("{: .note }", "{:toc}", "{#id}", "{% if a %}", "{% endif %}", "{% link a.md %}"),
    "{{ site.a }}",
    *("\n!> ", "\n!!! note\n", " ':include'", "{{#include a.md}}", "{{ roll('1d4') }}", "\n___\n"),
    *("{::comment}", "{:/}", "\n{: .tip-title }\n", "\n: ", "\n*[a]: b\n", "\n|=|\n", "**", "{%"),
    *("{% for a in site.pages %}", "{% endfor %}", "{{ a.content }}", "{% raw %}"),
    "{{ a | sort }}",
    *("{% include_relative a.md %}", "<p markdown=1>", "</p>", "[a](a.md ':include')", "](a b)"),
]
OTHERS = {
    "a.md": "# A\n![[b]]\n\n| d4 | b |\n|-|-|\n| 1-4 | c |\n^x",
    "b.md": "## H\n![[a]] ![[index]]",
    "hush.md": "---\ndraft: true\n---\nSecret",
    "m.png": b"m",
}


def mangled(name, count):
    chance = random.Random(name)
    return ("".join(chance.choices(PIECES, k=chance.randint(1, 40))) for _ in range(count * FUZZ))


@pytest.mark.parametrize("name", DIALECTS)
def test_every_rule_closes_what_it_opens_and_knows_its_line(name):
    dialect = DIALECTS[name](NOWHERE)
    for text in mangled(name, 400):
        tokens = dialect.parser.parse(text, {"reading": (reading := Reading("a.md", {"a": 1}))})
        for run in (tokens, *(token.children or () for token in tokens)):
            assert sum(token.nesting for token in run) == 0, text
        assert all(1 <= each.line <= text.count("\n") + 1 for each in reading.remarks), text
        parse(dialect.html(text, Reading("a.md")))


@pytest.mark.parametrize("name", DIALECTS)
def test_a_mangled_page_builds_and_tells_no_secret(tmp_path, name):
    for text in mangled(f"{name} page", 20):
        page = Written(tmp_path, text, OTHERS, dialect=name)
        assert "Secret" not in page.html, text
        ours = [each for each in page.book.problems() if each.file == "docs/index.md"]
        assert all(1 <= each.line <= text.count("\n") + 1 for each in ours), text
