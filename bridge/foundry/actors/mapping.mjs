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
