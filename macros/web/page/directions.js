// Keeps dice, signed numbers and ranges in their order in right-to-left text, where a browser would
// show −1 as 1− and 7–9 as 9–7. Only such pages fetch this, and it changes none of their characters.
// It imports nothing, so that it can also be run in a page that is being printed.

const RIGHT_TO_LEFT =
  /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;
const LATIN = String.raw`\p{sc=Latin}`;
const WORD = String.raw`[\d${LATIN}]+(?:[.,:]\d+)*%?`;
// A hyphen straight after a letter joins a prefix to the number, and is no sign.
const SIGN = String.raw`(?:(?<![\p{L}\p{N}])[-+−±≈<>≤≥]+)?`;
const JOINT = String.raw`(?:\s?[-+−–×*/÷=<>≤≥→]+\s?|(?<=${LATIN})\s|\s(?=${LATIN}))`;
/** @param {string} term */
const chainOf = (term) => `${SIGN}${term}(?:${JOINT}${SIGN}${term})*`;
const TERM = `(?:${WORD}|[({]${chainOf(WORD)}[)}](?:${WORD})?)`;
const NOTATION = new RegExp(String.raw`(${chainOf(TERM)}(?:[-+−–](?![\p{L}\p{N}]))?|→)`, "u");
// Notation of no more characters than this is kept on one line.
const SHORT = 16;
const LEFT_ALONE = `rb-run, bdi, bdo, code, pre, textarea, option, script, style, svg, math,
  .arithmatex, .mermaid, .rb-unseen, [contenteditable]`;
const PASSAGE = `:not(a, abbr, b, del, em, i, ins, mark, s, span, strong, sub, sup, u),
  .rb-verdict > *`;

/**
 * A tap goes through it, since a tool may be drawn again between the press and the release.
 * @param {string} style
 * @param {(Node | string)[]} children
 */
function run(style, ...children) {
  const made = document.createElement("rb-run");
  made.style.cssText = `pointer-events:none;${style}`;
  made.append(...children);
  return made;
}

/** @param {string} found @param {Element} parent */
function ordered(found, parent) {
  // An arrow in the author's prose already points where they meant it to.
  if (found === "→" && parent.closest("rb-tool, rb-log")) {
    return run("display:inline-block;scale:-1 1", found);
  }
  if (!/\d/.test(found) || !/\D/.test(found)) return found;
  const unbroken = found.length <= SHORT ? "white-space:nowrap" : "";
  return run(`direction:ltr;unicode-bidi:isolate;${unbroken}`, found);
}

/** @param {Text} text */
function order(text) {
  const { data, parentElement: parent } = text;
  if (!data.trim() || !parent?.matches(".md-typeset :dir(rtl)") || parent.closest(LEFT_ALONE)) {
    return;
  }
  // An arrow that starts a text leads from what is laid out before it, on the right.
  if (data[0] !== "→" && !RIGHT_TO_LEFT.test(parent.closest(PASSAGE)?.textContent ?? "")) {
    // Embedded texts join up, so an English sentence with a link in it stays in order.
    text.replaceWith(run("direction:ltr;unicode-bidi:embed", data));
    return;
  }
  const pieces = data.split(NOTATION).map((each, at) => (at % 2 ? ordered(each, parent) : each));
  // One element holds them all, or a flex box would lay each out by itself.
  if (pieces.some((each) => each instanceof Element)) text.replaceWith(run("", ...pieces));
}

/** @param {Node} root */
function orderAll(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [root];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) if (text instanceof Text) order(text);
}

const observer = new MutationObserver((changes) => {
  for (const { type, target, addedNodes } of changes) {
    for (const node of type === "childList" ? addedNodes : [target]) orderAll(node);
  }
  observer.takeRecords();
});

/** Orders the page's text, and all that is added to it later. */
export default function keepInOrder() {
  orderAll(document.body);
  observer.observe(document.body, { subtree: true, childList: true, characterData: true });
}
