"""Follows plans with the page's own script, under Node, and replays their faces in the engine."""

import json
import re
import subprocess

from macros.runtime.bytecode import find_node
from rules_engine import bridge
from site_tests.books import ROOT

SCRIPT = ROOT / "macros" / "web" / "dice" / "plans.js"
# The words come from a fixed generator, so that a failure can be repeated.
DRIVER = """
import { readFileSync } from "node:fs";
const { script, words, calls } = JSON.parse(readFileSync(0, "utf8"));
let state = 1;
const next = () => words.shift() ?? (state = (state * 48271) % 2147483647);
const getRandomValues = (array) => array.map(next);
Object.defineProperty(globalThis, "crypto", { value: { getRandomValues } });
const module = await import(`data:text/javascript,${encodeURIComponent(script)}`);
console.log(JSON.stringify(calls.map(([name, given]) => module[name](given))));
"""


def call(calls, words=()):
    """Call the script's functions. Its first random words may be given."""
    given = {"script": SCRIPT.read_text(encoding="utf-8"), "words": [*words], "calls": calls}
    command = [find_node(), "--input-type=module", "-e", DRIVER]
    return json.loads(subprocess.check_output(command, input=json.dumps(given).encode()))


def followed(plans, times):
    """For each plan, the faces and the markup of so many rolls."""
    rolls = call([["follow", plan] for plan in plans for _ in range(times)])
    return [rolls[start : start + times] for start in range(0, len(rolls), times)]


def replayed_dice(expression, faces):
    return json.loads(bridge.answer(json.dumps({"expression": expression, "faces": faces})))


def replayed_table(preset, anchor, faces):
    """The engine's result, and the faces in its link."""
    request = {
        **{"module": "rules_engine.basics.game", "tool": "table", "preset": preset},
        "page": {"anchor": anchor},
        "press": {"action": "go", "values": {"begun": ",".join(map(str, faces))}},
    }
    reply = json.loads(bridge.answer(json.dumps(request)))
    assert reply["log"]
    result = re.search(r'(?s)<div class="rb-result".*</div>(?=</form>)', reply["html"])[0]
    return result, [int(face) for face in re.search(r"faces=([-\d,]+)", result)[1].split(",")]


def unlabelled(markup):
    """A plan names a part's button before its dice are counted."""
    return re.sub(r'aria-label="Roll again: [^"]*"', "", markup)
