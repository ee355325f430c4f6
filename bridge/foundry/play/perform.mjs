import { findCard, postCard, requireCard } from "../chat/cards.mjs";
import { notify } from "../notices.mjs";
import { explain } from "../common/error.mjs";
import { applyCard } from "./apply.mjs";
import { cardName } from "./concerns.mjs";
import { findEntry, resolveEntry } from "./journal.mjs";
import { waitingAhead } from "./order.mjs";
import { withAnswers } from "./questions.mjs";
import { inCardsTurn, inTurn } from "./queue.mjs";
import { buildRequest } from "./request.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */

/**
 * Asks the targets, resolves, and posts the card. A key that comes again picks up where it left off.
 * @param {Schema} schema
 * @param {Table.Plan} plan
 * @returns {Promise<string>} The id of the card's chat message.
 */
export function perform(schema, plan) {
  return inTurn([plan.key], async () => {
    const posted = findCard(plan.key);
    if (posted) return posted;
    const kept = await findEntry(plan.key);
    // Nobody else waits for a player who is making up their mind: the stats are read again afterwards.
    const answered = kept ? plan : await withAnswers(schema, plan);
    return inCardsTurn(async () => {
      const entry = kept ?? (await resolveEntry(plan.key, await buildRequest(schema, answered)));
      const id = await postCard(schema, plan, entry, Boolean(waitingAhead(schema, plan)));
      if (game.settings.get("housebook", "autoApply")) await applyUnasked(schema, id);
      return id;
    });
  });
}

/**
 * The action has happened by now. Were a failure passed on, its player would take it again.
 * @param {Schema} schema
 * @param {string} id
 */
async function applyUnasked(schema, id) {
  const card = requireCard(id);
  if (card.state !== "waiting") return;
  const why = await applyCard(schema, id).then((concerns) => concerns?.[0].text, explain);
  if (why) notify("warn", `${cardName(schema, card)} was not applied automatically. ${why}`);
}
