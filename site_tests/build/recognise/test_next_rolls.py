"""What the words round a link, or round “roll again”, make of the next roll."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest

from macros.html.tree import parse
from rules_engine.language import speaking
from site_tests.build.written import Written, pipes
from site_tests.engine.reader import query
from site_tests.engine.support import fits

LINKED = "".join(
    f"## {name}\n\n" + pipes(f"d4,{name} / {rows}")
    for name, rows in {
        "Beasts": "1,wolf / 2,boar / 3,owl / 4,2d4 rats",
        "Gems": "1-3,ruby / 4,opal",
        "Traps": "1-2,pit / 3-4,net",
    }.items()
)
BEASTS, GEMS, TRAP = "[Beasts](#beasts)", "[Gems](#gems)", "[trap](#traps)"


def road(tmp_path, row, more="", **options):
    rows = f"| 1 | Rain |\n| 2 | Fog |\n| 3 | Sun |\n| 4-5 | Hail |\n| 6 | {row} |\n"
    return Written(tmp_path, f"| d6 | Road |\n|-|-|\n{rows}\n{LINKED}{more}", **options)


def after(reader, faces):
    reader.type(faces=faces).press("real")
    assert reader.reply.acted, reader.reply.announce
    return reader.reply.announce.rpartition(" (")[0].partition(" → ")[2]


def offers(reader):
    spans = (e for e in parse(reader.reply.html).descendants() if e.has_class("rb-offers"))
    return [button.text for span in spans for button in span.elements]


def take(reader, label, seed=0):
    button = next(
        e
        for e in parse(reader.reply.html).descendants()
        if e.text == label and e.attrs.get("data-press")
    )
    return reader.press("go", seed=seed, again=button.attrs["data-press"].split('"')[-2])


@pytest.mark.parametrize(
    ("row", "faces", "result"),
    [
        ("Roll twice, ignoring results of 5 or 6", "6 5 6 4 5 1", "(Hail · Rain)"),
        ("Roll twice, rerolling 5s and 6s", "6 5 6 1 1", "(Rain · Rain)"),
        ("Roll twice. Ignore any result above 3.", "6 4 6 3 2", "(Sun · Fog)"),
        ("Roll again (ignore further rolls of 5–6)", "6 5 2", "Fog"),
        ("Roll twice, rerolling duplicates", "6 4 5 6 1", "(Hail · Rain)"),
        ("Roll twice. Reroll duplicate results.", "6 1 1 2", "(Rain · Fog)"),
        ("Roll three times, no duplicates", "6 1 2 1 2 3", "(Rain · Fog · Sun)"),
        ("Roll again with +2", "6 1", "Sun"),
        (f"Roll twice on {GEMS}, ignoring duplicates", "6 1 2 4", "(ruby · opal)"),
        (f"Roll three times on {GEMS}, ignoring duplicates", "6 1 4", "(ruby · opal)"),
        (f"20% chance of a {TRAP}", "6 20 1", "pit"),
        (f"20% chance of a {TRAP}", "6 21", "Not this time"),
        (f"There is a 1-in-6 chance of a {TRAP}.", "6 2", "Not this time"),
        (f"A {TRAP} (2 in 6)", "6 2 3", "net"),
        (f"Roll on {BEASTS} with +2", "6 1", "owl"),
        (f"Roll on the {BEASTS} table (−1)", "6 3", "boar"),
        (f"Roll twice on {BEASTS} and add 1 to each roll", "6 1 2", "(boar · owl)"),
        (f"Roll on {BEASTS}. Subtract 3 from the roll.", "6 1", "wolf"),
        (f"Roll on {BEASTS} and {GEMS}", "6 1 4", "(wolf · opal)"),
        (f"Roll once on {BEASTS} and twice on {GEMS}", "6 1 4 1", "(wolf · opal · ruby)"),
        (f"A chest: roll on {GEMS} to see what it holds", "6 4", "opal"),
        (f"{GEMS} three times", "6 4 1 4", "(opal · ruby · opal)"),
        (f"20% chance: roll twice on {GEMS}", "6 1 4 1", "(opal · ruby)"),
        ("Roll twice, ignoring this result if rolled again", "6 6 1 2", "(Rain · Fog)"),
        (f"None. Roll for {GEMS}", "6 4", "opal"),
        (f"3 hungry {BEASTS} guarding a {TRAP} and 1,200 gp", "6 1 1", "(wolf · pit)"),
    ],
)
def test_words_that_are_understood(tmp_path, row, faces, result):
    page = road(tmp_path, row)
    reader = page.tool("table")
    assert (after(reader, faces), offers(reader)) == (result, [])
    assert not any("button" in each for each in page.listed)


@pytest.mark.parametrize(
    "row",
    [
        f"Roll on {BEASTS} if it is night",
        f"If you are lost, roll on {BEASTS}",
        f"Roll on {BEASTS} with advantage",
        f"Roll on {BEASTS} with a d2",
        f"Roll d2 on {BEASTS}",
        f"Roll on {BEASTS} and add your level",
        f"Roll on {BEASTS} for each day",
        f"Roll twice on {BEASTS} and keep the worse",
        f"Roll twice on {BEASTS}. Choose one.",
        f"Roll on {BEASTS}, ignoring birds",
        f"No {BEASTS} today",
        f"In winter: {BEASTS}",
        f"If it is winter. Roll on {BEASTS}",
        f"Roll on {BEASTS}. Only in winter.",
        f"Roll on {BEASTS}; or nothing",
        f"Roll on {BEASTS}. Use a d2.",
        f"{BEASTS} with a 20% chance of surprise",
        f"20% chance of rain, and {BEASTS}",
        f"Tracks (see {BEASTS})",
        f"On a 1-2, {BEASTS}",
        f"{BEASTS} x2",
        f"{BEASTS} (d2)",
        f"Possibly some {BEASTS}",
        f"10% chance per level of {BEASTS}",
    ],
)
def test_other_words_leave_a_button_and_the_check_says_why(tmp_path, row):
    page = road(tmp_path, row)
    reader = page.tool("table")
    assert (after(reader, "6"), offers(reader)) == ("", ["Roll on Beasts"])
    (why,) = [each for each in page.listed if "gets a button" in each]
    assert why.startswith("1: ")


def test_the_reader_picks_and_the_link_has_what_they_picked(tmp_path):
    page = road(tmp_path, f"Roll on {GEMS} or {BEASTS}")
    reader = page.tool("table")
    assert (after(reader, "6"), offers(reader)) == ("", ["Roll on Gems", "Roll on Beasts"])
    once = take(reader, "Roll on Gems").reply.announce
    assert once.partition(" → ")[2].split()[0] in ("ruby", "opal")
    assert take(reader, "Roll on Gems").reply.announce.count("d4: ") == 2
    friend = page.tool("table", link=query(reader.page.links[-1]))
    assert friend.drafts["parts"] == reader.drafts["parts"]
    assert "→" not in after(reader, "6")


def finals(page):
    reader = page.tool("table").type(chances="on")
    rows = [e.elements for e in parse(reader.reply.html).descendants() if e.tag == "tr"]
    return {row[0].text: row[2].text for row in rows[1:]}


def test_a_chance_is_counted_as_one(tmp_path):
    page = road(tmp_path, f"20% chance of a {TRAP}")
    # A sixth of a fifth, shared by two traps; and a sixth of the other four fifths.
    chances = finals(page)
    assert (chances["pit"], chances["20% chance of a trap (it does not come up)"]) == (
        "1.7%",
        "13.3%",
    )
    reader = page.tool("table")
    seen = Counter(reader.press("go", seed=n, begun="6").reply.announce for n in range(300))
    missed = sum(times for said, times in seen.items() if "Not this time" in said)
    assert fits({True: missed, False: 300 - missed}, {True: 0.8, False: 0.2})


def test_the_chances_of_rolls_that_are_made_again(tmp_path):
    # Of the four faces left, Hail has one: 2/6 + 1/6 × (1 − (3/4)²).
    assert finals(road(tmp_path, "Roll twice, ignoring 5 or 6"))["Hail"] == "40.6%"
    # The owl is now on a 1, and the rats on the other three faces.
    assert finals(road(tmp_path, f"Roll on {BEASTS} with +2")).keys() >= {"owl", "2d4 rats"}
    assert finals(road(tmp_path, f"Roll on {BEASTS} with +2"))["2d4 rats"] == "12.5%"
    rows, rain = ["Rain", "Fog", "Sun", "Hail", "Hail"], Fraction(0)
    for first, second in itertools.product(rows, repeat=2):
        if first != second and "Rain" in (first, second):
            rain += Fraction(1, 5 * sum(row != first for row in rows))
    shown = finals(road(tmp_path, "Roll twice, rerolling duplicates"))["Rain"]
    assert shown == f"{float(100 * (1 + rain) / 6):.1f}%"


def test_a_released_link_whose_row_is_now_read_otherwise_shows_that_row(tmp_path):
    link = "?rb=1&tool=road-table-roller&set.times=1&set.chances=&faces=6,4,1&end=1"
    table = road(tmp_path, f"Roll on {GEMS} or {BEASTS}").tables[0].ask(link=link)
    assert table.result == "Roll on Gems or Beasts"
    assert "only the first row" in table.shown.text


@pytest.mark.parametrize(
    ("tag", "row", "faces", "result"),
    [
        ("de", f"Ein wildes Tier: {BEASTS}", "6 1", "wolf"),
        ("de", f"Würfle auf {GEMS} oder {BEASTS}", "6", ""),
        ("de", f"Vielleicht {BEASTS}", "6", ""),
        ("de", "Würfle zweimal und ignoriere doppelte", "6 1 1 2", "(Rain · Fog)"),
        ("fr", f"Pas de {BEASTS}", "6", ""),
        ("hu", BEASTS, "6 1", "wolf"),
        ("hu", f"Talán {BEASTS}", "6", ""),
    ],
)
def test_in_another_language(tmp_path, tag, row, faces, result):
    page = road(tmp_path, row, meta={"lang": tag})
    with speaking(page.book.pages["index.md"].language):
        assert after(page.tool("table"), faces) == result


@pytest.mark.parametrize(
    ("text", "row", "faces", "made"),
    [
        ("A [beast](#beasts)", "", "3", "An owl"),
        ("See an [animal](#beasts)", "", "1", "See a wolf"),
        ("Meet a [beast](#beasts)", "", "4 1 2", "Meet 3 (2d4) rats"),
        ("Plan A [beast](#beasts)", "", "3", "Plan A owl"),
        (
            "[](#road-table)",
            "A [beast](#beasts) and a [beast](#beasts)",
            "6 3 1",
            "An owl and a wolf",
        ),
        ("[](#road-table)", f"Roll on {GEMS}", "6 4", "opal"),
        ("[](#road-table)", f"20% chance of a {TRAP}", "6 99", "—"),
        ("[](#road-table)", f"{GEMS} or {BEASTS}", "6", "Gems or Beasts"),
        *(
            ("A [](#road-table)", word, "6", f"{article} {word}")
            for article, words in {
                "A": "unicorn ewe one-eyed",
                "An": "heir urn unarmed NPC",
            }.items()
            for word in words.split()
        ),
    ],
)
def test_a_generator_reads_as_a_sentence(tmp_path, text, row, faces, made):
    page = road(tmp_path, row or "Snow", f'{{{{ generator("Thing", "{text}") }}}}')
    assert page.tool("generator").type(faces=faces).press("real").reply.announce == made


def test_a_released_generator_link_still_has_its_whole_row(tmp_path):
    looks = "## Looks\n\nRoll for each column.\n\n" + pipes("d2,Hue,Beast / 1,Red,Fox / 2,Dun,Cow")
    page = Written(tmp_path, looks + '{{ generator("Thing", "[](#looks) aged {d6}") }}')
    link = "?rb=1&tool=thing-generator&set.count=1&faces=2,5&end=1"
    reader = page.tool("generator", link=link)
    assert "Dun, Cow aged 5" in reader.page.words
    assert reader.type(faces="2 1 5").press("real").reply.announce == "Dun, Fox aged 5"
