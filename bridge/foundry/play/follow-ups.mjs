import { owns } from "../actors/tokens.mjs";
import { mayRead } from "../chat/audience.mjs";
import { requireCard } from "../chat/cards.mjs";
import { mistake } from "../notices.mjs";
import { inputMarked } from "../selection.mjs";
import { journalEntry } from "./journal.mjs";

/**
 * What a follow-up brings with it. That is read from the journal, never from whoever pressed the button.
 * @param {Protocol.Action} action
 * @param {{card: string, index: number}} pressed
 * @param {User} sender
 * @returns {Promise<Pick<Table.Plan, "key" | "inputs" | "parties" | "seed">>}
 */
export async function followUpStart(action, { card: id, index }, sender) {
  const card = requireCard(id);
  const offer = Number.isInteger(index) && (await journalEntry(card.key)).record.follow_ups[index];
  if (!offer || offer.action !== action.name) throw mistake("That card has no such follow-up.");
  const parties = Object.entries(offer.carried).flatMap(([input, source]) =>
    card.parties.filter((party) => party.input === source).map((party) => ({ ...party, input })),
  );
  const actor = parties.find(({ input }) => input === inputMarked(action, "actor")?.name);
  const involved = (actor ? [actor] : card.parties).some(({ token }) => owns(sender, token));
  if (!sender.isGM && !(offer.to === "all" && involved && mayRead(sender, card))) {
    throw mistake("That follow-up is not yours to take.");
  }
  if (card.state !== "applied" && card.state !== "nothing")
    throw mistake("The GM must apply this card first.");
  return { key: `${card.key}-then-${index}`, inputs: offer.inputs, parties, seed: offer.seed };
}
