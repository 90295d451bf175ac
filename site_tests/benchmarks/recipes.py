"""The cookbook's odds against icepool. Run as a module, it times one recipe on one side."""

import gc
import json
import subprocess
import sys
import time
from fractions import Fraction
from statistics import median

from docs import cookbook
from site_tests.benchmarks import peer_recipes
from site_tests.benchmarks.rows import averages, faster

RUNS = 7
RECIPES = {
    "hunger_dice": "Hunger dice, 10 with 3",
    "cancelling": "Cancelling pools, 8 against 8",
    "pushing": "Pushing a roll, 10 dice",
    "ten_again": "10-again, 10 dice",
    "wild_die": "A wild die and a d8",
    "symbols": "Symbol dice, 8",
    "best_two": "The best two of 8 mixed dice",
    "matched_set": "The widest set in 10d10",
    "best_card": "The best of 5 cards",
    "battle": "A battle, 20 against 20",
}
# Each side cuts an endless roll off in its own place.
OPEN_ENDED = {"ten_again"}


def solver(side, recipe):
    """What works out a recipe's odds. Our form is read beforehand, since icepool has none."""
    if side == "ours":
        return getattr(cookbook, recipe)().checked().chances
    return getattr(peer_recipes, recipe)


def as_chances(found):
    total = sum(found.values())
    return {
        str(name if isinstance(name, int | str) else tuple(name)): Fraction(share) / total
        for name, share in found.items()
        if share
    }


def agree(recipe, ours, theirs):
    if recipe not in OPEN_ENDED:
        return ours == theirs
    return all(abs(ours.get(name, 0) - theirs.get(name, 0)) < 1e-12 for name in ours | theirs)


def _once(side, recipe):
    solve = solver(side, recipe)
    # Or else one side would pay for collecting what the imports left.
    gc.collect()
    start = time.process_time()
    found = solve()
    elapsed = 1000 * (time.process_time() - start)
    return elapsed, {name: str(chance) for name, chance in as_chances(found).items()}


def _compare(recipe):
    times, answers = {"ours": [], "theirs": []}, {}
    for side in [*times] * RUNS:
        command = [sys.executable, "-m", __name__, side, recipe]
        elapsed, answer = json.loads(subprocess.check_output(command))
        times[side].append(elapsed)
        answers[side] = {name: Fraction(chance) for name, chance in answer.items()}
    if not agree(recipe, *answers.values()):
        sys.exit(f"The answers differ for {recipe}.")
    return [median(each) for each in times.values()]


def rows():
    times = {title: _compare(recipe) for recipe, title in RECIPES.items()}
    yield from (faster(title, *pair, 1) for title, pair in times.items())
    yield from averages("Recipes", times.values(), 5)


if __name__ == "__main__":
    print(json.dumps(_once(*sys.argv[1:])))
