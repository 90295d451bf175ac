"""Shows the odds of an action, and explains its roll and any healing."""

from rules_engine.games.homebrew_d20.rules.acting import IDEAL_BONUS, Attempt, Outcome, chance
from rules_engine.games.homebrew_d20.rules.characters import (
    LEVELS,
    MAJOR,
    BodyPart,
    Character,
    Form,
    Ideal,
)
from rules_engine.games.homebrew_d20.rules.healing import Healing
from rules_engine.games.homebrew_d20.rulings import D20Rulings
from rules_engine.views import Face, Faces, Facts, Step, Steps, Verdict, View
from rules_engine.words import counted

BENEFITS = {
    Ideal.ATTACKER: f"+{IDEAL_BONUS} to attack",
    Ideal.DEFENDER: f"+{IDEAL_BONUS} to defend",
    Ideal.HEALER: f"+{IDEAL_BONUS} to heal",
    Form.TANACITY: "No penalty for a lone disabled part",
    Form.MIDRANGE: "An extra level when others heal you",
    Form.BULKY: "A shield that takes hits first",
}


def odds_view(trial: Attempt, *, luck: bool = True) -> Facts:
    """The chance before the roll."""
    lucky = {"With luck": chance(trial, luck=True)} if luck else {}
    dice = "Lower of 2d20" if trial.hampered else "d20"
    if trial.bonus:
        dice += f" + {trial.bonus}"
    return Facts({"Chance": chance(trial), **lucky, "Roll": dice})


def explain(trial: Attempt, outcome: Outcome, *more: Step, label: str = "") -> View:
    """The verdict on a roll, and why."""
    *dropped, kept = outcome.faces
    steps = []
    if trial.hampered:
        steps.append(
            Step("The part is disabled, so the lower die counts.", "acting#disabled-parts")
        )
    if trial.resisted:
        steps.append(Step("Tanacity ignores the only disabled part.", "acting#tanacity"))
    added = f"With the ideal, {kept} + {trial.bonus} is " if trial.bonus else "The roll is "
    result = "meets" if outcome.success else "falls short of"
    steps.append(Step(f"{added}{outcome.total}, which {result} {trial.target}.", "acting#the-roll"))
    detail = f"{outcome.total} against {trial.target}"
    return [
        Verdict("Success", "good", detail)
        if outcome.success
        else Verdict("Failure", "bad", detail),
        Faces([Face(kept, "d20"), *(Face(face, "d20", dropped=True) for face in dropped)], label),
        Steps([*steps, *more]),
    ]


def healing_steps(healing: Healing) -> list[Step]:
    """Say how much healing there was, and where it went."""
    amount = f"{healing.patient.name} heals up to {counted(healing.levels, 'level')}."
    return [
        Step(amount, "healing#amount"),
        *(
            Step(f"{part.value.capitalize()}: {LEVELS[was]} to {LEVELS[now]}.", "healing#order")
            for part, was, now in healing.mended
        ),
    ]


def condition(character: Character, part: BodyPart, rulings: D20Rulings) -> str:
    """A part's damage in words."""
    level = character.level(part)
    if character.is_broken(part, rulings.shield_hits):
        return "broken"
    return "major, disabled" if level == MAJOR else LEVELS[level] if level else "unhurt"
