"""Readers' saves are kept apart, and are found again whatever an author renames."""

import json
import re
import shutil

import markdown
import pytest
import yaml

from macros.book.addresses import listed_in
from macros.book.published import PUBLISHED, Published
from macros.book.settings import Settings
from macros.hosts.extension import RollbookExtension
from macros.html.tree import parse
from macros.pipeline import Book
from macros.problems import Level
from site_tests.books import build, run, write_book

HERO = "fields:\n  hp: track\n  gold: number\n  worth: {formula: gold * 2}\n"
SHIP = "fields:\n  hull: {type: track, was: hp}\n  guns: number\n"
ALARM = '{{ clock("Alarm") }}'
BOAT = """\
from dataclasses import dataclass
from rules_engine.tools import Game, Tracker

@dataclass(frozen=True)
class Hold:
    eels: int = 0

@dataclass
class Boat(Tracker):
    id = "boat"
    title = "Boat"
    actions = ()
    room: int = 4

    def start(self):
        return Hold()

    def view(self, state, rulings):
        return []

GAME = Game("marsh", "Marsh", tools=[Boat])
"""


def sheets(*files):
    return "\n\n".join(f'{{{{ sheet("{file}") }}}}' for file in files)


class Edition:
    """A book with only these files and the last edition's list, read with no host."""

    def __init__(self, folder, files, title="Test", **options):
        docs = folder / "docs"
        listed = {PUBLISHED: path.read_bytes()} if (path := docs / PUBLISHED).exists() else {}
        shutil.rmtree(docs, ignore_errors=True)
        write_book(folder, listed | files, **options)
        book = self.book = Book(Settings(title, folder / "mkdocs.yml", docs, **options))
        built = []
        for name, text in files.items():
            if name.endswith(".md") and book.index.left_out.sift(name, text.encode()):
                url = re.sub(r"(index|README)/$", "", f"{name[:-3]}/")
                url = f"{name[:-3]}.html" if options.get("flat") else url
                page = book.open(name, url, text, {})
                ours = RollbookExtension(book, lambda *_, page=page: page)
                built.append(markdown.markdown(text, extensions=["toc", ours]))
        self.errors = [str(each) for each in book.problems() if each.level is Level.ERROR]
        root = parse(book.complete("".join(built)))
        self.tools = [each.attrs for each in root.descendants() if each.tag == "rb-tool"]
        self.saves = {
            each.get("data-save") or each["data-kept"]: set(each.get("data-formerly", "").split())
            for each in self.tools
            if "data-later" not in each
        }
        self.rivals = [json.loads(e.get("data-preset", "{}")).get("rivals") for e in self.tools]

    def publish(self):
        assert self.errors == []
        listing = Published(self.book.settings.docs / PUBLISHED, PUBLISHED)
        addresses = listed_in(listing) | self.book.index.addresses.public
        listing.write(addresses, self.book.index.saves.records(), self.book.id)
        return self

    def finds(self, earlier):
        """Whether it builds, and looks under every name that an earlier edition saved under."""
        assert self.errors == []
        return set(earlier.saves) <= set(self.saves).union(*self.saves.values())

    def advice(self, place):
        """What the error at a place says to write."""
        (error,) = (each for each in self.errors if each.startswith(f"docs/{place}: "))
        return re.findall("`(.*?)`", error)


@pytest.fixture
def edition(tmp_path):
    return lambda files, **options: Edition(tmp_path, files, **options)


def with_sheets(files):
    return {"index.md": sheets(*files), **files}


def test_sheets_of_one_name_have_two_saves_and_know_their_rivals(edition):
    book = edition(with_sheets({"players/sheet.yml": HERO, "ships/sheet.yml": SHIP, "a.yml": HERO}))
    assert book.saves == {
        "dice.sheet.players.sheet": {"dice.sheet.sheet"},
        "dice.sheet.ships.sheet": {"dice.sheet.sheet"},
        "dice.sheet.a": {"dice.sheet.a_top"},
    }
    assert book.rivals == [[["hull", "hp", "guns"]], [["hp", "gold", "worth"]], None]
    assert [each["id"] for each in book.tools] == ["sheet-sheet", "sheet-sheet-2", "a-sheet"]


def test_a_sheet_at_the_top_gives_up_a_name_only_while_another_has_had_it(edition):
    both = edition(with_sheets({"sheet.yml": HERO, "ships/sheet.yml": SHIP}))
    assert both.saves["dice.sheet.sheet_top"] == {"dice.sheet.sheet"}
    assert "dice.sheet.sheet_top" in edition(with_sheets({"sheet.yml": HERO})).saves.popitem()[1]


def test_sheets_share_a_save_only_if_both_say_so(edition):
    named = {"a.yml": f"save: crew\n{HERO}", "b.yml": f"save: Crew\n{SHIP}"}
    book = edition(with_sheets(named))
    assert (list(book.saves), book.rivals, book.errors) == (["dice.sheet.crew"], [None] * 2, [])
    assert {"dice.sheet.a", "dice.sheet.b"} <= book.saves["dice.sheet.crew"]
    assert len(edition(with_sheets(named | {"crew.yml": HERO})).saves) == 2


@pytest.mark.parametrize("folder", ["", "players/"])
def test_a_renamed_file_may_give_its_old_name_as_its_save(edition, folder):
    before = edition(with_sheets({f"{folder}hero.yml": HERO}))
    after = edition(with_sheets({f"{folder}pc.yml": f"save: hero\n{HERO}"}))
    assert (after.finds(before), list(after.saves)) == (True, ["dice.sheet.hero"])


def test_so_may_a_redirect_of_its_anchor(edition):
    before = edition(with_sheets({"players/hero.yml": HERO}))
    redirects = {"./#hero-sheet": "./#pc-sheet"}
    assert edition(with_sheets({"players/pc.yml": SHIP}), redirects=redirects).finds(before)


def test_names_that_are_too_alike_are_refused_until_one_has_its_own(edition):
    files = {"x/a b.yml": HERO, "x/a-b.yml": SHIP, "a/b.md": ALARM, "a-b.md": f"\n{ALARM}"}
    files["index.md"] = sheets("x/a b.yml", "x/a-b.yml")
    book = edition(files)
    (line,), (argument,) = book.advice("x/a-b.yml:1"), book.advice("a/b.md:1")
    files |= {"x/a-b.yml": f"{line}\n{SHIP}", "a/b.md": ALARM.replace(")", f", {argument})")}
    book = edition(files)
    assert (book.errors, len(book.saves)) == ([], 4)
    assert "dice.clock.a-b.alarm-clock" not in set().union(*book.saves.values())


@pytest.mark.parametrize(
    ("old", "new", "redirects", "flat"),
    [
        ("a/b.md", "c.md", {"a/b/": "c/"}, False),
        ("a/README.md", "c.md", {"a/": "b/", "b/": "c/"}, False),
        ("index.md", "c.md", {"./": "c/#part"}, False),
        ("a/b.md", "c/index.md", {"a/b.html": "c/index.html"}, True),
        ("a.md", "a/index.md", {}, False),
    ],
)
def test_a_save_follows_its_page(edition, old, new, redirects, flat):
    page = f'# Part\n{ALARM} {{{{ generator("Loot", "2d6") }}}} {{{{ counter("Food") }}}}'
    before = edition({old: page}, flat=flat)
    after = edition({new: page}, flat=flat, redirects=redirects)
    assert (after.finds(before), after.saves.keys() & before.saves.keys()) == (True, set())
    assert ["data-kept" in each for each in after.tools] == [False, True, False]
    assert "data-save" not in after.tools[1]


def test_a_save_follows_its_anchor_and_then_its_page_but_takes_no_others(edition):
    before = edition({"a.md": ALARM})
    redirects = {"a/#alarm-clock": "a/#doom-clock", "a/": "b/"}
    after = edition({"b.md": '{{ clock("Doom") }} {{ clock("Tide") }}'}, redirects=redirects)
    assert [name in each for name in before.saves for each in after.saves.values()] == [True, False]


@pytest.mark.parametrize(
    "call", ['clock("Alarm")', 'tool("marsh.boat")', 'tool("marsh.boat", room=2)']
)
def test_a_save_that_is_given_a_name_and_loses_it_is_kept(edition, call):
    def book(*more):
        page = f"{{{{ {call.replace(')', ', '.join(['', *more]) + ')')} }}}}"
        return edition({"a.md": page, "marsh.py": BOAT}, modules=["marsh"])

    plain, named = book(), book('save="ours"').publish()
    assert named.finds(plain)
    assert book('save="theirs"').finds(named)
    assert book().finds(named)


def test_a_retitled_clock_stops_the_build_until_it_is_redirected(edition):
    before = edition({"a.md": f'{ALARM}\n\n{{{{ clock("Tide") }}}}'}).publish()
    files = {"a.md": '{{ clock("Tide") }}\n\n{{ clock("Doom") }}', "b.md": '{{ clock("Rain") }}'}
    redirect, _ = edition(files).advice("a.md:3")
    assert edition(files, redirects=yaml.safe_load(redirect)).finds(before)


def test_a_named_clock_may_be_retitled_but_not_lose_its_name_too(edition):
    edition({"a.md": '{{ clock("Alarm", save="bell") }}'}).publish()
    assert edition({"a.md": '{{ clock("Doom") }}'}).advice("a.md:1") == ['save="bell"']
    book = edition({"a.md": '{{ clock("Doom", save="bell") }}'}).publish().book
    assert book.index.addresses.follow("a/#alarm-clock") == "a/#doom-clock"


def test_a_sheet_with_the_same_fields_is_followed_from_move_to_move(edition):
    first = edition(with_sheets({"players/hero.yml": HERO})).publish()
    second = edition(with_sheets({"pc.yml": HERO, "ship.yml": SHIP})).publish()
    third = edition(with_sheets({"cast/one.yml": HERO, "ship.yml": SHIP})).publish()
    again = edition(with_sheets({"cast/one.yml": HERO, "ship.yml": SHIP}))
    assert (again.finds(first), again.finds(second), again.saves) == (True, True, third.saves)
    assert {"dice.sheet.hero", "dice.sheet.pc"} <= again.saves["dice.sheet.cast.one"]
    assert again.book.index.addresses.follow("./#hero-sheet") == "./#one-sheet"


@pytest.mark.parametrize("other", [{}, {"twin.yml": HERO}])
def test_a_sheet_that_cannot_be_told_stops_the_build_until_it_says_what_it_was(edition, other):
    before = edition(with_sheets({"players/hero.yml": HERO})).publish()
    text = HERO if other else f"{HERO}  luck: number\n"
    files = {"boat.yml": SHIP, "pc.yml": text, **other}
    (line,) = edition(with_sheets(files)).advice("pc.yml:1")
    after = edition(with_sheets(files | {"pc.yml": f"{line}\n{text}"}))
    assert after.finds(before)
    assert "dice.sheet.players.hero" in after.saves["dice.sheet.pc"]


def test_sheets_that_part_each_keep_what_they_shared(edition):
    named = {"a.yml": f"save: crew\n{HERO}", "b.yml": f"save: crew\n{SHIP}"}
    edition(with_sheets(named)).publish()
    book = edition(with_sheets({"a.yml": HERO, "b.yml": SHIP}))
    assert (book.errors, all(book.rivals)) == ([], True)
    assert all("dice.sheet.crew" in each for each in book.saves.values())


def test_a_renamed_field_must_keep_all_its_names(edition):
    def book(gold, top=""):
        return edition(with_sheets({"hero.yml": f"fields:\n  hp: track\n  {gold}\n{top}"}))

    edition(with_sheets({"hero.yml": HERO})).publish()
    assert book("Coin: number").advice("hero.yml:3") == ["was: gold", "removed: [gold]"]
    book("coin: {was: gold}").publish()
    assert book("cash: {was: coin}").advice("hero.yml:3")[0] == "was: [coin, gold]"
    assert book("cash: {was: [coin, gold]}").errors == []
    book("", "removed: [coin, Gold]").publish()
    assert book("").errors == []


def test_so_must_a_row_s_field(edition):
    def book(rows, top=""):
        return edition(with_sheets({"hero.yml": f"fields:\n  hp: track\n  {rows}\n{top}"}))

    book("arms: {rows: {mass: number}}").publish()
    advice = book("arms: {rows: {bulk: number}}").advice("hero.yml:3")
    assert advice == ["was: arms.mass", "removed: [arms.mass]"]
    assert book("arms: {rows: {bulk: {was: arms.mass}}}").errors == []
    assert book("gear: {was: arms, rows: {bulk: {was: mass}}}").errors == []
    assert book("", "removed: [arms]").errors == []


def test_a_save_may_be_removed_on_purpose_or_wait_on_a_private_page(edition, tmp_path):
    edition({"index.md": "Home", "a.md": ALARM}).publish()
    edition({"index.md": "Home", "a.md": f"---\ndraft: true\n---\n{ALARM}"}).publish()
    options = {"redirects": {"a/#alarm-clock": "a/"}}
    (error,) = edition({"index.md": "Home", "a.md": "Calm"}, **options).errors
    lines = (tmp_path / "docs" / PUBLISHED).read_text().splitlines()
    del lines[int(re.search(r"delete line (\d+) of docs/.published", error)[1]) - 1]
    files = {"index.md": "Home", "a.md": "Calm", PUBLISHED: "\n".join(lines)}
    assert edition(files, **options).errors == []


@pytest.mark.parametrize(
    "line", ['{"save": "a', '{"save": "a", "kind": "b", "at": []}', '{"a": 1}']
)
def test_a_damaged_record_is_named(edition, line):
    assert edition({"index.md": "Home", PUBLISHED: f"./\n{line}"}).advice(".published:2")


def test_the_script_is_told_the_books_earlier_ids(tmp_path):
    def about(title, **options):
        write_book(tmp_path, {"index.md": ALARM}, {"site_name": title}, **options)
        (mapped,) = build(tmp_path).glob("assets/rollbook/*/worker.js.map")
        text = "".join(json.loads(mapped.read_bytes())["sourcesContent"])
        manifest = json.loads(re.search(r'manifest = (\{".*\});', text)[1])
        assert 'data-formerly="dice.clock.readme.' in (tmp_path / "site/index.html").read_text()
        assert run(tmp_path, "rollbook", "publish").returncode == 0
        return [manifest[key] for key in ("book", "is_named", "former_books")]

    assert about("Old Heist") == ["old-heist", False, []]
    assert about("Heist", book_id="a") == ["a", True, ["old-heist", "heist"]]
    assert about("Heist", book_id="b") == ["b", True, ["a", "old-heist", "heist"]]
