"""No command deletes or overwrites a file that is not its own."""

import shutil
from pathlib import Path

import pytest
from pypdf import PdfWriter

from macros.cli import main
from macros.problems import SetupError
from macros.site.folder import RECORD, require_ours
from macros.site.pdf.binding import is_ours
from site_tests.books import build, run, write_book

PAGES = {"index.md": "# Home", "old.md": "# Old", "CNAME": "example.com", "pack.tar.gz": "Maps"}


def held(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    build(folder := write_book(tmp_path_factory.mktemp("book"), PAGES))
    return folder


@pytest.fixture(params=["with its record", "as an earlier release left it"])
def built(request, book, tmp_path):
    site = shutil.copytree(book / "site", tmp_path / "www")
    if request.param != "with its record":
        (site / RECORD).unlink()
    return site


@pytest.mark.parametrize(
    "command",
    ["rollbook build -d www", "rollbook build", "mkdocs build -d www", "mkdocs build --dirty"],
)
def test_a_folder_of_other_files_is_refused_and_untouched(tmp_path, command):
    files = {"../www/index.html": "Mine", "../www/old/index.html": "Mine too"}
    config = {} if "www" in command else {"site_dir": "www"}
    write_book(tmp_path, {"index.md": "# Home", "old.md": "draft: true", **files}, config)
    before, done = held(tmp_path), run(tmp_path, *command.split())
    assert done.returncode
    assert "did not write: index.html and old/index.html. Choose another folder" in done.stderr
    assert held(tmp_path) == before


def test_an_earlier_build_is_replaced_and_hidden_files_stay(built, tmp_path):
    for name in (".git", "old/.DS_Store"):
        (built / name).write_text("Kept")
    files = {name: text for name, text in PAGES.items() if name != "old.md"}
    build(write_book(tmp_path / "book", files), built)
    assert ((built / "old").exists(), (built / ".git").exists()) == (False, True)


@pytest.mark.parametrize("name", ["notes.txt", "old/.env", "assets/saves.gz", "old/index.html"])
def test_a_file_that_was_added_or_changed_since_is_named(book, built, name):
    (built / name).write_text("Mine")
    with pytest.raises(SetupError, match=f"since the last build: {name}. Move"):
        require_ours(built, book / "docs")


def test_a_build_that_stops_halfway_does_not_stop_the_next(tmp_path):
    files = {"index.md": "# Home", "hook.py": "def on_post_page(*_, **__): raise KeyboardInterrupt"}
    assert run(write_book(tmp_path, files, {"hooks": ["hook.py"]}), "mkdocs", "build").returncode
    assert (tmp_path / "site/404.html").exists()
    build(write_book(tmp_path, {}))


def pdf_by(path, details):
    writer = PdfWriter()
    writer.add_blank_page(10, 10)
    writer.add_metadata(details)
    writer.write(path)
    return path


def test_a_pdf_is_ours_until_it_is_edited(tmp_path):
    path = pdf_by(tmp_path / "a.pdf", {"/Creator": "Rollbook"})
    assert is_ours(path)
    edited = PdfWriter(path, incremental=True)
    edited.add_blank_page()
    edited.write(path)
    assert not is_ours(path)
    assert not is_ours(pdf_by(path, {"/Creator": "Rollbook", "/ModDate": "D:2025"}))


def test_a_pdf_from_another_program_is_not_overwritten(tmp_path):
    before = pdf_by(tmp_path / "test.pdf", {"/Creator": "Scribus"}).read_bytes()
    done = run(write_book(tmp_path, {"index.md": "# Home"}), "rollbook", "pdf", "--out", ".")
    assert (done.returncode, "it would overwrite test.pdf" in done.stderr) == (2, True)
    assert (tmp_path / "test.pdf").read_bytes() == before


@pytest.mark.parametrize("command", ["language it", "pin", "publish"])
def test_a_full_disk_leaves_an_authors_file_whole(tmp_path, monkeypatch, command):
    arguments = [*command.split(), "-f", str(write_book(tmp_path, PAGES) / "mkdocs.yml")]
    assert main(arguments) == 0
    before = held(tmp_path)

    def fill(path, *_, **__):
        path.open("w").close()
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    monkeypatch.setattr(Path, "write_text", fill)
    assert main(arguments) == 2
    assert held(tmp_path) == before


def test_pin_and_publish_keep_an_authors_comments(tmp_path):
    files = {"../requirements.txt": "rollbook>=1  # Dice\n", ".published": "# Since May\n./\n"}
    config = str(write_book(tmp_path, {"index.md": "# Home", **files}) / "mkdocs.yml")
    assert [main([command, "-f", config]) for command in ("pin", "publish")] == [0, 0]
    assert (tmp_path / "requirements.txt").read_text().endswith(".whl  # Dice\n")
    assert "\n# Since May\n" in (tmp_path / "docs/.published").read_text()
