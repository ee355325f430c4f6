import { requireCard, updateCard } from "../chat/cards.mjs";
import { hostSchema } from "../link/rules.mjs";
import { markFollowUp } from "./follow-ups.mjs";
import { journalEntry } from "./journal.mjs";
import { perform } from "./perform.mjs";
import { inTurn } from "./queue.mjs";
import { actorsOf } from "./request.mjs";

/** @param {string} id */
export async function discardCard(id) {
  if (await markDiscarded(id)) await markFollowUp(requireCard(id).followUp, false);
}

/**
 * The same choices and dice against today's stats, in place of a card that has gone stale.
 * @param {string} id
 */
export async function resolveAgain(id) {
  const { key, parties, sender, mode, followUp, ownChoices, replaces = id, state } = requireCard(id);
  const { request, record } = await journalEntry(key);
  const schema = await hostSchema();
  if (!(await markDiscarded(id))) return;
  const kept = { ...request, seed: record.seed, parties, sender, mode, followUp, ownChoices, replaces };
  try {
    await perform(schema, { ...kept, key: `${key}-again` });
  } catch (error) {
    await updateCard(id, { state });
    throw error;
  }
}

/**
 * @param {string} id
 * @returns {Promise<boolean>} False if the card was settled first.
 */
function markDiscarded(id) {
  return inTurn(actorsOf(requireCard(id)), async () => {
    const open = ["waiting", "undone"].includes(requireCard(id).state);
    if (open) await updateCard(id, { state: "discarded" });
    return open;
  });
}
