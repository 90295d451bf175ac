"""A sheet from an author's YAML, with a player at it."""

import json
from fractions import Fraction

from site_tests.build.written import Written
from site_tests.engine.reader import Reader


def book(folder, sheet, more="", **files):
    named = {f"{name}.csv": text for name, text in files.items()}
    return Written(folder, f'{{{{ sheet("hero.yml") }}}}\n\n{more}', {"hero.yml": sheet, **named})


def player(folder, sheet, **files):
    """A reader with a blank character, Ada."""
    page = book(folder, sheet, **files)
    assert page.faults == []
    return page.tool("sheet", device="one").press("Create", name="Ada").goes("play")


def carrying(reader, *items, within="pack"):
    for item in items:
        assert reader.press(f"add-{within}", item=item).reply.acted
    return reader


def all_values(reader):
    return {name: Fraction(n) for name, n in reader.send().reply.character["values"].items()}


def values(reader, *names):
    known = all_values(reader)
    return [known[name] for name in names]


def stepped(reader, key, by):
    """Tap a number's + or −, as its page would tell the engine."""
    who = reader.state["characters"][0]["id"]
    return reader.press(f"set-{key}", who=who, **{"@step.value": str(by)})


def another_device(reader):
    return Reader("dice.sheet", preset=reader.preset, device="other", link=reader.link)


def lender(reader, **more):
    who, preset = reader.state["characters"][0]["id"], json.dumps(reader.preset)
    stored = {"save": reader.save, "pages": {}, "has_all_pages": False, "others": [], "seat": None}
    return {"name": "hero", "preset": preset, "who": who, **stored, **more}
