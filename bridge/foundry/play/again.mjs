// Resolving a card again: the same choices, answers and dice against other stats.

import { fieldValue, withField } from "../actors/fields.mjs";
import { sameValue } from "../actors/same-value.mjs";
import { ActorState } from "../actors/state.mjs";
import { callBridge } from "../link/connection.mjs";
import { BridgeError } from "../common/error.mjs";
import { actorOf, changesOf, changesTo } from "./changes.mjs";
import { buildRequest, statsIn } from "./request.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/** @typedef {Map<Table.Party, Protocol.Values>} Stats */

/** These say nothing about the card, so they must not undo it. */
const BREAKDOWNS = ["no-bridge", "internal"];

/**
 * @param {Schema} schema
 * @param {Table.Party} party
 * @returns {Promise<Protocol.Values | undefined>} Undefined if the party is gone.
 */
export async function statsToday(schema, party) {
  const actor = actorOf(party);
  return actor && new ActorState(schema, actor).values(party);
}

/**
 * A party's stats as they were before some changes.
 * @param {Schema} schema
 * @param {Table.Party} party
 * @param {Protocol.Values} values
 * @param {Table.Change[]} made
 */
export async function rewound(schema, { record }, values, made) {
  for (const { path, before } of made.toReversed()) {
    const outer = path.split(".").slice(0, -1).join(".");
    // One field must not bring back an inner record that has been taken away.
    if (outer && !(await fieldValue(schema, record, values, outer))) continue;
    values = await withField(schema, record, values, path, before);
  }
  return values;
}

/**
 * Whether these are other stats than the card was resolved from.
 * @param {Schema} schema
 * @param {Table.Resolved} entry
 * @param {Stats} stats
 */
export async function hasMoved(schema, entry, stats) {
  const requests = [entry.request, await requestWith(schema, entry, stats)];
  for (const [party, values] of stats) {
    const [then, now] = requests.map((request) => JSON.stringify({ ...statsIn(request, party), name: "" }));
    if (then !== now) return true;
    // The catalogue entry beneath the stats may have been edited.
    for (const { path, before } of changesTo(changesOf({ parties: [party] }, entry.record), party)) {
      const value = await fieldValue(schema, party.record, values, path);
      if (value !== undefined && !sameValue(value, before)) return true;
    }
  }
  return false;
}

/**
 * @param {Schema} schema
 * @param {Table.Resolved} entry
 * @param {Stats} stats
 * @returns {Promise<Table.Resolved | BridgeError>} The new outcome, not yet in the journal, or why there is none.
 */
export async function resolveAgain(schema, entry, stats) {
  const request = await requestWith(schema, entry, stats);
  try {
    return { request, record: await callBridge("preview", request) };
  } catch (error) {
    if (error instanceof BridgeError && !BREAKDOWNS.includes(error.code)) return error;
    throw error;
  }
}

/**
 * @param {Schema} schema
 * @param {Table.Resolved} entry
 * @param {Stats} stats
 */
const requestWith = (schema, { request, record }, stats) =>
  buildRequest(schema, { ...request, seed: record.seed, parties: [...stats.keys()] }, stats);
