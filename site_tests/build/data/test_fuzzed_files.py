"""However an author's file is mangled, the outcome is a page or a problem that names its line."""

import random

import pytest

from macros.languages.registry import Languages
from rules_engine.language import speaking, tr, tr_n
from site_tests.books import ROOT
from site_tests.build.languages.test_languages import HEADER, POLISH, entry
from site_tests.build.written import Written, pipes
from site_tests.engine.support import FUZZ

BITS = [
    *"\n \t\"'[]{}():,;|#*&!%-+–<>\\/=?@~01²٣é",
    *("", "", "", "", "\n  ", "\n\n", "00", "9" * 12, "d6", "1e9", "null", "<blink>", "---\n"),
]
SHEET = (
    (ROOT / "docs" / "manual" / "hero.yml").read_text("utf-8").replace("no-python.md", "index.md")
)
TRADES = "## Trades\n\n" + pipes("d2, Trade / 1, Smith / 2, Roll twice") + "\n"
FOES = (
    "- name: Rat\n  level: 1/2\n  actions:\n  - {name: Bite, desc: 1d4}\n- {name: Bat, level: 2}\n"
)
FILES = {
    "sheet": (TRADES + "{{ sheet('a.yml') }}", "a.yml", SHEET),
    "yaml": ("{{ catalogue('a.yml', filters='level', markdown=true) }}", "a.yml", FOES),
    "json": ("{{ stat_block('a.json') }}", "a.json", '{"Rat": {"hp": 1.5, "bite": ["1d4", null]}}'),
    "csv": (
        "{{ table('a.csv') }}",
        "a.csv",
        'Finds\n\nd6;Find;Cost\n1-3;"A; b";1,5\n4+;Rope;2 gp\n',
    ),
}
PAGES = {
    "tables": (
        "en",
        TRADES + pipes("2d6 + CHA, Mood / 6-, [Job](#trades) / 7-9, 1d4 x 2 / 10+, c"),
    ),
    "lists": (
        "en",
        "## Omens (d4)\n\n1. a\n2. Roll again\n3. b\n4. c\n\n" + pipes("d66,1,2 / 1,a,b"),
    ),
    "german": ("de", "2W6+1\n\n" + pipes("W6, Was / bis 2, 1W4 / 3 oder 4, b / 5 oder mehr, c")),
    "polish": ("pl", "4k6k3\n\n" + pipes("2k6, Co / od 2 do 6, k4 / 7 lub więcej, b")),
    "fence": (
        "en",
        "```statblock\nname: Rat\nstats: [1, 2, 3, 4, 5, 6]\ntraits:\n- name: a\n```\n",
    ),
}


def mangled(text, count):
    chance = random.Random(1)
    for _ in range(count * FUZZ):
        result = text
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(result))
            result = result[:at] + chance.choice(BITS) + result[at + chance.choice([0, 1, 1, 4]) :]
        yield result


def is_sound(page, text):
    """Whether it has no fault. If it has, that must be one that we foresaw."""
    assert not [each for each in page.faults if "as its manual says" in each], text
    return not page.faults


@pytest.mark.parametrize("kind", FILES)
def test_data_files(tmp_path, kind):
    macro, name, sound = FILES[kind]
    outcomes = set()
    for text in mangled(sound, 25):
        page = Written(tmp_path, macro, {name: text})
        outcomes.add(is_sound(page, text))
        assert "<blink" not in page.html, text
    assert outcomes == {True, False}


@pytest.mark.parametrize("kind", PAGES)
def test_pages(tmp_path, kind):
    language, sound = PAGES[kind]
    made = set()
    for text in mangled(sound, 25):
        is_sound(page := Written(tmp_path, text, language=language), text)
        made.add(len(page.tables + page.all("rb-stat-block")))
        for table in page.tables:
            assert table.button
    assert len(made) > 1


def test_a_link_in_a_sheet_is_told_to_name_its_page(tmp_path):
    macro, name, sound = FILES["sheet"]
    page = Written(tmp_path, macro, {name: sound.replace("index.md", "")})
    assert page.faults == ["5: In a data file, “#trades” needs its page, as in rules.md#trades."]


def test_generators(tmp_path):
    texts = mangled('A [x](#trades "Trade") or [](#trades|#trades) with {4d6kh3} and 2d6.', 25)
    pages = ((TRADES + f"{{{{ generator('A', {text!r}) }}}}") for text in texts)
    assert {is_sound(Written(tmp_path, text), text) for text in pages} == {True, False}


def test_catalogues(tmp_path):
    (tmp_path / "languages").mkdir()
    outcomes = set()
    for text in mangled(HEADER + POLISH + entry("Search: {title}", "Szukaj: {title}"), 200):
        (tmp_path / "languages" / "qaa.po").write_text(text, "utf-8")
        languages = Languages(tmp_path)
        with speaking(languages.get("qaa")):
            assert tr("Search: {title}", title="x")
            assert all(tr_n("{n} entry", "{n} entries", count) for count in (0, 1, 2, 1000))
        outcomes.add(bool(languages.problems))
    assert outcomes == {True, False}
