// What a GM can do with a card. Callers hold the cards' turn.

import { saveItems } from "../actors/items.mjs";
import { findToken } from "../actors/tokens.mjs";
import { requireCard, updateCard } from "../chat/cards.mjs";
import { mistake, reporting } from "../notices.mjs";
import { madeBy } from "./changes.mjs";
import { windClocks } from "./clocks.mjs";
import { commit } from "./commit.mjs";
import { cardName, Concerns } from "./concerns.mjs";
import { keepTime } from "./durations.mjs";
import { markFollowUp, raiseLostCauses } from "./follow-ups.mjs";
import { waitingAhead } from "./order.mjs";
import { Replay } from "./replay.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */

/**
 * @param {Schema} schema
 * @param {string} id
 * @param {{edit?: boolean, decision?: Table.Decision}} [how]
 * @returns {Promise<Table.Concern[] | null>} What the GM must see first, or null once it is applied.
 */
export async function applyCard(schema, id, { edit, decision } = {}) {
  const card = requireCard(id);
  const hasEdits = edit || decision?.values.length;
  if (card.state === "applied" && !hasEdits) return null;
  if (card.state === "applied")
    throw settledMeanwhile(card, "Your figures were not used: undo it, and edit again.");
  if (card.state === "discarded") throw settledMeanwhile(card, "Nothing was applied.");
  const concerns = new Concerns(schema, decision);
  const ahead = waitingAhead(schema, card);
  if (ahead) {
    const advice = "If you apply that one later, this one is resolved again after it.";
    concerns.raise(`An earlier card, ${cardName(schema, ahead)}, is still waiting.`, [advice]);
  }
  const replay = new Replay(schema, concerns);
  await finishSaving(card);
  await replay.apply({ id, card }, edit);
  return carryOut(schema, replay, concerns, false);
}

/**
 * @param {Schema} schema
 * @param {string} id
 * @param {{decision?: Table.Decision}} [how]
 * @returns {Promise<Table.Concern[] | null>} What the GM must see first, or null once it is undone.
 */
export async function undoCard(schema, id, { decision } = {}) {
  const card = requireCard(id);
  if (card.state !== "applied" && decision?.values.length)
    throw settledMeanwhile(card, "Your figures were not used.");
  if (card.state !== "applied") return null;
  const concerns = new Concerns(schema, decision);
  const replay = new Replay(schema, concerns);
  await finishSaving(card);
  await replay.undo({ id, card });
  return carryOut(schema, replay, concerns, true);
}

/**
 * @param {Schema} schema
 * @param {string} id
 * @param {{decision?: Table.Decision}} [how]
 * @returns {Promise<Table.Concern[] | null>} What the GM must see first, or null once it is discarded.
 */
export async function discardCard(schema, id, { decision } = {}) {
  const card = requireCard(id);
  if (card.state === "discarded") return null;
  if (card.state === "applied") throw settledMeanwhile(card, "Undo it first.");
  // An Apply that was cut short may have reached some of the actors.
  if (madeBy(card).length) throw mistake("This card is partly applied. Apply it, then undo it.");
  const concerns = new Concerns(schema, decision);
  if (card.state === "nothing") await raiseLostCauses(schema, concerns, [{ id, card, changes: null }]);
  if (!concerns.areSettled) return concerns.all;
  await updateCard(id, { state: "discarded" });
  await markFollowUp(card.followUp, false);
  return null;
}

/**
 * An Apply or Undo that was cut short may have left an item behind its actor's receipts.
 * @param {Table.Card} card
 */
async function finishSaving({ parties }) {
  for (const { actor } of parties.flatMap(({ token }) => findToken(token) ?? [])) await saveItems(actor);
}

/**
 * @param {Schema} schema
 * @param {Replay} replay
 * @param {Concerns} concerns
 * @param {boolean} isUndo
 */
async function carryOut(schema, replay, concerns, isUndo) {
  await raiseLostCauses(schema, concerns, replay.revisions);
  if (!concerns.areSettled) return concerns.all;
  const actors = await commit(schema, replay);
  await reporting(keepTime)(actors);
  await reporting(windClocks)(actors, isUndo);
  return null;
}

/**
 * @param {Table.Card} card
 * @param {string} consequence
 */
const settledMeanwhile = ({ state }, consequence) =>
  mistake(`This card has been ${state} meanwhile. ${consequence}`);
