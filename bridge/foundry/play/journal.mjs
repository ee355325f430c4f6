// Chat messages reach every player's browser, so records stay in the bridge's journal.

import { callBridge } from "../link/connection.mjs";
import { mistake } from "../notices.mjs";

const NOT_KEPT = "This card is not in the bridge's journal. Start the bridge with the pack that made it.";

/** @type {Map<string, Table.Resolved>} */
const seen = new Map();

/** @param {string} key */
export async function findEntry(key) {
  const entry = seen.get(key) ?? (await callBridge("history", { key })).entries[0];
  if (entry) seen.set(key, entry);
  return /** @type {Table.Resolved | undefined} */ (entry);
}

/**
 * Where the journal has a card's latest outcome.
 * @param {Table.Card} card
 */
export const keyOf = (card) => card.entry ?? card.key;

/** @param {Table.Card} card */
export async function entryOf(card) {
  const entry = await findEntry(keyOf(card));
  if (!entry) throw mistake(NOT_KEPT);
  return entry;
}

/**
 * @param {Table.Card} card
 * @returns {Promise<Protocol.Account>}
 */
export async function accountOf(card) {
  const [entry] = (await callBridge("history", { key: keyOf(card), account: true })).entries;
  if (!entry) throw mistake(NOT_KEPT);
  return entry.account;
}

/**
 * The client resends this very call after a lost connection, so its key resolves once.
 * @param {string} key
 * @param {Protocol.Request} request
 */
export async function resolveEntry(key, request) {
  const entry = {
    request,
    record: /** @type {Protocol.Outcome} */ (await callBridge("resolve", { ...request, key })),
  };
  seen.set(key, entry);
  return entry;
}
