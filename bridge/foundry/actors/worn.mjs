// A worn item is an inner record of its wearer's stats.

import { mistake } from "../notices.mjs";
import { asFields } from "../common/schema.mjs";
import { alike } from "./edits.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/** @typedef {import("./item-state.mjs").ItemState} ItemState */

/** @param {ItemState[]} items */
const namesOf = (items) => items.map(({ part }) => part.gear).join(" and ");

/** @param {ItemState[]} items All that are worn in one place. */
export function theOne(items) {
  if (items.length > 1) throw mistake(`${namesOf(items)} are worn at once. Take all but one off.`);
  return items[0];
}

/**
 * What is unsettled is missing, so that it stops only an action that needs it: a shot at the wearer, and not by them.
 * @param {Schema} schema
 * @param {ItemState[]} items
 * @returns {Promise<Protocol.Values>}
 */
export async function wornValues(schema, items) {
  const name = namesOf(items);
  if (items.length > 1 || items[0].mayNotBeWorn) return { name };
  const [item] = items;
  const values = await item.values();
  for (const field of Object.keys((await item.reading()).problems))
    if (!values.from && schema.field(item.kind.record, field)?.required) delete values[field];
  return { ...values, name };
}

/**
 * @param {Schema} schema
 * @param {ItemState[]} items
 * @param {any} value Null takes them off.
 */
export async function replaceWorn(schema, items, value) {
  const [now, next] = [await wornValues(schema, items), asFields(value)];
  if (value === null) return items.forEach((item) => (item.isWorn = false));
  for (const field of Object.keys({ ...now, ...next }))
    if (field !== "name" && !alike(now[field], next[field])) await theOne(items).set(field, next[field]);
}
