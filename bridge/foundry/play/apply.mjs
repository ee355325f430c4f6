// An actor's changes and their receipt are saved in one update. So an interrupted Apply can be pressed again,
// and Undo takes back what was done, not what was meant. Callers hold the turn of the card's actors.

import { sameValue } from "../actors/same-value.mjs";
import { cardsBefore, requireCard, updateCard } from "../chat/cards.mjs";
import { mistake } from "../notices.mjs";
import { Cast, changesOf, isStale } from "./changes.mjs";
import { journalEntry } from "./journal.mjs";
import { actorsOf } from "./request.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/** @typedef {{now: any, to: any}[]} Decision The GM's value for each row, and what they saw when they chose it. */

const RECEIPTS_KEPT = 50;

/**
 * @param {Schema} schema
 * @param {string} id
 * @param {{edit?: boolean, decision?: Decision}} [how]
 * @returns {Promise<Table.Doubt | null>} Null once it is applied.
 */
export async function applyCard(schema, id, { edit, decision } = {}) {
  const card = requireCard(id);
  if (card.state !== "waiting" && card.state !== "undone") return null;
  const cast = new Cast(schema, card);
  const due = cast.states.filter((state) => !cast.receipt(state));
  const changes = changesOf(card, (await journalEntry(card.key)).record);
  const rows = await cast.rows(
    changes.filter((change) => due.some((state) => state === cast.stateOf(change))),
  );
  const whole = changes.every((change) => cast.stateOf(change));
  const unasked = () => (edit ? "edit" : whole ? jumpsQueue(id, card) : "partial");
  const reason = doubtAbout(rows, decision) ?? (decision ? null : unasked());
  if (reason) return { reason, rows };
  const made = decided(rows, decision);
  for (const change of made) await cast.write(change);
  for (const state of due) {
    await saveWithReceipt(cast, state, {
      key: card.key,
      changes: made.filter((each) => cast.stateOf(each) === state),
    });
  }
  await updateCard(id, { state: "applied" });
  return null;
}

/**
 * @param {Schema} schema
 * @param {string} id
 * @param {{decision?: Decision}} [how]
 * @returns {Promise<Table.Doubt | null>} Null once it is undone.
 */
export async function undoCard(schema, id, { decision } = {}) {
  const card = requireCard(id);
  if (card.state !== "applied") return null;
  const cast = new Cast(schema, card);
  const done = cast.states.filter((state) => cast.receipt(state));
  if (!done.length)
    throw mistake("This card's tokens are gone, or it is too old to undo. Edit the stats instead.");
  const made = done.flatMap((state) => cast.receipt(state)?.changes ?? []).reverse();
  const rows = await cast.rows(
    made.map((change) => ({ ...change, before: change.after, after: change.before })),
  );
  const whole = card.changed.every((input) => made.some((change) => change.input === input));
  const reason = doubtAbout(rows, decision) ?? (whole || decision ? null : "partial");
  if (reason) return { reason, rows };
  for (const change of decided(rows, decision)) await cast.write(change);
  for (const state of done) {
    state.flags.receipts = state.flags.receipts.filter(({ key }) => key !== card.key);
    await state.save();
  }
  await updateCard(id, { state: "undone" });
  return null;
}

/**
 * @param {Table.Row[]} rows
 * @param {Decision} [decision]
 */
function doubtAbout(rows, decision) {
  const stale = decision
    ? decision.length !== rows.length || rows.some((row, index) => !sameValue(row.now, decision[index].now))
    : rows.some(isStale);
  return stale ? /** @type {const} */ ("stale") : null;
}

/**
 * @param {string} id
 * @param {Table.Card} card
 */
function jumpsQueue(id, card) {
  const changedBy = (/** @type {Table.Card} */ { parties, changed }) =>
    actorsOf({ parties: parties.filter(({ input }) => changed.includes(input)) });
  const actors = changedBy(card);
  const waiting = cardsBefore(id).filter(({ state }) => state === "waiting");
  const behind = waiting.flatMap(changedBy).some((uuid) => actors.includes(uuid));
  return behind ? /** @type {const} */ ("order") : null;
}

/**
 * @param {Table.Row[]} rows
 * @param {Decision} [decision]
 * @returns {Table.Change[]}
 */
function decided(rows, decision) {
  return rows.map(({ input, path, now, after }, index) => ({
    input,
    path,
    before: now,
    after: decision ? decision[index].to : after,
  }));
}

/**
 * @param {Cast} cast
 * @param {import("../actors/state.mjs").ActorState} state
 * @param {Table.ActorFlags["receipts"][number]} receipt
 */
async function saveWithReceipt(cast, state, receipt) {
  if (!receipt.changes.length) return;
  state.flags.receipts = [...state.flags.receipts, receipt].slice(-RECEIPTS_KEPT);
  await state.save();
  // A sheet may stop a value at its limit. Undoing must not give back more than was taken.
  const kept = await Promise.all(receipt.changes.map((change) => cast.read(change)));
  const last = (/** @type {Table.Change} */ change) =>
    change === receipt.changes.findLast(({ path }) => path === change.path);
  const limited = receipt.changes.filter(
    (change, index) => last(change) && !sameValue(change.after, kept[index]),
  );
  for (const change of limited) change.after = kept[receipt.changes.indexOf(change)] ?? null;
  if (limited.length) await state.save();
}
