// Fields that the GM has mapped live on the game system's own sheet.

import { readJson } from "../settings.mjs";
import { waysOfSystem } from "./presets.mjs";
import { sheetValue } from "./sheets.mjs";

export { sheetValue };

/** @returns {Table.Mapping} */
export function mapping() {
  /** @type {Table.Mapping} */
  const { fields = [], figures = [] } = readJson("mapping") ?? {};
  const { corrected } = waysOfSystem();
  return { fields: fields.map(({ field, path }) => ({ field, path: corrected?.[path] ?? path })), figures };
}

/**
 * The mapped fields that this actor's sheet has. A vehicle's may lack some.
 * @param {Actor} actor
 */
export const mappedFields = (actor) =>
  mapping().fields.filter(({ path }) => sheetValue(actor, path) !== undefined);
