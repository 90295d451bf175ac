"""An author's own names for things are facts, and a player will search for them."""

import html
import json
import re

import pytest

# From the four drafts, in their spelling.
TERMS = {
    "alpha": """
        fatigue, befuddling, alteration, telekinesis, illusory, destructive, automatic success,
        modifier, graceful, sneaky, intimidating, lockpicking, ropeworking, engineering, tutor,
        prerequisite, crit, advantage, dc, npc, contested, random hit table, non-humanoids,
        special effect, disarming, tripping, stunning, bleeding, daze, caught unaware, hatchet,
        hit points, armor""",
    "homebrew-d20": """
        ideal, attacker, defender, healer, tanacity, midrange, bulky, disability resistance,
        damage shield, body part, damage level, disabled, knocked out, lucky break, luck points,
        roleplay, rule of cool, reroll, difficulty, target number, inspiration, index card rpg""",
    "pool-party": """
        popa, diabolic, chain, target pattern, base pattern, success number, wildcard, spillover,
        threshold, toughness, degraded, polyhedral, precomputed, npc initiative, direct spell,
        combo spell, throw a teammate, magical lens, refract, fight the horde, defeat the hordes,
        pool alchemy, sneak attack, channel, fireball, kobold, ghoul, cockatrice, froggo,
        brobarian, ace hero, bex rogue, carp mageberry, bren buffs-a-lot, tan titan, defense""",
    "new-combat": """
        hand configuration, on-turn, off-turn, riposte, counterattack, second intention, feint,
        slice, slash, pull cut, pommel strike, hook, quarters grip, three quarters, longsword grip,
        slide thrust, advancing thrust, jab, cross, miss penalty, measure, gathering step,
        passing step, retreating step, combo, encumbered, bludgeoning, slashing, piercing,
        kinetic energy, gambeson, erdrick's, pavise, buckler, movement penalty, block chance,
        parry modifier, centre of applied force, center, warhammer, battle hardened,
        rush of adrenaline, nimble feet, invigorated by battle, keep your weapon swinging,
        magical adept""",
}


@pytest.mark.parametrize("game", TERMS)
def test_search_has_each_of_the_authors_terms(site, game):
    index = json.loads((site.folder / "search" / "search_index.json").read_bytes())["docs"]
    own = " ".join(f"{e['title']} {e['text']}" for e in index if e["location"].startswith(game))
    words = " ".join(html.unescape(re.sub("<[^>]*>", " ", own)).lower().split())
    terms = [term.strip() for term in TERMS[game].split(",")]
    # Search splits at spaces and hyphens, and matches the start of a word.
    assert [term for term in terms if not re.search(rf"\b{re.escape(term)}", words)] == []
