// A form never saves a record. It saves the edits that its user made, each at its own path.

import { asFields, fromFields } from "../common/schema.mjs";
import { VARIES } from "../common/varied.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/**
 * @typedef {object} Edit
 * @property {string[]} path
 * @property {any} [value] Left out to clear the field.
 * @property {any} [was] What the user saw there.
 */

/**
 * @param {unknown} a
 * @param {unknown} b
 */
export const alike = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * @param {any} values
 * @param {string[]} path
 */
export const valueAt = (values, path) => path.reduce((inner, name) => asFields(inner)[name], values);

/**
 * @param {Schema} schema
 * @param {string | null} record
 * @param {any} before
 * @param {any} after
 * @returns {Edit[]}
 */
export function editsBetween(schema, record, before, after) {
  const [old, now] = [asFields(before), asFields(after)];
  return Object.keys({ ...old, ...now }).flatMap((name) => {
    const type = schema.field(record, name)?.type;
    if (type?.kind !== "record" || now[name] == null)
      return alike(old[name], now[name]) ? [] : [{ path: [name], value: now[name], was: old[name] }];
    const inner = editsBetween(schema, type.name, old[name], now[name]);
    return inner.map((edit) => ({ ...edit, path: [name, ...edit.path] }));
  });
}

/**
 * @param {any} values
 * @param {Edit[]} edits
 * @returns {Protocol.Values}
 */
export function withEdits(values, edits) {
  const fields = asFields(values);
  for (const { path, value } of edits) {
    const [name, ...rest] = path;
    if (rest.length && value === undefined && fields[name] == null) continue;
    fields[name] = rest.length ? fromFields(withEdits(fields[name], [{ path: rest, value }])) : value;
    if (fields[name] === undefined) delete fields[name];
  }
  return fields;
}

/**
 * One record that stands for several, with a marker wherever they disagree.
 * @param {Schema} schema
 * @param {string | null} record
 * @param {any[]} records
 * @returns {Protocol.Values}
 */
export function sharedBy(schema, record, records) {
  const all = records.map(asFields);
  const shared = Object.keys(Object.assign({}, ...all)).map((name) => {
    const values = all.map((fields) => fields[name]);
    const type = schema.field(record, name)?.type;
    if (values.every((value) => alike(value, values[0]))) return [name, values[0]];
    return [name, type?.kind === "record" ? { from: VARIES, ...sharedBy(schema, type.name, values) } : VARIES];
  });
  return Object.fromEntries(shared);
}
