// Cards count in the order of the chat, whenever they are applied.

import { findToken, receiptOn } from "../actors/tokens.mjs";
import { cardIn } from "../chat/cards.mjs";
import { inputMarked } from "../selection.mjs";
import { holderOf } from "./changes.mjs";
import { partiesOf } from "./request.mjs";

/** @typedef {{id: string, card: Table.Card}} Posted */

/** @param {Table.Card} card */
export const counts = ({ state }) => state === "applied" || state === "nothing";

/**
 * The cards after this one that count.
 * @param {Posted} posted
 */
export function cardsAfter({ id, card }) {
  const all = cardsInOrder();
  const later = all.slice(all.findIndex((each) => each.id === id) + 1);
  return later.filter((each) => counts(each.card) && !wentFirst(each.card, card));
}

/**
 * The first earlier card that still waits, and is aimed at one of the same targets.
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {Pick<Table.Card, "key" | "action" | "parties">} card It need not be posted yet.
 */
export function waitingAhead(schema, card) {
  const targets = targetsOf(schema, card).map(holderOf);
  for (const { card: other } of cardsInOrder()) {
    if (other.key === card.key) break;
    if (other.state === "waiting" && targetsOf(schema, other).some((each) => targets.includes(holderOf(each))))
      return other;
  }
  return undefined;
}

/**
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {Pick<Table.Card, "action" | "parties">} card
 */
export function targetsOf(schema, card) {
  const action = schema.actions.find(({ name }) => name === card.action);
  return action ? partiesOf(card, inputMarked(action, "target")) : [];
}

/** @returns {Posted[]} A card that version 1.0 posted in place of another has that one's place. */
export function cardsInOrder() {
  const messages = game.messages.contents;
  const places = new Map(messages.map(({ id }, place) => [id, place]));
  const posted = messages.flatMap((message, place) => {
    const card = cardIn(message);
    return card ? [{ id: message.id, card, place: places.get(card.replaces ?? "") ?? place }] : [];
  });
  return posted.sort((a, b) => a.place - b.place);
}

/**
 * Version 1.0 wrote a card's changes on top of whatever was there, so the order of its receipts is the true one.
 * @param {Table.Card} later
 * @param {Table.Card} card
 */
function wentFirst(later, card) {
  return card.parties.some(({ token }) => {
    const [theirs, own] = [later, card].map(({ key }) => receiptOn(token, key));
    if (!theirs || !own || theirs.entry || own.entry) return false;
    const keys =
      findToken(token)
        ?.actor.getFlag("housebook", "state")
        .receipts.map(({ key }) => key) ?? [];
    return keys.indexOf(later.key) < keys.indexOf(card.key);
  });
}
