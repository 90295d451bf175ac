"""The bench's side of the worker: what it writes, marks and draws for the texts that it is sent."""

import html
import json
import re
import subprocess
import sys
from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from macros.bench.game import GAME
from macros.bench.writing import as_yaml
from macros.data.texts.rule_text import RuleText
from macros.runtime.bench import bench_bundle, yaml_notice
from macros.runtime.fetch import runtime_folder
from rules_engine.basics.rule.moves import move_preset
from site_tests.books import ROOT, write_files
from site_tests.build.sheet_players import player
from site_tests.engine.reader import Reader

RULE = """\
title: Shove
ask:
  might: {min: 0, max: 2, default: 1}
dice:
  die: 1d4
outcomes:
  die + might >= 5: Down.
  otherwise: Standing.
then:
  Again:
    when: die = 1
    reroll: {die: all}
"""


def opened(preset, **inputs):
    preset = json.dumps(preset)
    return Reader("dice.bench", game=GAME, drafts={"opened": {"preset": preset}, "inputs": inputs})


def shove(**inputs):
    return opened({"rule": RuleText(RULE).data}, **inputs)


def edited(reader, old, new):
    return reader.type("versions", rule=reader.drafts["versions"]["rule"].replace(old, new))


def marks(reader):
    found = json.loads(html.unescape(re.search('data-news="(.*?)"', reader.reply.html)[1]))
    return [(each["line"], each["tone"]) for each in found["findings"]["rule"] if each["line"]]


def figures(reader):
    """The rows of the CSV, as numbers."""
    (text,) = reader.page.downloads.values()
    return [[*map(float, row.split(",")[-2:])] for row in text.split()[1:] if row[-1].isdigit()]


def test_it_opens_on_a_books_rule_or_on_a_sound_example():
    assert shove().drafts["versions"]["rule"] == RULE
    example = opened({})
    assert marks(example) == []
    # No 5 or 6 on three dice.
    assert re.search(r"Failure\s*29.6%", example.page.words)


WORDS = st.text("ab1 :#,{}[]()'\"-*&>|\né", max_size=12).map(str.strip)


@settings(max_examples=150)
@given(st.dictionaries(WORDS.filter(lambda key: key and "\n" not in key), WORDS, min_size=1))
def test_what_it_writes_reads_back_the_same(texts):
    data = {"ask": {"one": texts}, "outcomes": texts, "show": [*texts.values()]}
    assert RuleText(as_yaml(data)).data == data


@pytest.mark.parametrize(
    ("old", "new", "marked", "is_stale"),
    [
        ("1d4", "1d4 +", [(5, "bad")], True),
        ("die + might", "die + mihgt", [(7, "bad")], True),
        ("Standing.", "Standing: for: now", [(8, "bad")], True),
        ("Shove", "x" * 20_000, [(1, "bad")], True),
        ("Shove", "!!python/object/apply:print [1]", [(1, "bad")], True),
        ("  otherwise: Standing.\n", "", [(6, "bad")], False),
        (">= 5", ">= 9", [(7, "warning")], False),
        ("Standing.", "{say: Standing., set: {grit: grit - 1}}", [], False),
    ],
)
def test_mistakes_are_marked_and_the_last_good_odds_stay(old, new, marked, is_stale):
    reader = edited(shove(), old, new)
    assert marks(reader) == marked
    assert ("rb-stale" in reader.reply.html) == is_stale
    if is_stale:
        assert figures(reader) == [[0.25, 0.75]] * 2


@pytest.mark.parametrize(
    ("settings", "down"),
    [
        ({}, [1 / 4, 2 / 4]),
        ({"with_might": "2"}, [2 / 4, 3 / 4]),
        ({"over": "might"}, [0, 1 / 4, 1 / 4, 2 / 4, 2 / 4, 3 / 4]),
        ({"over": "might", "span": "1-2", "compare": ""}, [2 / 4, 3 / 4]),
        ({"compare": "taking Again"}, [2 / 4, 2 / 4 + 1 / 8]),
        ({"then": "Again"}, [1 / 4 + 1 / 16, 2 / 4 + 1 / 8]),
        ({"over": "gone", "then": "Gone", "compare": "taking Gone"}, [1 / 4, 2 / 4]),
    ],
)
def test_sweeps_and_comparisons(settings, down):
    reader = edited(shove(), ">= 5", ">= 4").type(**settings)
    assert [row[0] for row in figures(reader)] == down


def test_a_quick_answer_marks_a_mistake_and_leaves_the_odds_for_the_next():
    reader = edited(shove(), "1d4", "1d4 +").type("quick")
    assert (marks(reader), reader.page.downloads) == ([(5, "bad")], {})
    assert figures(reader.send()) == [[0.25, 0.75]] * 2


def test_an_input_keeps_the_tools_value_until_its_default_is_edited():
    reader = edited(shove(with_might="2"), "Shove", "Push")
    assert figures(reader)[-1] == [0.5, 0.5]
    assert figures(edited(reader, "default: 1", "default: 0"))[-1] == [0, 1]


def test_a_move_opens_with_a_characters_value_as_an_input():
    move = move_preset("Leap", "1d4 + edge to leap", {"6+": "Hit {hard}", "5-": ""})
    reader = opened(move, with_edge="3")
    assert figures(reader) == [[0.5, 0.5]] * 2


def test_a_sheets_rolls_open_with_the_characters_values(tmp_path):
    sheet = """
    fields: {edge: {default: 1}, kin: {options: [Elf, Dwarf]}, purse: {default: 2 gp}}
    rolls:
      Spot: {ask: dark, dice: "1d4 + edge + (kin = Elf) - dark", outcomes: {4+: Seen., 3-: Lost.}}
      Bet: {dice: 1d4, set: {purse: purse - 4 cp}}
    buttons: {Train: {set: {edge: edge + 1}}}
    """
    menu = player(tmp_path, dedent(sheet)).tap("Menu").reply.html
    spot, bet = (json.loads(html.unescape(e)) for e in re.findall('data-rule="(.*?)"', menu))
    assert "Odds of 1d4" in opened(bet).page.words
    reader = opened(spot)
    assert figures(reader) == [[0.75, 0.25]] * 2
    assert figures(reader.type(with_kin="Dwarf")) == [[0.5, 0.5]] * 2


def test_a_comparison_says_when_its_follow_up_is_never_allowed():
    reader = shove().type(compare="taking Again")
    assert "never allowed" not in reader.page.words
    assert "“Again” is never allowed" in edited(reader, "die = 1", "might = 2").page.words


def test_it_rolls_with_follow_ups_and_changes_nobody():
    reader = edited(shove(), "Down.", "{say: <b>Down</b>., set: {grit: grit - 1}}")
    reader.type(faces="1").press("real").tap("Again").type(faces="4").press("then-real")
    assert "<b>Down</b>" in reader.reply.log
    assert "<b>Down" not in reader.reply.html
    assert (reader.reply.errands, reader.save) == ([], None)
    assert "rb-result" not in edited(reader, "1d4", "1d6").reply.html


def test_its_bundle_is_all_that_it_needs_besides_the_engine(tmp_path):
    files = bench_bundle(runtime_folder("")).files
    write_files(tmp_path, {name: data.decode() for name, data in files.items() if "/" in name})
    (tmp_path / "rules_engine").symlink_to(ROOT / "rules_engine")
    code = "import yaml, macros.bench.game; assert not yaml.__with_libyaml__"
    subprocess.run([sys.executable, "-S", "-c", code], cwd=tmp_path, check=True)
    assert b"Permission is hereby granted" in yaml_notice()
