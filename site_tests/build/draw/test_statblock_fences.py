"""The fences of Fantasy Statblocks, in a vault."""

import pytest

from site_tests.build.written import Written

FILES = {
    "Goblin.md": "---\nstatblock: true\ntags: foe\nname: Goblin\nhp: 7\nsenses: smell\n"
    "actions:\n- [Stab, Ow]\n- {name: Bow, desc: Twang}\n---\n",
    "Boss.md": "---\nstatblock: inline\n---\n```statblock\nname: Boss\nextends: Goblin\nhp: 21\n"
    "actions+: [[Shout, Oi], [Run, Off]]\n```\n^statblock",
    "Loop.md": "```statblock\nname: A\nextends: B\nac: 1\n```\n"
    "```statblock\nname: B\nextends: A\nhp: 2\n```",
    "Rules/Grab.md": "Hold on.",
    "imp.png": "png",
}


def drawn(folder, fence):
    page = Written(folder, f"# T\n\n```statblock\n{fence}\n```", FILES, dialect="obsidian")
    return page, page.all("rb-stat-block")[0]


@pytest.mark.parametrize(
    ("fence", "shown"),
    [
        ("monster: Goblin", "Goblin HP 7 Senses smell Actions Stab Ow Bow Twang"),
        ("note: Goblin\nactions: []", "Goblin HP 7 Senses smell"),
        (
            "creature: goblin\nname: Gob\nsenses+: and sight\nactions:\n- [Stab, Ouch]",
            "Gob HP 7 Senses smell and sight Actions Bow Twang Stab Ouch",
        ),
        (
            "monster: Boss\nactions-: [{name: Bow}, Run]",
            "Boss HP 21 Senses smell Actions Stab Ow Shout Oi",
        ),
        ("monster: A", "A AC 1 HP 2"),
        (
            "name: Imp\nsize: tiny\ntype: fiend\nalignment: evil\nhp: 9\nhit_dice: 2d8\n"
            "forceColumns: true\nforcecolumns: true\nexport: false\nstats: [8,14,10,11,12,13]\n"
            "saves:\n- dexterity: 4\nskillsaves: {stealth: 6}\nspells:\n- It casts.\n- 1st: sleep",
            "Imp Tiny fiend, evil HP 9 (2d8) STR 8 (−1) DEX 14 (+2) CON 10 (+0) INT 11 (+0) "
            "WIS 12 (+1) CHA 13 (+1) Saves Dexterity +4 Skills Stealth +6 "
            "Spells It casts. 1st sleep",
        ),
        (
            "name: Rat\nlevel: 2\nlevelOrdinal: 2nd\nrole: troop\ninitiative: 3\nac: 9\npd: 8",
            "Rat Level 2 troop Initiative +3 AC 9 PD 8",
        ),
        (
            "name: Eel\ntrait_03: [[Grab]]\ntrait_04: Wet\nac: 20\nabilities_top:\n- name: ''\n"
            "armorclass:\n- {name: AC, desc: '20; __Will__ +4 `pf2:r`'}",
            "Eel Traits Grab, Wet AC 20; Will +4 ↺",
        ),
    ],
)
def test_a_fence_shows_what_the_plugin_would(tmp_path, fence, shown):
    page, block = drawn(tmp_path, fence)
    assert (block.text, page.faults) == (shown, [])


@pytest.mark.parametrize(
    ("fence", "line", "shown"),
    [
        ("monster: Aboleth", 3, "Aboleth"),
        ("name: Rat\nbite: Hit: 4\nhp: 2", 5, "Rat HP 2 Bite Hit: 4"),
        ("name: Rat\nlair: in the [[Sewer]]", 3, "Rat Lair in the Sewer"),
    ],
)
def test_a_faulty_fence_is_reported_and_shows_what_it_can(tmp_path, fence, line, shown):
    page, block = drawn(tmp_path, fence)
    assert (block.text, [each.split(":")[0] for each in page.faults]) == (shown, [str(line)])


def test_values_have_links_pictures_and_dice(tmp_path):
    page, block = drawn(tmp_path, "name: Imp\nimage: [[imp.png]]\nbite: 1d4, [[Grab|a: hold]]")
    addresses = [e.attrs.get("href") or e.attrs.get("src") for e in block.descendants()]
    assert [*filter(None, addresses)] == ["Rules/Grab.html", "imp.png"]
    assert page.dice == ["1d4"]


def test_fences_are_drawn_in_callouts_lists_and_embeds(tmp_path):
    text = (
        "> [!note]\n> ```statblock\n> name: A\n> ```\n\n"
        "- B\n  ~~~statblock\n  name: B\n  ~~~\n\n![[Boss#^statblock]]"
    )
    blocks = Written(tmp_path, text, FILES, dialect="obsidian").all("rb-stat-block")
    assert [each.attrs["id"] for each in blocks] == [f"{n}-stat-block" for n in ("a", "b", "boss")]
