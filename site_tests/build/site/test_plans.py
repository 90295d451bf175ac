"""Plans are followed by the page's own script, and must match the engine on the same faces."""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest

from macros.html.tree import parse
from macros.site.pages import plans_attribute, plans_of
from rules_engine import RulesError
from rules_engine.basics.plans.rolls import roll_plan
from rules_engine.basics.roller import rollable
from site_tests.books import hand_over_tables
from site_tests.build.recognise.test_random_tables import SHAPES
from site_tests.build.written import Written, pipes
from site_tests.following import call, followed, replayed_dice, replayed_table, unlabelled


def check_dice(plans, times):
    for text, rolls in zip(plans, followed([*plans.values()], times), strict=True):
        for rolled in rolls:
            assert rolled["html"] == replayed_dice(text, rolled["faces"])["html"], text


def check_tables(tables, times):
    """For each table, the first face of every roll that its plan left to the engine."""
    left = []
    for table, rolls in zip(tables, followed([plan for *_, plan in tables], times), strict=True):
        left.append({rolled["faces"][0] for rolled in rolls if "html" not in rolled})
        for rolled in {tuple(each["faces"]): each for each in rolls}.values():
            shown, faces = replayed_table(*table[:2], rolled["faces"])
            assert faces[: len(rolled["faces"])] == rolled["faces"]
            assert unlabelled(rolled.get("html", shown)) == unlabelled(shown)
    return left


def tables_of(written):
    plans = plans_of(written.book.pages["index.md"])
    return [(t.preset, f"{t.anchor}-roller", plans[f"#{t.anchor}-roller"]) for t in written.tables]


def test_every_plan_in_this_book(site):
    dice, tables = {}, []
    hand_over_tables(site.folder)
    for path in site.folder.rglob("*.html"):
        if "data-plans" in (text := path.read_text(encoding="utf-8")):
            found = [each.attrs for each in parse(text).descendants()]
            presets = {each.get("id"): each.get("data-preset") for each in found}
            plans = json.loads(next(each["data-plans"] for each in found if "data-plans" in each))
            dice |= {key: plan for key, plan in plans.items() if key[0] != "#"}
            tables += [
                (json.loads(presets[key[1:]]), key[1:], plan)
                for key, plan in plans.items()
                if key[0] == "#"
            ]
    assert {"1d20+5", "4d6kh3"} < dice.keys()
    assert tables
    check_dice(dice, 20)
    check_tables(tables, 40)


def generated(source, depth):
    def term():
        keeps = source.choices(["kh", "kl2", "dl", "dh2", "kh3", "kh9"], k=source.randrange(3))
        die = source.choice(["4", "6", "20", "%", "F", "66", "7", "{-2,0,0,5}"])
        return f"{source.randint(1, 5)}d{die}{''.join(keeps)}"

    def part():
        return generated(source, depth - 1)

    leaves = [term, term, lambda: str(source.randint(0, 12)), lambda: "{1d8,1d6,1d8}kh2"]
    branches = [
        lambda: f"{part()} {source.choice('+-*')} {part()}",
        lambda: f"({part()}){source.choice(['/2', '/-3', '*1.5', '/1d4', '[fire]', '[cold]'])}",
        lambda: f"-({part()})",
        lambda: f"{source.choice(['floor', 'ceil', 'round', 'abs'])}(({term()} - 9)/4)",
        lambda: f"{source.choice(['min', 'max'])}({term()}/2, {term()}*0.3, 2)",
    ]
    return source.choice(branches if depth else leaves)()


def test_generated_expressions():
    source, texts = random.Random(20), []
    for _ in range(500):
        text = generated(source, source.randrange(4))
        sign = source.choice([">=", "<", "=", ">", "<=", *[""] * 10])
        with suppress(RulesError):
            texts.append(rollable(f"({text}){sign}{source.randint(0, 9)}" if sign else text).text)
    plans = {text: roll_plan(text) for text in texts}
    assert len(plans) > 300
    assert [text for text, plan in plans.items() if not plan] == []
    check_dice(plans, 6)


@pytest.mark.parametrize(
    "text", ["2d6!", "4d6r1", "10d6>=5", "(1d4)d6", "3d6sd", "{2d6,1d8}kh", "1001d6", "2d", "4d6u"]
)
def test_what_is_more_than_keeps_and_arithmetic_has_no_plan(text):
    assert roll_plan(text) is None


def test_a_roll_by_hand():
    # A word of 2 is the third face. So the dice are 3, 1, 6 and 3, and 3 + 6 + 3 - 14 is -2.
    (rolled,) = call([["follow", roll_plan("4d6kh3-14")]], words=[2, 0, 5, 8])
    shown = parse(rolled["html"])
    assert rolled["faces"] == [3, 1, 6, 3]
    assert shown.text.startswith("−2 4d6kh3-14 3 1dropped 6 3")


def test_a_word_that_would_favour_low_faces_is_drawn_again():
    # 2³² is 4 more than a multiple of 6, and 96 more than a multiple of 100.
    top = 2**32
    words = [top - 4, top - 1, top - 5, top - 96, top - 97, top - 1]
    assert call([["below", 6], ["below", 100], ["below", 8]], words) == [5, 99, 7]


def test_two_dice_fit_their_odds():
    (rolls,) = followed([roll_plan("2d6")], 3600)
    seen = Counter(sum(each["faces"]) for each in rolls)
    expected = {total: 100 * (6 - abs(total - 7)) for total in range(2, 13)}
    # The 99.9th percentile of chi-squared, with ten degrees of freedom.
    assert sum((seen[total] - n) ** 2 / n for total, n in expected.items()) < 29.59


def test_every_shape_of_table(tmp_path):
    tables = [t for text, *_ in SHAPES.values() for t in tables_of(Written(tmp_path, text))]
    more = [
        "d2,Kind,d4,Thing / 1,Beast,1-2,Wolf / ,,3-4,2d4 rats / 2,Folk,1-3,Monk / ,,4,Spy",
        "d2,Name,d4,Job / 1,Ada,1-2,1d4 hats / 2,Bo,3-4,Cook",
        "d4,Who,Mood / 1-2,**Ada** {x} {0},[sly](a.md) & <i>odd</i> / 3,-,- / 4,Knife (d4),It's",
        f"d2,Loot / 1,2d8 {'a' * 40} / 2,1d4-3 {'b' * 38}",
        "d66,Omen / 11-36,Crow / 41-66,Owl",
        "1d4+Luck,Fate / 1-2,Ill / 3+,Fair",
    ]
    tables += tables_of(Written(tmp_path, "Next.\n\n".join(map(pipes, more))))
    apart = "Roll for each column.\n\n" + pipes("d2,Hue,Beast / 1,Red,1d4 foxes / 2,Dun,Cow")
    tables += tables_of(Written(tmp_path, apart))
    assert len(tables) == len(SHAPES) + len(more) + 1
    assert not any(check_tables(tables, 30))


def test_a_row_that_is_no_look_up_goes_to_the_engine_with_its_face(tmp_path):
    rows = [
        "d4,A / 1,Roll twice on this table / 2,Tar / 3,Salt / 4,[Beasts](#b-table)",
        "d4,B / 1,Wolf / 3-4,Boar",
        "d4,C / 1-3,Tar / 3-4,Salt",
        'd4,D / 1,Tar / 2-4,{{ roll("2d6!") }} rats',
    ]
    tables = tables_of(Written(tmp_path, "Next.\n\n".join(map(pipes, rows))))
    assert check_tables(tables, 40) == [{1, 4}, {2}, {3}, {2, 3, 4}]


def test_a_table_on_exploding_dice_or_with_our_own_mark_has_no_plan(tmp_path):
    text = pipes('Roll {dice="1d4!"},A / 1-3,Tar / 4+,Salt') + "Next.\n\n"
    written = Written(tmp_path, text + pipes("d2,B / 1,\ufdd0dice\ufdd1 / 2,Salt"))
    assert len(written.tables) == 2
    assert plans_of(written.book.pages["index.md"]) == {}


def test_an_authors_text_stays_text_in_the_page():
    plans = {"a": [["say", "html", "' onclick='x' <b>&amp;"]]}
    (page,) = parse(f"<rb-page{plans_attribute(plans)}></rb-page>").elements
    assert {name: json.loads(value) for name, value in page.attrs.items()} == {"data-plans": plans}


def test_a_face_that_a_die_lacks_is_refused():
    assert replayed_dice("1d6", [7]) == {"error": "A d6 cannot show 7."}
