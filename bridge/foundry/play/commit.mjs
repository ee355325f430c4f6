// Writes a replay: to the journal, then the actors, then the cards.
// An actor's changes and their receipts are saved in one update. So an Apply or Undo that was cut short can be
// pressed again, and Undo takes back what was done, not what was meant.

import { sameValue } from "../actors/same-value.mjs";
import { ActorState } from "../actors/state.mjs";
import { findToken } from "../actors/tokens.mjs";
import { reviseCard, updateCard } from "../chat/cards.mjs";
import { mistake } from "../notices.mjs";
import { changesTo, holderOf } from "./changes.mjs";
import { noteOtherMeans, reviseTimers } from "./durations.mjs";
import { moveFollowUps } from "./follow-ups.mjs";
import { entryOf, keyOf, resolveEntry } from "./journal.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/** @typedef {import("./replay.mjs").Write} Write */
/** @typedef {import("./replay.mjs").Revision & {entry: string}} Revision With its key in the journal. */

const RECEIPTS_KEPT = 50;

/**
 * @param {Schema} schema
 * @param {Pick<import("./replay.mjs").Replay, "revisions" | "writes">} replay
 * @returns {Promise<Actor[]>} Those on the cards that were revised.
 */
export async function commit(schema, { revisions, writes }) {
  const kept = [];
  for (const revision of revisions) kept.push(await keepInJournal(revision));
  const actors = kept.flatMap(({ card }) => card.parties.flatMap(({ token }) => findToken(token)?.actor ?? []));
  const distinct = [...new Map(actors.map((actor) => [actor.uuid, actor])).values()];
  for (const actor of distinct) await saveActor(schema, new ActorState(schema, actor), kept, writes);
  // The card that was pressed comes last, so that it keeps its button until all is done.
  for (const revision of kept.toReversed()) await saveCard(schema, revision);
  return distinct;
}

/**
 * @param {import("./replay.mjs").Revision} revision
 * @returns {Promise<Revision>}
 */
async function keepInJournal(revision) {
  if (!revision.again) return { ...revision, entry: keyOf(revision.card) };
  const entry = `again-${foundry.utils.randomID()}`;
  const again = await resolveEntry(entry, revision.again.request);
  if (again.record.rules.digest !== revision.again.record.rules.digest)
    throw mistake("The rules were saved at that very moment, so nothing was changed. Try again.");
  return { ...revision, again, entry };
}

/**
 * @param {Schema} schema
 * @param {ActorState} state
 * @param {Revision[]} revisions
 * @param {Write[]} allWrites
 */
async function saveActor(schema, state, revisions, allWrites) {
  const isOwn = (/** @type {Table.Party} */ { token }) => findToken(token)?.actor.uuid === state.actor.uuid;
  const writes = allWrites.filter(({ party }) => isOwn(party));
  const old = state.flags.receipts;
  const receipts = revisions.flatMap(({ card: { key, mode, parties }, entry, changes }) => {
    const own = parties.filter(isOwn).flatMap((party) => changesTo(changes ?? [], party));
    return own.length ? [{ key, mode, entry, changes: own }] : [];
  });
  const others = old.filter(({ key }) => !revisions.some(({ card }) => card.key === key));
  if (!writes.length && !receipts.length && others.length === old.length) return;
  state.flags.receipts = [...others, ...receipts].slice(-RECEIPTS_KEPT);
  await noteOtherMeans(schema, state);
  for (const { party, path, value } of writes) await state.set(party, path, value);
  await reviseTimers(state, revisions, isOwn);
  await state.save();
  if (await noteLimits(state, revisions, writes)) await state.save();
}

/**
 * A sheet may stop a value at its limit. Undoing must not give back more than was taken.
 * @param {ActorState} state
 * @param {Revision[]} revisions Their changes are those of the receipts.
 * @param {Write[]} writes
 * @returns {Promise<boolean>} Whether a receipt was corrected.
 */
async function noteLimits(state, revisions, writes) {
  let corrected = false;
  for (const { party, path, value } of writes) {
    const held = await state.get(party, path);
    const last = revisions
      .flatMap(({ card, changes }) =>
        card.parties
          .filter((each) => holderOf(each) === holderOf(party))
          .flatMap((each) => changesTo(changes ?? [], each)),
      )
      .findLast((change) => change.path === path);
    if (sameValue(held, value) || !last || !sameValue(last.after, value)) continue;
    last.after = held ?? null;
    corrected = true;
  }
  return corrected;
}

/**
 * @param {Schema} schema
 * @param {Revision} revision
 */
async function saveCard(schema, { id, card, changes, again, entry }) {
  if (!changes) return updateCard(id, { state: "undone" });
  const state = card.state === "nothing" && !changes.length ? "nothing" : "applied";
  if (!again) return updateCard(id, { state });
  const taken = await moveFollowUps({ id, card }, (await entryOf(card)).record, again.record);
  return reviseCard(schema, id, again, { state, entry, ...taken });
}
