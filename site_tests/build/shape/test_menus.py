"""The menu follows a book's own order."""

import pytest

from site_tests.build.shape.shaped import menu, note, shaped

PAGES = {"README.md": "Hi", "a.md": "Text.", "b.md": "Text.", "g/c.md": "Text.", "g/d.md": "Text."}
PRIVATE = {"p.md": note(publish="false", title="Hush")}


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("10 Magic|2 Dice|élan|Zeal|dust", "Home, 2 Dice, 10 Magic, Dust, Élan, Zeal"),
        ("Part IX|Part V|Part IV", "Home, Part IV, Part V, Part IX"),
        ("10-end|02-the_start|LICENSE|Zed", "Home, The start, End, Zed, License"),
        (
            "10-foot-pole|2024-05-01|Half-Orc Feats",
            "Home, 10 foot pole, 2024-05-01, Half-Orc Feats",
        ),
        ("Acid|## Lists|# Casting", "Home, Casting, Lists, Acid"),
        ("a/a|a/x|b|b/x|c/README|c/x|d/d", "Home, A (X), B (X), C (X), D"),
        ("index|one/two/a/x|one/two/b/y", "Home, A (X), B (Y)"),
        ("a/b/c/x|a/b/c/y|z/x", "Home, C (X, Y), Z (X)"),
        ("index|rules/x|rules/y", "Home, Rules (X, Y)"),
        ("Home|Other", "Home, Other"),
    ],
)
def test_names_and_folders(tmp_path, names, expected):
    assert menu(shaped(tmp_path, [f"{n}.md" for n in names.split("|")]).shape.root) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {
                "_sidebar.md": "- [Start](/)\n- Group\n  - [Dee](g/d)\n  - [Web](https://e.com)\n"
                "- [Bee](b.md)"
            },
            "Start, Group (Dee, Web), Bee, More pages (A, C)",
        ),
        (
            {
                "_sidebar.md": "* [Bee](b.md)\n  * [Part](b.md?id=x)\n* [A](a.md)",
                "g/_sidebar.md": "* [Back](/a.md)\n* [Dee](d.md)\n* [Cee](g/c.md)",
            },
            "Home, Bee, A, G (Dee, Cee)",
        ),
        (
            {
                "SUMMARY.md": "# Summary\n\n[Intro](README.md)\n\n# One\n\n- [Bee](b.md)\n"
                "  - [A](a.md)\n"
                "- [Draft]()\n\n# Two\n\n- [Draft]()\n  - [Dee](g/d.md)\n\n---\n\n[End](g/c.md)"
            },
            "Intro, One (Bee (A)), Two (Draft (Dee)), End",
        ),
        (
            {
                "_sidebar.md": "- [Hush](p.md)\n  - [A](a.md)\n- Empty\n  - [Hush](p.md)\n"
                "- [x](file:x)"
            },
            "Home, A, More pages (B, C, D)",
        ),
        ({"SUMMARY.md": "What happened to [us](a.md) so far."}, "Home, A, B, G (C, D), SUMMARY"),
    ],
)
def test_sidebars(tmp_path, files, expected):
    assert menu(shaped(tmp_path, PAGES | PRIVATE | files).shape.root) == expected


def test_a_sidebar_titles_the_pages_that_have_no_title(tmp_path):
    files = {"_sidebar.md": "- [One](a.md)\n- [Two](b.md)\n- [Part](g/c.md#part)", "b.md": "# Own"}
    pages = shaped(tmp_path, PAGES | files).shape.pages
    assert [pages[path].title for path in ("a.md", "b.md", "g/c.md")] == ["One", "Own", "C"]


def test_a_sidebar_is_no_page_and_its_dead_links_are_reported(tmp_path):
    edition = shaped(tmp_path, PAGES | {"_sidebar.md": "- [A](a.md)\n- [Gone](gone.md)"})
    assert "_sidebar.md" not in edition.shape.pages
    assert [(each.file, each.line) for each in edition.problems()] == [("docs/_sidebar.md", 2)]


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        (
            [
                {"nav_order": 10},
                {"nav_order": "x"},
                {},
                {"order": 2.5},
                {"weight": 3},
                {"sidebar_position": -1},
            ],
            "Home, F, D, E, A, B, C",
        ),
        (
            [
                {"title": "One", "has_children": "true", "nav_order": 2},
                {"title": "Two", "nav_order": 1},
                {"title": "Tools", "parent": "One"},
                {"title": "Tools", "parent": "Two"},
                {"parent": "Tools", "grand_parent": "Two"},
                {"parent": "Tools", "ancestor": "One"},
                {"parent": "One", "nav_exclude": "true"},
            ],
            "Home, Two (Tools (E)), One (Tools (F))",
        ),
        ([{"parent": "B"}, {"parent": "A"}, {"parent": "Hush"}], "Home, B (A), C"),
    ],
)
def test_front_matter(tmp_path, pages, expected):
    files = {f"{name}.md": note(**meta) for name, meta in zip("abcdefg", pages, strict=False)}
    assert menu(shaped(tmp_path, files | PRIVATE).shape.root) == expected


def test_a_weight_in_a_vault_is_no_order(tmp_path):
    files = {"Anvil.md": note(weight=100), "Quill.md": note(weight=0)}
    assert menu(shaped(tmp_path, files, "obsidian").shape.root) == "Home, Anvil, Quill"


@pytest.mark.parametrize("name", ["n{}.md", "f/n{}.md", "f{}/n.md"])
def test_a_menu_does_not_grow_with_its_book(tmp_path, name):
    small, large = (
        shaped(tmp_path / str(size), [name.format(n) for n in range(size)]).shape
        for size in (80, 160)
    )
    assert small.nav(None, is_whole=False) == large.nav(None, is_whole=False)
    assert all(name.format(n) in str(large.nav(None, is_whole=True)) for n in range(160))


def test_an_authors_nav_follows_its_pages(tmp_path):
    files = {"a.md": note(permalink="/z"), "b.md": note("## One\n## Two", split="true")}
    shape = shaped(tmp_path, files, set_up=["nav"]).shape
    parts = [{"B": "b.md"}, {"One": "b/one.md"}, {"Two": "b/two.md"}]
    own = ["b.md", {"Mine": ["a.md", {"Web": "https://e.com"}]}]
    assert shape.nav(own, is_whole=True) == [
        {"B": parts},
        {"Mine": ["z.md", {"Web": "https://e.com"}]},
    ]
