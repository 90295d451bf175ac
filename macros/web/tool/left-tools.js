// Each tool as the reader left it, so that looking up a rule loses nothing.

/**
 * @typedef {object} Left
 * @property {string} html
 * @property {Record<string, import("./forms.js").Texts>} drafts
 * @property {string | null} save
 * @property {string | null} rulings
 * @property {string} terms
 */

/** By their addresses. @type {Map<string, Left>} */
export const leftTools = new Map();

/** @param {HTMLElement} tool */
export const addressOfTool = (tool) => `${location.pathname}${location.search}#${tool.id}`;
