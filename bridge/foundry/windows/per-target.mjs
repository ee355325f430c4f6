// With several targets, an input or roll that can differ between them gets a box for each.

import { mistake } from "../notices.mjs";
import { label } from "../common/dom.mjs";
import { isMarked } from "../common/schema.mjs";
import { atPlace, splitPlace } from "../common/places.mjs";

/**
 * @template {Protocol.Named} Thing
 * @param {Thing[]} things
 * @param {string[]} targets Their names.
 * @param {(thing: Thing) => boolean} differs
 * @returns {Thing[]}
 */
export function forEachTarget(things, targets, differs) {
  return things.flatMap((thing) =>
    targets.length > 1 && differs(thing)
      ? targets.map((who, index) => ({
          ...thing,
          name: atPlace(thing.name, index + 1),
          title: `${label(thing.name)} (${who})`,
        }))
      : [thing],
  );
}

/**
 * @param {Protocol.Values} inputs Each has one value for all targets, or a list.
 * @param {string} box Such as `cover@2`.
 */
export function valueFor(inputs, box) {
  const { name, place } = splitPlace(box);
  return Array.isArray(inputs[name]) ? inputs[name][(place ?? 1) - 1] : inputs[name];
}

/**
 * Turns `cover@1` and `cover@2` back into one list. What is left empty may be asked, or measured, later.
 * @param {Protocol.Values} values
 * @param {Protocol.Slot[]} slots
 * @param {number} count
 */
export function gatherLists(values, slots, count) {
  const gathered = Object.fromEntries(Object.entries(values).filter(([name]) => !splitPlace(name).place));
  for (const slot of slots) {
    const list = Array.from({ length: count }, (_, index) => values[atPlace(slot.name, index + 1)]);
    if (list.every((value) => value === undefined)) continue;
    const blank = isMarked(slot, "target_choice", "distance") || slot.type.optional ? null : slot.default;
    if (blank === undefined && list.includes(undefined))
      throw mistake(`Give ${label(slot.name)} for every target.`);
    gathered[slot.name] = list.map((value) => value ?? blank);
  }
  return gathered;
}
