// Paths into a record whose fields may come from a catalogue entry or a default.

import { asFields, isMap } from "../common/schema.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */

/**
 * @param {Schema} schema
 * @param {string | null} record
 * @param {any} values
 * @param {string} path
 * @returns {Promise<any>} Undefined where only the rules can tell.
 */
export async function fieldValue(schema, record, values, path) {
  const [name, ...rest] = path.split(".");
  const slot = schema.field(record, name);
  const fields = await schema.expand(record, values);
  const value = name in fields ? fields[name] : slot?.default;
  if (value == null || slot?.type.kind !== "record") return value;
  return rest.length
    ? fieldValue(schema, slot.type.name, value, rest.join("."))
    : schema.expand(slot.type.name, value);
}

/**
 * A field's value if the record or its entry states one, and not a mere default.
 * @param {Schema} schema
 * @param {string | null} record
 * @param {any} values
 * @param {string} path
 */
export async function statedValue(schema, record, values, path) {
  const [, outer, name = path] = /^(.*)\.(.*)$/.exec(path) ?? [];
  const fields = await (outer ? fieldValue(schema, record, values, outer) : schema.expand(record, values));
  return fields?.[name];
}

/**
 * @param {Schema} schema
 * @param {string | null} record
 * @param {any} values
 * @param {string} path
 * @param {any} value
 * @returns {Promise<Protocol.Values>} A copy with that one field changed.
 */
export async function withField(schema, record, values, path, value) {
  const [name, ...rest] = path.split(".");
  const fields = asFields(values);
  if (!rest.length) return { ...fields, [name]: value };
  const inner = fields[name] ?? (await fieldValue(schema, record, values, name));
  const innerRecord = schema.field(record, name)?.type.name ?? null;
  return { ...fields, [name]: await withField(schema, innerRecord, inner, rest.join("."), value) };
}

/**
 * Leaves out stored fields that today's rules do not have, so that dropping one from a pack breaks no actor.
 * @param {Schema} schema
 * @param {string | null} record
 * @param {Protocol.Values} values
 * @returns {Protocol.Values}
 */
export function knownFields(schema, record, values) {
  const entries = Object.entries(values).flatMap(([name, value]) => {
    const type = schema.field(record, name)?.type;
    if (type?.kind === "record" && isMap(value)) return [[name, knownFields(schema, type.name, value)]];
    if (type && Array.isArray(value))
      return [[name, value.filter((member) => schema.field(name === "from" ? record : type.name, String(member)))]];
    return type || name === "from" ? [[name, value]] : [];
  });
  return Object.fromEntries(entries);
}
