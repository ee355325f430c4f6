/** What is filled in for each action, and the follow-ups that are under way. */

import { isMarked } from "/common/schema.mjs";
import { takesSeveral, withTargets } from "./targets.mjs";

/**
 * @typedef {object} Entries What stands in the form.
 * @property {Protocol.Values} inputs
 * @property {Record<string, string>} dice As typed.
 * @property {number} targets How many.
 *
 * @typedef {Protocol.Outcome["changes"]} Changes
 *
 * @typedef {object} Trial The last roll.
 * @property {Protocol.Request} request With its seed.
 * @property {string} digest Of the rules that it was first made under.
 * @property {Protocol.Values} found The inputs that it was made from.
 * @property {{changes: Changes, left: Protocol.Values, earlier: Changes, taken: number[]}} [kept]
 *   `left` is the inputs afterwards, `earlier` the sheet's changes before, and `taken` counts follow-ups from 0.
 *
 * @typedef {object} SheetExtras
 * @property {string} action
 * @property {Changes} changes All that have been kept in a follow-up, to be handed back.
 * @property {Trial} [trial]
 * @property {Protocol.FollowUp} [offer] The follow-up that it is.
 *
 * @typedef {Entries & SheetExtras} Sheet
 */

export class Sheets {
  #desk;

  /** @param {import("./desk.mjs").Desk} desk */
  constructor(desk) {
    this.#desk = desk;
  }

  /** @returns {Sheet[]} The chosen action's sheet, then a follow-up of it, and so on. Empty without actions. */
  get pile() {
    const { schema, memory } = this.#desk;
    const find = (/** @type {string} */ wanted) => schema.actions.find(({ name }) => name === wanted);
    const usual = schema.actions.find((action) => isMarked(action, "usual")) ?? schema.actions[0];
    const action = find(memory.get("action")) ?? usual;
    if (!action) return [];
    /** @type {Sheet[]} */
    const pile = memory.get(`sheets.${action.name}`) ?? [blankSheet(action.name, action.sample)];
    const gone = pile.findIndex((sheet) => !find(sheet.action));
    return (gone < 0 ? pile : pile.slice(0, gone)).map((sheet) => fitted(schema.action(sheet.action), sheet));
  }

  set pile(pile) {
    this.#desk.memory.set("action", pile[0].action);
    this.#desk.memory.set(`sheets.${pile[0].action}`, pile);
  }

  /** The one in the form. */
  get top() {
    return this.pile.at(-1);
  }

  /** @param {Partial<Sheet>} changes */
  amend(changes) {
    const pile = this.pile;
    this.pile = pile.with(-1, { ...pile[pile.length - 1], ...changes });
  }
}

/**
 * @param {string} action
 * @param {Protocol.Values} inputs
 * @returns {Sheet}
 */
export const blankSheet = (action, inputs) => ({ action, inputs, dice: {}, targets: 1, changes: [] });

/**
 * A save may have made the action take one target only.
 * @param {Protocol.Action} action
 * @param {Sheet} sheet
 */
const fitted = (action, sheet) =>
  sheet.targets > 1 && !takesSeveral(action) ? { ...sheet, ...withTargets(action, sheet, [1]) } : sheet;

/**
 * Whether two pieces of JSON say the same, whatever the order of their keys.
 * @param {any} one
 * @param {any} other
 * @returns {boolean}
 */
export function isSame(one, other) {
  if (!one || !other || typeof one !== "object" || typeof other !== "object") return one === other;
  return Object.keys({ ...one, ...other }).every((key) => isSame(one[key], other[key]));
}
