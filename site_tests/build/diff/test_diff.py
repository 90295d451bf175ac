"""`rollbook diff`, from git to the report. What counts as a change is in test_diff_pages.py."""

import json
import shutil
import subprocess

import pytest

from macros.cli import main
from macros.diff.repository import Repository
from site_tests.books import ROOT, write_book

GAME = """
from rules_engine import odds
from rules_engine.tools import Game

def hit():
    return odds("1d20").at_least({target})

GAME = Game("mine", "Mine", [], figures=[hit])
"""
RULES = """# Regeln

## Angriff

{words} {{{{ chance(figure("mine.hit")) }}}} der Zeit.

{{{{ stat_block("foes.yml") }}}}
"""
# Ends a build after its pages, which spares compiling an engine for the browser.
STOP = {"stop.py": "import os\ndef on_post_build(config): os._exit(0)"}
STOPS = {"hooks": ["stop.py"], "theme": {"name": "mkdocs"}, "plugins": ["rollbook"]}


def git(folder, *arguments):
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=0"]
    done = subprocess.run(["git", *who, *arguments], cwd=folder, capture_output=True, check=True)
    return done.stdout.decode().strip()


def commit(folder):
    git(folder, "init", "-q")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "A change", "--allow-empty")


def files_in(folder):
    return {p: (p.read_bytes(), p.stat().st_mtime_ns) for p in folder.rglob("*") if p.is_file()}


def test_a_german_book_in_a_folder_with_its_own_python(tmp_path, capsys):
    book = tmp_path / "games" / "mein spiel"
    config = {"theme": {"name": "material", "font": False, "language": "de"}, "strict": True}
    old = {
        "index.md": RULES.format(words="Ein Hieb trifft"),
        "foes.yml": "- {name: Wolf, hp: 8}",
        "alt.md": "# Alt",
        "weg.md": "# Weg\n\n## Auch weg",
        ".published": "weg/\n",
        "mine.py": GAME.format(target=11),
        "../.gitignore": "entwurf.md",
        "../.gitattributes": "*.yml export-ignore",
    }
    write_book(book, old, config, modules=["mine"])
    commit(tmp_path)
    new = {
        "index.md": RULES.format(words="Ein guter Hieb trifft"),
        "foes.yml": "- {name: Ratte, hp: 1}\n- {name: Wolf, hp: 10}",
        "neu.md": "# Neu\n\n[Ein toter Link](nirgends.md)",
        "entwurf.md": "# Entwurf",
        "mine.py": GAME.format(target=8),
    }
    write_book(book, new, config, modules=["mine"], redirects={"alt/": "neu/"})
    (book / "docs" / "alt.md").unlink()
    (book / "docs" / "weg.md").unlink()
    git(book, "add", "mine.py")
    untouched = files_in(tmp_path)

    assert main(["diff", "HEAD", "--json", "-f", str(book / "mkdocs.yml")]) == 0
    report = json.loads(capsys.readouterr().out)
    assert files_in(tmp_path) == untouched
    assert (report["format"], report["commit"]) == (1, git(book, "rev-parse", "HEAD"))
    chance, stat = report["figures"]
    assert (chance["page"], chance["title"], chance["heading"]) == ("./", "Regeln", "Angriff")
    assert (chance["before"]["value"], chance["after"]["text"]) == (50, "65\xa0%")
    assert (stat["caption"], stat["row"].lower(), stat["by"]) == ("Wolf", "hp", 2)
    assert [(r["how"], r["what"], r["caption"]) for r in report["rows"]] == [
        ("came", "stat block", "Ratte")
    ]
    assert [tuple(each.values()) for each in report["addresses"]] == [
        ("changed", "alt/", "neu/"),
        ("went", "weg/", ""),
        ("came", "neu/", ""),
    ]


def test_rollbooks_own_book_is_built_by_each_sides_engine(tmp_path, capsys):
    for package in ("macros", "rules_engine"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=lambda *_: ["__pycache__"])
    # The revision has a game that is not installed, and whose die then grows.
    project = (ROOT / "pyproject.toml").read_text("utf-8")
    group = '[project.entry-points."rollbook.games"]\n'
    (tmp_path / "pyproject.toml").write_text(
        project.replace(group, f'{group}mine = "rules_engine.games.mine"\n'), "utf-8"
    )
    game = tmp_path / "rules_engine" / "games" / "mine.py"
    game.write_text(GAME.format(target=11))
    page = '# Rules\n\nYou hit {{ chance(figure("mine.hit")) }} of the time.'
    write_book(tmp_path, {"index.md": page, **STOP}, STOPS)
    commit(tmp_path)
    game.write_text(GAME.format(target=16))

    assert main(["diff", "HEAD", "-f", str(tmp_path / "mkdocs.yml")]) == 0
    line = "| ./ | “You hit 25% of the time.” | 50% | 25% | −25 points |"
    assert line in capsys.readouterr().out.splitlines()


def test_a_first_pull_request_is_all_new(tmp_path, capsys):
    commit(tmp_path)
    write_book(tmp_path, {"index.md": "# Rules", **STOP}, STOPS)
    assert main(["diff", "HEAD", "-f", str(tmp_path / "mkdocs.yml")]) == 0
    said = capsys.readouterr().out
    assert "has no book in this folder" in said
    assert "| ./ | came |" in said


def test_a_folder_that_became_a_link_is_copied_as_one(tmp_path):
    write_book(book := tmp_path / "book", {"index.md": "# Rules"})
    commit(book)
    (book / "docs").symlink_to((book / "docs").rename(tmp_path / "vault"))
    Repository(book).copy_working(tmp_path / "copy")
    assert (tmp_path / "copy" / "docs").readlink() == tmp_path / "vault"


@pytest.fixture
def refusal(capsys):
    def refused(folder, revision):
        assert main(["diff", "-f", str(folder / "mkdocs.yml"), "--", revision]) == 2
        printed = capsys.readouterr()
        assert printed.out == ""
        return printed.err

    return refused


def test_what_cannot_be_compared_is_named(tmp_path, refusal, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    (book := tmp_path / "book").mkdir()
    assert "There is no" in refusal(book, "HEAD")
    write_book(book, {"index.md": "# Rules"})
    assert "is not in a git repository" in refusal(book, "HEAD")
    git(book, "init", "-q")
    assert "Nothing has been committed yet" in refusal(book, "HEAD")
    git(book, "commit", "-qm", "Nothing yet", "--allow-empty")
    commit(book)
    assert "no revision “mian”.\n" in refusal(book, "mian")
    assert "no revision “--all”" in refusal(book, "--all")
    assert "no revision" in refusal(book, "HEAD:mkdocs.yml")
    git(book, "update-ref", "refs/remotes/origin/draft", "HEAD")
    assert "Did you mean “origin/draft”?" in refusal(book, "draft")
    git(tmp_path, "clone", "-q", "--depth=1", book.as_uri(), "shallow")
    assert "git fetch --unshallow" in refusal(tmp_path / "shallow", "HEAD~1")
    write_book(book / "secret", {"index.md": "# Rules", "../.gitignore": "*"})
    assert "Git ignores secret/mkdocs.yml" in refusal(book / "secret", "HEAD")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "needs git" in refusal(book, "HEAD")


def test_a_revision_that_does_not_build_says_why(tmp_path, refusal):
    write_book(tmp_path, {"index.md": '# Rules\n\n{{ odds("2d") }}', **STOP}, STOPS)
    commit(tmp_path)
    (tmp_path / "stop.py").write_text("import os; os._exit(0)")
    said = refusal(tmp_path, "HEAD")
    assert "The book at “HEAD” does not build" in said
    assert "docs/index.md:3:" in said
