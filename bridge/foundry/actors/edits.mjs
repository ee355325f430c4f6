// Carries a form's edits over to the stats as they are now, which may have changed while it was open.

import { asFields } from "../common/schema.mjs";

/** @typedef {Table.ActorFlags["gear"]} Gear */

/**
 * @param {Protocol.Values} now
 * @param {Protocol.Values} opened
 * @param {Protocol.Values} edited
 * @returns {Protocol.Values}
 */
export function withEdits(now, opened, edited) {
  const result = { ...now };
  for (const name of Object.keys({ ...opened, ...edited })) {
    const [old, value] = [opened[name], edited[name]];
    if (JSON.stringify(old) === JSON.stringify(value)) continue;
    const sameRecord =
      value && typeof value === "object" && asFields(old).from === value.from && old !== null;
    if (value === undefined) delete result[name];
    else result[name] = sameRecord ? withEdits(asFields(now[name]), asFields(old), value) : value;
  }
  return result;
}

/**
 * @param {Gear} now
 * @param {Gear} opened
 * @param {Gear} edited Holds the very items of `opened` that were left alone.
 */
export function withGearEdits(now, opened, edited) {
  const named = (/** @type {Gear} */ gear, /** @type {string} */ name) =>
    gear.find((item) => item.name === name);
  const kept = edited.flatMap((item) => {
    const [old, current] = [named(opened, item.name), named(now, item.name)];
    if (item === old) return current ?? [];
    const sameThing = old && current && old.values.from === item.values.from;
    return { ...item, values: sameThing ? withEdits(current.values, old.values, item.values) : item.values };
  });
  return [...now.filter(({ name }) => !named(opened, name) && !named(edited, name)), ...kept];
}
