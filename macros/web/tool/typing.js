// Holds what is in a tool's forms: the drafts that the engine has, and the reader's edits since.

/** @typedef {import("./forms.js").Texts} Texts */

/** @param {Element | null | undefined} form */
export const formKey = (form) => form?.getAttribute("data-form") ?? "";

export class Typing {
  /** What the engine has been told. @type {Record<string, Texts>} */
  drafts = {};
  /** What the reader has changed since. @type {Record<string, Texts>} */
  #edits = {};

  /** The drafts, with what has changed since. @returns {Record<string, Texts>} */
  get latest() {
    const edited = Object.entries(this.#edits).map(([key, texts]) => [
      key,
      { ...this.drafts[key], ...texts },
    ]);
    return { ...this.drafts, ...Object.fromEntries(edited) };
  }

  /**
   * @param {string} key The form's.
   * @param {Texts} texts
   */
  edit(key, texts) {
    this.#edits[key] = { ...this.#edits[key], ...texts };
  }

  /**
   * @param {string} key The form's.
   * @param {string} name The control's.
   */
  isEdited(key, name) {
    return name in (this.#edits[key] ?? {});
  }

  /** Moves the edits into the drafts, as they go to the engine. */
  settle() {
    this.drafts = this.latest;
    this.#edits = {};
  }
}
