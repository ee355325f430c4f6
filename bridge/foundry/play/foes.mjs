// The catalogue's entries for tokens are the GM's foes. A player may know only those of their own tokens.

import { knownFields } from "../actors/fields.mjs";
import { readFlags } from "../actors/flags.mjs";
import { callBridge } from "../link/connection.mjs";
import { hostSchema } from "../link/rules.mjs";
import { mistake } from "../notices.mjs";
import { spell } from "../common/dom.mjs";
import { asFields } from "../common/schema.mjs";
import { mayBrowse } from "./permissions.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/** @typedef {import("./records.mjs").Draft} Draft */

/**
 * @param {{record?: string, query?: string, name?: string, limit?: number}} search
 * @param {User} user
 */
export async function searchCatalog({ record, query, name, limit }, user) {
  if (user.isGM) return callBridge("catalog", { record, query, name, limit });
  const schema = await hostSchema();
  const own = await ownEntries(schema, user);
  /** @type {{entries: Protocol.Entry[]}} */
  const { entries } = await callBridge("catalog", { record, query, name });
  const open = entries.filter((entry) => mayBrowse(user, schema, entry.record) || own.has(keyOf(entry)));
  return { entries: open.slice(0, limit), total: open.length };
}

/**
 * Refuses a foe's name wherever values hold one, in the same words whether or not there is such an entry.
 * The bridge would give away its figures as a maker's result, or its name as a correction.
 * @param {Schema} schema
 * @param {Protocol.Slot[]} slots
 * @param {Protocol.Values} values
 * @param {User} user
 */
export async function vetNames(schema, slots, values, user) {
  for (const [name, value] of user.isGM ? [] : Object.entries(values)) {
    const type = slots.find((slot) => slot.name === name)?.type;
    if (!type) throw mistake(`The rules have no "${name}" here.`);
    if (type.kind !== "record") continue;
    for (const each of [value].flat()) await vetRecord(schema, type.name, each, user);
  }
}

/**
 * @param {Schema} schema
 * @param {string | null} record
 * @param {unknown} value
 * @param {User} user
 * @returns {Promise<void>}
 */
export async function vetRecord(schema, record, value, user) {
  if (schema.isEach(record)) return vetNames(schema, schema.fields(record), schema.members(record, value), user);
  const { from, ...fields } = asFields(typeof value === "object" ? value : String(value));
  if (from && !mayBrowse(user, schema, record)) {
    if (!(await ownEntries(schema, user)).has(await keyFor(schema, record, String(from))))
      throw mistake(`Only the GM can take a ${spell(record)} from the catalogue.`);
  }
  await vetNames(schema, schema.fields(record), fields, user);
}

/**
 * Guards a service that takes a record from a form.
 * @param {(draft: Draft) => Promise<unknown>} service
 * @returns {(draft: Draft, sender: User) => Promise<unknown>}
 */
export function withoutFoes(service) {
  return async (draft, sender) => {
    const schema = await hostSchema();
    await vetRecord(schema, draft.record, knownFields(schema, draft.record, draft.values), sender);
    return service(draft);
  };
}

/** @param {{record: string | null, name: string}} entry */
const keyOf = ({ record, name }) => `${record} ${name}`;

/**
 * A name that the catalogue has since lost stands for itself.
 * @param {Schema} schema
 * @param {string | null} record
 * @param {string} name
 */
const keyFor = async (schema, record, name) => keyOf((await schema.entry(record, name)) ?? { record, name });

/**
 * @param {Schema} schema
 * @param {User} player
 */
async function ownEntries(schema, player) {
  const actors = game.actors
    .filter((actor) => actor.testUserPermission(player, "OWNER"))
    .flatMap((actor) => [actor, ...actor.getDependentTokens().flatMap((token) => token.actor ?? [])]);
  const started = actors.flatMap((actor) => readFlags(actor).records).filter(({ values }) => values.from);
  return new Set(await Promise.all(started.map(({ record, values }) => keyFor(schema, record, values.from))));
}
