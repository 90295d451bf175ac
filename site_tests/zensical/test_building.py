"""Zensical makes the site that MkDocs does, and stops where MkDocs stops."""

import pytest

from macros.cli import main
from macros.site.folder import RECORD
from site_tests import books
from site_tests.books import ROOT, write_book
from site_tests.build.book import test_steps
from site_tests.build.draw.test_rules import within
from site_tests.kits import KITS
from site_tests.zensical.building import attempt, contents, hits

BUILDERS = ("mkdocs", "zensical")
CHECKED = {"validation": {"anchors": "warn", "unrecognized_links": "warn"}}
LINKS = """\
# Über

[Home](../index.md#home) [Here](#uber) [Tides](<low tide.md?when=now#wrack>) [Up](../README.txt)
![Map](map.svg) <a href="../../">Raw</a> <img src="map.svg" alt=""> [Out](https://example.com/a.md)

<img src=../index.html srcset="map.svg 1x, ../map.svg 2x" alt='"Mud" & reeds'/>

{{ generator("Find", "[](low%20tide.md#wrack), 1d6") }}

`<a href="code/">`
"""
PAGES = {
    "index.md": "# Home\n\nMud deals 2d6. [Coast](coast/über.md)",
    "README.txt": "Read me.",
    "coast/über.md": LINKS,
    "coast/low tide.md": "# Tide\n## Wrack\n\n| d4 | Wrack |\n|-|-|\n| 1-4 | Kelp and mud |",
    "coast/map.svg": "<svg/>",
    "coast/README.md": "---\ndescription: By the sea.\n---\n# Coast\n\n[Tide](low%20tide.md)",
    "empty.md": "",
    "german.md": "---\nlang: de\n---\n# Würfel\n\n2W6 {{ odds('2d6') }}",
    "hebrew.md": "---\nlang: he\n---\n# קוביות\n\n1d6",
    "terms.md": "---\nglossary: true\n---\n# Terms\n\n## Mud\n\nWet earth.",
}


def assert_alike(ours, theirs):
    first, second = contents(ours), contents(theirs)
    assert first.keys() == second.keys()
    for name in first:
        assert first[name] == second[name], name
    assert hits(ours) == hits(theirs)
    return first


def by_both(folder):
    for builder in BUILDERS:
        status, said = attempt(folder, "--strict", "-d", folder / builder, builder=builder)
        assert status == 0, said
    return assert_alike(*(folder / builder for builder in BUILDERS))


def test_our_book_has_the_same_text_addresses_and_links(site, tmp_path):
    pages = assert_alike(books.build(ROOT, tmp_path, **site.built_with), site.folder)
    assert len(pages) > 70
    assert sum(len(page["links"]) for page in pages.values()) > 400


@pytest.mark.parametrize("folders", [True, False])
def test_odd_names_links_and_languages_come_out_the_same(tmp_path, folders):
    config = {**CHECKED, "use_directory_urls": folders}
    pages = by_both(write_book(tmp_path, PAGES, config, redirects={"old/": "#home"}))
    end = "/index.html" if folders else ".html"
    assert pages[f"german{end}"]["language"] == ("de", "ltr")
    assert pages[f"hebrew{end}"]["language"] == ("he", "rtl")
    assert {"property": "og:description", "content": "By the sea."} in (
        pages["coast/index.html"]["preview"]
    )


@pytest.mark.parametrize("plugins", [["rollbook", "macros"], ["macros", "rollbook"]])
def test_another_plugins_macros_can_feed_ours(tmp_path, plugins):
    page = "# Home\n\n{{ die }} gives {{ chance(die, at_least=4) }}"
    config = {"plugins": ["search", *plugins], "extra": {"die": "1d4"}}
    assert "25%" in by_both(write_book(tmp_path, {"index.md": page}, config))["index.html"]["text"]


@pytest.mark.parametrize("builder", BUILDERS)
@pytest.mark.parametrize(
    ("link", "cause"), [("gone.md", "gone.md"), ("other.md#gone", "#gone"), ("#lost", "#lost")]
)
def test_a_dead_link_stops_a_strict_build(tmp_path, builder, link, cause):
    write_book(tmp_path, {"index.md": f"# Home\n\n[See]({link})", "other.md": "# Other"}, CHECKED)
    status, said = attempt(tmp_path, "--strict", builder=builder)
    assert status == 1
    assert [line for line in said.splitlines() if line.startswith("WARNING") and cause in line]


def test_a_dead_link_is_only_a_warning_and_a_dead_anchor_only_a_note(tmp_path):
    status, said = attempt(write_book(tmp_path, {"index.md": "# Home\n\n[A](a.md)\n\n[B](#b)"}))
    assert status == 0
    assert "WARNING -  docs/index.md:3: The link to “a.md” leads nowhere." in said
    assert "INFO    -  docs/index.md:5: The link to “#b” leads nowhere." in said


@pytest.mark.parametrize("builder", BUILDERS)
def test_a_dead_step_stops_every_build(tmp_path, builder):
    status, said = attempt(test_steps.book(tmp_path, "## Spears", ""), builder=builder)
    assert status == 1
    assert "marsh.py:9: A step links to “hunt#spears”, which leads nowhere." in said


@pytest.mark.parametrize("builder", BUILDERS)
def test_a_lost_address_stops_every_build(tmp_path, builder):
    write_book(tmp_path, {"index.md": "# Home", ".published": "./\n./#gone\n"})
    status, said = attempt(tmp_path, builder=builder)
    assert status == 1
    assert "docs/.published:2: The published address ./#gone is gone." in said


def test_a_failed_build_leaves_the_last_site_and_a_good_one_replaces_it(tmp_path):
    assert attempt(write_book(tmp_path, {"index.md": "# Home", "old.html": "Old"}))[0] == 0
    (tmp_path / "docs/old.html").unlink()
    status, said = attempt(write_book(tmp_path, {"index.md": "{{ chanse('1d6') }}"}))
    assert (status, "docs/index.md:1" in said) == (1, True)
    assert (tmp_path / "site/old.html").exists()
    assert attempt(write_book(tmp_path, {"index.md": "# Home"}))[0] == 0
    assert not (tmp_path / "site/old.html").exists()
    assert {path.name for path in tmp_path.iterdir()} == {"docs", "mkdocs.yml", "site"}


def test_either_builder_replaces_the_others_site_and_no_other_files(tmp_path):
    write_book(tmp_path, {"index.md": "# Home"})
    for builder in (*BUILDERS, "mkdocs"):
        assert attempt(tmp_path, builder=builder)[0] == 0
        # So the list for offline use is all that there is to go by.
        (tmp_path / "site" / RECORD).unlink()
    (tmp_path / "site/notes.txt").write_text("Mine")
    status, said = attempt(tmp_path)
    assert (status, "since the last build: notes.txt." in said) == (2, True)
    assert (tmp_path / "site/notes.txt").exists()


@pytest.mark.parametrize(
    ("config", "status", "cause"),
    [
        ({"plugins": ["rollbook", "print-site"]}, 1, "does not run the plugin “print-site”"),
        ({"hooks": ["hook.py"]}, 1, "does not run hooks"),
        ({"plugins": [{"rollbook": {"modulse": []}}]}, 1, "no option “modulse”"),
        ({"nav": ["index.md", "gone.md"]}, 1, "“gone.md”, which is no page"),
        ({"plugins": [{"rollbook": {"modules": "marsh"}}]}, 2, "In modules:"),
        ({"plugins": ["search"]}, 2, "Add `rollbook` to the plugins"),
        ({"validation": {"not_found": "warning"}}, 2, "warn, info or ignore, not “warning”"),
        ({"validation": {"links": "warn"}}, 2, "options of validation"),
        ({"theme": "readthedocs"}, 2, "theme must be material"),
        ({"site_dir": "."}, 2, "the book is in there"),
        ({"site_dir": "docs/site"}, 2, "among the book's pages"),
    ],
)
def test_what_zensical_would_pass_over_is_named(tmp_path, config, status, cause):
    found, said = attempt(write_book(tmp_path, {"index.md": "# Home"}, config), "--strict")
    assert (found, cause in said) == (status, True), said


@pytest.mark.parametrize(
    ("name", "status", "cause"),
    [
        ("README.md", 1, "docs/README.md:1: This page is left out"),
        ("a.markdown", 1, "docs/a.markdown:1: Zensical makes a page only of"),
        ("why?.md", 1, "docs/why?.md:1: Zensical cannot link"),
        ("inns/a.md", 1, "menu leaves out inns.md"),
        ("latin.md", 2, "docs/latin.md:2: This page is not in UTF-8."),
    ],
)
def test_a_page_that_would_be_lost_is_named(tmp_path, name, status, cause):
    page = "# Inn\nCafé".encode("latin-1" if status == 2 else "utf-8")
    write_book(tmp_path, {"index.md": "# Home", "inns.md": "# Inns", name: page})
    found, said = attempt(tmp_path, "--strict")
    assert (found, cause in said) == (status, True), said


def test_rules_are_drawn_alike(tmp_path):
    files = {
        "index.md": '# Home\n\n{{ rule("take a risk") }}\n\nYou roll +edge, or roll +your best.',
        "moves.md": within("# Moves\n\n!!! note\n", "    "),
    }
    rolls, config = {"roll +$stat": "Take a risk"}, {"markdown_extensions": ["admonition"]}
    pages = by_both(write_book(tmp_path, files, config, rolls=rolls))
    assert "take-a-risk-rule" in pages["moves/index.html"]["anchors"]
    assert "Miss" in pages["index.html"]["text"]
    assert len([*(tmp_path / "zensical").rglob("rules.*.json")]) == 1


@pytest.mark.parametrize("kit", KITS)
def test_a_kit_is_alike_in_both(tmp_path, kit):
    assert main(["new", str(tmp_path), "--kit", kit]) == 0
    assert "sheet/index.html" in by_both(tmp_path)
