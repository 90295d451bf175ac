"""Which template tags are ours to run."""

import pytest
from pymdownx.snippets import SnippetExtension

from macros.problems import Level
from site_tests.build.written import EXTENSIONS, Written

OURS = '{{ number("2d6") }}'


@pytest.mark.parametrize(
    "tags",
    [
        ["{% include footer.html %}"],
        ['{% include "footer.html" %}'],
        ["{{ site.url }}"],
        ['{{ "/a.png" | relative_url }}'],
        ["{% for post in site.posts %}", "{{ post.title }}", "{% endfor %}"],
        ["{% if page.draft %}", "{% else %}", "{% endif %}"],
        ["{% assign x = 1 %}", "{{ x }}"],
        ['{{ youtube("abc") }}'],
        ["{{ number }}"],
        ["{{date:YYYY}}", "{{ it's open"],
        ["{% if true %}"],
        ["{{note When in doubt, roll (d20) }}"],
        ["{{wide,frame see the table (below) }}"],
        ["{{ self.name }}"],
        ["{{ range }}"],
        ["{{ range .Pages }}", "{{ end }}"],
        ["{{ loop.index }}"],
        ["{% raw %}"],
    ],
)
def test_another_tools_tags_stay_as_text_with_a_warning(tmp_path, tags):
    page = Written(tmp_path, "\n\n".join([*tags, OURS]))
    assert page.root.text == " ".join([*tags, "7"])
    warnings = page.said(Level.WARNING)
    assert [int(each.partition(":")[0]) for each in warnings] == [*range(1, 2 * len(tags), 2)]
    assert ("macros: false" in warnings[0], page.said(Level.ERROR)) == (True, [])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ('{{ odsd("2d6") }}', "Did you mean “odds”"),
        ('{{ odds("2d6" }}', "cannot be read"),
        ('{{ odds("2d6")', "cannot be read"),
        ("{{ odds(site.dice) }}", "no macro called “site”"),
        ('{% set x = nubmer("2d6") %}{{ x }}', "Did you mean “number”"),
    ],
)
def test_a_faulty_call_of_ours_is_an_error_beside_them(tmp_path, call, cause):
    page = Written(tmp_path, "{{ site.url }}\n\n" + call)
    (error,) = page.said(Level.ERROR)
    assert (error[:2], cause in error, len(page.said(Level.WARNING))) == ("3:", True, 1)


def test_our_loops_and_variables_run_beside_them(tmp_path):
    text = "{% set n = 2 %}{% for s in [4, 6] %}{{ number(n ~ 'd' ~ s) }} {{ a.b }} {% endfor %}"
    assert Written(tmp_path, text).root.text == "5 {{ a.b }} 7 {{ a.b }}"


@pytest.mark.parametrize(
    "call",
    [
        '{{ chance("2d6", at_least=7, places=0) }}',
        '{{- roll("2d6", "<b>" "old") -}}',
        '{{ number(figure("marsh.none")) }}',
        '{{ odds_table("1d4", "2d4",\n  measure="exactly") }}',
        '{{ move("Row", "2d6", {"7+": "Yes", "6-": "No"}) }}',
        '{{ chance(\n"2d") }}',
        '{{ chance("2d6", at_least=7, at_least=8) }}',
        '{{ chance("2d6", [1, (2, 3)]) }}',
        '{{ clock("Doom", {[]: 1}) }}',
    ],
)
def test_plain_calls_give_what_they_would_in_a_compiled_page(tmp_path, call):
    plain, compiled = (
        Written(tmp_path, f"# Title\n\nBefore {call} after.\n\n{OURS}{statement}")
        for statement in ("", "{% set unused = 1 %}")
    )
    assert plain.faults == compiled.faults
    assert plain.faults or "{{" not in plain.html
    assert plain.html == compiled.html.replace("{% set unused = 1 %}", "")


def test_an_argument_given_twice_is_named_at_its_line(tmp_path):
    page = Written(tmp_path, '# Title\n\n{{ chance("2d6", at_least=7, at_least=8) }}')
    assert page.faults == ["3: This macro cannot be read: “at_least” is given more than once."]


def test_the_option_turns_macros_off_and_a_page_turns_them_on(tmp_path):
    page = Written(tmp_path, "{{ site.url }} 1d6", macros=False)
    assert (page.root.text, page.dice, page.faults) == ("{{ site.url }} 1d6", ["1d6"], [])
    assert Written(tmp_path, OURS, meta={"macros": True}, macros=False).root.text == "7"


@pytest.mark.parametrize(
    "text", ["$$ x^{{n+1}} $$", f"$$\n{OURS}\n$$", "A\n\n    {{ x }}", f"- A\n\n        {OURS}"]
)
def test_maths_and_indented_code_are_left_alone(tmp_path, text):
    page = Written(tmp_path, text)
    assert ("{{" in page.root.text, page.faults) == (True, [])


def test_other_maths_is_left_alone_only_where_the_book_has_it(tmp_path):
    text = r"$2d6^{{n}}$ and \(1d4^{{n}}\)"
    page = Written(tmp_path, text, extensions=[*EXTENSIONS, "pymdownx.arithmatex"])
    assert (page.dice, page.faults) == ([], [])
    assert Written(tmp_path, f"${OURS}/${OURS}").root.text == "$7/$7"


@pytest.mark.parametrize(
    "text",
    [
        f"!!! note\n\n    {OURS}",
        f"- A\n\n    {OURS}",
        f"<div>\n\n    {OURS}\n</div>",
        "{{ number(\n\n    '2d6') }}",
        f"{{% if 1 %}}\n{OURS}\n\n    {{% endif %}}",
    ],
)
def test_indented_text_that_is_no_code_has_its_macros_run(tmp_path, text):
    page = Written(tmp_path, text)
    assert (page.root.text[-1], page.faults) == ("7", [])


@pytest.mark.parametrize("text", [f"A\n\nAle $$, {OURS}, wine $$", f"A\n\n    {OURS}"])
def test_a_call_that_is_left_alone_is_noted(tmp_path, text):
    page = Written(tmp_path, f"{text}\n\n`{OURS}`\n\n$$ `{OURS}` x^{{{{n}}}} $$")
    (note,) = page.said(Level.NOTE)
    assert (note.startswith("3: This macro stays as text"), page.faults) == (True, [])


@pytest.mark.parametrize(
    "call", ['{{ odsd("2d6") }}', '{{ table("lost.csv") }}', '{{ odds("2d6" }}']
)
def test_a_faulty_call_in_a_snippet_is_an_error_at_its_own_line(tmp_path, call):
    snippets = SnippetExtension(base_path=[str(tmp_path / "docs")])
    text = '{{ tool("dice.roll") }}\n\n--8<-- "a.txt"\n'
    page = Written(tmp_path, text, {"a.txt": f"A\n\n{call}\n"}, [*EXTENSIONS, snippets])
    (fault,) = page.book.problems()
    assert (fault.file, fault.line, fault.level) == ("docs/a.txt", 3, Level.ERROR)
