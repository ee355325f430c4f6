// Fields that the GM has mapped live on the game system's own sheet.

import { readJson } from "../settings.mjs";

/** @returns {Table.Mapping} */
export const mapping = () => ({ fields: [], figures: [], ...readJson("mapping") });

/**
 * @param {Actor} actor
 * @param {string} path
 * @returns {number | string | boolean | undefined} Undefined if this actor's sheet holds no such value.
 */
export function sheetValue(actor, path) {
  const value = /** @type {any} */ (foundry.utils.getProperty(actor, path));
  return ["number", "string", "boolean"].includes(typeof value) && value !== "" ? value : undefined;
}

/**
 * The mapped fields that this actor's sheet has. A vehicle's may lack some.
 * @param {Actor} actor
 */
export const mappedFields = (actor) =>
  mapping().fields.filter(({ path }) => sheetValue(actor, path) !== undefined);

/**
 * @param {unknown} a
 * @param {unknown} b
 * @returns {boolean} True also for a number and its text, which some sheets store.
 */
export function sameValue(a, b) {
  if (a == null || b == null) return a == null && b == null;
  if (typeof a !== "object" || typeof b !== "object") return plain(a) === plain(b);
  const [first, second] = /** @type {Protocol.Values[]} */ ([a, b]);
  return Object.keys({ ...first, ...second }).every((name) => sameValue(first[name], second[name]));
}

/** @param {unknown} value */
const plain = (value) => String(value).replace(/\s/g, "").toLowerCase();
