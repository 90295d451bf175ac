"""Exact odds against icepool. Run as a module, it times one case on one side."""

import json
import subprocess
import sys
import time
from fractions import Fraction
from statistics import median

from rules_engine import odds
from rules_engine.games import pool_party
from site_tests.benchmarks import peer
from site_tests.benchmarks.rows import averages, faster
from site_tests.engine.support import KNOWN

RUNS = 7
POOLS = {
    each["name"].capitalize(): [each[key] for key in ("pool", "thresholds", "wounds", "horde")]
    for each in KNOWN["pools"]
    if each["name"] in ("kobold", "channelled fireball", "horde", "mixed sizes")
}
POOLS["12 dice, 4 colours"] = [
    "Physical: 3d6; Mental: 3d6; Magical: 3d6; Diabolic: 3d6",
    ["Physical: 5; Magical: 6, 4; Any: 4"],
    "Any: 4, 4, 4",
]
THIRTY = [
    "Physical: 6d6; Mental: 6d6; Magical: 6d6; Diabolic: 6d6; Divine: 6d6",
    ["Physical: 5; Mental: 5; Magical: 6, 4; Diabolic: 4; Any: 4"],
    "Any: 5, 4, 4, 3",
]


def _once(side, case):
    start = time.perf_counter()
    if side == "ours":
        found = odds(case) if isinstance(case, str) else pool_party.odds(*case)
    else:
        found = peer.EXPRESSIONS[case]() if isinstance(case, str) else peer.pool_odds(*case)
    elapsed = 1000 * (time.perf_counter() - start)
    total = sum(found.values())
    return elapsed, {n: str(Fraction(share) / total) for n, share in found.items() if share}


def _compare(case, sides=("ours", "theirs")):
    times, answers = {side: [] for side in sides}, []
    for side in [*times] * RUNS:
        command = [sys.executable, "-m", __name__, json.dumps([side, case])]
        elapsed, answer = json.loads(subprocess.check_output(command))
        times[side].append(elapsed)
        answers.append(answer)
    if any(answer != answers[0] for answer in answers):
        sys.exit(f"The answers differ for {case}.")
    return [median(each) for each in times.values()]


def rows():
    pools = {name: _compare(case) for name, case in POOLS.items()}
    yield from (faster(name, *times, 3) for name, times in pools.items())
    yield from averages("Pools", pools.values(), 10)
    # icepool takes too long over this pool to be timed or asked for its answer.
    (thirty,) = _compare(THIRTY, ["ours"])
    yield faster("30 dice, against icepool's 12", thirty, pools["12 dice, 4 colours"][1], 1)
    plain = {f"`{text}`": _compare(text) for text in peer.EXPRESSIONS}
    yield from (faster(name, *times, 1) for name, times in plain.items())
    yield from averages("Dice", plain.values(), 10)


if __name__ == "__main__":
    print(json.dumps(_once(*json.loads(sys.argv[1]))))
