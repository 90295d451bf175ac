"""Says what a rule in a page may take for granted of a character, on any of the book's sheets."""

from collections.abc import Sequence
from contextlib import suppress

from rules_engine import RulesError
from rules_engine.rules.formulas.held_dice import held_dice
from rules_engine.rules.model import Ask, Setting, Target
from rules_engine.sheets.model import Sheet

# Where an input starts for a reader with no character, if its field has no plain default.
_SAMPLE = "1d6"


def shared_setting(sheets: Sequence[Sheet]) -> Setting:
    """Their dice, their choices and their amounts. A name that is a number on any stays one."""
    numbers = {n for e in sheets for n in e.givers.keys() - e.choices.keys() - e.dice_givers.keys()}
    dice: dict[str, str] = {}
    choices: dict[str, Ask] = {}
    targets: dict[str, Target] = {}
    # A rule for rows names their fields too, and in a page it asks for those.
    rows = [each.seen_from(key) for each in sheets for key, of in each.fields.items() if of.parts]
    for sheet in (*rows, *sheets):
        dice |= {name: _sample(each.default) for name, each in sheet.dice_givers.items()}
        for name, ask in sheet.choices.items():
            first = choices.get(name, ask)
            choices[name] = first._replace(options={**first.options, **ask.options})
        for name, each in sheet.numbers.items():
            if each.coins or each.is_exact:
                targets[name] = Target(sheet.label_of(name), each.coins, each.is_exact)
    return Setting(
        targets=targets,
        choices={name: ask for name, ask in choices.items() if name not in numbers},
        dice={name: text for name, text in dice.items() if name not in numbers | choices.keys()},
    )


def _sample(default: str) -> str:
    with suppress(RulesError):
        return default if held_dice(default) else _SAMPLE
    return _SAMPLE
