"""Luck: it is awarded for something impressive, and spent to reroll a failure."""

from dataclasses import replace

from rules_engine import RulesError, require
from rules_engine.games.homebrew_d20.rules.acting import Deed
from rules_engine.games.homebrew_d20.rules.characters import MOST_LUCK, Character
from rules_engine.games.homebrew_d20.rules.party import Party, Try


def award(character: Character) -> Character:
    """The character with one more point."""
    most = f"{character.name} already has the most luck, {MOST_LUCK}."
    require(character.luck < MOST_LUCK, most)
    return replace(character, luck=character.luck + 1)


def after_failure(party: Party, failed: Try) -> Party:
    """A first roll that fails can be rerolled, until the character does something else."""
    return replace(party, failures=(*party.failures, failed))


def after_hit(party: Party, hurt: Character) -> Party:
    """Taking the hit settles a failed defence. Any other failure can still be rerolled."""
    failure = party.failure_of(hurt)
    is_settled = hurt.knocked_out or (failure and failure.deed is Deed.DEFEND)
    return (party.moved_on(hurt) if is_settled else party).with_character(hurt)


def to_reroll(party: Party, character: Character) -> Try:
    """The action that a point of luck would reroll."""
    failure = party.failure_of(character)
    if failure is None:
        raise RulesError("Luck rerolls an action that has just failed, and only once.")
    require(character.luck, f"{character.name} has no luck left.")
    patients = [each for each in party.characters if each.key == failure.patient]
    require(all(each.is_hurt for each in patients), "There is nothing left to heal.")
    require(failure.foe in ("", *(foe.key for foe in party.foes)), "That foe is gone.")
    return failure


def can_reroll(party: Party, character: Character) -> bool:
    """Whether a character has a failure to reroll, and the luck to do it."""
    try:
        to_reroll(party, character)
    except RulesError:
        return False
    return not character.knocked_out


def spend(party: Party, character: Character) -> Party:
    """The party once the point is spent. The reroll stands, whatever it shows."""
    return party.moved_on(character).with_character(replace(character, luck=character.luck - 1))
