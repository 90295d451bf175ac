"""Keeps every module path of an earlier release importable, since authors copy our games."""

from __future__ import annotations

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# For each package, the folders that its modules have moved into.
_FOLDERS = {
    "dice": {
        "notation": "syntax trailing_words prose limits rolling",
        "solvers": "sums keeping modifier_odds effort expression_odds attrition",
        "walking": "branches tree_size walk",
    },
    "tools": {
        "forms": "form inputs rulings",
        "state": "tracker records saves party",
        "screens": "layout links request screen tool_screen tracker_screen rulings_screen controls",
    },
    "games.pool_party": {
        "rules": "colours pools patterns plans matching solver creatures fight",
        "play": "actions chains spells joining resolving table explain",
        "pages": "resolver designer figures examples",
    },
    "games.new_combat": {
        "rules": "gear house stance loadout attacks defences damage exchange duel",
        "play": "arena turns screens opponent explain",
        "pages": "resolver workbench simulation armoury figures examples",
    },
    "games.alpha": {
        "rules": "attributes bodies checks attack magic characters attack_odds",
        "play": "actions rolls screens forms",
        "pages": "rollers figures examples",
    },
    "games.homebrew_d20": {
        "rules": "characters acting damage healing party",
        "play": "actions screens",
        "pages": "rollers figures examples",
    },
}
# The modules that were renamed or split, with those that now hold what they did.
_ELSEWHERE = {
    "tools.inputs": "rosters tools.forms.choices",
    "tools.party": "rosters tools.screens.controls",
    "tools.controls": "tools.screens.posing",
    "tools.roster": "rosters",
    "tools.saves": "tools.state.session tools.state.history",
    "tools.layout": "tools.tool",
    "games.alpha.actions": "games.alpha.play.foes",
    "games.new_combat.screens": "games.new_combat.play.outfitting",
    "games.alpha.checks": "games.alpha.play.explain",
    "games.alpha.attack_odds": "games.alpha.play.explain_attack",
    "games.alpha.magic": "games.alpha.play.explain",
    "games.homebrew_d20.acting": "games.homebrew_d20.play.explain",
    "games.homebrew_d20.actions": "games.homebrew_d20.play.explain games.homebrew_d20.play.rolls",
    "games.new_combat.arena": "games.new_combat.rules.arena",
    "games.new_combat.resolver": "games.new_combat.play.explain",
    "games.pool_party.fight": "games.pool_party.rules.fighters",
    "games.pool_party.resolver": "games.pool_party.play.forms",
    "dice.branches": "dice.walking.limits dice.walking.walker",
    "dice.source": "dice.die dice.sources dice.real",
    "dice.reading": "dice.notation.describing",
    "basics.random_table": "basics.tables.roller",
}


def _homes(name: str) -> list[str]:
    old = name.removeprefix("rules_engine.")
    package, _, module = old.rpartition(".")
    folders = _FOLDERS.get(package, {}).items()
    moved = [f"{package}.{folder}.{module}" for folder, had in folders if module in had.split()]
    return [*_ELSEWHERE.get(old, "").split(), *moved] if old != name else []


class _Moved:
    """Asked only for modules that no longer exist. It makes one of all that they held."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if _homes(name) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        for home in _homes(module.__name__):
            held = vars(import_module(f"rules_engine.{home}"))
            vars(module).update({key: held[key] for key in held if not key.startswith("__")})
        if module.__name__ == "rules_engine.tools.saves":
            vars(module)["Save"] = vars(module)["Session"]


def install() -> None:
    """Make the old paths import."""
    sys.meta_path.append(_Moved())
