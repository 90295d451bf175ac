// Fails if a reader's scripts or styles name something that one of our oldest browsers lacks.
// It goes by MDN's data, and by name: a method is missed if an older interface has one so called.
// The language itself is held to ES2023 by tsc.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = { safari_ios: "16.4", chrome_android: "120", firefox: "121" };

/** Newer things that are used on purpose, and what an older browser does instead. */
const HARMLESS = new Set([
  ".saveData", // The engine loads unasked.
  '"beforeunload"', // A game that cannot be stored is still reported on the page.
  "(scripting", // A long catalogue is laid out whole, and with scripts off dead buttons show.
  "animation-timeline:", // In `@supports`. A wide table does not fade at its edge.
  "scroll(",
  "content-visibility:", // These two only save time.
  "contain-intrinsic-size:",
  "user-select:", // It is beside its prefixed form.
  "cursor:", // A phone has no pointer, forced colours or handle to drag.
  "forced-color-adjust:",
  "resize:",
  "scrollbar-width:", // A row of tabs has the usual scroll bar.
  "@page", // Paper has the browser's own margins and breaks.
  "break-after:",
  ":details-content", // A script opens the fold for printing.
  "print-color-adjust:", // Backgrounds print only if the reader asks for them.
  "zoom:", // A long sheet is not shrunk to fit its paper.
]);

function isIn(browser, feature) {
  const isOld = (version) =>
    version && version.replace("≤", "").localeCompare(OLDEST[browser], "en", { numeric: true }) <= 0;
  return [feature.__compat.support[browser] ?? []]
    .flat()
    .filter((each) => !(each.prefix || each.alternative_name || each.flags))
    .some((each) => isOld(each.version_added) && !isOld(each.version_removed));
}

const parts = (feature) => Object.entries(feature).filter(([, part]) => part.__compat);

/** Each way to write a feature, with all the features that are written so. */
const [inScripts, inStyles] = [new Map(), new Map()];
const note = (known, name, feature) => known.set(name, [...(known.get(name) ?? []), feature]);

for (const [owner, feature] of [...parts(api), ...parts(javascript.builtins)]) {
  note(inScripts, owner, feature);
  for (const [name, member] of parts(feature)) {
    if (name.endsWith("_event")) note(inScripts, `"${name.slice(0, -6)}"`, member);
    else if (name.endsWith("_static")) note(inScripts, `${owner}.${name.slice(0, -7)}`, member);
    // A single word is as likely to be a name of our own.
    else if (/[A-Z]/.test(name) || /^(HTML)?Element$/.test(owner)) {
      note(inScripts, `.${name}`, member);
    }
  }
}
for (const [property, feature] of parts(css.properties)) {
  note(inStyles, `${property}:`, feature);
  for (const [value, part] of parts(feature)) note(inStyles, `${property}: ${value}`, part);
}
for (const [name, feature] of parts(css.selectors)) note(inStyles, `:${name}`, feature);
for (const [name, feature] of parts(css["at-rules"])) note(inStyles, `@${name}`, feature);
for (const [name, feature] of parts(css["at-rules"].media)) note(inStyles, `(${name}`, feature);
for (const [name, feature] of parts(css.types.length)) note(inStyles, `1${name}`, feature);
for (const types of [css.types, ...Object.values(css.types)]) {
  for (const [name, feature] of parts(types)) note(inStyles, `${name}(`, feature);
}

const all = (text, pattern) => text.match(pattern) ?? [];

function namesInScript(text) {
  return [
    ...all(text, /(?<=new )[A-Z]\w+|\b[A-Z]\w+(?=\.\w)|(?<![.\w#])[a-z]+[A-Z]\w*(?=\()/g),
    ...all(text, /\b[A-Z]\w+\.\w+/g),
    ...all(text, /(?<!\.|\b[A-Z]\w+)\.[a-z]\w+/g),
    ...all(text, /(?<=(?:Listener|delegate)\((?:\w+, )?)"\w+"/g),
  ];
}

function namesInStyles(text) {
  const declarations = [...text.matchAll(/^\s*([a-z-]+): ([^;{]+);/gm)];
  return [
    ...declarations.flatMap(([, property, value]) => [
      `${property}:`,
      ...all(value, /[a-z-]+/g).map((word) => `${property}: ${word}`),
      ...all(value, /[a-z-]+\(/g),
      ...all(value, /(?<=\d)[a-z]+/g).map((unit) => `1${unit}`),
    ]),
    ...all(text, /[:@][a-z-]+|\([a-z-]+(?=[:)])/g),
  ];
}

const macros = new URL("../macros/", import.meta.url);
for (const file of readdirSync(macros, { recursive: true })) {
  if (!/^(web|templates).*\.(js|css|html)$/.test(file)) continue;
  const text = readFileSync(new URL(file, macros), "utf8").replace(/\/\*.*?\*\/|^ *\/\/.*?$/gms, "");
  const [known, names] = file.endsWith(".css")
    ? [inStyles, namesInStyles(text)]
    : [inScripts, namesInScript(text)];
  for (const name of new Set(names)) {
    const isExcused = name.includes("-webkit-") || HARMLESS.has(name.replace(/: .*/, ":"));
    if (isExcused || !known.has(name)) continue;
    for (const [browser, version] of Object.entries(OLDEST)) {
      if (known.get(name).some((feature) => isIn(browser, feature))) continue;
      console.error(`macros/${file}: ${name} is not in ${browser} ${version}`);
      process.exitCode = 1;
    }
  }
}
