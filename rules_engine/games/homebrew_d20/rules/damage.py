"""How damage wears down a character's body."""

from functools import lru_cache

from rules_engine import require
from rules_engine.games.homebrew_d20.rules.characters import MAJOR, BodyPart, Character, Form


def why_safe(character: Character, part: BodyPart, shield_hits: int) -> str:
    """Why the GM cannot pick this part, or nothing if they can."""
    is_whole = not character.is_broken(BodyPart.SHIELD, shield_hits)
    shielded = character.form is Form.BULKY and is_whole
    if character.knocked_out:
        return "Already knocked out."
    if part is BodyPart.SHIELD:
        return "" if shielded else "There is no shield left to hit."
    if shielded:
        return "The shield is hit first."
    if part is BodyPart.CORE and not character.disabled:
        return "Safe until a part is disabled."
    return "Already disabled." if character.level(part) == MAJOR else ""


def open_to_harm(character: Character, shield_hits: int) -> list[BodyPart]:
    """The parts that the GM may pick."""
    return [part for part in character.parts if not why_safe(character, part, shield_hits)]


def hit(character: Character, part: BodyPart, shield_hits: int) -> Character:
    """Raise one part's damage by a level."""
    reason = why_safe(character, part, shield_hits)
    require(not reason, reason)
    if part is BodyPart.SHIELD:
        return character.with_shield(character.shield + 1, shield_hits)
    return character.at_level(part, character.level(part) + 1)


@lru_cache(maxsize=1024)
def hits_to_knock_out(character: Character, shield_hits: int) -> tuple[int, int]:
    """The fewest and the most hits that a GM could take over it."""
    if character.knocked_out:
        return 0, 0
    parts = open_to_harm(character, shield_hits)
    onward = [hits_to_knock_out(hit(character, part, shield_hits), shield_hits) for part in parts]
    return 1 + min(fewest for fewest, _ in onward), 1 + max(most for _, most in onward)
