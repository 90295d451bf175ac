"""A build looks up what an earlier one worked out, and nobody can tell from the site."""

import pytest

from macros.games.cache.store import Store
from site_tests.books import ROOT, run, write_book
from site_tests.build.pages.written import Written

GAME = """from pathlib import Path
from rules_engine.tools import Game
from marsh_words import WORD
HERE = Path(__file__).parent
{top}
def toll(size=1):
    print("worked")
    {body}
GAME = Game("marsh", "Marsh", [], figures=[toll])
"""
CALL = '{{ figure("marsh.toll") }}'


@pytest.fixture
def page(tmp_path, monkeypatch, capsys):
    """Builds a page, and gives its words and how many times its figure was worked out."""
    monkeypatch.setenv("ROLLBOOK_CACHE", str(tmp_path / "cache"))

    def built(text=CALL, body='return f"{size} {WORD}"', top="", word="eels"):
        files = {"marsh.py": GAME.format(top=top, body=body), "marsh_words.py": f"WORD = {word!r}"}
        written = Written(tmp_path / "book", text, files, modules=["marsh"])
        assert written.faults == []
        written.book.keep_results()
        words = (each.text for each in written.root.elements if each.tag in ("h1", "p"))
        return " ".join(words), capsys.readouterr().out.count("worked")

    (tmp_path / "book").mkdir()
    built.folder = tmp_path / "book"
    return built


def test_only_new_arguments_or_new_code_are_worked_out(page):
    assert page() == ("1 eels", 1)
    assert page(f"# New\n\n{CALL}") == ("New 1 eels", 0)
    both = CALL + ' {{ figure("marsh.toll", true) }} {{ figure("marsh.toll", size=2) }}'
    assert page(both) == ("1 eels True eels 2 eels", 2)
    assert page(word="pike") == ("1 pike", 1)
    assert page(word="pike", body="return WORD") == ("pike", 1)


@pytest.mark.parametrize(
    ("top", "body"),
    [
        ("", 'return (HERE / "docs/toll.dat").read_text()'),
        ('TOLL = (HERE / "docs/toll.dat").read_text()', "return TOLL"),
        (
            'import functools\nread = functools.cache((HERE / "docs/toll.dat").read_text)',
            "return read()",
        ),
    ],
    ids=["in the figure", "at import", "remembered"],
)
def test_a_file_that_the_code_reads_is_followed(page, top, body):
    (page.folder / "docs").mkdir()
    for toll in ("3", "4"):
        (page.folder / "docs" / "toll.dat").write_text(toll)
        text = CALL + ' {{ figure("marsh.toll", 2) }}'
        assert [page(text, body, top) for _ in range(2)] == [(f"{toll} {toll}", n) for n in (2, 0)]


def test_a_folder_that_the_code_lists_is_followed(page):
    body = 'return len(list(HERE.glob("docs/*.dat")))'
    (page.folder / "docs").mkdir()
    assert [page(body=body), page(body=body)] == [("0", 1), ("0", 0)]
    (page.folder / "docs" / "toll.dat").touch()
    assert page(body=body) == ("1", 1)


@pytest.mark.parametrize(
    ("top", "body", "shown"),
    [
        ("SEEN = []", "SEEN.append(1); return len(SEEN)", "1 2"),
        ("COUNT = (n for n in range(1, 9))", "return next(COUNT)", "1 2"),
        # Python's own sequence for this seed starts 0.134 and 0.847.
        ("import random; R = random.Random(1)", "return int(10 * R.random())", "1 8"),
        ("import random; random.seed(1)", "return int(10 * random.random())", "1 8"),
        ("import os", 'return os.environ.get("MARSH", "none")', "none none"),
        ("", 'return (HERE / "toll").exists()', "False False"),
        ("", 'return (HERE / "out.txt").write_text("eel")', "3 3"),
        ("class Own(str): pass", 'return Own("own")', "own own"),
    ],
)
def test_what_cannot_be_known_to_be_the_same_is_always_worked_out(page, top, body, shown):
    assert [page(f"{CALL} {CALL}", body, top) for _ in range(2)] == [(shown, 2)] * 2


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"1 eels", b"7 eels")],
)
def test_a_damaged_cache_is_only_slow(page, damage):
    page()
    path = Store(page.folder).path
    path.write_bytes(damage(path.read_bytes()))
    assert [page(), page()] == [("1 eels", 1), ("1 eels", 0)]


def test_a_cache_that_cannot_be_written_is_only_slow(page):
    Store(page.folder).path.mkdir(parents=True)
    assert [page(), page()] == [("1 eels", 1)] * 2


def test_a_cached_build_has_the_bytes_and_the_notes_of_a_cold_one(tmp_path):
    big = """from rules_engine.tools import mechanic
@mechanic("Hoard")
def hoard(dice):
    return sum(dice.roll(100) for _ in range(6)) > 300
"""
    book = write_book(
        tmp_path, {"index.md": '{{ tool("big.hoard") }}', "big.py": big}, modules=["big"]
    )
    for name in ("odds", "bestiary", "chains", "rulings"):
        text = (ROOT / "docs" / "pool-party" / f"{name}.md").read_text(encoding="utf-8")
        (book / "docs" / f"{name}.md").write_text(text.replace("](", "] ("), encoding="utf-8")

    def site():
        done = run(book, "mkdocs", "build", "--strict", SOURCE_DATE_EPOCH="1700000000")
        assert "“hoard” are simulated" in done.stderr
        assert done.returncode == 0
        return {p: p.read_bytes() for p in (book / "site").rglob("*") if p.is_file()}

    cold, kept = site(), Store(book).path.read_bytes()
    assert site() == cold
    assert Store(book).path.read_bytes() == kept
