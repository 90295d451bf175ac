from hypothesis import given, settings
from hypothesis import strategies as st

from macros.html.tree import parse

TIDY = [
    *("<p>", "</p>", "<li>", "</ul>", "<td>", "<tr>", "</div>", "<br>", "<br />", "<path />"),
    *('<div class="a b" hidden>', '<a href="?a=1&amp;b=&quot;" title="<i> x">', "</a>"),
    *("text", "\n", "a &amp; b", "1 > 0", '"'),
]
UNTIDY = ["<P>", "<a href=x>", "<!-- <p> -->", "<script>", "</script>", "< ", "<textarea>", "<b"]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(TIDY)) | st.lists(st.sampled_from(TIDY + UNTIDY)))
def test_a_page_is_written_back_as_it_was_typed(pieces):
    markup = "".join(pieces)
    assert str(parse(markup)) == markup
