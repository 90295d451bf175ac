"""Catalogues, and the stat blocks that they open."""

import json

import pytest

from macros.data.numbers import orders_of
from macros.html.tree import parse
from macros.problems import Level
from site_tests.books import build, write_book
from site_tests.build.written import Written

FOES = """\
- name: Imp
  level: 1/2
  tags: [small, fiend]
  actions:
    - name: Sting
      desc: "*Hot* <b>and</b> [sharp](index.md#x), [bad](javascript:go) for 1d4."
      traits:
        - {name: On a 4, desc: It burns.}
- {name: Ogre, level: 3, tags: [big]}
"""


def keys(root):
    return [json.loads(e.attrs["data-keys"]) for e in root.descendants() if "data-keys" in e.attrs]


def test_each_entry_has_its_keys_its_stat_block_and_its_own_search_hit(tmp_path):
    page = Written(
        tmp_path, '{{ catalogue("foes.yml", filters=["Level", "tags"]) }}', {"foes.yml": FOES}
    )
    assert keys(page.root) == [
        {"level": 0.5, "tags": ["small", "fiend"]},
        {"level": 3, "tags": ["big"]},
    ]
    assert [hit.address for hit in page.book.index.hits] == ["#imp", "#ogre"]
    assert (page.dice, page.faults) == (["1d4"], [])


@pytest.mark.parametrize(("markdown", "tags"), [("false", set()), ("true", {"em", "a"})])
def test_actions_nest_and_markdown_is_read_only_if_asked(tmp_path, markdown, tags):
    page = Written(
        tmp_path,
        f'{{{{ stat_block("foes.yml", "Imp", markdown={markdown}) }}}}',
        {"foes.yml": FOES},
    )
    outer, inner = page.all("rb-actions")
    assert (inner.text, "<b>and</b>" in outer.text) == ("On a 4 It burns.", True)
    assert {each.tag for each in outer.descendants()} - {"li", "b", "ul", "button", "span"} == tags
    assert 'href="javascript' not in page.html


def test_fractions_and_mixed_coins_sort_by_value():
    prices = ["5 sp", "1 gp", "2 gp, 5 sp", "1,200 cp", "—", "3 PP"]
    assert orders_of(dict(enumerate(prices))) == {0: 0.5, 1: 1, 2: 2.5, 3: 12, 5: 30}
    assert [*orders_of(dict(enumerate(["1/8", "½", "1½", "2"]))).values()] == [0.125, 0.5, 1.5, 2]


def test_a_folder_is_listed_by_its_front_matter(tmp_path):
    files = {
        "index.md": '{{ catalogue("foes", filters=["level"]) }}',
        "foes/about.md": "# About",
        "foes/big/cave-ogre.md": "---\nLevel: 3\n---\nBig.",
        "foes/imp.md": "---\nlevel: 1/2\n---\n# The Imp",
    }
    home = parse((build(write_book(tmp_path, files)) / "index.html").read_text("utf-8"))
    lines = [
        (e.elements[0].text, e.attrs["href"]) for e in home.descendants() if e.has_class("rb-line")
    ]
    assert lines == [("cave ogre", "./foes/big/cave-ogre/"), ("The Imp", "./foes/imp/")]
    assert keys(home) == [{"level": 3}, {"level": 0.5}]


@pytest.mark.parametrize(
    ("call", "foes", "said"),
    [
        (
            '"foes.yml", filters=["levle"]',
            FOES,
            "1: There is no column called “levle”. Did you mean “level”?",
        ),
        ('"foes.yml"', FOES.replace("name: On a 4, ", ""), "8: "),
        ('"nowhere"', FOES, "1: There is no file, or folder of pages, called “nowhere”."),
    ],
)
def test_a_catalogues_mistake_is_reported(tmp_path, call, foes, said):
    (error,) = Written(tmp_path, f"{{{{ catalogue({call}) }}}}", {"foes.yml": foes}).faults
    assert error.startswith(said)


FENCE = """\
# Imp
```statblock
layout: Basic
name: "Imp"
size: small
actions:
  - name: Sting +4
    desc: "1d4 to one [[Rules/Range|nearby]] foe.<br/>It _burns_."
stats: [8, 14, 10, 11, 12, 13]
hp: 9
```
2d0 after it.
"""


def test_a_stat_blocks_search_hit_has_no_words_of_a_roller_in_it(tmp_path):
    moods = "".join(f'      - {{name: "{n}", desc: Mood {n}}}\n' for n in range(1, 5))
    trait = f"traits:\n  - name: Moody\n    desc: Roll a d4.\n    traits:\n{moods}"
    page = Written(tmp_path, f"```statblock\nname: Imp\n{trait}```")
    assert len(page.tables) == 1
    assert [hit.text for hit in page.book.index.hits] == [
        "Imp Traits Moody Roll a d4. 1 Mood 1 2 Mood 2 3 Mood 3 4 Mood 4"
    ]


def test_obsidians_fences_are_drawn_and_keep_the_lines_true(tmp_path):
    page = Written(tmp_path, FENCE, macros=False)
    (block,) = page.all("rb-stat-block")
    assert block.attrs["id"] == "imp-stat-block"
    assert block.text.startswith("Imp small STR 8 DEX 14")
    assert block.text.endswith("HP 9 Actions Sting +4 1d4 to one nearby foe. It burns.")
    assert (page.dice, page.faults[0][:3]) == (["1d4"], "12:")


def test_a_fence_that_cannot_be_read_stays_as_code_and_stops_nothing(tmp_path):
    page = Written(tmp_path, FENCE.replace("size: small", "size: a: b").replace("2d0", ""))
    assert (page.all("rb-stat-block"), page.faults) == ([], [])
    assert page.said(Level.NOTE)[0].startswith("5: This stat block stays as code.")


SIZES = {"foes.csv": "Name,Size\nOgre,Large\nImp,tiny\nElf,Small\nWisp,\n"}


def test_an_author_gives_the_order_of_a_column(tmp_path):
    call = 'catalogue("foes.csv", filters="Size", order={"size": ["Tiny", "Small", "Large"]})'
    page = Written(tmp_path, f"{{{{ {call} }}}}", SIZES)
    assert [each["size#"] for each in keys(page.root)] == [2, 0, 1, None]
    options = [each.text for each in page.root.descendants() if each.tag == "option"]
    assert options == ["Any", "tiny", "Small", "Large"]


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ('{"Size": ["Tiny", "Small"]}', "leaves out “Large”"),
        ('{"Sise": ["Tiny"]}', "Did you mean “size”?"),
        ('{"Size": "Tiny, Small"}', "as a list"),
        ('["Tiny", "Small"]', "under its column"),
    ],
)
def test_a_faulty_order_is_reported(tmp_path, order, cause):
    page = Written(tmp_path, f'{{{{ catalogue("foes.csv", order={order}) }}}}', SIZES)
    assert cause in page.said(Level.ERROR)[0]
