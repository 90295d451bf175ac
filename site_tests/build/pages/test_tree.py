from hypothesis import given, settings
from hypothesis import strategies as st

from macros.html.tree import parse, parse_any

TIDY = [
    *("<p>", "</p>", "<li>", "</ul>", "<td>", "<tr>", "</div>", "<br>", "<br />", "<path />"),
    *('<div class="a b" hidden>', '<a href="?a=1&amp;b=&quot;" title="<i> x">', "</a>"),
    *("text", "\n", "a &amp; b", "1 > 0", '"'),
]
UNTIDY = ["<P>", "<a href=x>", "<!-- <p> -->", "<script>", "</script>", "< ", "<textarea>", "<b"]


def shape(node):
    if isinstance(node, str):
        return node
    return node.tag, node.attrs, node.opening, node.closing, list(map(shape, node.children))


@settings(max_examples=150)
@given(st.lists(st.sampled_from(TIDY)) | st.lists(st.sampled_from(TIDY + UNTIDY)))
def test_the_quick_reading_is_that_of_pythons_own_parser(pieces):
    markup = "".join(pieces)
    assert shape(parse(markup)) == shape(parse_any(markup))
    assert str(parse(markup)) == markup
