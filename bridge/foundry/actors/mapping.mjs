// Fields that the GM has mapped live on the game system's own sheet.

import { readJson } from "../settings.mjs";
import { presets, waysOfSystem } from "./presets.mjs";
import { sheetValue } from "./sheets.mjs";

/** @returns {Table.Mapping} */
export function mapping() {
  /** @type {Table.Mapping} */
  const { fields = [], figures = [], items = impliedItems(fields) } = readJson("mapping") ?? {};
  const { corrected } = waysOfSystem();
  return { fields: fields.map(({ field, path }) => ({ field, path: corrected?.[path] ?? path })), figures, items };
}

/**
 * Version 1.0 mapped no items. Where its preset read an inner record from the sheet, a worn item must still count.
 * @param {Table.Mapping["fields"]} fields
 */
function impliedItems(fields) {
  return presets.flatMap((preset) => {
    const its = fields.filter(({ field, path }) => preset.system === game.system.id && preset.fields[field] === path);
    return preset.items.filter(({ slot }) => its.some(({ field }) => field.startsWith(`${slot}.`)));
  });
}

/**
 * The presets worth offering. Two systems share an id, so the sheet's shape decides between them.
 * @param {Actor | undefined} sample
 */
export function presetsFor(sample) {
  const fits = (/** @type {Sheets.Preset} */ { fields, ways }) =>
    Object.values(fields)
      .filter((path) => !ways?.emptyAtZero?.includes(path))
      .every((path) => sample && sheetValue(sample, path) !== undefined);
  const ofThisSystem = presets.filter(({ system }) => system === game.system.id);
  const best = ofThisSystem.filter(fits).slice(0, 1);
  return best.length ? best : ofThisSystem;
}

/**
 * The mapped fields that this actor's sheet has. A vehicle's may lack some.
 * @param {Actor} actor
 */
export const mappedFields = (actor) =>
  mapping().fields.filter(({ path }) => sheetValue(actor, path) !== undefined);
