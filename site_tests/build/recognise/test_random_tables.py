import re

import pytest

from macros.problems import Level
from site_tests.build.written import Written, pipes

FOUR = " / 1, Tar / 2, Salt / 3, Smoke / 4, Fish"
LIST = "1. Tar\n2. Salt\n3. Smoke\n4. Fish\n"
HTML = "<tr><td>d4<td>Smell<tr class='odd'><td>1-2<td>Tar<tr><td>3-4<td><p>Smoke</p></table>"
SHAPES = {
    "empty rows": (pipes("d4, Smell / 1-2, Tar / , / 3-4, Smoke / ,"), "d4", "the header"),
    "blank header": (pipes("," + FOUR.replace("3,", "**3**,")), "d4", "span of the rows"),
    "no header": (pipes(FOUR[3:]), "d4", "span of the rows"),
    "first row": (pipes(", / **d4**, **Smell** / 1-2, Tar / 3-4, Smoke"), "d4", "the first row"),
    "title row": (pipes("Harbour, / d4, Smell / 1-2, Tar / 3-4, Smoke"), "d4", "the first row"),
    "halves": (pipes("d4, Smell, d4, Smell / 1, Tar, 3, Smoke / 2, Salt, 4, Fish"), "d4", "header"),
    "blank halves": (pipes(",,, / 1, Tar, 3, Smoke / 2, Salt, 4, Fish"), "d4", "span"),
    "halves across": (pipes(",,, / 1, Tar, 2, Salt / 3, Smoke, 4, Fish"), "d4", "span"),
    "thirds": (pipes("d6, A,,,, / 1, a, 3, Smoke, 5-6, e / 2, b, 4, d,,"), "d6", "header"),
    "one after the other": (
        pipes("d4, Smell / 1, Tar / 2, Salt") + pipes("d4, Smell / 3, Smoke / 4, Fish"),
        "d4",
        "the header",
    ),
    "header again": (
        pipes("d4, Smell / 1-2, Tar / d4, Smell / ---, --- / 3-4, Smoke"),
        "d4",
        "the header",
    ),
    "no dice named": (pipes("Roll, Smell / 01-50, Smoke / 51-00, Salt"), "d100", "span"),
    "from zero": (pipes("Roll, Smell / 00-49, Smoke / 50-99, Salt"), "d100", "span"),
    "among words": (pipes("d4 Smells," + FOUR), "d4", "the header"),
    "obsidian": (pipes("`dice: 1d4`, Smell" + FOUR + " / ^smells,"), "1d4", "the header"),
    "dotted": (pipes("d4, Smell / 1., Tar / 2., Salt / 3., Smoke / 4., Fish"), "d4", "header"),
    "never rolled": (pipes("d6, Zone / –, Gate / 1-3, Smoke / 4-6, Bridge"), "d6", "header"),
    "sentence": ("Roll a d5.\n\n" + pipes("#, Smell" + FOUR + " / 5, Rot"), "d5", "sentence"),
    "outer heading": ("# Port (1d4)\n\n## Smells\n\n" + pipes("," + FOUR), "1d4", "heading"),
    "list": (f"## Smells (d4)\n\n{LIST}", "d4", "the heading above"),
    "list in a list": ("- Roll 1d4:\n    " + LIST.replace("\n", "\n    "), "1d4", "sentence"),
    "bullets": ("**d6 smells**\n\n- **1-2:** Tar\n- **3–6:** Smoke\n", "d6", "the sentence"),
    "html": (f'<table class="wide" border=1>{HTML}', "d4", "the first row"),
    "across": (pipes(",, / 1-2, 3, 4-6 / Tar, Smoke, Fish"), "d6", "span"),
    "across with a header": (pipes("d4, 1, 2, 3, 4 / Smell, a, b, Smoke, d"), "d4", "header"),
    "dice last": (pipes("Smell, d4 / Tar, 1-2 / Smoke, 3-4"), "d4", "the header"),
    "attribute": (pipes('Level {dice="d4"}, Smell' + FOUR), "d4", "its attribute"),
    "html attribute": (f'<table data-dice="1d4">{HTML}', "1d4", "its attribute"),
    "attribute above": (f"What it smells of.\n{{dice=d4}}\n\n{LIST}", "d4", "its attribute"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gets_one_roller_on_its_dice(tmp_path, shape):
    text, dice, origin = SHAPES[shape]
    page = Written(tmp_path, text)
    (table,) = page.tables
    assert (table.button, table.roll("3")) == (f"Roll {dice}", "Smoke")
    assert origin in page.listed[0]
    assert page.book.problems() == []


@pytest.mark.parametrize(
    "text",
    [
        *(pipes(f"{word}, Bonus" + FOUR) for word in ("Level", "Stage", "Score", "Intensity")),
        "Roll d4 to hit.\n\n" + pipes("Level, Bonus" + FOUR),
        "Look up the damage that you took.\n\n" + pipes("," + FOUR),
        pipes("#, Room" + FOUR),
        pipes("Number of d4, Average" + FOUR),
        pipes("d20 modifier, A / 1, B / 3, C"),
        pipes(", 1, 2, 3, 4 / Plate, a, b, c, d"),
        pipes("`d4`, Smell" + FOUR),
        pipes("\\d4 smells, Smell" + FOUR),
        pipes("d4 {dice=none}, Smell" + FOUR),
        pipes("d4 {.no-dice}, Smell" + FOUR),
        pipes(", / Knife (d4), 1 / Axe (d6), 2 / Pike (d8), 3 / Maul (d10), 4"),
        f"## To make a hero\n\n{LIST}",
        f"## Club (d6)\n\n{LIST}",
        f"Roll a d4, and follow these steps in order.\n\n{LIST}",
    ],
)
def test_what_is_looked_up_or_opted_out_gets_no_roller(tmp_path, text):
    page = Written(tmp_path, text)
    assert (page.tables, page.faults) == ([], [])


def test_the_attribute_needs_no_extension_and_is_not_printed(tmp_path):
    text = pipes('Level {dice="1d4"}, Smell' + FOUR)
    page = Written(tmp_path, text, extensions=["tables", "smarty"])
    assert page.tables[0].roll("4") == "Fish"
    assert "dice=" not in page.root.text


def only(tmp_path, text, **options):
    page = Written(tmp_path, text, **options)
    assert page.faults == []
    (table,) = page.tables
    return table


def test_a_blank_header_is_titled_by_its_heading_and_keeps_its_layout(tmp_path):
    table = only(tmp_path, "## Smells. Roll 1d4:\n\n" + pipes(",,, / 1, a, 3, c / 2, b, 4, d"))
    assert (table.title, table.anchor) == ("Smells", "smells-table")
    table.roll("3")
    assert table.marked == ["3", "c"]
    assert re.sub("25%", "", table.element.elements[1].text) == "1 a 3 c 2 b 4 d"


def test_two_to_twelve_is_two_dice(tmp_path):
    table = only(tmp_path, pipes("Roll, Mood / 2, Grim / 3-11, Mild / 12, Glad"))
    assert (table.button, table.chances()) == ("Roll 2d6", ["2.8%", "94.4%", "2.8%"])


@pytest.mark.parametrize(("head", "last", "faces"), [("d44", 4, "2 3"), ("Roll", 6, "23")])
def test_tens_and_units(tmp_path, head, last, faces):
    rows = "".join(f" / {n}1-{n}{last}, Row {n}" for n in range(1, last + 1))
    assert only(tmp_path, pipes(f"{head}, A{rows}")).roll(faces) == "Row 2"


@pytest.mark.parametrize(
    "text",
    [
        pipes("d4, d6, Place / 1-2, 1-3, Mill / , 4-6, Ford / 3-4, 1-2, Cave / , 3-6, Tower"),
        pipes("d4, d6, Place / 1-2, 1-3, Mill / 1-2, 4-6, Ford / 3-4, 1-2, Cave / 3-4, 3-6, Tower"),
        "<table><tr><th>d4<th>d6<th>Place<tr><td rowspan=2>1-2<td>1-3<td>Mill<tr><td>4-6<td>Ford"
        "<tr><td rowspan=2>3-4<td>1-2<td>Cave<tr><td>3-6<td>Tower</table>",
    ],
)
def test_two_levels(tmp_path, text):
    table = only(tmp_path, text)
    assert (table.roll("3 3"), table.roll("2 3")) == ("Tower", "Mill")
    assert table.chances() == ["25%", "25%", "16.7%", "33.3%"]


def test_a_grid_gives_one_cell(tmp_path):
    table = only(tmp_path, pipes("d4, 1-2, 3-4 / 1-2, Ash, Birch / 3-4, Cedar, Elm"))
    assert (table.roll("1 4"), table.marked) == ("Birch", ["Birch"])
    table = only(tmp_path, pipes("d2/d6, 1-2, 3-6 / 1, Ash, Birch / 2, Cedar, Elm"))
    assert table.roll("2 6") == "Elm"


@pytest.mark.parametrize(
    "text",
    [
        pipes("d6 Coast, d6 Hills, Result / 1-4, 1-2, Nothing / 5-6, 3-6, Wolves"),
        pipes("Result, Coast, Hills / Nothing, 1-4, 1-2 / Wolves, 5-6, 3-6"),
        pipes("Land, Nothing, Wolves / Coast, 1-4, 5-6 / Hills, 1-2, 3-6"),
        pipes(
            "Land, d6, Result / Coast, 1-4, Nothing / , 5-6, Wolves"
            " / Hills, 1-2, Nothing / , 3-6, Wolves"
        ),
        pipes(
            "d6, Result / Coast, / 1-4, Nothing / 5-6, Wolves / Hills, / 1-2, Nothing / 3-6, Wolves"
        ),
    ],
)
def test_the_reader_picks_a_case(tmp_path, text):
    table = only(tmp_path, text)
    assert (table.roll("3", scale="coast"), table.roll("3", scale="hills")) == ("Nothing", "Wolves")
    assert table.chances(scale="hills") == ["33.3%", "66.7%"]


def test_the_reader_picks_among_the_dice_that_a_header_offers(tmp_path):
    table = only(tmp_path, pipes("d4 or d6, Smell / 1-4, Tar / 5-6, Salt"))
    assert (table.chances(), table.roll("6", scale="d6")) == (["100%", "0%"], "Salt")
    assert [
        e.attrs["name"] for e in table.shown.descendants() if e.attrs.get("type") == "number"
    ] == ["times"]


@pytest.mark.parametrize(
    "rows",
    [
        "d2, Hair, d4, Hat / 1, Red, 1-3, Cap / 2, Grey, 4, Hood",
        "d2, Hair / 1, Red / 2, Grey / **d4**, **Hat** / 1-3, Cap / 4, Hood",
    ],
)
def test_tables_that_share_a_frame_roll_together_or_alone(tmp_path, rows):
    table = only(tmp_path, pipes(rows))
    assert (table.roll("1 4"), table.roll("2", scale="hat")) == ("Hair Red Hat Hood", "Hat Cap")


def test_a_modifier_moves_the_roll_and_the_chances(tmp_path):
    table = only(tmp_path, pipes("2d6 + CHA, Mood / 2-6, Cold / 7-9, Wary / 10-12, Warm"))
    assert "CHA" in table.ask().shown.text
    assert table.chances() == ["41.7%", "41.7%", "16.7%"]
    assert table.chances(modifier="2") == ["16.7%", "41.7%", "41.7%"]
    assert table.roll("6 6", modifier="2") == "Warm"
    assert "14 is off the table" in table.shown.text
    table = only(tmp_path, pipes("d6, Find / 1-6, Dust / 7+, Gold"))
    assert (table.chances(modifier="3"), table.roll("4", modifier="3")) == (["50%"] * 2, "Gold")


def test_columns_roll_together_apart_or_alone(tmp_path):
    table = only(tmp_path, pipes("d2, First, Last / 1, Ada, Reed / 2, Bo, Moss"))
    assert table.roll("2") == "First Bo Last Moss"
    assert table.roll("1 2", columns="each-apart") == "First Ada Last Moss"
    assert table.marked == ["Ada", "Moss"]
    assert table.roll("1", columns="last") == "Last Reed"


def test_a_result_keeps_its_column_names_links_and_emphasis(tmp_path):
    assert (
        only(tmp_path, pipes("d4, Copper, Silver / 1-4, , 2d6")).roll("1 2 3") == "Silver 5 (2d6)"
    )
    table = only(tmp_path, pipes("d2, Foe / 1-2, A [bog hound](foes.md) with a **Mace** &lt;b&gt;"))
    table.roll("1")
    assert '<a href="foes.md">bog hound</a> with a <strong>Mace</strong> &lt;b&gt;' in str(
        table.shown
    )


@pytest.mark.parametrize(
    ("cell", "faces", "result"),
    [
        ("1d4 rats", "1 3", "3 (1d4) rats"),
        ("A salve (1d4 uses)", "1 3", "A salve (3 (1d4) uses)"),
        ("d6 x 10gp", "1 3", "30 (d6 × 10)gp"),
        ("Mace (d8 damage)", "1", "Mace (d8 damage)"),
        ("Pike (d10)", "1", "Pike (d10)"),
        ("Roll 1d6 again", "1", "Roll 1d6 again"),
        ("1d4 rats with knives (d6)", "1 2", "2 (1d4) rats with knives (d6)"),
    ],
)
def test_dice_that_count_are_rolled_and_a_stat_stays_to_tap(tmp_path, cell, faces, result):
    table = only(tmp_path, pipes(f"d2, Find / 1-2, {cell}"))
    assert table.roll(faces) == result
    assert bool(table.first("rb-dice")) == any(word in cell for word in ("(d", "Roll"))


def test_a_gap_or_an_overlap_is_a_warning_and_the_roll_says_so(tmp_path):
    page = Written(tmp_path, "Tar.\n\n" + pipes("d6, A / 1-2, Tar / 4-6, Salt / 6, Fish / six, B"))
    assert page.said(Level.WARNING) == [
        "6: No row covers 3.",
        "7: Two rows cover 6.",
        "8: “six” is not a range. Write 4, 1-3, 10+ or 6 or less.",
    ]
    (table,) = page.tables
    assert table.roll("3") == "No result"
    assert "No row covers 3" in table.shown.text
    assert table.roll("6") == "Salt Fish"
    assert "2 rows cover 6" in table.shown.text


def test_a_fault_in_a_table_whose_header_names_no_dice_is_only_a_note(tmp_path):
    text = pipes("Roll, A / 1-2, Tar / 4-6, Salt")
    page = Written(tmp_path, text)
    assert (page.faults, len(page.tables)) == ([], 1)
    assert page.said(Level.NOTE)[0] == "4: No row covers 3."


@pytest.mark.parametrize("text", ["3d0gp", "d6/2d0", "-2d0"])
def test_dice_that_cannot_be_rolled_are_a_warning_however_they_are_written(tmp_path, text):
    (warning,) = Written(tmp_path, text).said(Level.WARNING)
    assert "cannot be rolled" in warning


def test_no_table_rolls_inside_an_element_that_turns_dice_off(tmp_path):
    table = pipes("d4, Smell" + FOUR)
    assert len(Written(tmp_path, f'<div class="other" markdown>\n\n{table}</div>').tables) == 1
    assert Written(tmp_path, f'<div class="no-dice" markdown>\n\n{table}</div>').tables == []


def test_tables_as_books_print_them(tmp_path):
    tables = [
        "Roll (d6), A / 1-3, B / 5-6, C",
        "D8 result, A / 1-4, B / 5-7, C",
        "4dF, A / -4 to -1, B / 1-4, C",
        "d10, A / 1-8, B / 0, C",
        "d100, A / 00-49, B / 51-99, C",
    ]
    found = Written(tmp_path, "".join(map(pipes, tables))).faults
    assert [each.partition(": ")[2] for each in found] == [
        f"No row covers {missing}." for missing in (4, 8, 0, 9, 50)
    ]


def test_each_table_is_listed_at_its_line_with_its_dice_or_its_fix(tmp_path):
    text = "".join(
        [
            pipes("," + FOUR),
            pipes("," + FOUR),
            pipes("Level, Bonus" + FOUR),
            pipes("Item, Price / Rope, 1"),
            f"<table>\n<tbody>\n{HTML}\n\n",
            pipes("Roll, A / 1-2, B / 3-7, C"),
        ]
    )
    listed = Written(tmp_path, text).listed
    assert [each.partition(".")[0] for each in listed] == [
        "1: Rolls d4, from the span of the rows",
        "8: Rolls d4, from the span of the rows",
        "15: Does not roll",
        "26: Rolls d4, from the first row",
        "30: Does not roll",
    ]
    assert "“Level” is looked up" in listed[2]
    assert '{dice="d7"}' in listed[4]


def test_anchors_go_first_to_the_tables_whose_header_is_only_dice(tmp_path):
    text = pipes("Roll, Smell" + FOUR) + pipes("d4, Smell" + FOUR) + pipes("d4," + FOUR)
    anchors = [table.anchor for table in Written(tmp_path, text).tables]
    assert anchors == ["smell-table-2", "smell-table", "random-table-table"]


@pytest.mark.parametrize(
    ("rows", "faces", "result"),
    [
        ("d2, A / 1-2, Mace (d8) and 1d4 rats", "1,7,3", "Mace (7 (d8)) and 3 (1d4) rats"),
        ("d4, 1-2, 3-4 / 1-2, Ash, Birch / 3-4, Cedar, Elm", "3", "Cedar Elm"),
        ("d2, A, d2, B / 1, a, 1, b / 2, c, 2, d", "2", "A c"),
    ],
)
def test_a_link_from_an_older_release_replays_its_roll(tmp_path, rows, faces, result):
    assert only(tmp_path, pipes(rows)).ask(f"?rb=1&tool=t&faces={faces}&end=1").result == result


def test_data_files_are_read_as_any_table_is(tmp_path):
    files = {
        "a.csv": "d6,\n1-3,Rain\n4-6,<b>Wolves</b>\n",
        "b.csv": "Roll,Smell\n1-50,Tar\n51-00,Salt\n",
        "c.yml": "- {level: 1, boon: Luck}\n- {level: 2, boon: Wit}\n",
        "d.csv": "d4,Smell,d4,Smell\n1,a,3,c\n2,b,4,d\n",
    }
    calls = ['"a.csv"', '"b.csv"', '"c.yml", dice="d2"', '"d.csv"', '"a.csv", dice="none"']
    page = Written(tmp_path, "\n\n".join(f"{{{{ table({each}) }}}}" for each in calls), files)
    rolled = [
        table.roll(faces) for table, faces in zip(page.tables, "4 60 2 3".split(), strict=True)
    ]
    assert rolled == ["<b>Wolves</b>", "Salt", "Wit", "c"]
    assert ("<b>Wolves" in page.html, page.faults) == (False, [])
    assert {"./#b", "./#51-00"} <= page.book.index.addresses.public


def test_a_gap_in_a_data_file_is_an_error_at_its_own_line(tmp_path):
    page = Written(tmp_path, '{{ table("a.csv") }}', {"a.csv": "d6,A\n\n1-2,B\n4-6,C\n"})
    assert [str(each) for each in page.book.problems()] == ["docs/a.csv:4: No row covers 3."]
    assert page.said(Level.ERROR)
