"""Nothing private in a vault reaches its site, and nor does a file that no page uses."""

import pytest

from site_tests.books import build, run, write_book
from site_tests.build.vaults import assert_vault_is_published, private_vault
from site_tests.build.written import Written


def test_only_what_is_public_is_published(tmp_path):
    done = run(private_vault(tmp_path), "mkdocs", "build", "--strict")
    assert done.returncode == 0, done.stderr
    assert_vault_is_published(tmp_path / "site", done.stderr)


def test_what_mkdocs_leaves_out_is_not_embedded(tmp_path):
    files = {"index.md": "![[a]] ![[b]] ![[c.png]]", "a.md": "hush", "b.md": "hush", "c.png": "c"}
    config = {"draft_docs": "a.md", "exclude_docs": "b.md\nc.png"}
    assert not run(
        write_book(tmp_path, files, config, dialect="obsidian"), "mkdocs", "build"
    ).returncode
    assert "hush" not in (tmp_path / "site" / "index.html").read_text("utf-8")
    assert not (tmp_path / "site" / "c.png").exists()


def test_a_picture_goes_when_its_page_is_made_private(tmp_path):
    files = {"index.md": "Home", "a.md": "![[c.png]]", "c.png": "c"}
    assert (build(write_book(tmp_path, files, dialect="obsidian")) / "c.png").exists()
    (tmp_path / "docs" / "a.md").write_text("---\ndg-publish: false\n---\n![[c.png]]")
    assert not (build(tmp_path) / "c.png").exists()


@pytest.mark.parametrize(
    ("dialect", "files", "says"),
    [
        (
            "obsidian",
            {
                ".obsidian/app.json": '{"userIgnoreFilters": ["GM/"]}',
                "GM/a.md": "A",
                "GM/b.md": "B",
            },
            "docs/GM/a.md:1: “GM/” is among the vault's excluded files",
        ),
        ("jekyll", {"a.html": "---\n---\nA"}, "docs/a.html:1: This page is left out"),
        # The hidden file makes `assets` exist, as it does on a disk that ignores case.
        (
            "github",
            {"Assets/a.md": "A", "../docs/assets/.a": ""},
            "docs/Assets/a.md:1: On this disk",
        ),
        ("docsify", {"_coverpage.md": "# A"}, "docs/_coverpage.md:1: A cover is left out"),
        ("mdbook", {"SUMMARY.md": "[A](index.md)", "a.md": "A"}, "docs/a.md:1: This is no page"),
    ],
)
def test_an_author_is_told_of_a_file_that_may_surprise_them(tmp_path, dialect, files, says):
    page = Written(tmp_path, "Home", files | {"index.md": "Home"}, dialect=dialect)
    (problem,) = page.book.problems()
    assert str(problem).startswith(says)


def test_the_addresses_that_mdbook_gave_lead_to_their_pages(tmp_path):
    files = {
        "../book.toml": '[book]\nsrc = "docs"\n'
        '[output.html.redirect]\n"/old/a.html" = "../fight.html"',
        "SUMMARY.md": "- [Home](README.md)\n- [Fight](fight.md)",
        "README.md": "Home",
        "fight.md": "Hit.",
    }
    site = build(write_book(tmp_path, files, dialect="mdbook"))
    assert 'href="fight/"' in (site / "fight.html").read_text("utf-8")
    assert 'href="../fight/"' in (site / "old/a.html").read_text("utf-8")
