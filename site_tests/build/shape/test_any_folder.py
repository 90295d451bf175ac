"""Whatever its names, front matter and sidebars say, a book loses no page and no address."""

import posixpath
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from site_tests.build.shape.shaped import note, shaped

NAMES = st.sampled_from(["a", "b", "index", "README", "Home", "1 x"])
STEMS = st.lists(NAMES, min_size=1, max_size=3).map("/".join)
PLACES = st.builds("/{}{}".format, STEMS | st.just(""), st.sampled_from(["", "/", ".html"]))
TITLES = st.sampled_from(["A", "B", "Home"])
META = st.fixed_dictionaries(
    {},
    optional={
        **dict.fromkeys(("title", "parent", "grand_parent"), TITLES),
        **dict.fromkeys(("permalink", "redirect_from"), PLACES),
        "redirect_to": PLACES | st.just("https://example.com"),
        "nav_order": st.sampled_from([1, "x", "[]"]),
        "split": st.sampled_from(["true", 2]),
    },
)
TEXTS = st.sampled_from(["", "Text.", "# A\n## A\n# index\n## b", "## Бой\n## ?"])
NOTES = st.dictionaries(
    STEMS, st.builds(lambda text, meta: note(text, **meta), TEXTS, META), min_size=1
)
LINES = st.builds("{}[x](<{}.md>)".format, st.sampled_from(["- ", "  - ", "\n", "# "]), STEMS)
SIDEBARS = st.dictionaries(
    st.sampled_from(["_sidebar", "a/_sidebar"]), st.lists(LINES).map("\n".join)
)


def address(path, flat):
    place = re.sub(r"(^|/)(index|README)$", r"\1", path.removesuffix(".md"))
    return (place or "./") if place[-1:] in "/" else place + (".html" if flat else "/")


@settings(max_examples=40)
@given(NOTES, SIDEBARS, st.booleans(), st.booleans())
def test_every_note_can_be_reached(tmp_path_factory, notes, sidebars, flat, needs_indexes):
    files = {f"{stem}.md": text for stem, text in (notes | sidebars).items()}
    folder = tmp_path_factory.mktemp("book")
    shape = shaped(folder, files, flat=flat, needs_indexes=needs_indexes).shape
    addresses = {address(path, flat) for path in shape.pages}
    assert len(addresses) == len(shape.pages)
    assert {"./", *shape.moved.values()} <= addresses
    assert {address(f"{stem}.md", flat) for stem in notes} <= addresses | shape.moved.keys()
    assert all(posixpath.normpath(path) == path for path in shape.pages)
    in_menu = [each.page for each in shape.root.descendants() if each.page]
    assert len(set(in_menu)) == len(in_menu)
    assert {each for each in shape.pages.values() if each.text.strip()} <= set(in_menu)
    assert all(shape.pages[each.path] is each for each in in_menu)
