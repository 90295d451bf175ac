from types import SimpleNamespace

import pytest
from material.plugins.search.plugin import SearchIndex

from macros.site.search import lighten
from site_tests.build.pages.written import Written, pipes


def entries(content, is_lightened):
    index = SearchIndex()
    if is_lightened:
        lighten(index)
    index.add_entry_from_context(
        SimpleNamespace(meta={}, content=content, toc=[], url="", title="")
    )
    return [
        {key: text if "<pre>" in text else " ".join(text.split()) for key, text in entry.items()}
        for entry in index.entries
    ]


@pytest.mark.parametrize(
    "text",
    [
        pipes("d4,Beast / 1-2,**2d4** *wolves* / 3,`boar` / 4,[Rats](#rats)"),
        '## A **bold** title\n\nRoll 2d6. {{ odds("2d6") }}',
        '<div data-search-exclude>Secret <b>door</b></div>\n\n<b data-search-exclude="">No</b> Yes',
        '<table><tr><td><h3 id="in">In</h3>Cell</td><td>Next</td></tr></table>\n\nAfter',
        '<div class="linenodiv">1</div><pre>a\n\n   <b>b</b> \n</pre>',
    ],
)
def test_the_index_gets_the_same_words_from_lighter_markup(tmp_path, text):
    page = Written(tmp_path, f"# Marsh\n\n{text}\n\n## Rats\n\nMany.").html
    assert entries(page, is_lightened=True) == entries(page, is_lightened=False)
