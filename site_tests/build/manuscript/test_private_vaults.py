"""Nothing private in a vault reaches its site, and nor does a file that no page uses."""

from site_tests.books import build, run, write_book
from site_tests.build.vaults import assert_vault_is_published, private_vault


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
