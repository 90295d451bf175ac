"""Dice, ranges and views in the reader's language."""

from pathlib import Path

import pytest

from macros.languages.registry import Languages
from rules_engine import Deck, NamedDie, RulesError, TypedDice, odds, roll
from rules_engine.dice.bands import read_bands
from rules_engine.dice.letter import lettered
from rules_engine.dice.notation.parser import parse
from rules_engine.dice.notation.prose import as_notation, find_dice
from rules_engine.dice.notation.several import read_rolls
from rules_engine.dice.sources import Draw
from rules_engine.language import Language, Wording, speaking
from rules_engine.views import (
    Bars,
    Cell,
    Face,
    Faces,
    Fold,
    Lines,
    Note,
    Plot,
    Slot,
    Slots,
    Step,
    Steps,
    Table,
    Verdict,
)
from rules_engine.views.inline import roll_view
from rules_engine.views.part import Page, as_data, as_html, as_text
from site_tests.made_up import english_in, garbled, made_up

SHELF = Languages(Path(__file__).parent)
# What is typed as it stands in any language.
NOTATION = set("adv dis cs cf kh kl xo ro floor ceil round abs min max".split())


def book_in(tag):
    return speaking(SHELF.get(tag))


def shown(view):
    return f"{as_html(view, Page())} {as_text(view)}"


@pytest.mark.parametrize(
    "dice",
    [
        "1d6+2*3-1d4/2 >= 2",
        "(-4d6kh3kl2dh1dl1) < 0",
        "(9d6!>=5!!<2) > 3",
        "(9d6!p<=2!!p>5) <= 3",
        "(9d6xo ro1 r2 min3 max5 sd) = 3",
        "9d6>=4f1",
        "6d6usa + 2dF + d66 + 2d666 + d{1,2} + (1d4)d(1d6)",
        "{2d6, 3d4}kh1",
        "floor(1d6/2) + ceil(1d6*1.5) + round(1d6/2) + abs(1d4) + min(1d4, 2) + max(1d4, 2)",
        "1d6[огонь] + 2",
    ],
)
def test_a_roll_is_shown_with_no_english(dice):
    with speaking(made_up()):
        view = roll_view("", roll(dice, seed=3))
        assert set(english_in(shown(view))) <= NOTATION


@pytest.mark.parametrize(
    "text",
    """
    |1+|(1|(1,2)|{1|{1,2}!|{1}kh1|d(|d{1|d{(1d2)}|1d6+*|max(1)|abs(1,2)|max(1,2|1.000|1234567890
    |1.5|1d6r|1d6min|2d6>|2d6 d8|2d6 x 3|2d6>7|2d6>0|1+2d6>3|2d6f1|3d6cs1kh1|3d6kh2u|3d6u!
    |2d6[я]>3+1d4[ю]|2^2|5%2
    |1d6cf1|1d6ds1|1d6ra1|1d6rg5|1d6irg5|2d6pl1|3d6km1|1d6 b1|1d6 i1|1d6+1 adv2|1d6+1 dis2|1d6!o
    |1d6, 1d4|1d6 2|6 1d6|1d6?|1d6 я 1d4|2d6 adv|1/0|(1-2)d6|99999d6|d9999999|1d6!9|d1!|d1r1|9d6u
    |2d{1,1}u|2d6cs9|2d6kh(1-2)|999999999*999999999|9999d6r<6|999x 1d6|1;1;1;1;1;1;1;1;1;1;1
    """.replace("\n    ", "").split("|"),
)
def test_a_refusal_is_translated_and_keeps_its_english(text):
    with pytest.raises(RulesError) as in_english:
        read_rolls(text)
    with speaking(made_up()), pytest.raises(RulesError) as refused:
        read_rolls(text)
    assert set(english_in(refused.value.shown)) <= NOTATION
    assert str(refused.value) == str(in_english.value)


@pytest.mark.parametrize("dice", ["+d20", "-d20", "2d6cs5", "2d6r1", "2d6x6", "2d6e6", "2d6k>3"])
def test_a_hint_is_translated(dice):
    with speaking(made_up()):
        (hint,) = parse(dice).hints
    assert set(english_in(hint)) <= NOTATION


@pytest.mark.parametrize(
    "typed", ["", "9", "я", "1 да 7♠ 8♠ 1", "я: 1", "1 ю", "1 да 7♠ 7♠", "1 да я", "1 да"]
)
def test_real_dice_are_refused_in_the_readers_language(typed):
    def play(dice):
        dice.roll(6, Wording("Success"))
        dice.roll(NamedDie("удача", ["нет", "да"]))
        dice.pool(2, Deck.standard())
        dice.finish()

    with speaking(made_up()), pytest.raises(RulesError) as refused:
        play(TypedDice(typed))
    assert english_in(refused.value.shown) == []
    assert english_in(str(refused.value))


def test_faces_are_grouped_under_a_label_in_either_language():
    with speaking(made_up()):
        for label in ("Success", garbled("Success")):
            assert TypedDice(f"2; {label}: 5").roll(6, Wording("Success")) == 5


def test_views_show_no_english_of_their_own():
    word, chances = Wording("Success"), odds("30d6")
    with speaking(made_up()):
        view = [
            Verdict(word),
            Fold(word, [Note(word), Lines([word])]),
            Bars.of(word, chances),
            Plot(word, {word: chances}, "at most"),
            Table(word, [word, "я"], [[word, Cell("1", ours=True)]] * 8, catalogue=True),
            Faces([Face(1, dropped=True)] * 1002),
            Faces.drawn([Draw(Deck.standard(), 1, "")]),
            Steps([Step(word, house=True)]),
            Slots([[Slot("1", word, lost=True)], [Slot("2", word)]]),
        ]
        assert english_in(shown(view)) == []
        assert as_data(view[0])["headline"] == garbled("Success")
        assert 'data-key="success"' in shown(view)


def test_the_reading_of_a_roll_agrees_with_its_counts():
    messages = {
        "one die with {sides} sides": [
            f"{{n}} {each} k{{sides}}" for each in ("kość", "kości", "kostek")
        ],
        "keeping the highest {n}": ["najwyższa", "{n} najwyższe", "{n} najwyższych"],
    }
    with speaking(Language("pl", messages, "20111" + "2" * 195)):
        assert roll("1d6").reading == "1 kość k6"
        assert roll("4d6kh1").reading == "4 kości k6, najwyższa"
        assert roll("7d8kh5").reading == "7 kostek k8, 5 najwyższych"
    with speaking(SHELF.get("fr")):
        assert roll("2d6kh1").reading == "2 dés à 6 faces, en gardant le plus haut"
        assert roll("2d6kh0").reading == "2 dés à 6 faces, en gardant les 0 plus hauts"


@pytest.mark.parametrize(
    ("tag", "written", "means"),
    [
        (
            "de",
            "W% + 2w6 + 4WF + W66 + W{1,5} + (1W4)W(2)",
            "d% + 2d6 + 4dF + d66 + d{1,5} + (1d4)d(2)",
        ),
        ("de", "1W6 + 2 W4", "1d6 + 2d4"),
        ("sv", "5T6t4", "5d6t4"),
        ("sv", "1T6[eld] + T4 + [[T4]]", "1d6 + d4 + d4"),
        ("pl", "4k6k3", "4d6kh3"),
        ("pl", "4K6 k3", "4d6kh3"),
        ("pl", "{k8,k6}k1 + 2k20kl1", "{d8,d6}kh1 + 2d20kl1"),
        ("ru", "2К6 + д4 + d8", "2d6 + d4 + d8"),
        ("tr", "z20 adv", "2d20kh1"),
        ("fi", "3n6", "3d6"),
        ("no", "3T6", "3d6"),
    ],
)
def test_the_letter_is_read_wherever_d_is(tag, written, means):
    with book_in(tag):
        chances = odds(written)
    assert chances == odds(means)


@pytest.mark.parametrize(
    ("tag", "text"),
    [
        ("en", "2k6"),
        ("de", "2k6"),
        ("pl", "2k6 k8"),
        ("sv", "2T6 T6"),
        ("ru", "1к20 урон 2к6"),
        ("tr", "z20 z6"),
    ],
)
def test_dice_are_never_taken_for_a_modifier_or_a_label(tag, text):
    with book_in(tag), pytest.raises(RulesError):
        parse(text)


def test_dice_are_named_with_the_letter_and_keep_their_shape():
    with book_in("de"):
        page = shown(roll_view("2w8", roll("2w8", dice=TypedDice("3 4"))))
        assert lettered("4d6d1 + d% + Held2") == "4W6d1 + W% + Held2"
    assert 'data-shape="d8"' in page
    assert "W8: 3" in page
    assert "7 (2w8)" in page


@pytest.mark.parametrize(
    ("tag", "text", "found"),
    [
        (
            "de",
            "Wirf 2W6+1, W20, W3 oder W%, dann W6/W8.",
            ["2W6+1", "W20", "W3", "W%", "W6", "W8"],
        ),
        ("de", "Raum W1, W17, das W3C, ein W6-Wurf, BMW6 und 2k6", []),
        ("de", "1W8+1/Stufe und 3W6 x 1.000 Taler, auch 1d4", ["1W8", "3W6 × 1000", "1d4"]),
        ("sv", "T1, T2, en T34 och 2024-01-15T10:00", []),
        ("pl", "Za 10k, na K2, rzuć 4k6k3 i 1k6km", ["4k6k3", "1k6"]),
        ("tr", "z 6 değil, 1z10'dur", ["1z10"]),
        ("ru", "к 6 часам, 3к6 х 10 монет", ["3к6 × 10"]),
        ("fr", "la route D3, 2W6 et 2D6", ["2D6"]),
        ("en", "2W6, 1k6 and T20", []),
    ],
)
def test_dice_in_prose(tag, text, found):
    with book_in(tag):
        assert [as_notation(each[0]) for each in find_dice(text)] == found


@pytest.mark.parametrize(
    ("tag", "written", "means"),
    [
        ("fr", "7 à 9", "7-9"),
        ("fr", "De -1 à 2", "-1 to 2"),
        ("fr", "10 ou plus", "10+"),
        ("fr", "plus de 10", "11+"),
        ("fr", "au plus 10", "10-"),
        ("fr", "jusqu’à 6", "6-"),
        ("fr", "1, 2 ou 5", "1,2,5"),
        ("de", "3 oder weniger", "3-"),
        ("de", "bis 6", "6-"),
        ("de", "von 7 bis 9", "7-9"),
        ("de", "96 bis 00", "96-100"),
        ("de", "ab 10", "10+"),
        ("de", "6 or less", "6-"),
        ("es", "de 7 a 9", "7-9"),
        ("pt-BR", "10 ou mais", "10+"),
        ("ru", "от 7 до 9", "7-9"),
        ("ru", "не более 6", "6-"),
        ("ru", "более 6", "7+"),
        ("pl", "od 7–9", "7-9"),
        ("tr", "4 veya daha yüksek", "4+"),
    ],
)
def test_ranges(tag, written, means):
    with book_in(tag):
        bands = read_bands(written)
    assert bands == read_bands(means)


@pytest.mark.parametrize(("tag", "text"), [("en", "7 à 9"), ("de", "7 à 9"), ("de", "bis 6 Tage")])
def test_what_is_no_range(tag, text):
    with book_in(tag), pytest.raises(RulesError, match=f"“{text}” is not a range"):
        read_bands(text)
