"""Draws a character's sheet, with the controls that change it."""

from rules_engine.games.alpha.play import actions, rolls
from rules_engine.games.alpha.rules.attack import DAMAGE_DIE
from rules_engine.games.alpha.rules.attributes import Attribute
from rules_engine.games.alpha.rules.bodies import faces_of, read_shape
from rules_engine.games.alpha.rules.characters import MOST_TRAITS, Character
from rules_engine.tools import Ask, Button, Rename, Retire, removal
from rules_engine.views import Facts, Fold, Note, Row, View
from rules_engine.words import counted, sentence, signed


def scores(character: Character) -> dict[str, str]:
    """Each attribute as it is now, and in full if that differs. A foe has only those of a fight."""
    shown = {}
    for each in (Attribute.SPD, Attribute.STR) if character.is_foe else Attribute:
        now, full = character.modifier(each), character.scores[each.place]
        shown[each.value] = signed(now) if now == full else f"{signed(now)} ({signed(full)})"
    return shown


def written(character: Character) -> dict[str, list[str]]:
    """The gear, and the text of every trait, skill and spell."""
    return {
        "Weapon": [f"{character.weapon.value} (d{DAMAGE_DIE[character.weapon]})"],
        "Armour": [", ".join(character.armour)],
        "Traits": [
            _entry(f"{t.name}{' (used today)' * t.used}", t.daily and f"once a day, {t.daily}")
            for t in character.traits
        ],
        "Skills": [_entry(skill.name, skill.does) for skill in character.skills],
        "Spells": [
            _entry(s.name, s.does)
            + f" (cost {s.cost}{f', power +{s.power}' * bool(s.power)}, {counted(s.casts, 'cast')})"
            for s in character.spells
        ],
        "Injuries": list(character.injuries),
        "Effects": [", ".join(character.effects)],
        "Hit table": [
            _entry(f"{faces_of(each.band)} {each.name}", each.effect)
            for each in read_shape(character.body)
            if character.is_foe
        ],
    }


def facts(character: Character) -> View:
    """A sheet, as the screen shows it."""
    lists = written(character)
    down = Note("At 0 hp, serious trouble and lasting harm begin.", "bad")
    return [
        None if character.hit_points else down,
        Facts(scores(character)),
        Facts({name: "\n".join(lines) for name, lines in lists.items() if any(lines)}, listed=True),
    ]


def _entry(name: str, text: str) -> str:
    return f"{name}: {text}" if text else name


def effects(who: Character) -> Row | None:
    """A button to end each effect."""
    endings = [Button(f"End {each}", rolls.EndEffect(who=who, effect=each)) for each in who.effects]
    return Row(endings) if endings else None


def upkeep(who: Character) -> View:
    """Every change that needs no dice."""
    has_entries = bool(actions.entries(who))
    forms = {
        "Apply an effect": Ask(rolls.ApplyEffect(who=who)),
        sentence(actions.BYPASS): Ask(actions.Harm(who=who, kind=actions.BYPASS)),
        "Gear": Ask(actions.Equip(who=who), {"weapon": who.weapon, "armour": who.armour}),
        "Change an attribute": Ask(actions.Train(who=who)),
    }
    growth = {
        "Add a trait": Ask(actions.AddTrait(who=who)) if len(who.traits) < MOST_TRAITS else None,
        "Learn a skill": Ask(actions.LearnSkill(who=who)),
        "Invent a spell": Ask(actions.InventSpell(who=who)),
        "Practise a spell": Ask(actions.Practise(who=who)) if who.spells else None,
    }
    corrections = {
        "Rename something on it": Ask(actions.RenameEntry(who=who)) if has_entries else None,
        "Strike something off": Ask(actions.Forget(who=who)) if has_entries else None,
    }
    every = {**forms, **({} if who.is_foe else growth), **corrections}
    return [
        effects(who),
        None if who.is_foe else Row([Button(actions.Rest.verb, actions.Rest(who=who))]),
        *(Fold(summary, [form]) for summary, form in every.items() if form),
        *removal(who.name, Rename(who=who), Retire(who=who)),
    ]
