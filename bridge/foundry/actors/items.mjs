// What an actor carries: gear in the module's flags, and those items of its sheet that the GM has mapped.

import { findGear, readFlags } from "./flags.mjs";
import { mapping } from "./mapping.mjs";

/** @typedef {{item: Item, kind: Sheets.ItemKind, part: {record: string, gear: string, item: string}}} Found */

/**
 * @param {Item} item
 * @param {string} path
 * @returns {any}
 */
export const onItem = (item, path) => foundry.utils.getProperty(item, path);

/**
 * @param {Item} item
 * @param {Sheets.ItemKind} kind
 */
export function isOfKind(item, { type, where = {}, knownBy, cells }) {
  const has = (/** @type {Sheets.Cell} */ { field, path }) => {
    const value = path ? onItem(item, path) : undefined;
    return knownBy ? field === knownBy && String(value ?? "").trim() !== "" : field !== "unit" && value !== undefined;
  };
  const isThere = Object.entries(where).every(([path, value]) => onItem(item, path) === value);
  return (!type || item.type === type) && isThere && cells.some(has);
}

/**
 * Each has a name of its own, so the second of two alike is numbered.
 * @param {Actor} actor
 * @returns {Found[]}
 */
export function itemsOf(actor) {
  const kinds = mapping().items;
  const names = new Set(readFlags(actor).gear.map(({ name }) => name));
  return actor.items.contents.flatMap((item) => {
    const kind = kinds.find((each) => isOfKind(item, each));
    if (!kind) return [];
    const name = item.name.trim();
    let gear = name;
    for (let count = 2; names.has(gear); count++) gear = `${name} (${count})`;
    names.add(gear);
    return { item, kind, part: { record: kind.record, gear, item: item.id ?? "" } };
  });
}

/**
 * A card knows an item by its id, so that it is found again under any name.
 * @template {Pick<Found, "part">} Each
 * @param {Each[]} items
 * @param {import("./state.mjs").Part} part
 */
export const findItem = (items, { record, gear, item }) =>
  items.find(({ part }) => part.record === record && (item ? part.item === item : part.gear === gear));

/**
 * @param {Actor} actor
 * @param {string | null} record
 * @returns {{record: string, gear: string, item?: string}[]}
 */
export function carriedBy(actor, record) {
  const own = readFlags(actor).gear.map((each) => ({ record: each.record, gear: each.name }));
  return [...own, ...itemsOf(actor).map(({ part }) => part)].filter((part) => part.record === record);
}

/**
 * @param {Actor} actor
 * @param {import("./state.mjs").Part} part
 */
export const carries = (actor, part) =>
  Boolean((!part.item && findGear(readFlags(actor), part.record, part.gear)) || findItem(itemsOf(actor), part));

/**
 * Foundry cannot be trusted to update an unlinked token's actor and its items at once. So the actor's update notes
 * what the items are to get, and a save that was cut short is finished from that note.
 * @param {Actor} actor
 */
export async function saveItems(actor) {
  const { unsaved } = readFlags(actor);
  for (const { item, changes } of unsaved) await actor.items.get(item)?.update(Object.fromEntries(changes));
  if (unsaved.length) await actor.update(/** @type {object} */ ({ "flags.housebook.state.unsaved": [] }));
}
