// A game system shows a number that it has worked out, and stores another.
// The rules read the shown one, and a write stores whatever makes the sheet show the new value.

import { waysOfSystem } from "./presets.mjs";

/**
 * @typedef {object} Spot
 * @property {Actor} holder
 * @property {string} shown The path that is read.
 * @property {string} stored The path that is written.
 */

/**
 * @param {Actor} actor
 * @param {string} path
 * @returns {number | string | boolean | undefined} Undefined if this actor's sheet holds no such value.
 */
export function sheetValue(actor, path) {
  const spot = locate(actor, path);
  const value = at(spot.holder, spot.shown);
  if (value === 0 && waysOfSystem().emptyAtZero?.includes(path)) return undefined;
  // Such a pool is shown as 0 while it is less, but the stored number still tells.
  if (value === 0 && isRaisedPool(spot)) return Math.min(0, (storedAt(spot) ?? 0) + addedTo(spot));
  return ["number", "string", "boolean"].includes(typeof value) && value !== "" ? value : undefined;
}

/**
 * @param {Actor} actor
 * @param {Map<string, any>} values What the sheet is to show, by path.
 * @param {object} [others] More changes for the actor's one update.
 */
export async function writeSheet(actor, values, others = {}) {
  const changes = [...values].map(([path, value]) => {
    const spot = locate(actor, path);
    return [spot.stored, typeof value === "number" ? value - addedTo(spot) : value];
  });
  await actor.update({ ...others, ...Object.fromEntries(changes) });
}

/**
 * @param {Actor} actor
 * @param {string} path
 * @returns {Spot}
 */
function locate(actor, path) {
  const base = waysOfSystem().totals?.[path];
  if (!base || at(actor, base) === undefined) return { holder: actor, shown: path, stored: path };
  return { holder: actor, shown: at(actor, path) === undefined ? base : path, stored: base };
}

/**
 * What the system, or an active effect, adds to the stored number.
 * @param {Spot} spot
 * @returns {number}
 */
function addedTo(spot) {
  const sibling = (/** @type {string} */ name) => spot.shown.replace(/\.value$/, `.${name}`);
  // At either end of such a pool, only its maximum shows the bonus.
  if (isRaisedPool(spot)) return addedTo({ ...spot, shown: sibling("max"), stored: sibling("max") });
  const [shown, stored] = [at(spot.holder, spot.shown), storedAt(spot)];
  if (typeof shown !== "number" || typeof stored !== "number") return 0;
  const limit = stored > shown ? at(spot.holder, sibling("max")) : (at(spot.holder, sibling("min")) ?? 0);
  const isStopped = spot.shown.endsWith(".value") && shown === limit;
  return isStopped ? 0 : shown - stored;
}

/** @param {Spot} spot */
function isRaisedPool({ shown }) {
  const { raisedPools } = waysOfSystem();
  return raisedPools !== undefined && shown.startsWith(raisedPools) && shown.endsWith(".value");
}

/** @param {Spot} spot */
const storedAt = ({ holder, stored }) => at(holder._source, stored);

/**
 * @param {object} object
 * @param {string} path
 * @returns {any}
 */
const at = (object, path) => foundry.utils.getProperty(object, path);
