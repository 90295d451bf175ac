"""A book is read as its own tool reads it, and one that is set up for MkDocs stays with MkDocs."""

import pytest

from macros.markdown.dialects.choice import choose
from site_tests.books import run, write_book

BARE, SET_UP = ["search", "rollbook"], ["search", "rollbook", "admonition"]
PLAIN = {f"{name}.md": "# A\n\nWords.\n\n- a\n- b" for name in ("index", *"abcde")}


@pytest.mark.parametrize(
    ("pages", "set_up", "folder", "name", "because"),
    [
        (PLAIN, BARE, "", None, "no sign"),
        (PLAIN, BARE, ".obsidian", "obsidian", ".obsidian"),
        (PLAIN, SET_UP, ".obsidian", None, "sets up"),
        (PLAIN | {"a.md": "[[b]]"}, BARE, "", "obsidian", "1 page has [[links]]"),
        (PLAIN | {"a.md": "`[[b]]`\n\n```\n> [!tip] A\n```"}, BARE, "", None, "no sign"),
        (PLAIN | {"a.md": "[[1, 2]] %% note %%"}, BARE, "", None, "no sign"),
        (PLAIN | {"a.md": "```statblock\nname: Rat\n```"}, BARE, "", "obsidian", "plugins"),
        (PLAIN | {"a.md": "[[b]]"}, SET_UP, "", None, "set `dialect: obsidian`"),
        (PLAIN | {"a.md": "[[b]]"}, SET_UP, ".obsidian", "obsidian", ".obsidian"),
        (PLAIN | {"a.md": "[[b]]", "b.md": "!!! note"}, SET_UP, ".obsidian", None, "sets up"),
        ({"a.md": "[[b]]", "b.md": "> [!tip] A"}, SET_UP, "", "obsidian", "2 pages have"),
        ({"a.md": "[[b]]"}, [*BARE, "roamlinks"], ".obsidian", None, "roamlinks"),
        (PLAIN | {"a.md": "Take:\n- a"}, BARE, "", "github", "lists straight under text"),
        (PLAIN | {"a.md": "Take:\n- a"}, SET_UP, "", None, "sets up"),
        (PLAIN | {"SUMMARY.md": "- [A](a.md)"}, BARE, "", "github", "SUMMARY.md"),
        (PLAIN | {"a.md": "---\nsplit: true\n---"}, BARE, "", "github", "places a page"),
        (PLAIN | {"a.md": "[[1d6]] and [[/r 2d6]]"}, BARE, "", None, "no sign"),
        ({"index.md": "[[a]]", "a.md": "A"}, SET_UP, "", None, "sets up"),
        (PLAIN | {"a.md": "[TOC]\n\nTake:\n- a"}, BARE, "", None, "[TOC]"),
        (PLAIN | {"a.md": "==Big=="}, BARE, "", "obsidian", "highlights"),
        (PLAIN | {"a.md": "A\n{: .note }"}, BARE, "", "jekyll", ".note"),
        ({"index.md": "A\n{: .note }"}, SET_UP, "", None, "sets up"),
        (PLAIN | {"2 a/x.md": "A", "10 b.md": "B"}, BARE, "", "github", "out of order"),
        (PLAIN | {"02 a.md": "A", "10 b.md": "B"}, BARE, "", None, "no sign"),
        ({"README.md": "Words."}, BARE, "", "github", "no index.md"),
    ],
)
def test_signs(tmp_path, pages, set_up, folder, name, because):
    (tmp_path / folder).mkdir(exist_ok=True)
    choice = choose("", tmp_path, pages, set_up)
    assert (choice.dialect and choice.dialect.name) == name
    assert because in str(choice)


@pytest.mark.parametrize(
    ("options", "said", "shown"),
    [
        ({}, "as Obsidian reads it, because 1 page has [[links]].", '<a href="rat/">rat</a>'),
        ({"dialect": "MkDocs"}, "as MkDocs reads it, because the option", "[[rat]]"),
    ],
)
def test_the_build_says_which_and_the_option_overrides_it(tmp_path, options, said, shown):
    files = {"index.md": "See [[rat]].", "rat.md": "A rat."}
    done = run(
        write_book(tmp_path, files, {"markdown_extensions": []}, **options), "mkdocs", "build"
    )
    assert said in done.stderr
    assert shown in (tmp_path / "site" / "index.html").read_text("utf-8")


def test_a_misspelt_dialect_is_refused(tmp_path):
    done = run(write_book(tmp_path, {"index.md": "A"}, dialect="obsidan"), "mkdocs", "build")
    assert done.returncode
    assert "“obsidian”" in done.stderr
