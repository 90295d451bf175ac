"""The list, under a page, of the pages that link to it."""

import pytest

from macros.book.namesakes import places_of_namesakes
from macros.html.tree import made, parse
from macros.site.backlinks import BacklinkLists
from site_tests.books import run, write_book
from site_tests.build.written import Written

VAULT = {
    ".obsidian/app.json": "{}",
    "index.md": "# Home\n\nStart at [[Step 2]].",
    "Prone.md": "Get up. See [[Prone#Rising]].\n\n## Rising\n\nIt takes a move.",
    "Step 10.md": "You are [[Prone]], and very [[Prone#Rising|prone]].",
    "Step 2.md": "[[Prone#No such heading]] too.",
    "land/Trip.md": "They fall [[Prone]].",
    "sea/Trip.md": "![[Prone#Rising]]",
    "Summary.md": "![[land/Trip]]\n\n![[sea/Trip]]",
    "Plot.md": "---\npublish: false\n---\nThe duke is [[Prone]].",
    "Aside.md": "Nothing. %% [[Prone]] %%",
}
PLAIN = {"index.md": "# *Home*\n\nSee [holds](old.html#holds).", "new.md": "# New\n## Holds"}


def backlinks(site, name):
    elements = parse((site / name).read_text("utf-8")).descendants()
    return next((each for each in elements if each.has_class("rb-backlinks")), None)


def listed(found):
    return [(each.text, each.attrs["href"]) for each in found.descendants() if each.tag == "a"]


def check_vault(site):
    prone = backlinks(site, "Prone/index.html")
    assert listed(prone) == [
        ("Step 2", "../Step%202/"),
        ("Step 10", "../Step%2010/"),
        ("Trip (land)", "../land/Trip/"),
        ("Trip (sea)", "../sea/Trip/"),
    ]
    assert "article" not in {each.tag for each in prone.ancestors()}
    assert listed(backlinks(site, "sea/Trip/index.html")) == [("Summary", "../../Summary/")]
    assert listed(backlinks(site, "Step 2/index.html")) == [("Home", "../")]
    assert backlinks(site, "Aside/index.html") is None
    assert not any("link here" in each.read_text("utf-8") for each in site.glob("**/search*.json"))


def test_a_page_lists_the_published_pages_whose_own_text_links_to_it(tmp_path):
    write_book(tmp_path, VAULT)
    assert run(tmp_path, "mkdocs", "build").returncode == 0
    check_vault(tmp_path / "site")


def test_hundreds_are_folded_and_capped(tmp_path):
    book = Written(tmp_path, "# Fear").book
    for n in range(203):
        book.list_page(f"{n}.md", f"{n}/", f"# Foe {n}", {})
        book.index.backlinks.add(f"{n}/", parse('<a href="../">fear</a>').elements)
    (fold,) = made(BacklinkLists(book.index).of(book.pages["index.md"])).elements
    assert (fold.tag, "open" in fold.attrs, len(listed(fold))) == ("details", False, 200)
    assert fold.text.startswith("203 pages link here Foe 0 Foe 1 Foe 2 ")
    assert fold.text.endswith("Foe 199 and 3 more")


@pytest.mark.parametrize(
    ("theme", "options", "expected"),
    [
        ("material", {}, None),
        ("material", {"dialect": "github", "backlinks": False}, None),
        ("mkdocs", {"backlinks": True}, [("Home", "./index.html")]),
    ],
)
def test_an_option_turns_the_list_on_or_off(tmp_path, theme, options, expected):
    files = PLAIN | {"other.md": "See [this](new.md)."} if "dialect" in options else PLAIN
    config = {"theme": theme, "use_directory_urls": False}
    write_book(tmp_path, files, config, redirects={"old.html": "new.html"}, **options)
    assert run(tmp_path, "mkdocs", "build").returncode == 0
    found = backlinks(tmp_path / "site", "new.html")
    assert (found and listed(found)) == expected


@pytest.mark.parametrize(
    "places",
    [
        {"rules/land/trip.md": "land", "rules/sea/trip.md": "sea"},
        {"first/moves/trip.md": "first / moves", "second/moves/trip.md": "second / moves"},
        {"land/trip/index.md": "land", "high_seas/trip/README.md": "high seas"},
        {"moves/trip-old.md": "moves / trip old", "moves/trip.md": "moves"},
        {"trip.md": "", "sea/trip.md": "sea"},
    ],
)
def test_namesakes_are_told_apart_by_as_little_as_will_do(places):
    assert places_of_namesakes(dict.fromkeys(places, "Trip") | {"a/grab.md": "Grab"}) == places
