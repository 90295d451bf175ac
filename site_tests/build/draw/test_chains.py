"""Tables that lead to tables, and generators."""

import json
import re
from collections import Counter

import pytest

from macros.html.tree import parse
from macros.problems import Level
from site_tests.books import build, hand_over_tables, write_book
from site_tests.build.written import Rolled, Written, pipes
from site_tests.engine.reader import Reader, query
from site_tests.engine.support import fits

BEASTS = "## Beasts\n\n" + pipes("d4,Beast / 1-2,Wolf / 3,Boar / 4,2d4 rats")
LORE = "## Lore\n\nOne.\n\nTwo.\n\n" + pipes("d2,Tale / 1,Old / 2,New")


def road(tmp_path, row):
    return Written(tmp_path, f"| d2 | Road |\n|-|-|\n| 1 | Rain |\n| 2 | {row} |\n\n{BEASTS}{LORE}")


def rolled(reader, faces):
    return reader.type(faces=faces).press("real").reply.announce.rpartition(" (")[0]


@pytest.mark.parametrize(
    ("row", "faces", "after"),
    [
        ("A [beast](#beasts)", "2 3", "Boar"),
        ("A [beast](#beast-table)", "2 4 1 2", "3 (2d4) rats"),
        ("2d4 [beasts](#beasts)", "2 1 1 3", "Boar"),
        ("Roll twice on [Beasts](#beasts)", "2 1 3", "(Wolf · Boar)"),
        ("Roll 1d4 times on the [beast table](#beasts)", "2 3 1 3 1", "(Wolf · Boar · Wolf)"),
        ("Roll on [Beasts](#beasts) three times", "2 1 1 1", "(Wolf · Wolf · Wolf)"),
        ("Roll twice", "2 1 1", "(Rain · Rain)"),
        ("Roll again.", "2 2 1", "Roll again. → Rain"),
        ("Fog. Roll twice more on this table", "2 1 1", "(Rain · Rain)"),
        ("Roll twice, ignoring this result", "2 2 1 2 2 1", "(Rain · Rain)"),
        ("Some [lore](#lore)", "2", ""),
        ("A [site](https://example.com/#beasts)", "2", ""),
        ("You roll twice.", "2", ""),
        ("Roll twice for damage", "2", ""),
        ("Roll twice and keep the better", "2", ""),
        ("Roll twice on the weather table", "2", ""),
    ],
)
def test_what_a_row_leads_to(tmp_path, row, faces, after):
    page = road(tmp_path, row)
    reader = page.tool("table")
    assert rolled(reader, faces).partition(" → ")[2] == after
    assert (reader.reply.acted, page.faults) == (True, [])


def test_a_loop_stops_at_the_stated_depth(tmp_path):
    reader = road(tmp_path, "Roll again").tool("table")
    assert rolled(reader, "2 2 2 2 2 2").count("→") == 5
    assert "only 5 deep" in reader.page.words


def test_one_part_is_rolled_again_and_the_link_replays_the_whole(tmp_path):
    page = road(tmp_path, "Roll twice on [Beasts](#beasts)")
    reader, seen = page.tool("table"), set()
    rolled(reader, "2 4 1 2 3")
    again = [press["values"]["again"] for press in reader.page.presses]
    for seed in range(12):
        said = reader.press("go", seed=seed, again=again[2]).reply.announce
        seen.add(re.search(r"\(3 \(2d4\) rats · (?:\d \(2d4\) )?(\w+)", said)[1])
    assert seen == {"Wolf", "Boar", "rats"}
    friend = page.tool("table", link=query(reader.page.links[-1]))
    assert friend.drafts["parts"] == reader.drafts["parts"]


def test_several_are_drawn_without_repeats_until_the_table_runs_out(tmp_path):
    reader = Written(tmp_path, BEASTS).tool("table").type(times="2")
    assert rolled(reader, "1 2 3") == "Wolf · Boar"
    for seed in range(8):
        assert reader.press("go", seed=seed, again="0-0").reply.announce.count("Boar") == 1
    assert "no more to give" in reader.type(times="5").press("go").page.words
    assert rolled(reader.type(times="2", repeats="on"), "1 2") == "Wolf · Wolf"


def test_the_chance_of_each_final_result(tmp_path):
    def finals(row):
        reader = road(tmp_path, row).tool("table").type(chances="on")
        rows = [e.text for e in parse(reader.reply.html).descendants() if e.tag == "tr"]
        return reader, rows[1:]

    # A boar in two rolls is 1 − (3/4)², and in 1d2 rolls is half of that and half of 1/4.
    assert finals("Roll twice on [Beasts](#beasts)")[1][::2] == [
        "Rain Road 50%",
        "Boar Beast 21.9%",
    ]
    reader, rows = finals("Roll 1d2 times on [Beasts](#beasts)")
    assert rows[2] == "Boar Beast 17.2%"
    boars = Counter("Boar" in reader.press("go", seed=n).reply.announce for n in range(400))
    assert fits(boars, {True: 11 / 64, False: 53 / 64})


def test_a_link_from_before_tables_led_on_still_replays(tmp_path):
    table = road(tmp_path, "A [beast](#beasts)").tables[0]
    assert table.ask(link="?rb=1&tool=x&faces=2&end=1").result == "A beast"


def test_a_table_on_a_later_page_is_rolled_with_its_links_moved(tmp_path):
    files = {
        "index.md": "# Home\n" + pipes("d2,Road / 1,Rain / 2,A [beast](wild/beasts.md)"),
        "wild/beasts.md": "# Beasts\n\n"
        + pipes("d2,Beast / 1,[Wolf](wolf.md) / 2,[Trip](../index.md#road-table)"),
        "wild/wolf.md": '# Wolf\n{{ generator("Pack", "On [](../index.md)") }}',
    }
    site = build(write_book(tmp_path, files))
    hand_over_tables(site)
    home = parse((site / "index.html").read_text("utf-8"))
    table = Rolled(next(each for each in home.descendants() if each.has_class("rb-random")))
    assert table.roll("2 2 2 1").endswith("A beast Beast Trip Road A beast Beast Wolf")
    assert 'href="wild/beasts/../wolf/"' in str(table.shown)
    tools = parse((site / "wild/wolf/index.html").read_text("utf-8")).descendants()
    preset = next(e.attrs["data-preset"] for e in tools if e.attrs.get("id") == "pack-generator")
    assert (
        "On A Wolf"
        in Reader("dice.generator", preset=json.loads(preset))
        .type(faces="2 1")
        .press("real")
        .reply.announce
    )


NAMES = "## Names\n\n" + pipes("d2,First,Last / 1,Ada,Reed / 2,Bo,Moss")


def generator(tmp_path, text):
    return Written(tmp_path, f'{BEASTS}{NAMES}{LORE}\n{{{{ generator("Thing", {text}) }}}}')


@pytest.mark.parametrize(
    ("text", "faces", "made"),
    [
        ("'A [beast](#beasts) with 2d6+1 teeth'", "3 2 2", "A Boar with 5 teeth"),
        ("""'[](#names "last") of {4d6kh3}'""", "2 1 6 6 6", "Moss of 18"),
        ("'[](#beasts|#lore)'", "2 1", "Old"),
        (
            "'Bow (d6), quiver (2d4 arrows), age ({d20})'",
            "1 2 9",
            "Bow (d6), quiver (3 arrows), age (9)",
        ),
        ("""{"Name": "[](#names)", "Age": "d20"}""", "1 7", "Name: Ada, Reed\nAge: 7"),
    ],
)
def test_a_generator_fills_its_gaps(tmp_path, text, faces, made):
    assert (
        generator(tmp_path, text).tool("generator").type(faces=faces).press("real").reply.announce
        == made
    )


def test_a_locked_part_stays_and_twenty_are_shared_by_link(tmp_path):
    page = generator(tmp_path, "'{1d999} and {1d999}'")
    reader = page.tool("generator").type(faces="11 22").press("real")
    first, _ = [each for each in reader.page.forms["inputs"]["locked"] if each]
    assert "11 and 22" in reader.type(locked=first, count="20").page.words
    made = reader.press("go", seed=1).reply.announce.split("\n")
    assert (len(made), made[0].split()[0], made[0].split()[2] != "22") == (20, "11", True)
    assert made[-1] in page.tool("generator", link=query(reader.page.links[-1])).page.words


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("'[](#beast)'", "Did you mean “beasts”?"),
        ("'[](indx.md#beasts)'", "Did you mean “index.md”?"),
        ("'[](index.md)'", "has 3 tables under it"),
        ("""'[](#names "Lsat")'""", "Did you mean “last”?"),
        ("'Just words'", "Give it dice"),
    ],
)
def test_a_generators_mistake_is_reported_at_its_line(tmp_path, text, cause):
    (error,) = (page := generator(tmp_path, text)).said(Level.ERROR)
    assert error.startswith(
        f"{page.book.pages['index.md'].diagnostics.source.written.count(chr(10)) + 1}: "
    )
    assert cause in error


def test_a_page_grows_with_its_linked_tables_and_not_with_their_square(tmp_path):
    def page(count):
        def table(n):
            rows = (f"{r},[On](#t{(n + r) % count})" for r in range(2, 21))
            return f"## T{n}\n\n" + pipes(" / ".join(["d20,Row / 1,End", *rows]))

        return Written(tmp_path, "".join(map(table, range(count))))

    few, many = page(21), page(105)
    (shipped,) = many.book.index.tables.files.values()
    assert len(many.html) < 5.5 * len(few.html)
    assert (len(json.loads(shipped)), shipped.count(b'"End"')) == (105, 105)
    assert many.tables[104].roll("2 20 1") == "On Row On Row End"


def test_too_many_endings_are_refused_and_the_table_still_rolls(tmp_path):
    rows = "".join(f"| {n} | Hall {n} |\n" for n in range(1, 100))
    text = f"| d100 | Room |\n|-|-|\n{rows}| 100 | Roll three times, rerolling duplicates |"
    reader = Written(tmp_path, text).tool("table").type(chances="on")
    assert "too many ways" in reader.page.words
    assert rolled(reader, "7") == "Hall 7"


def test_without_the_books_tables_no_roll_is_made(tmp_path):
    table = road(tmp_path, "A [beast](#beasts)").tables[0]
    table.preset["tables"]["file"] = "gone.json"
    assert "did not load" in table.roll("1")


def test_a_table_inside_a_random_table_may_have_links(tmp_path):
    def table(cell):
        rows = f"<tr><td>1</td><td>Rain</td></tr><tr><td>2</td><td>{cell}</td></tr>"
        return f"<table><tr><th>d2</th><th>Road</th></tr>{rows}</table>"

    page = Written(tmp_path, table(table('<a href="#beasts">Beast</a>')) + f"\n\n{BEASTS}")
    assert [each.roll("1") for each in page.tables] == ["Rain", "Rain", "Wolf"]


def test_a_page_holds_its_table_with_named_fields(tmp_path):
    (table,) = Written(tmp_path, pipes("d4, Foe / 1-3, 1d6 *rats* / 4, Roll twice")).tables
    dice = {"class": "rb-dice", "type": "button", "data-roll": "1d6", "data-counted": ""}
    rats = [
        {"name": "button", "attributes": dice, "inside": ["1d6"]},
        " ",
        {"name": "em", "attributes": {}, "inside": ["rats"]},
    ]
    rows = [{"range": "1-3", "gives": 0}, {"range": "4", "gives": 1}]
    assert table.preset == {
        "title": "Foe",
        "columns": ["Foe"],
        "entries": [
            [{"column": 0, "pieces": rats}],
            [{"column": 0, "pieces": ["Roll twice"], "leads": [{"table": "", "times": "2"}]}],
        ],
        "scales": [{"name": "", "dice": "d4", "rows": rows}],
    }


def test_a_table_multiplies_treasure(tmp_path):
    (table,) = Written(tmp_path, pipes("d6, Hoard / 1-6, 3d6x1000 gp")).tables
    assert table.roll("1 2 3 4") == "9000 (3d6×1000) gp"
