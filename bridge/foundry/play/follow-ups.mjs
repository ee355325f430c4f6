import { sameValue } from "../actors/same-value.mjs";
import { owns } from "../actors/tokens.mjs";
import { mayRead } from "../chat/audience.mjs";
import { cardIn, findCard, requireCard, updateCard } from "../chat/cards.mjs";
import { mistake } from "../notices.mjs";
import { inputMarked } from "../selection.mjs";
import { cardName } from "./concerns.mjs";
import { entryOf, findEntry, keyOf } from "./journal.mjs";
import { cardsInOrder, counts } from "./order.mjs";

/**
 * What a follow-up brings with it. That is read from the journal, never from whoever pressed the button.
 * @param {Protocol.Action} action
 * @param {{card: string, index: number}} pressed
 * @param {User} sender
 * @returns {Promise<Pick<Table.Plan, "key" | "inputs" | "parties" | "seed">>}
 */
export async function followUpStart(action, { card: id, index }, sender) {
  const card = requireCard(id);
  const offer = Number.isInteger(index) && (await entryOf(card)).record.follow_ups[index];
  if (!offer || offer.action !== action.name) throw mistake("That card has no such follow-up.");
  const parties = Object.entries(offer.carried).flatMap(([input, source]) =>
    card.parties.filter((party) => party.input === source).map((party) => ({ ...party, input })),
  );
  const actor = parties.find(({ input }) => input === inputMarked(action, "actor")?.name);
  const involved = (actor ? [actor] : card.parties).some(({ token }) => owns(sender, token));
  if (!sender.isGM && !(offer.to === "all" && involved && mayRead(sender, card))) {
    throw mistake("That follow-up is not yours to take.");
  }
  if (card.state !== "applied" && card.state !== "nothing") throw mistake("The GM must apply this card first.");
  const key = `${card.key}-then-${index}.${card.retakes}`;
  // A blind one is marked before it has a card, and is sent again if the host reloads meanwhile.
  const isUnderWay = card.begun?.includes(key) && !findCard(key);
  if (card.taken.includes(index) && !isUnderWay) throw mistake("That follow-up has already been taken.");
  return { key, inputs: offer.inputs, parties, seed: offer.seed };
}

/**
 * Marks a follow-up as taken, or gives it back so that it can be aimed better.
 * @param {Table.Order["followUp"]} followUp
 * @param {boolean} isTaken
 */
export async function markFollowUp(followUp, isTaken) {
  const card = followUp && cardIn(game.messages.get(followUp.card));
  if (!card) return;
  const others = card.taken.filter((index) => index !== followUp.index);
  await updateCard(
    followUp.card,
    isTaken ? { taken: [...others, followUp.index] } : { taken: others, retakes: card.retakes + 1 },
  );
}

/**
 * Marks a follow-up as taken before it is resolved, so that its button does not tell how long that took.
 * @param {Table.Plan} plan
 */
export async function beginFollowUp({ followUp, key }) {
  if (followUp) await updateCard(followUp.card, { begun: [...(requireCard(followUp.card).begun ?? []), key] });
  await markFollowUp(followUp, true);
}

/**
 * Keeps follow-ups with their buttons when a card is resolved again, and its offers may have moved.
 * @param {import("./order.mjs").Posted} posted
 * @param {Protocol.Outcome} old
 * @param {Protocol.Outcome} fresh
 * @returns {Promise<Pick<Table.Card, "taken" | "retakes">>} For the card itself.
 */
export async function moveFollowUps({ id, card: { taken, retakes } }, old, fresh) {
  // An offer's seed comes from its rule and its target, so it tells one offer from another.
  const [was, is] = [old, fresh].map(({ follow_ups }) => follow_ups.map(({ seed }) => seed));
  if (String(was) === String(is)) return { taken, retakes };
  const still = taken.map((index) => is.indexOf(was[index]));
  for (const child of followUpsOf(id)) {
    const index = is.indexOf((await findEntry(keyOf(child.card)))?.record.seed ?? NaN);
    await updateCard(child.id, { followUp: { card: id, index } });
    still.push(index);
  }
  // An offer's key holds its index, which may now be another's.
  return { taken: [...new Set(still)].filter((index) => index >= 0), retakes: retakes + 1 };
}

/**
 * Only the GM knows whether a follow-up stands without its cause: a bandage does, and the splash of a shot does not.
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {import("./concerns.mjs").Concerns} concerns
 * @param {import("./replay.mjs").Revision[]} revisions The first is of the card that was pressed.
 */
export async function raiseLostCauses(schema, concerns, revisions) {
  const [{ card: pressed, changes: made }] = revisions;
  const cause = made && pressed.followUp && cardIn(game.messages.get(pressed.followUp.card));
  if (cause) {
    const how = await lapseOf(pressed, counts(cause) ? (await findEntry(keyOf(cause)))?.record : null);
    if (how) concerns.raise(`This card followed from ${cardName(schema, cause)}, ${how}.`);
  }
  const stands = (/** @type {import("./order.mjs").Posted} */ { id, card }) =>
    card.state === "applied" && !revisions.some((each) => each.id === id && !each.changes);
  for (const { id, card, changes, again } of revisions) {
    for (const { card: child } of followUpsOf(id).filter(stands)) {
      const how = await lapseOf(child, changes && again?.record);
      const advice = "It stays applied. Undo it too, if it should not count.";
      if (how) concerns.raise(`${cardName(schema, child)} followed from ${cardName(schema, card)}, ${how}.`, [advice]);
    }
  }
}

/** @param {string} id */
const followUpsOf = (id) =>
  cardsInOrder().filter(({ card }) => card.followUp?.card === id && card.state !== "discarded");

/**
 * @param {Table.Card} child
 * @param {Protocol.Outcome | null | undefined} cause Null if that does not count, and undefined if nothing new is known.
 */
async function lapseOf(child, cause) {
  if (cause === null) return "which no longer counts";
  const entry = cause && (await findEntry(keyOf(child)));
  if (!cause || !entry) return "";
  const offer = cause.follow_ups.find(({ seed }) => seed === entry.record.seed);
  if (!offer) return "which no longer offers it";
  const given = Object.keys(offer.inputs).filter((name) => !(name in offer.carried));
  const isSame = given.every((name) => sameValue(offer.inputs[name], entry.request.inputs[name]));
  return isSame ? "" : "which now offers it with other figures";
}
