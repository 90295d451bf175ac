"""What evidence makes a column of numbers a column of rolls."""

import pytest

from site_tests.build.written import EXTENSIONS, Written, pipes

FOUR = " / 1, Tar / 2, Salt / 3, Smoke / 4, Fish"
LIST = "1. Tar\n2. Salt\n3. Smoke\n4. Fish\n"
COUNTS = " / 1, 1, a / 2, 2, b / 3, 3, c / 4, 4, d"
TWENTY = "".join(f" / {n}, Hall" for n in range(1, 21))


@pytest.mark.parametrize(
    "text",
    [
        *(pipes(f"Level, {h}, Boon" + COUNTS) for h in ("Hit Dice", "HD (d4)", "Dice", "Luck die")),
        *(pipes(f"{h}, Boon" + FOUR) for h in ("Level (d4 HD)", "Monster Hit Dice", "Lv", "Dice")),
        pipes("Title, Hit Dice / Page, 1 / Squire, 2 / Knight, 3 / Lord, 4"),
        "Roll some d4.\n\n" + pipes("Dice, Chance / 1, 25% / 2, 44% / 3, 58% / 4, 68%"),
        pipes("Range, To hit / 1-2, +1 / 3-4, 0 / 5-6, -1"),
        pipes("Range, To hit / 1-2, Easy / 3-6, Hard"),
        "Roll 3d6.\n\n" + pipes("Strength, Load / 3-8, Light / 9-18, Heavy"),
        "Roll 3d6.\n\n" + pipes("Grit, Bonus / 3-8, -1 / 9-12, 0 / 13-18, +1"),
        "The guards deal d4 damage.\n\n" + pipes("#, Location" + FOUR),
        "Roll 1d4 for noise every turn.\n\n" + pipes("#, Location" + FOUR),
        "Those who fall here die.\n\n" + pipes("#, Location" + FOUR),
        "# The d20 System\n\n## Keep\n\n" + pipes("#, Location" + TWENTY),
        "# The d20 System\n\n" + pipes("#, Location" + TWENTY),
        "# d20 Tests\n\n" + pipes("#, Location" + TWENTY),
        "## Rats (d6)\n\n" + pipes("#, Location" + FOUR),
        "Count the days, and look it up here:\n\n" + pipes("," + FOUR),
        "Roll on this turn or the next.\n\n" + pipes("#, Location" + FOUR),
        "*Climbing difficulty*\n\n" + pipes("," + FOUR),
        "Lies das Ergebnis unten ab, je nach Zahl der verlorenen Tage:\n\n" + pipes("," + FOUR),
        f"Roll 1d4 for initiative, then:\n\n{LIST}",
        f"Grab a d4 and roll as you go:\n\n{LIST}",
        f"Roll a d4 for luck. Making camp is simple:\n\n{LIST}",
        "Roll 1d4 for initiative:\n\n1. Declare spells\n2. Move\n3. Resolve blows\n4. Repeat\n",
        "Take these:\n\n- 1 rope\n- 2 torches\n- 3 nails\n- 4 candles\n",
        pipes(", / 1. Choose a kin, 3. Roll for gold / 2. Pick a trade, 4. Set off"),
        pipes("d20 + STR, A / Natural 1, Drop / 2-19, Hold / Natural 20, Lift"),
    ],
)
def test_it_is_looked_up(tmp_path, text):
    page = Written(tmp_path, text)
    assert (page.tables, page.faults) == ([], [])


@pytest.mark.parametrize(
    "text",
    [
        *(pipes(f"{h}, Smell" + FOUR) for h in ("Die Score", "Dice Score", "Hazard die")),
        pipes("d4 number of exits, Smell" + FOUR),
        pipes("Room (d4), Smell" + FOUR),
        "Roll 1d4 for the location.\n\n" + pipes("#, Location" + FOUR),
        "Roll on this:\n\n" + pipes("#, Smell" + FOUR),
        "Roll 1d4 and look it up:\n\n" + pipes("Wind, Smell" + FOUR),
        "Roll on the table below.\n\n" + pipes("#, Smell" + FOUR),
        "Roll 1d4 on this table. Reroll doubles.\n\n" + pipes("#, Smell" + FOUR),
        f"Roll a d4. The result is what you smell:\n\n{LIST}",
        "Wirf jeden Morgen 1d4, um zu sehen, was der Wind heute bringt:\n\n" + pipes("," + FOUR),
        "Gerüche am Hafen:\n\n" + pipes("," + FOUR),
        "Every morning the wind brings one smell up from the harbour:\n\n" + pipes("," + FOUR),
        "## Random smells\n\n" + pipes("#, Smell" + FOUR),
        "Each dawn, roll 1d4 to see what the wind brings.\n\n" + pipes("Wind, Smell" + FOUR),
        "# Port (d4)\n\n## Smells\n\n" + pipes("#, Smell" + FOUR),
        f"Open the door. Then roll a d4 for what comes out.\n\n{LIST}",
        f"Roll 1d4, then consult this list:\n\n{LIST}",
    ],
)
def test_it_is_rolled(tmp_path, text):
    (table,) = Written(tmp_path, text).tables
    assert table.roll("3") == "Smoke"


@pytest.mark.parametrize("head", ["2D", "Roll 2D", "2D+DM", "Dice"])
def test_two_six_sided_dice_need_not_name_their_sides(tmp_path, head):
    (table,) = Written(tmp_path, pipes(f"{head}, A / 2-6, Cold / 7-12, Warm")).tables
    assert table.chances() == ["41.7%", "58.3%"]


@pytest.mark.parametrize(
    ("rows", "dice"),
    [("1-4, a / 5-8, b", "d8"), ("3-9, a / 10-18, b", "3d6"), ("1, a / 2+, b", "…")],
)
def test_the_advice_names_the_dice_that_the_rows_span(tmp_path, rows, dice):
    (listed,) = Written(tmp_path, pipes(f"Level, A / {rows}")).listed
    assert f'{{dice="{dice}"}}' in listed


def test_a_list_that_markdown_renumbers_is_explained(tmp_path):
    text = "Roll 2d2:\n\n2. Tar\n3. Salt\n4. Fish\n"
    page = Written(tmp_path, text)
    assert (page.tables, "sane_lists" in page.listed[0]) == ([], True)
    (table,) = Written(tmp_path, text, extensions=[*EXTENSIONS, "sane_lists"]).tables
    assert table.roll("1 1") == "Tar"


@pytest.mark.parametrize("head", [",,,", "Roll, Smell, Roll, Smell"])
def test_halves_that_lost_a_row_do_not_roll_as_their_first_half(tmp_path, head):
    rows = "".join(f" / {n}, Tar, {n + 5}, Salt" for n in range(1, 5))
    page = Written(tmp_path, pipes(head + rows))
    assert (page.tables, page.faults) == ([], [])
    assert "run on across its columns, from 1 to 9, and fit no dice" in page.listed[0]


@pytest.mark.parametrize("rest", ["{price}", "2, Strong"])
def test_a_column_of_other_numbers_is_no_second_half(tmp_path, rest):
    rows = "".join(f" / {n}, Tar, {rest.format(price=5 * n)}" for n in range(1, 5))
    (table,) = Written(tmp_path, pipes("," * (2 + rest.count(",")) + rows)).tables
    assert table.chances() == ["25%"] * 4


SPELLS = ", 1, 2, 3 / 1, -, -, - / 2, 1, -, - / 3, 2, 1, - / 4, 2, 2, 1"
THREE = " / 1-3, Tar / 4-5, Salt / 6, Fish"


@pytest.mark.parametrize(
    "text",
    [
        *(f"{above}\n\n{pipes(SPELLS)}" for above in ("Columns are spell levels.", "列は呪文", "")),
        pipes(", Gold / 1, 10 / 2, 20 / 3, 40 / 4, 80"),
        pipes("Damage,Price,Weight / 1d4,2,1 / 1d8,15,3.5 / 1d12,1200,7"),
        pipes("Damage,Price,Weight / 1d4,1,2 / 1d6,2,5 / 1d8,3,9"),
    ],
)
def test_a_grid_of_figures_is_a_plain_table(tmp_path, text):
    page = Written(tmp_path, text)
    assert (page.tables, page.faults, page.all("rb-chance")) == ([], [], [])


@pytest.mark.parametrize("head", ["", "Roll", "Result"])
@pytest.mark.parametrize(
    "above",
    [
        "Now roll dice equal to your rank and read the highest.",
        "Roll two dice and keep the lowest.",
        "Roll a number of dice set by your heat.",
        "Roll with advantage:",
        "Roll 1d4 on this table:",
    ],
)
def test_the_span_is_no_guess_when_other_dice_are_described(tmp_path, head, above):
    page = Written(tmp_path, f"{above}\n\n" + pipes(f"{head}, Smell{THREE}"))
    assert (page.tables, page.faults) == ([], [])
    assert "describe other dice than d6" in page.listed[0]


def test_dice_that_are_kept_in_words_give_their_own_odds(tmp_path):
    text = "Roll 2d6 and take the highest:\n\n" + pipes(f"Roll, Smell{THREE}")
    # The highest of two dice is at most 3 in 9 ways of 36, and at most 5 in 25.
    assert Written(tmp_path, text).tables[0].chances() == ["25%", "44.4%", "30.6%"]


@pytest.mark.parametrize(
    ("above", "picks"),
    [
        ("Common: 1d2\n\nRare: 2d2", ["Common 1d2", "Rare 2d2"]),
        ("- Common: 1d2\n- Rare: 2d2", ["Common 1d2", "Rare 2d2"]),
        ("Roll a d4 (or a d2 by day):", ["d4", "d2"]),
        ("Damage: 1d2\n\nSmell: 1d4", [""]),
        ("It deals 1d2 or 1d3 damage. Then roll 1d4:", [""]),
    ],
)
def test_the_reader_picks_among_the_dice_above(tmp_path, above, picks):
    (table,) = Written(tmp_path, f"{above}\n\n" + pipes(f"Roll, Smell{FOUR}")).tables
    assert [scale["name"] for scale in table.preset["scales"]] == picks


def test_each_pick_has_its_own_odds(tmp_path):
    (table,) = Written(tmp_path, "Common: 1d2\n\nRare: 2d2\n\n" + pipes(f"Roll, A{FOUR}")).tables
    assert table.chances() == ["50%", "50%", "0%", "0%"]
    assert table.chances(scale="rare-2d2") == ["0%", "25%", "50%", "25%"]


@pytest.mark.parametrize(
    ("above", "head", "faces", "result"),
    [
        ("Roll 1d2 for each column and combine them.", "d2", "1 2", "Hue Red Beast Cow"),
        ("Roll 2d2:", "1d2", "2 1", "Hue Dun Beast Fox"),
        ("Roll for the hue, and then again for the beast.", "d2", "2 1", "Hue Dun Beast Fox"),
        ("Roll once, and read each column.", "d2", "2", "Hue Dun Beast Cow"),
        ("Roll for a beast and its hue.", "d2", "2", "Hue Dun Beast Cow"),
    ],
)
def test_columns_are_rolled_apart_if_the_words_say_so(tmp_path, above, head, faces, result):
    text = f"{above}\n\n" + pipes(f"{head}, Hue, Beast / 1, Red, Fox / 2, Dun, Cow")
    (table,) = Written(tmp_path, text).tables
    assert table.roll(faces) == result
    assert table.button.endswith("for each column") == (" " in faces)
    assert table.ask(link="?rb=1&tool=x&faces=1&end=1").result == "Hue Red Beast Fox"


@pytest.mark.parametrize(
    ("rows", "top"),
    [("1d10, A / 1-8, Wheel / 9-0, Axle", "10"), ("d%, A / 1-80, B / 81–0, Axle", "100")],
)
def test_a_range_may_end_on_the_zero_of_the_top_face(tmp_path, rows, top):
    page = Written(tmp_path, pipes(rows))
    (table,) = page.tables
    assert (table.chances(), table.roll(top), page.faults) == (["80%", "20%"], "Axle", [])


@pytest.mark.parametrize(
    "row",
    [
        "A vow. If you break it, a curse lasts 1d6 days.",
        "A salve that restores 1d6 STR",
        "Lose 1d6 hit points each time you cast",
        "Grows by a step (e.g. 1d6 becomes more)",
    ],
)
def test_dice_for_later_stay_to_be_tapped(tmp_path, row):
    (table,) = Written(tmp_path, f"| d2 | A |\n|-|-|\n| 1 | Tar |\n| 2 | {row} |\n").tables
    assert (table.roll("2"), table.first("rb-dice").attrs["data-roll"]) == (row, "1d6")
