"""The recipes of the manual's cookbook. The marks in comments let its page show each one."""

# --8<-- [start:imports]
from collections import namedtuple
from operator import gt

from rules_engine import Deck, NamedDie
from rules_engine.tools import Beat, Example, Number, mechanic

# --8<-- [end:imports]


# --8<-- [start:fireball]
@mechanic("Fireball", health=Number("Health", 25, 1, 50))
def fireball(dice, health):
    """Deal 8d6 damage, or half of it on a save."""
    damage = dice.total("8d6", "Damage")
    if dice.total("1d20 + 3", "Save") >= 15:
        damage //= 2
    return "Down" if damage >= health else "Still standing"
# --8<-- [end:fireball]


# --8<-- [start:hunger]
HIT = range(6, 11)

@mechanic("Hunger dice", pool=Number("Dice", 10, 1, 20),
          hunger=Number("Hunger", 3, 0, 5),
          needed=Number("Difficulty", 5, 1, 12))
def hunger_dice(dice, pool, hunger, needed):
    """Count successes in a pool that has hunger dice in it."""
    red = min(hunger, pool)
    hits, tens = dice.tally(pool - red, 10, HIT, 10, label="Regular")
    more, messy, ones = dice.tally(red, 10, HIT, 10, 1, label="Hunger")
    pairs = (tens + messy) // 2
    if hits + more + 2 * pairs < needed:
        return "Bestial failure" if ones else "Failure"
    if not pairs:
        return "Success"
    return "Messy critical" if messy else "Critical"
# --8<-- [end:hunger]


# --8<-- [start:pushing]
Pushed = namedtuple("Pushed", "successes strain")

@mechanic("Pushing a roll", pool=Number("Dice", 10, 1, 20),
          needed=Number("Needed", 2, 1, 6))
def pushing(dice, pool, needed):
    """Count sixes, and push if there are too few."""
    sixes, ones = dice.tally(pool, 6, 6, 1, label="First roll")
    if sixes >= needed:
        return Pushed(sixes, 0)
    more, worse = dice.tally(pool - sixes - ones, 6, 6, 1, label="Push")
    return Pushed(sixes + more, ones + worse)
# --8<-- [end:pushing]


# --8<-- [start:symbols]
SKILL = NamedDie("skill", ["blank", "edge", "edge", "edge+edge",
                           "hit", "hit", "hit+edge", "hit+hit"])
RISK = NamedDie("risk", ["blank", "snag", "snag", "snag",
                         "snag+snag", "miss", "miss+snag", "miss+miss"])
Net = namedtuple("Net", "hits edge")

@mechanic("Symbol dice", skill=Number("Skill dice", 4, 1, 8),
          risk=Number("Risk dice", 4, 0, 8))
def symbols(dice, skill, risk):
    """Misses cancel hits, and snags cancel edges."""
    hits, edges = dice.tally(skill, SKILL, "hit", "edge")
    misses, snags = dice.tally(risk, RISK, "miss", "snag")
    return Net(max(hits - misses, 0), edges - snags)
# --8<-- [end:symbols]


# --8<-- [start:ten-again]
def one_die(dice, again):
    face = dice.roll(10)
    more = dice.step(one_die, again) if face >= again else 0
    return (face >= 8) + more

@mechanic("10-again", pool=Number("Dice", 10, 1, 30),
          again=Number("Again on", 10, 8, 10))
def ten_again(dice, pool, again):
    """Count dice that show 8 or more. Each 10 earns another die."""
    return dice.repeat(pool, one_die, again)
# --8<-- [end:ten-again]


# --8<-- [start:wild-die]
LEVELS = ["Failure", "Success", "1 raise", "2 raises", "3+ raises"]

def level(dice, sides, total, label):
    face = dice.roll(sides, label)
    if face == sides and total + face < 16:
        return dice.step(level, sides, total + face, label)
    return min(max((total + face) // 4, 0), 4)

@mechanic("Wild die", sides=Number("Trait die", 8, 4, 12),
          bonus=Number("Modifier", 0, -4, 4))
def wild_die(dice, sides, bonus):
    """Roll a trait die and a wild d6, and keep the better."""
    trait = dice.step(level, sides, bonus, "Trait")
    wild = dice.step(level, 6, bonus, "Wild")
    return LEVELS[max(trait, wild)]
# --8<-- [end:wild-die]


# --8<-- [start:matched-set]
Match = namedtuple("Match", "width height")

def widest(best, face, count):
    return (count, face) if count > best[0] else best

@mechanic("Widest set", pool=Number("Dice", 10, 2, 15))
def matched_set(dice, pool):
    """Find the most d10s that match."""
    no_set = (1, 0)
    return Match(*dice.scan(widest, no_set, [10] * pool))
# --8<-- [end:matched-set]


# --8<-- [start:cancelling]
def uncancelled(best, face, action, danger):
    return face if action > danger else 0

@mechanic("Cancelling pools", action=Number("Action dice", 8, 1, 12),
          danger=Number("Danger dice", 8, 0, 12))
def cancelling(dice, action, danger):
    """Read the highest action die that no danger die cancels."""
    best = dice.scan(uncancelled, 0, [6] * action, [6] * danger,
                     until=bool, labels=["Action", "Danger"])
    if best >= 4:
        return "Success" if best == 6 else "Partial"
    return "Failure" if best >= 2 else "Botch"
# --8<-- [end:cancelling]


# --8<-- [start:best-two]
def keep(state, face, count):
    total, room = state
    taken = min(count, room)
    return total + face * taken, room - taken

@mechanic("Best two",
          d6=Number("d6", 2, 0, 5), d8=Number("d8", 2, 0, 5),
          d10=Number("d10", 2, 0, 5), d12=Number("d12", 2, 0, 5))
def best_two(dice, d6, d8, d10, d12):
    """Add the two highest of a pool of mixed dice."""
    pool = [6] * d6 + [8] * d8 + [10] * d10 + [12] * d12
    total, _ = dice.scan(keep, (0, 2), pool, until=lambda s: s[1] == 0)
    return total
# --8<-- [end:best-two]


# --8<-- [start:cards]
CARDS = Deck.standard()
RANKS = "Ace King Queen Jack 10 9 8 7 6 5 4 3 2".split()

def rank_if_drawn(best, card, count):
    return card.rank if count else 0

@mechanic("Best card", hand=Number("Cards", 5, 1, 10))
def best_card(dice, hand):
    """Draw a hand, and read its highest rank."""
    rank = dice.scan(rank_if_drawn, 0, [CARDS] * hand, until=bool)
    return RANKS[14 - rank]
# --8<-- [end:cards]


# --8<-- [start:showdown]
SHOWDOWN = Example("showdown", "Three cards", [
    Beat("Ida draws three.", best_card(hand=3), "7H KS 2C", "King"),
])
# --8<-- [end:showdown]


# --8<-- [start:battle]
def wins(dice, attack, defence):
    ours = dice.pool(attack, 6, "Attack")
    theirs = dice.pool(defence, 6, "Defence")
    return sum(map(gt, ours, theirs))

def fight(dice, army, foes):
    if not army or not foes:
        return "Attackers win" if army else "Defenders hold"
    won = dice.step(wins, min(army, 3), min(foes, 2))
    return dice.step(fight, army - min(army, foes, 2) + won, foes - won)

@mechanic("Battle", army=Number("Attackers", 20, 1, 40),
          foes=Number("Defenders", 20, 1, 40))
def battle(dice, army, foes):
    """Fight until one side is gone."""
    return fight(dice, army, foes)
# --8<-- [end:battle]
