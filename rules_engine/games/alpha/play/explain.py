"""Shows checks, contests and the price of a spell."""

from collections.abc import Sequence

from rules_engine import Dice
from rules_engine.games.alpha.rules.attributes import Attribute
from rules_engine.games.alpha.rules.checks import Throw, passes, throw, wins
from rules_engine.views import Face, Faces, Facts, Row, Step, Steps, Verdict, View
from rules_engine.words import decimal, signed

NARRATE = Step("A double six: you describe what happens, if the DM agrees.", "checks#double-six")


def shown(mine: Throw, label: str) -> Faces:
    """One side's dice, with the lower one struck out."""
    faces = [Face(face, dropped=i > 0 and not mine.double_six) for i, face in enumerate(mine.faces)]
    return Faces(faces, label)


def roll_check(dice: Dice, modifier: int, difficulty: int, advantage: bool, *reasons: Step) -> View:
    """Make a check, and explain it."""
    mine = throw(dice, modifier, advantage)
    margin = mine.total - difficulty
    result = f"Rolled {mine}, which {'meets' if margin >= 0 else 'falls short of'} {difficulty}."
    verdict = _verdict(
        mine, passes(mine, difficulty), f"{decimal(mine.total)} against {difficulty}", margin
    )
    return [
        verdict,
        shown(mine, ""),
        Steps([*reasons, Step(result, "checks#checks"), *([NARRATE] if mine.double_six else [])]),
    ]


def roll_contest(
    dice: Dice,
    modifier: int,
    against: int,
    advantage: bool,
    *reasons: Step,
    against_advantage: bool = False,
) -> View:
    """Make an opposed roll, and explain it."""
    mine = throw(dice, modifier, advantage, "you")
    theirs = throw(dice, against, against_advantage, "defender")
    detail = f"{decimal(mine.total)} against {decimal(theirs.total)}"
    return [
        _verdict(mine, wins(mine, theirs), detail, mine.total - theirs.total),
        Row([shown(mine, "You"), shown(theirs, "Defender")]),
        Steps([*reasons, *contest_steps(mine, theirs, "checks#contests")]),
    ]


def contest_steps(mine: Throw, theirs: Throw, rule: str) -> list[Step]:
    """Say how an opposed roll went."""
    result = "beats" if wins(mine, theirs) else "does not beat"
    tie = " The defender wins a tie." if mine.total == theirs.total else ""
    return [
        Step(f"A total of {mine} {result} {theirs}.{tie}", rule),
        *([NARRATE] if mine.double_six and wins(mine, theirs) else []),
    ]


def _verdict(mine: Throw, success: bool, detail: str, margin: int) -> Verdict:
    if not success:
        return Verdict("Failure", "bad", detail)
    if mine.double_six:
        return Verdict("Double six", "great", detail)
    return Verdict("Success", "good", detail + (f", with {margin} to spare" if margin > 1 else ""))


def drain_facts(before: Sequence[int], after: Sequence[int]) -> Facts:
    """The scores before and after a spell."""
    return Facts(
        {
            each.value: signed(old) + (f" → {signed(new)}" if new != old else "")
            for each, old, new in zip(Attribute, before, after, strict=True)
        }
    )


def drain_summary(before: Sequence[int], after: Sequence[int]) -> str:
    """The scores that a spell lowered."""
    return ", ".join(
        f"{each.value} {signed(after[each.place])}"
        for each in Attribute
        if after[each.place] < before[each.place]
    )
