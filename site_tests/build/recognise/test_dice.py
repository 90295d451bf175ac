import pytest

from macros.problems import Level
from macros.recognise.tables.named_dice import whole_header
from site_tests.build.written import EXTENSIONS, Written, pipes

ROLLS = {
    "$n to hit": "1d20+$n",
    "d$a+d$b": "{1d$a,1d$b}kh1",
    "$n-in-6": "1d6<=$n",
    "${n}d": "${n}d6kh1",
}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Roll 2d6+1, then a d20.", ["2d6+1", "d20"]),
        ("**4d6kh3** or 1d8 + 2 or 2d6×10", ["4d6kh3", "1d8 + 2", "2d6×10"]),
        ("Find 1d6 * 10 coins", ["1d6 * 10"]),
        ("3d6x10 gp, 2d6 x 1,000 sp, (2d6+6)x5", ["3d6×10", "2d6 × 1000", "(2d6+6)×5"]),
        ("5+1d6 hp, 10 + 2d4 feet, 20-1d6 left, 2d6xo", ["5+1d6", "10 + 2d4", "20-1d6", "2d6xo"]),
        ("Claws (1d6+2) x2, 2 × 1d4, axe 1d12 x3, (1d4)", ["1d6+2", "1d4", "1d12", "1d4"]),
        ("Str +3 + 1d6, -3+1d8, 1.5+1d4, at level 5 +1d6", ["1d6", "1d8", "1d4", "1d6"]),
        ("HP 5 (2d6 - 2), 1d6/2, 1d6÷2, 1d4 - 1", ["2d6 - 2", "1d6/2", "1d6÷2", "1d4 - 1"]),
        ("Axe (1d8+3/19–20), 1d8/19-20, 1d6+1/2 level", ["1d8+3", "1d8", "1d6"]),
        ("Steps of d4–d12, 2d6-1d4, 1d6+1/round", ["d4", "d12", "2d6-1d4", "1d6+1"]),
        ("Take 1d6 - 2 if you like. Roll 1d4!", ["1d6", "1d4"]),
        ("`2d6`, [1d4](x), <code>1d8</code>, \\3d6 and <b class='no-dice'>d6</b>", []),
        ("# 2d6\n\n    1d4\n\nR2D2, 3D art, a d20-based game and d20.html", []),
        ("d6 x 10gp, 2d6x10ft, 3d6gp, 2d6kg, two d6s", ["d6 × 10", "2d6×10", "3d6", "2d6"]),
        ("2d6 × 1 000, 2d6 x 1.000 or 2d6 × 1,000", ["2d6 × 1000"] * 3),
        ("11 (3d8 + -2)", ["3d8 - 2"]),
        ("1d6 + 2 x level, 1d4+12×rank, 1d8+1/level", ["1d6", "1d4", "1d8"]),
        ("1d4 x 10 x 10 gp, 1d6x10x2, but not 1d4+1 x 10", ["1d4 × 10 × 10", "1d6×10×2"]),
        ("(d6/d8), 1d8/2d6, but not www.site.org/d20", ["d6", "d8", "1d8", "2d6"]),
        ("1,000d6, 2,500d6 and 1 000d6", []),
        ("$$ 2d6 + *a* + 1d4 $$ but 1d8", ["1d8"]),
        ("`dice: 1d6+1`, `dice:2d20kh|nodice`, `dice: [[Loot^d6]]`", ["1d6+1", "2d20kh"]),
        ("`dice: 1d3` + 1 foes, `dice: 4d6`x 10, `dice: d8` + Wits", ["1d3 + 1", "4d6× 10", "d8"]),
        ("d6 x 100p, 2d4×10k gold", ["d6 × 100", "2d4×10"]),
        ("| A |\n|-|\n| –1d8 |\n| -1d4 |\n| − |", ["-1d8", "-1d4"]),
        (
            "A −1d4 penalty, a -d6 (–d8), a hit—1d10 or – 1d12",
            ["-1d4", "-d6", "-d8", "1d10", "1d12"],
        ),
        ("Roll 4d6 and discard the lowest die.", ["4d6dl1"]),
        (
            "**3d6**, keeping the two lowest results; 2d20+5 (take the better)",
            ["3d6kl2", "2d20kh1+5"],
        ),
        ("Roll 2d20 to hit instead of 1d20. Use the higher roll.", ["2d20kh1", "1d20"]),
        ("Roll 4d6 for each, dropping the lowest roll and adding the rest.", ["4d6dl1"]),
        ("Roll **2d10**, one for the tens place. Or roll 3d8 and use each roll.", ["d10", "d8"]),
        ("Roll 3d6 for each ability. Then swap two.", ["3d6"]),
        ("It rolls 2d20 to attack and uses the higher result.", ["2d20kh1"]),
        ("Bite (d8×2 keep highest), claws (2×d6, keep highest)", ["2d8kh1", "2d6kh1"]),
        ("Roll 2d6 twice and take the higher. 2d4 men take the best seats.", ["2d6", "2d4"]),
        ("Deal 2d6 to a foe and pick the lowest one. 1d8, take the higher.", ["2d6", "1d8"]),
        ("It rises by 1d4+1%, or 3d6%, or 1d8+50% more", ["1d4+1", "3d6", "1d8"]),
        ("It holds 1d6 - 1 levels, or 1d4 - 1 bonus", ["1d6 - 1", "1d4"]),
        ("敵に1d8ダメージ、造成2d6+1点、１Ｄ６＋２点、1d4의", ["1d8", "2d6+1", "1D6+2", "1d4"]),
        ("A block ^4d3324 and [[#^2d6|its link]]", []),
        ("Add d20+d4, or 1d6+1d6", ["d20+d4", "1d6+1d6"]),
    ],
)
def test_dice_in_prose(tmp_path, text, found):
    page = Written(tmp_path, text)
    assert (page.dice, page.book.problems()) == (found, [])
    assert "\\" not in page.html


def test_punctuation_stays_on_the_buttons_line(tmp_path):
    (whole,) = Written(tmp_path, "Hit points 11 (3d8 + -2), and more").all("rb-whole")
    assert whole.text == "(3d8 + -2),"


def test_raw_html_is_written_back_as_it_was_typed(tmp_path):
    odd = "<DIV Class=a><p>A &amp b<br>\n<!-- 1d6 --></i><svg viewBox='0'></svg></DIV>"
    assert Written(tmp_path, odd).html.startswith(odd)
    assert Written(tmp_path, "A " + "<font>" * 2000 + "1d6").dice == ["1d6"]


def test_impossible_dice_are_a_warning_at_their_own_line(tmp_path):
    text = "`3d0`\n\n> A\n> 3d0\n\nB[^n]\n\n[^n]: Or 2d0.\n\n- [C](3d0.md)\n- 3d0\n"
    found = Written(tmp_path, text, extensions=[*EXTENSIONS, "footnotes"]).said(Level.WARNING)
    assert [each.partition(" cannot")[0] for each in found] == ["4: “3d0”", "8: “2d0”", "11: “3d0”"]


def test_a_page_can_turn_dice_off(tmp_path):
    text = "\\1d4, 3d0, `dice: 1d6` and +4 to hit\n\n" + pipes("d2, A / 1-2, B")
    page = Written(tmp_path, text, meta={"dice": False}, rolls=ROLLS)
    assert (page.dice, page.tables, page.faults) == ([], [], [])
    assert page.root.text.startswith("1d4, 3d0, dice: 1d6 and +4 to hit")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("+4 to hit, −1 to hit, –2 To Hit, 0 to hit", ["1d20+4", "1d20-1", "1d20-2", "1d20+0"]),
        ("**+4** to hit, *+5 to hit* and 1d6+2", ["1d20+4", "1d20+5", "1d6+2"]),
        ("claws (d8+d8) or (d6 + d10)", ["{1d8,1d8}kh1", "{1d6,1d10}kh1"]),
        ("2-in-6, or 3–in–6", ["1d6<=2", "1d6<=3"]),
        ("Take -1d, +1d or −2d, down to 0d", []),
        ("Axe-1 to hit, Bow+2 to hit, 1d4+3 to hit", ["1d20-1", "1d20+2", "1d4+3"]),
        ("a chance—2-in-6", ["1d6<=2"]),
        ("Roll 3d, not 3d6, in 3D", ["3d6kh1", "3d6"]),
        ("\\d8+d8, `+4 to hit` and [+4 to hit](x)", []),
    ],
)
def test_a_books_phrases_come_before_the_usual_reading(tmp_path, text, found):
    page = Written(tmp_path, text, rolls=ROLLS)
    assert (page.dice, page.faults) == (found, [])


def test_phrases_reach_headers_results_and_data(tmp_path):
    text = pipes("2d, A / 1-6, Claws d8+d8") + '{{ stat_block("foes.yml") }}'
    page = Written(tmp_path, text, {"foes.yml": "- {name: Imp, bite: +2 to hit}"}, rolls=ROLLS)
    assert page.dice == ["{1d8,1d8}kh1", "1d20+2"]
    assert (page.tables[0].button, page.tables[0].roll("1 2")) == ("Roll 2d6kh1", "Claws d8+d8")


def test_a_phrase_can_fill_a_tool(tmp_path):
    page = Written(tmp_path, "DC 5\n\nDC 99", rolls={"DC $n": "alpha.check difficulty=$n"})
    (button,) = page.all("rb-dice")
    assert (button.text, button.attrs["data-preset"]) == ("DC 5", '{"difficulty":"5"}')
    assert page.said(Level.WARNING)[0].startswith("3: “DC 99” cannot be rolled. Difficulty must")


@pytest.mark.parametrize(
    ("words", "meaning", "cause"),
    [
        ("$n to hit", "1d20+$m", "no number in the phrase called “$m”"),
        ("$nd", "${nd}d6", "Write ${n}d"),
        ("$n to hit", "1d20+*$n", "Expected dice or a number"),
        ("DC $n", "alpha.chek difficulty=$n", "Did you mean “alpha.check”"),
        ("DC $n", "alpha.check dificulty=$n", "Did you mean “difficulty”"),
        ("5$", "1d6", "$$ for a dollar"),
    ],
)
def test_a_faulty_phrase_is_an_error_in_the_configuration(tmp_path, words, meaning, cause):
    (problem,) = Written(tmp_path, "Hi", rolls={words: meaning}).book.problems()
    assert words in (tmp_path / problem.file).read_text().split("\n")[problem.line - 1]
    assert (cause in problem.message, problem.level) == (True, Level.ERROR)


def test_a_headers_plural_or_tier_is_no_modifier():
    assert [whole_header(each) for each in ("2d6s", "2d6 T1", "4d6 kh3")] == ["", "", "4d6 kh3"]


def test_a_book_that_pairs_its_dice_is_told_once_how_to_keep_the_higher(tmp_path):
    text = "Intro.\n\nClaws (d8+d8), fists (1d6+1d6), horn (d6 + d10), fire (1d8+1d6)"
    page = Written(tmp_path, text)
    (note,) = page.said(Level.NOTE)
    assert page.dice == ["d8", "d8", "1d6", "1d6", "d6", "d10", "1d8+1d6"]
    assert (note[:3], "kh1" in note) == ("3: ", True)
    assert Written(tmp_path, text, rolls=ROLLS).dice[0] == "{1d8,1d8}kh1"
