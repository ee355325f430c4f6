// Stored values that the rules in play have no place for.

import { asFields } from "../common/schema.mjs";
import { readFlags } from "./flags.mjs";
import { everyHolder, hasOwnFlags } from "./holders.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/**
 * @typedef {object} Stray
 * @property {"record" | "field" | "choice" | "entry"} lost What the rules no longer have.
 * @property {string} within The record, inner or outer, that it belongs to.
 * @property {string[]} path
 * @property {any} value
 *
 * @typedef {Stray & {holder: string, who: string, record: string, gear?: string}} Orphan
 */

/**
 * An unlinked token is listed only if its stats are its own.
 * @param {Schema} schema
 * @returns {Promise<Orphan[]>}
 */
export async function findOrphans(schema) {
  const found = [];
  for (const { uuid, actor, name: who } of everyHolder().filter((each) => hasOwnFlags(each.actor))) {
    const flags = flagsIfReadable(actor);
    const gear = (flags?.gear ?? []).map(({ name, ...item }) => ({ ...item, gear: name }));
    for (const { values, ...part } of [...(flags?.records ?? []), ...gear]) {
      const strays = await straysIn(schema, part.record, values);
      found.push(...strays.map((stray) => ({ ...stray, ...part, holder: uuid, who })));
    }
  }
  return found;
}

/** @param {Actor} actor One from a later release says so when it is used, and must not hide the others. */
function flagsIfReadable(actor) {
  try {
    return readFlags(actor);
  } catch {
    return null;
  }
}

/**
 * @param {Schema} schema
 * @param {string} within
 * @param {Protocol.Values} values
 * @returns {Promise<Stray[]>}
 */
async function straysIn(schema, within, values) {
  if (!schema.description.records.some(({ name }) => name === within))
    return Object.keys(values).length ? [{ lost: "record", within, path: [], value: values }] : [];
  /** @type {Stray[]} */
  const found = [];
  for (const [name, value] of Object.entries(values).filter(([, each]) => each !== null)) {
    const type = schema.field(within, name)?.type;
    const here = { within, path: [name], value };
    if (name === "from" && !type) {
      if (!(await schema.entry(within, value))) found.push({ lost: "entry", ...here });
    } else if (!type) {
      if (name !== "name") found.push({ lost: "field", ...here });
    } else if (type.kind === "choice" && !schema.choices(type.name).includes(value)) {
      found.push({ lost: "choice", ...here });
    } else if (type.kind === "record") {
      const inner = await straysIn(schema, type.name ?? "", asFields(value));
      found.push(...inner.map((stray) => ({ ...stray, path: [name, ...stray.path] })));
    }
  }
  return found;
}
