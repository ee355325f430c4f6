// What rolls that were not public have done to an actor, worked out from its receipts.

import { sameValue } from "./same-value.mjs";

/**
 * The fields that players believe to hold something else, and what they believe.
 * @param {Table.ActorFlags} flags
 * @param {Table.Mode[]} secretModes
 * @returns {Map<string, any>} By path.
 */
export function believedValues({ receipts }, secretModes) {
  const believed = new Map();
  for (const { mode = "public", changes } of receipts) {
    for (const { path, before, after } of changes) {
      if (secretModes.includes(mode)) believed.set(path, believed.has(path) ? believed.get(path) : before);
      else if (believed.has(path)) believed.set(path, afterOpenChange(believed.get(path), before, after));
      if (sameValue(believed.get(path), after)) believed.delete(path);
    }
  }
  return believed;
}

/**
 * Players who see a figure move learn by how much. One that is cleared, and anything else, they learn whole.
 * @param {any} believed
 * @param {any} before
 * @param {any} after
 */
function afterOpenChange(believed, before, after) {
  const moved = after !== 0 && [believed, before, after].every((value) => typeof value === "number");
  return moved ? believed + after - before : after;
}
