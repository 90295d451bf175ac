// Follows a plan that the engine wrote in `basics/plans`: rolls, keeps, adds and looks up rows.

/** @typedef {[kind: string, slot: string, ...given: any[]]} Step */
/** @typedef {[count: number, faces: number | number[], kept: string, dropped?: string]} Pool */

/** @type {Record<string, (left: number, right: number) => number>} */
const ARITHMETIC = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => Math.floor(left / right),
  min: Math.min,
  max: Math.max,
};

/**
 * A whole number from 0 up to, but not including, `size`. Each is exactly as likely as the next.
 * @param {number} size
 */
export function below(size) {
  const fair = 2 ** 32 - (2 ** 32 % size);
  for (;;) {
    const [drawn] = crypto.getRandomValues(new Uint32Array(1));
    if (drawn < fair) return drawn % size;
  }
}

/**
 * Rolls. Where the plan stops short there is no `html`, and the engine must go on from the `faces`.
 * @param {Step[]} plan
 * @returns {{faces: number[], html?: string}}
 */
export function follow(plan) {
  /** @type {Record<string, any>} */
  const slots = { faces: [], dice: "", "": "{" };

  /** @param {string} text */
  const fill = (text) =>
    text.replace(/\{(\w*)\}/g, (_, name) => {
      const value = slots[name] ?? "";
      return value < 0 && typeof value === "number" ? `−${-value}` : value;
    });

  /** @type {(start: number, stop: number, ...pools: Pool[]) => number} */
  const roll = (start, stop, ...pools) => {
    const dice = pools.flatMap(([count, faces, kept, dropped]) =>
      Array.from({ length: count }, () => {
        const face = Array.isArray(faces) ? faces[below(faces.length)] : below(faces) + 1;
        return { face, kept, dropped };
      }),
    );
    const counted = [...dice].sort((one, other) => other.face - one.face).slice(start, stop);
    for (const die of dice) {
      slots.faces.push(die.face);
      slots.face = die.face;
      slots.dice += fill(counted.includes(die) ? die.kept : (die.dropped ?? ""));
    }
    return counted.reduce((sum, { face }) => sum + face, 0);
  };

  /** Takes a step, and says whether the plan can go on. @type {(step: Step) => boolean} */
  const take = ([kind, slot, ...given]) => {
    const held = slots[slot];
    if (kind === "row") {
      const row = given.find(([low, high]) => low <= held && held <= high);
      return Boolean(row?.slice(2).every(take));
    }
    if (kind === "say") slots[slot] = (held ? held + (given[1] ?? "") : "") + fill(given[0]);
    else if (kind === "size") slots[slot] = fill(given[0]).length;
    else if (kind === "dice") slots[slot] = roll(given[0], given[1], ...given.slice(2));
    else {
      const [left, right] = given.map((each) => (typeof each === "string" ? slots[each] : each));
      slots[slot] = ARITHMETIC[kind](left, right);
      return [left, right, slots[slot]].every(Number.isSafeInteger);
    }
    return true;
  };

  return { faces: slots.faces, html: plan.every(take) ? slots.html : undefined };
}
