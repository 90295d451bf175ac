"""The ways that books print a random table's ranges, headers and titles."""

import pytest

from site_tests.build.written import EXTENSIONS, Written, pipes

FOUR = " / 1, Tar / 2, Salt / 3, Smoke / 4, Fish"


def only(tmp_path, text, **options):
    page = Written(tmp_path, text, **options)
    assert page.book.problems() == []
    (table,) = page.tables
    return table


def grid(corner, down, across, step=1):
    rows = [[corner, *map(str, range(1, across + 1))]]
    rows += [
        [str(r * step), *(f"r{r}c{c}" for c in range(1, across + 1))] for r in range(1, down + 1)
    ]
    return pipes(" / ".join(map(",".join, rows)))


@pytest.mark.parametrize("extensions", [EXTENSIONS, [*EXTENSIONS, "footnotes"]])
@pytest.mark.parametrize("mark", ["<sup>1</sup>", "[^1]", "¹", "†"])
def test_a_footnote_mark_is_no_digit(tmp_path, mark, extensions):
    text = pipes(f"d6{mark}, A / 1-2{mark}, Tar / 3-6, Salt") + "[^1]: At low tide."
    table = only(tmp_path, text, extensions=extensions)
    assert (table.button, table.chances()) == ("Roll d6", ["33.3%", "66.7%"])


@pytest.mark.parametrize(
    "text",
    [
        grid("d66", 6, 6),
        grid("d66", 6, 6, step=10),
        grid("2d6", 6, 6),
        grid("d6\\d4", 6, 4),
        grid("d4 x d6", 6, 4),
        grid("{dice=d66}", 6, 6).replace("| {", "| Finds {"),
        "## Finds (d66)\n\n" + grid("", 6, 6),
        "Roll a d6 for the row and a d4 for the column.\n\n" + grid("", 6, 4),
        "Roll a d4 for the column and a d6 for the row.\n\n" + grid("", 6, 4),
        grid("d6 for the row and d4 for the column", 6, 4),
    ],
)
def test_a_grid_has_a_die_for_each_side(tmp_path, text):
    assert only(tmp_path, text).roll("5 2") == "r5c2"


def test_only_a_table_that_lacks_rows_goes_on_under_a_blank_header(tmp_path):
    more = pipes(", / 5, Rot / 6, Wax")
    assert only(tmp_path, pipes("d4, Smell" + FOUR) + more).chances() == ["25%"] * 4
    assert only(tmp_path, pipes("d6, Smell" + FOUR) + more).roll("6") == "Wax"
    assert only(tmp_path, pipes("," + FOUR) + more).roll("6") == "Wax"


@pytest.mark.parametrize(
    "items",
    [
        ("**2-6** Flee", "**7** Wait", "**8+** Fight"),
        ("6-: Flee", "7: Wait", "8+: Fight"),
        ("6 or less: Flee", "7 – Wait", "8 - 12 - Fight"),
        ("**Less than 7** Flee", "7) Wait", "**8 or more** Fight"),
    ],
)
def test_bullets_that_start_with_ranges(tmp_path, items):
    table = only(tmp_path, "Roll 2d6:\n\n" + "".join(f"- {item}\n" for item in items))
    assert [table.roll(faces) for faces in ("3 3", "3 4", "4 4")] == ["Flee", "Wait", "Fight"]


def test_cells_that_carry_their_own_numbers(tmp_path):
    table = only(tmp_path, pipes("Build (d4), / 1. Lean, 3. *Stout* / 2. Tall, 4. Wiry"))
    assert (table.title, table.roll("3"), table.marked) == ("Build", "Stout", ["3. Stout"])
    table = only(tmp_path, "Roll d2:\n\n" + pipes("Hair, Hat / 1. Red, 1. Cap / 2. Grey, 2. Hood"))
    assert table.roll("2") == "Hair Grey Hat Hood"


def test_ranges_in_words(tmp_path):
    rows = "Less than 4, a / 4/5, b / 6 & 7, c / 8 and 9, d / More than 9, e"
    assert only(tmp_path, pipes(f"d10, A / {rows}")).chances() == ["30%", *["20%"] * 3, "10%"]
    table = only(tmp_path, pipes("d20, A / Nat 1, a / 2-19, b / Natural 20, c"))
    assert table.chances() == ["5%", "90%", "5%"]
    assert "“1/4” is not a range" in Written(tmp_path, pipes("d4, A / 1/4, a / 1-4, b")).faults[0]


@pytest.mark.parametrize(
    ("head", "faces", "result"),
    [
        ("<th rowspan=2>d2<th colspan=2>Hat<tr><th>Cut<th>Dye", "2", "Hat Cut c Hat Dye d"),
        ("<th><th colspan=2>Hat<tr><th>d2<th>Cut<th>Dye", "2", "Hat Cut c Hat Dye d"),
        ("<th colspan=3>Hats<tr><th>d2<th>Cut<th>Dye", "2", "Cut c Dye d"),
        ("<th rowspan=2>d2<th colspan=2>d4<tr><th>1-3<th>4", "2 3", "c"),
        ("<th rowspan=2>d2<th colspan=2>Floor<tr><th>1<th>2", "2", "Floor 1 c Floor 2 d"),
    ],
)
def test_a_header_of_two_rows(tmp_path, head, faces, result):
    body = "<tr><td>1<td>a<td>b<tr><td>2<td>c<td>d"
    assert only(tmp_path, f"<table><tr>{head}{body}</table>").roll(faces) == result


def test_cases_under_one_header_for_their_dice(tmp_path):
    head = "<tr><th colspan=2>d6<th rowspan=2>Result<tr><th>Coast<th>Hills"
    body = "<tr><td>1-4<td>1-2<td>Fog<tr><td>5-6<td>3-6<td>Wolves"
    table = only(tmp_path, f"<table>{head}{body}</table>")
    assert (table.roll("3", scale="coast"), table.roll("3", scale="hills")) == ("Fog", "Wolves")


def test_an_amount_for_each_level_is_the_modifier(tmp_path):
    table = only(tmp_path, pipes("d100 + 10/level, A / 1-50, Dust / 51+, Gold"))
    assert (table.chances(), table.chances(modifier="30")) == (["50%"] * 2, ["20%", "80%"])


@pytest.mark.parametrize("cell", ["Sword d8", "spear d6 and shield", "Rat: bite 1d6; flees"])
def test_dice_that_follow_a_weapon_stay_to_tap(tmp_path, cell):
    assert only(tmp_path, pipes(f"d2, Find / 1-2, {cell}")).roll("1") == cell


@pytest.mark.parametrize("words", ["Roll a d4 to see:", "Roll on this table", "You smell:", "Ugh."])
def test_a_scrap_of_a_sentence_is_no_title(tmp_path, words):
    assert only(tmp_path, f"## Smells\n\n{words}\n\n" + pipes("," + FOUR)).title == "Smells"


def test_a_header_in_a_comment_is_not_the_tables_line(tmp_path):
    text = "<!--\n| d4 | Smell |\n|-|-|\n| 1 | Tar |\n-->\n\n" + pipes("d4, Smell" + FOUR)
    assert Written(tmp_path, text).listed[0].startswith("7: ")


@pytest.mark.parametrize(
    ("head", "anchor"),
    [
        ("<th colspan=2>d2</th><th>Loot</th>", "loot-table"),
        ("<th>d2</th><th>Loot<sup>1</sup></th>", "loot1-table"),
        ("<th>d2</th><th>Old<br>loot</th>", "oldloot-table"),
    ],
)
def test_an_anchor_comes_from_the_second_header_as_typed(tmp_path, head, anchor):
    body = "<tr><td>1-2</td><td>a</td><td>b</td></tr>"
    assert only(tmp_path, f"<table><thead><tr>{head}</tr></thead>{body}</table>").anchor == anchor


@pytest.mark.parametrize(
    "text",
    [
        '<div data-dice="true" markdown>\n\n' + pipes("Item, Cost / Rope, 1") + "</div>",
        '<div data-dice="d4" markdown>\n\n' + pipes("Level, Boon" + FOUR) + "</div>",
        pipes('Item, Harm / Axe, <span data-dice="1d6">some</span>'),
        "Type {dice=3} for three.\n\n- Rope\n\nOr {dice=3}:\n\n" + pipes("Item, Cost / Rope, 1"),
    ],
)
def test_a_books_own_use_of_the_attributes_name_is_left_alone(tmp_path, text):
    page = Written(tmp_path, text)
    assert (page.tables, page.faults) == ([], [])
    assert page.html.count("{dice=3}") == text.count("{dice=3}")


@pytest.mark.parametrize(
    "items",
    [
        "- 1–2: *Tar:* it sticks\n- 3–4: [Smoke](#smoke)",
        "- *1–2: Tar:* it sticks\n- [3–4: Smoke](#smoke)",
    ],
)
def test_emphasis_and_links_stay_in_a_result_wherever_they_begin(tmp_path, items):
    text = f"Roll d4:\n\n{items}\n\n## Smoke\n\n" + pipes("d4, Smoke / 1-2, Thin / 3-4, Thick")
    smells, _ = Written(tmp_path, text).tables
    assert smells.roll("1") == "Tar: it sticks"
    assert "<em>Tar:</em>" in str(smells.first("rb-verdict"))
    assert smells.roll("3 4").endswith("Smoke Thick")
