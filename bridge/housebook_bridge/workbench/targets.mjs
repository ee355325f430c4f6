/** With several targets, whatever may differ between them is entered under a name with a place: `cover@2`. */

import { label } from "/common/dom.mjs";
import { BridgeError } from "/common/error.mjs";
import { atPlace, splitPlace } from "/common/places.mjs";
import { isMarked } from "/common/schema.mjs";

/** @param {Protocol.Action} action */
export const takesSeveral = (action) => action.inputs.some((slot) => isMarked(slot, "several"));

/** @param {Protocol.Slot} slot */
export const differs = (slot) => isMarked(slot, "several", "per_target", "target_choice");

/** @param {number} count */
export const placesUpTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

/**
 * With several targets, `hit@2` reads "Hit (2)".
 * @param {string} name
 */
export function named(name) {
  const { place } = splitPlace(name);
  return place ? `${label(name)} (${place})` : label(name);
}

/**
 * What is entered once the targets are those at these places. A place given twice is copied, without its dice.
 * @param {Protocol.Action} action
 * @param {import("./sheets.mjs").Entries} entries
 * @param {number[]} places
 * @returns {import("./sheets.mjs").Entries}
 */
export function withTargets(action, { inputs, dice }, places) {
  const ownInputs = action.inputs.filter(differs);
  const ownRolls = action.rolls.filter(({ shared }) => !shared);
  const firsts = places.map((place, index) => (places.indexOf(place) === index ? place : 0));
  return { inputs: moved(inputs, ownInputs, places), dice: moved(dice, ownRolls, firsts), targets: places.length };
}

/**
 * @param {Protocol.Values} values
 * @param {Protocol.Named[]} own What each target has its own of.
 * @param {number[]} places
 */
function moved(values, own, places) {
  const entries = Object.entries(values).flatMap(([key, value]) => {
    const { name, place } = splitPlace(key);
    if (!place && !own.some((each) => each.name === name)) return [[key, value]];
    const renamed = places.map((_, index) => (places.length > 1 ? atPlace(name, index + 1) : name));
    return renamed.filter((_, index) => places[index] === (place ?? 1)).map((each) => [each, value]);
  });
  return structuredClone(Object.fromEntries(entries));
}

/**
 * The `inputs` of a request, in which `cover@1` and `cover@2` are one list.
 * @param {Protocol.Action} action
 * @param {Protocol.Values} values
 * @param {number} count
 * @param {boolean} mustBeWhole If not, a blank is left for the bridge to pass over.
 */
export function asLists(action, values, count, mustBeWhole) {
  const inputs = Object.fromEntries(Object.entries(values).filter(([key]) => !splitPlace(key).place));
  const names = new Set(Object.keys(values).filter((key) => !(key in inputs)).map((key) => splitPlace(key).name));
  for (const name of names) {
    const slot = action.inputs.find((each) => each.name === name);
    inputs[name] = placesUpTo(count).map((place) => {
      const path = atPlace(name, place);
      if (path in values) return values[path];
      // In a list, null stands for the default, unless it is a value itself.
      if (!slot || !(slot.type.optional || isMarked(slot, "several"))) return null;
      if (slot.default !== undefined) return slot.default;
      if (!mustBeWhole) return slot.type.kind === "record" ? {} : null;
      throw new BridgeError({ code: "missing-value", message: `${named(path)} is needed, but was not given.`, path });
    });
  }
  return inputs;
}
