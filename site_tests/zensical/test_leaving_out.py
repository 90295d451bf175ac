"""Zensical leaves out what MkDocs does."""

from site_tests.books import run, write_book
from site_tests.build.private_books import assert_kept_private, private_book
from site_tests.build.vaults import assert_vault_is_published, private_vault
from site_tests.zensical.building import build


def test_nothing_private_reaches_the_site_and_the_log_says_so(tmp_path):
    done = run(private_book(tmp_path), "rollbook", "build", "--with", "zensical", "--strict")
    assert done.returncode == 0, done.stderr
    assert_kept_private(tmp_path / "site", done.stderr)


def test_a_snippet_is_cut_from_the_authors_own_file(tmp_path):
    files = {
        "index.md": '# Home\n\n--8<-- "docs/a.md:4:4"\n\n--8<-- "docs/b.md"',
        "a.md": "%%\nhush\n%%\nFourth line.\nFifth line.",
        "b.md": "---\ndraft: true\n---\nhush",
    }
    config = {"markdown_extensions": [{"pymdownx.snippets": {"check_paths": True}}]}
    home = (build(write_book(tmp_path, files, config)) / "index.html").read_text("utf-8")
    assert ("Fourth line." in home, "hush" in home) == (True, False)


def test_only_what_is_public_in_a_vault_is_published(tmp_path):
    done = run(private_vault(tmp_path), "rollbook", "build", "--with", "zensical", "--strict")
    assert done.returncode == 0, done.stderr
    assert_vault_is_published(tmp_path / "site", done.stderr)
