import { owns } from "../actors/tokens.mjs";
import { mayRead } from "../chat/audience.mjs";
import { cardIn, findCard, requireCard, updateCard } from "../chat/cards.mjs";
import { mistake } from "../notices.mjs";
import { inputMarked } from "../selection.mjs";
import { entryOf } from "./journal.mjs";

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
 * Which follow-ups stay taken when a card is resolved again, and its offers may have moved.
 * @param {Table.Card} card
 * @param {Protocol.Outcome} old
 * @param {Protocol.Outcome} fresh
 * @returns {Pick<Table.Card, "taken" | "retakes">}
 */
export function takenAfter({ taken, retakes }, old, fresh) {
  // An offer's seed comes from its rule and its target, so it tells one offer from another.
  const [was, is] = [old, fresh].map(({ follow_ups }) => follow_ups.map(({ seed }) => seed));
  if (String(was) === String(is)) return { taken, retakes };
  const moved = taken.map((index) => is.indexOf(was[index])).filter((index) => index >= 0);
  // An offer's key holds its index, which may now be another's.
  return { taken: moved, retakes: retakes + 1 };
}
