"""A big cast on a phone leaves the dice in view."""

from playwright.sync_api import expect

HIDDEN_DICE = """() => {
  const isSeen = (die) => {
    const { left, right, top, bottom } = die.getBoundingClientRect();
    const x = (left + right) / 2;
    return [top + 2, bottom - 2].every((y) => document.elementsFromPoint(x, y).includes(die));
  };
  const dice = [...document.querySelectorAll(".rb-result .rb-die")];
  return dice.length ? dice.filter((die) => !isSeen(die)).map((die) => die.ariaLabel) : null;
}"""
ROOM_BESIDE = """(tag) => {
  const words = new Range();
  words.selectNodeContents(tag);
  const [inner, outer] = [words, tag].map((each) => each.getBoundingClientRect());
  return Math.min(inner.left - outer.left, outer.right - inner.right);
}"""


def taps(reader, *labels):
    for label in labels:
        reader.button(label).tap()
        reader.settled()


def shows_its_dice(reader):
    reader.page.wait_for_function(f"({HIDDEN_DICE})()?.length === 0")


def test_six_heroes_and_four_foes(reader):
    heroes = ("Ace", "Bex", "Carp", "Bren", "Tan", "Brobarian")
    foes = ("Kobold", "Ghoul", "Cockatrice", "Froggo × 14")
    taps(reader.open("pool-party/play/"), "Set up your own", *heroes, *foes, "Done", "Real dice")
    taps(reader, "Carp", "Cockatrice", "Bren", "Carp's pool", "Roll Carp's pool", *"65433213")
    shows_its_dice(reader)
    reader.scope.locator(".rb-stage").evaluate("stage => stage.scrollTo(0, 999)")
    taps(reader, "Tan", "Pool Alchemy")
    shows_its_dice(reader)
    expect(reader.scope.locator(".rb-error")).to_have_count(0)
    expect(reader.scope.locator(".rb-piece[data-next]")).to_be_in_viewport(ratio=0.9)
    shows_its_dice(reader.reload())

    # With pips, the ends of its stroke would make it a 5.
    three = reader.scope.locator("[data-dropped] [data-pips='3']").first
    assert three.evaluate("die => parseFloat(getComputedStyle(die).fontSize)") >= 16
    assert "gradient" not in three.evaluate("die => getComputedStyle(die, '::before').background")

    reader.follow("homebrew-d20/play/")
    taps(reader, "Start a ready-made scene", "Take a hit", "Head: unhurt", "Head: minor")
    tag = reader.scope.locator(".rb-piece .rb-slot", has_text="Head: moderate")
    assert tag.evaluate(ROOM_BESIDE) >= 3
