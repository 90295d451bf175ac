"""A sheet from an author's YAML, with a player at it."""

import json
from fractions import Fraction

from rules_engine.tools.screens.request import Press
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


class InPage:
    """A rule's tool, whose errands go to a sheet as the page's script would send them."""

    def __init__(self, sheet, preset, **request):
        self.sheet, self.who = sheet, lender(sheet)["who"]
        self.tool = Reader("dice.rule", preset=preset, lenders=self.lenders(), **request)

    def lenders(self):
        return [lender(self.sheet, who=self.who)]

    def send(self, press, faces=""):
        self.tool.drafts.setdefault("inputs", {}).update(faces=faces)
        errands = self.tool.send(press=press, lenders=self.lenders()).reply.errands
        for each in errands:
            self.sheet.send(press=Press(each["action"], values=each["values"]), is_errand=True)
            self.tool.send(
                lenders=self.lenders(), receipts={each["save"]: self.sheet.reply.receipt}
            )
        return self.tool.page.words

    def tap(self, label):
        (press,) = (press for says, press in self.tool.page.buttons if says[0] == label)
        return self.send(Press(**press))
