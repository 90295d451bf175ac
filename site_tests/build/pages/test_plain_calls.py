from hypothesis import given, settings
from hypothesis import strategies as st
from jinja2 import nodes

from macros.markdown.plain_calls import read_calls
from macros.markdown.tags import JINJA

VALUES = st.sampled_from(['"2d6"', '""', '"a, b=1) }}"', '"Käfer {{"', "0", "12"])
ODD_VALUES = st.sampled_from(["007", "1.5", "-1", '"a\\n"', '"a" "b"', "true", "x", "'a'", '"\n"'])
NAMES = st.sampled_from(["odds", "stat_block", "note"])
ODD_NAMES = st.sampled_from(["not", "none", "true", "if", "in", "a.b"])
WORDS = st.sampled_from(["Roll. ", "\n", "\n\n", "{#id}", "}}", "a { b"])
ODD_WORDS = st.sampled_from(["{", "\r\n", "{## a ##}", "{% raw %}", "{{ a }}", "{{- odds() }}"])


def pages(words, names, values, order=list):
    arguments = st.tuples(st.lists(values, max_size=2), st.dictionaries(names, values, max_size=2))
    written = arguments.map(lambda a: order([*a[0], *(f"{k}={v}" for k, v in a[1].items())]))
    call = st.tuples(names, written).map(lambda c: f"{{{{ {c[0]}({', '.join(c[1])}) }}}}")
    return st.tuples(call, st.lists(words | call, max_size=5)).map(lambda p: "".join([*p[1], p[0]]))


def assert_as_in_jinja(text):
    (tree, names), theirs = read_calls(text), JINJA.parse(text)
    assert tree == theirs
    assert [n.lineno for n in tree.find_all(nodes.Expr)] == [
        n.lineno for n in theirs.find_all(nodes.Expr)
    ]
    assert names == {each.name for each in theirs.find_all(nodes.Name)}


@settings(max_examples=60)
@given(pages(WORDS, NAMES, VALUES))
def test_plain_calls_are_read_as_jinja_reads_them(text):
    assert_as_in_jinja(text)


@settings(max_examples=200)
@given(pages(WORDS | ODD_WORDS, NAMES | ODD_NAMES, VALUES | ODD_VALUES, sorted))
def test_any_other_tag_is_left_to_jinja_or_read_the_same(text):
    if read_calls(text):
        assert_as_in_jinja(text)
