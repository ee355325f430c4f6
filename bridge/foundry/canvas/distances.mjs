// Inputs marked `distance` are measured on the scene, from centre to centre, by its grid's own rule.

import { findToken } from "../actors/tokens.mjs";
import { inputMarked } from "../selection.mjs";
import { unplaced } from "../common/places.mjs";
import { isMarked } from "../common/schema.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */

/**
 * @param {Schema} schema
 * @param {Protocol.Slot} slot
 * @param {string | null | undefined} from
 * @param {string} to
 * @returns {number | undefined} In the input's unit. Undefined unless the rules know the scene's.
 */
export function measured(schema, { type }, from, to) {
  const [start, end] = [from && findToken(from), findToken(to)];
  const grid = start && end && start.parent?.id === end.parent?.id && start.parent?.grid;
  if (!grid) return undefined;
  const worths = schema.description.units.find(({ name }) => name === type.unit)?.worth ?? {};
  const worth = new Map(Object.entries(worths)).get(grid.units.toLowerCase().replace(/[\s.-]/g, ""));
  if (!worth) return undefined;
  const distance = grid.measurePath([start.getCenterPoint(), end.getCenterPoint()], {}).distance * worth;
  return Number(distance.toFixed(type.kind === "whole" ? 0 : 2));
}

/**
 * Fills in the distances that nobody gave.
 * @param {Schema} schema
 * @param {Protocol.Action} action
 * @param {Protocol.Values} inputs
 * @param {Table.Party[]} parties
 */
export function withDistances(schema, action, inputs, parties) {
  const tokensAs = (/** @type {"actor" | "target"} */ mark) =>
    parties.filter(({ input }) => unplaced(input) === inputMarked(action, mark)?.name).map(({ token }) => token);
  const [[from], targets] = [tokensAs("actor"), tokensAs("target")];
  const filled = { ...inputs };
  for (const slot of action.inputs.filter((each) => isMarked(each, "distance"))) {
    const given = inputs[slot.name];
    const fits = given === undefined || (Array.isArray(given) && given.length === targets.length);
    if (!fits || (targets.length > 1 && !isMarked(slot, "per_target"))) continue;
    const all = targets.map((to, index) => given?.[index] ?? measured(schema, slot, from, to) ?? null);
    if (all.some((distance) => distance !== null)) filled[slot.name] = all.length > 1 ? all : all[0];
  }
  return filled;
}
