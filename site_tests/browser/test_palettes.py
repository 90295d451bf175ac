"""Tools in each of Material's palettes, which are switched on the page as its own toggle does."""

import colorsys
import json
import re
from itertools import cycle

from site_tests.books import ROOT
from site_tests.engine.support import DATA

# The corners of the colour cube, which are the hardest for a `custom` palette.
CUSTOM = ["#000", "#00f", "#0f0", "#0ff", "#f00", "#f0f", "#ff0", "#fff"]
HELPERS = """
window.wear = ({ custom = "", ...palette }) => {
  document.body.dataset.mdColorSwitching = "";
  for (const name of ["scheme", "primary", "accent"]) {
    if (palette[name]) document.body.setAttribute(`data-md-color-${name}`, palette[name]);
    else document.body.removeAttribute(`data-md-color-${name}`);
  }
  for (const name of ["primary", "accent"]) {
    document.body.style.setProperty(`--md-${name}-fg-color`, custom);
  }
};
const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
// The pixel that some colours give, each painted over the last.
window.painted = (colours) => {
  for (canvas.fillStyle of ["#fff", ...colours]) canvas.fillRect(0, 0, 1, 1);
  return [...canvas.getImageData(0, 0, 1, 1).data].slice(0, 3);
};"""
# WCAG 2 asks for 4.5 for text, and 3 for the outline of a control and for a chart's marks.
FAINT = """(palettes) => {
  const luminance = (colours) => painted(colours)
    .map((part) => (part <= 10 ? part / 255 / 12.92 : ((part / 255 + 0.055) / 1.055) ** 2.4))
    .reduce((sum, part, at) => sum + part * [0.2126, 0.7152, 0.0722][at], 0);
  const behind = (element) => element
    ? [...behind(element.parentElement), getComputedStyle(element).backgroundColor] : [];
  const layers = ([element, property]) => [
    ...behind(property === "outline-color" ? element.parentElement : element),
    getComputedStyle(element).getPropertyValue(property),
  ];
  const ours = (selector) => [...document.querySelectorAll(selector)].filter((each) =>
    each.closest(`rb-tool, rb-catalogue, .rb-dock, .rb-printed, .rb-stat-block, .rb-inline,
      .rb-dice, .rb-random [aria-current], .ruling > .admonition-title`) && each.checkVisibility());
  const hasText = (each) => [...each.childNodes].some((node) => node.data?.trim());
  const checks = [
    // A die has its own colours in every palette.
    ...ours(":not(.rb-die, .rb-die *)").filter(hasText).map((each) => [each, "color", 4.5]),
    ...ours(".rb-field :is(select, [type=text])").map((each) => [each, "border-top-color", 3]),
    ...ours("path[data-series]").map((each) => [each, "stroke", 3]),
    ...ours(":focus-visible").map((each) => [each, "outline-color", 3]),
  ];
  wear({ scheme: "default", primary: "teal" });
  const known = (window.known ??= new Set());
  const distinct = checks.filter((each) => known.size < known.add(each[1] + layers(each)).size);
  // What is hidden is not styled again, which makes each change of palette quick.
  const needed = (element) => distinct.some(([each]) => element.contains(each));
  const hidden = [...document.querySelectorAll("body *")]
    .filter((each) => needed(each.parentElement) && !needed(each));
  for (const each of hidden) each.style.setProperty("display", "none", "important");
  const faint = palettes.flatMap((palette) => {
    wear(palette);
    return distinct.flatMap((check) => {
      const colours = layers(check);
      const [one, other] = [colours, colours.slice(0, -1)].map((each) => luminance(each) + 0.05);
      const ratio = Math.max(one / other, other / one);
      const where = `${Object.values(palette)} ${check[1]} ${check[0].outerHTML.slice(0, 70)}`;
      return ratio >= check[2] ? [] : [`${ratio.toFixed(2)} ${where}`];
    });
  });
  for (const each of hidden) each.style.removeProperty("display");
  return [distinct.map((check) => check[1]), faint];
}"""
MAIN_BUTTON = """(palette) => {
  wear(palette);
  const style = getComputedStyle(document.querySelector("#rb-tray .rb-main"));
  return [painted([style.backgroundColor]), style.fontFamily];
}"""


def palettes_of(site):
    """Every primary and every accent that Material's stylesheet names, and some that it cannot."""
    (sheet,) = site.folder.glob("assets/stylesheets/palette.*.css")
    primaries, accents = (
        sorted(set(re.findall(rf'color-{part}="?([\w-]+)', sheet.read_text("utf-8"))))
        for part in ("primary", "accent")
    )
    assert len(primaries) >= 21
    assert 16 <= len(accents) <= len(primaries)
    choices = [
        *({"primary": p, "accent": a} for p, a in zip([*primaries, "rollbook"], cycle(accents))),
        *({"primary": "custom", "accent": "custom", "custom": colour} for colour in CUSTOM),
    ]
    return [{}, *({"scheme": name, **each} for name in ("default", "slate") for each in choices)]


def test_tools_have_enough_contrast_in_every_palette(visit, site):
    save = (DATA / "formats" / "homebrew-d20.party.v2.save.json").read_text("utf-8")
    saves = {f"rollbook:{site.prefix}:rollbook:save:{json.loads(save)['save']}": save}
    reader = visit(site, f"Object.assign(localStorage, {json.dumps(saves)}); {HELPERS}")
    palettes, measured, faint = palettes_of(site), [], []

    def measure():
        kinds, found = reader.page.evaluate(FAINT, palettes)
        measured.extend(kinds)
        faint.extend(found)

    reader.open("homebrew-d20/gm/").sees("Undo").press("Attack")
    reader.scope.locator(".rb-main").click()
    reader.sees("against").settled()
    measure()
    reader.follow("manual/no-python/").scope.locator(".rb-roll").first.click()
    reader.settled().scope.locator("rb-catalogue summary").first.click()
    reader.scope.locator(".rb-filter").first.focus()
    measure()
    reader.follow("dice-lab/").page.get_by_label("Dice tray").click()
    reader.tool("rb-tray").press("d20").press("Roll").sees("Copy all")
    measure()

    assert not faint, "\n".join(sorted(faint)[:30])
    assert set(measured) == {"color", "border-top-color", "stroke", "outline-color"}
    assert len(measured) > 25


def test_tools_wear_the_palette_and_font_unless_the_author_sets_their_own(visit, site):
    page = visit(site, HELPERS).open("manual/credits/").page
    page.add_style_tag(content=":root { --md-text-font: Lato }")

    def button(scheme, primary, custom=""):
        return page.evaluate(MAIN_BUTTON, {"scheme": scheme, "primary": primary, "custom": custom})

    for scheme in ("default", "slate"):
        # The hues of Material's #009485 and #e92063, and of the custom colour.
        for *palette, hue in (("teal", 174), ("pink", 340), ("custom", "#408020", 100)):
            colour, font = button(scheme, *palette)
            assert abs(colorsys.rgb_to_hsv(*colour)[0] * 360 - hue) < 12
            assert font.startswith("Lato")
    colour, font = button("default", "rollbook")
    assert (bytes(colour).hex(), font[:9]) == ("8c2318", "system-ui")
    assert bytes(button("slate", "rollbook")[0]).hex() == "f0a184"

    manual = (ROOT / "docs" / "manual" / "look.md").read_text("utf-8")
    page.add_style_tag(content=re.search(r"(?s)```css.*?\n(.*?)```", manual)[1])
    for primary in ("teal", "rollbook"):
        assert button("default", primary) == [[0x7A, 0x1F, 0x5C], "Georgia, serif"]
        assert button("slate", primary) == [[0xF2, 0xA6, 0xD8], "Georgia, serif"]
