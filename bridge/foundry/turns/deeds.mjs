// What cards have to do with turns.

import { trueName } from "../actors/tokens.mjs";
import { cardIn } from "../chat/cards.mjs";
import { loadSchema } from "../link/rules.mjs";
import { notify } from "../notices.mjs";
import { cardsInOrder } from "../play/order.mjs";
import { partiesOf } from "../play/request.mjs";
import { inputMarked } from "../selection.mjs";
import { isToken, roundOf } from "./log.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */

/**
 * @param {Schema} schema
 * @param {Table.Card} card
 * @returns {Table.Party | undefined}
 */
export function doerOf(schema, card) {
  const action = schema.actions.find(({ name }) => name === card.action);
  return action && partiesOf(card, inputMarked(action, "actor"))[0];
}

/**
 * An action that changes nothing of its doer's is free, and anyone may take it at any time.
 * @param {Schema} schema
 * @param {Table.Card} card
 */
function payerOf(schema, card) {
  const doer = doerOf(schema, card);
  const isOpening = card.action === schema.description.turns?.opened_by.action;
  return doer && !isOpening && card.changed.includes(doer.input) ? doer : undefined;
}

/**
 * @param {Schema} schema
 * @param {Table.Card} card
 */
const isDeed = (schema, card) => ["waiting", "applied"].includes(card.state) && Boolean(payerOf(schema, card));

/**
 * The cards that were paid for in a turn by the one whose turn it was, and that wait or have been applied.
 * @param {Schema} schema
 * @param {Combat} combat
 * @param {Tracker.Place} place
 */
export function deedsAt(schema, combat, { round, turn }) {
  const id = roundOf(combat, round)?.turns[turn - 1]?.id ?? "";
  return cardsInOrder()
    .map(({ card }) => card)
    .filter(({ moment }) => moment?.combat === combat.uuid && moment.round === round && moment.turn === turn)
    .filter((card) => isDeed(schema, card) && isToken(combat, id, payerOf(schema, card)?.token ?? ""));
}

/**
 * Whether anyone has paid for an action in a later round, by a card that waits or has been applied.
 * @param {Schema} schema
 * @param {Combat} combat
 * @param {number} round
 */
export const isPlayedAfter = (schema, combat, round) =>
  cardsInOrder().some(
    ({ card }) =>
      card.moment?.combat === combat.uuid && card.moment.turn && card.moment.round > round && isDeed(schema, card),
  );

/**
 * Tells the GMs and whoever acted. It does not say whose turn it is, as that may be someone hidden.
 * @param {ChatMessage} message
 */
export async function warnIfOutOfTurn(message) {
  const card = cardIn(message);
  const combat = game.combats.find(({ uuid }) => uuid === card?.moment?.combat);
  if (!card?.moment?.turn || !combat || card.followUp) return;
  if (!game.user.isGM && card.sender !== game.user.id) return;
  const schema = await loadSchema();
  const payer = payerOf(schema, card);
  if (!payer || !combat.combatants.some(({ id }) => isToken(combat, id ?? "", payer.token))) return;
  const [first] = deedsAt(schema, combat, { round: card.moment.round, turn: card.moment.turn });
  if (first?.key !== card.key) notify("warn", `${trueName(payer)} acted out of turn. The card stands.`);
}
