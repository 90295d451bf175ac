"""A sheet gives the same numbers in any order of its fields and keys."""

import random
from fractions import Fraction

import pytest
import yaml

from rules_engine import Dice
from site_tests.build.sheet_players import all_values, book, player, values
from site_tests.engine.support import FUZZ

GEAR = "Name,Weight\nTorch,0.5\nRope,1¼\nAxe,2\n"


@pytest.mark.parametrize(
    "sets", ["mana: mana + 4, level: level + 1", "level: level + 1, mana: mana + 4"]
)
def test_a_button_clamps_after_all_its_changes(tmp_path, sets):
    fields = "level: {default: 1}, mana: {type: track, max: 4 * level}"
    reader = player(tmp_path, f"fields: {{{fields}}}\nbuttons: {{Rise: {{set: {{{sets}}}}}}}")
    assert "8/8" in reader.press("do-rise").page.words


@pytest.mark.parametrize("roll", ["5", "1 + wits"])
def test_a_track_is_rolled_up_above_what_it_depends_on(tmp_path, roll):
    sheet = f"fields: {{focus: {{type: track, max: 2 + wits, roll: {roll}}}, wits: {{roll: 1d6}}}}"
    reader = book(tmp_path, sheet).tool("sheet").press("RollUp", faces="4")
    assert values(reader, "focus", "focus_max") == [5, 6]


class Loaded(Dice):
    """Each field's dice fall the same way whenever they are rolled."""

    def _face(self, die, label, wanted):
        return random.Random(label).choice(die.faces)


class Invented:
    """A random sheet, and what it should come to by a plain reading of the manual."""

    def __init__(self, chance):
        self.chance, self.fields = chance, {}
        self.names, self.settable = ["pack_weight"], []
        for key in chance.sample([f"f{letter}" for letter in "abcdefghijkl"], 8):
            self.fields[key] = self.field(key)
        self.deeds = {name: self.deed(name) for name in ("rest", "rise", "risk")}

    def formula(self, *more):
        first, second = (self.chance.choice([*self.names, *more]) for _ in range(2))
        shapes = ("{} + 2", "{} - {} + 4", "2 * {}", "max({}, {})", "{} + 0.5")
        return self.chance.choice(shapes).format(first, second)

    def field(self, key):
        chance, roll = self.chance, {"roll": f"1d6 + {self.formula()}"}
        given = chance.choice(
            [
                {"min": -3, "max": 9, "default": chance.choice([2, 0.5])},
                {"formula": self.formula()},
                {"type": "track", "max": self.formula()},
                {"type": "track", "max": self.formula(), "default": 5},
                {"type": "track", "default": 6},
            ]
        )
        most = [f"{key}_max"] if "type" in given else []
        self.names += [key, *most]
        if "formula" in given:
            return given
        self.settable += [key, *(most if "max" not in given else ())]
        return given | (roll if chance.random() < 0.7 else {})

    def deed(self, name):
        dice = {"dice": "1d6"} if name == "risk" else {}
        keys = self.chance.sample(self.settable, min(4, len(self.settable)))
        more = ["roll"] * 3 if dice else []
        return dice | {
            "set": {key: self.formula(*more) + " + 1d4" * (n < 2) for n, key in enumerate(keys)}
        }

    def text(self):
        """The sheet's YAML, with everything in a new order."""

        def shuffled(data):
            if not isinstance(data, dict):
                return data
            return {key: shuffled(data[key]) for key in self.chance.sample(sorted(data), len(data))}

        pack = {"type": "list", "from": "gear.csv", "roll": ["Torch", "Rope"]}
        deeds = dict(self.deeds)
        whole = {"rolls": {"risk": deeds.pop("risk")}, "buttons": deeds}
        return yaml.safe_dump(
            shuffled(whole | {"fields": {"pack": pack, **self.fields}}), sort_keys=False
        )

    def worked(self, formula, known, name=""):
        label = name.capitalize().replace("_max", " maximum")
        for sides in (4, 6):
            formula = formula.replace(f"1d{sides}", str(Loaded().roll(sides, label)))
        return Fraction(eval(formula, {"max": max}, known))

    def read(self, written, weight, rolls=False):
        """Every value. The fields were invented with each after those that it depends on."""
        known = {"pack_weight": weight}
        for key, field in self.fields.items():
            most = f"{key}_max"
            if rolls and "roll" in field:
                written[key] = written[most] = self.worked(field["roll"], known, key)
            if "formula" in field:
                known[key] = self.worked(field["formula"], known)
            elif "type" not in field:
                known[key] = max(-3, min(Fraction(written.get(key, field["default"])), 9))
            else:
                own = max(0, written.get(most, 6))
                known[most] = self.worked(field["max"], known) if "max" in field else own
                start = field.get("default", known[most])
                known[key] = max(0, min(written.get(key, start), known[most]))
        return known

    def story(self, start):
        """The values after each action in turn."""
        written, weight = {}, Fraction(7, 4) if start == "RollUp" else 0
        known = self.read(written, weight, rolls=start == "RollUp")
        yield known
        for name in [*self.deeds] * 2:
            written = {key: known[key] for key in written if key in known}
            before, sets = known | {"roll": Loaded().roll(6)}, self.deeds[name]["set"]
            written |= {key: self.worked(text, before, key) for key, text in sets.items()}
            for key in (key.removesuffix("_max") for key in sets):
                written.setdefault(key, known[key])
            known = self.read(written, weight)
            yield known


@pytest.mark.parametrize("seed", range(12 * FUZZ))
def test_any_order_gives_the_same_numbers(tmp_path, seed, monkeypatch):
    monkeypatch.setattr("rules_engine.tools.screens.tracker.actions.dice_for", lambda *_: Loaded())
    sheet = Invented(random.Random(seed))
    for _ in range(3):
        page = book(tmp_path, sheet.text(), gear=GEAR)
        assert page.faults == []
        for start in ("Create", "RollUp"):
            reader, actions = page.tool("sheet"), [start, *(f"do-{n}" for n in [*sheet.deeds] * 2)]
            for action, expected in zip(actions, sheet.story(start), strict=True):
                assert reader.press(action, name="Ada").reply.acted
                assert all_values(reader).items() >= expected.items(), action


def test_the_same_faces_go_to_the_same_keys(tmp_path):
    for sets in ("hp: 1d6, luck: 1d8", "luck: 1d8, hp: 1d6"):
        sheet = f"fields: {{hp: number, luck: number}}\nbuttons: {{Go: {{set: {{{sets}}}}}}}"
        assert values(player(tmp_path, sheet).press("do-go", faces="2 5"), "hp", "luck") == [2, 5]
