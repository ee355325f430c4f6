// Cards as chat messages. The host is their author, so no player can edit one.

import { mistake } from "../notices.mjs";
import { changesOf } from "../play/changes.mjs";
import { momentOf } from "../play/moments.mjs";
import { el, label } from "../common/dom.mjs";
import { audienceOf, creationOptions } from "./audience.mjs";
import { foundryRolls } from "./dice.mjs";
import { disclose } from "./disclosure.mjs";

const VERSION = 1;

/**
 * A player can post a message that looks like a card. It is not treated as one.
 * @param {ChatMessage | undefined} message
 */
export function cardIn(message) {
  const card = message?.author?.isGM ? message.getFlag("housebook", "card") : undefined;
  return card?.version === VERSION ? card : undefined;
}

/** @param {string} id */
export function requireCard(id) {
  const card = cardIn(game.messages.get(id));
  if (!card) throw mistake("That card is no longer in the chat.");
  return card;
}

/** @param {string} key */
export const findCard = (key) => game.messages.find((message) => cardIn(message)?.key === key)?.id;

/**
 * @param {string} id
 * @param {Partial<Table.Card>} changes
 */
export const updateCard = (id, changes) =>
  game.messages.get(id)?.update(/** @type {object} */ ({ "flags.housebook.card": changes }));

/**
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {Table.Plan} plan
 * @param {Table.Resolved} entry
 * @param {boolean} isBehind An earlier card waits, so this one may yet have changes to make.
 */
export async function postCard(schema, plan, entry, isBehind) {
  const { key, action, parties, sender, followUp, ownChoices, brief } = plan;
  const face = await faceOf(schema, plan, entry);
  const state = face.card.changed.length || isBehind ? "waiting" : "nothing";
  /** @type {Table.Card} */
  const card = {
    version: VERSION,
    key,
    action,
    parties,
    sender,
    state,
    taken: [],
    retakes: 0,
    followUp,
    ownChoices,
    brief,
    moment: momentOf(parties),
    ...face.card,
  };
  const data = {
    // Foundry would turn a name such as [[/r 1d6]] in here into a link, so the card is drawn from its flag.
    content: el("p", {}, `${label(action)}. Turn on the Housebook module to read this card.`).outerHTML,
    flags: { housebook: { card } },
    ...face.message,
    ...(plan.message && !game.messages.get(plan.message) && { _id: plan.message }),
  };
  const message = await CONFIG.ChatMessage.documentClass.create(data, { ...creationOptions(card), keepId: true });
  if (!message?.id) throw mistake("Another module stopped the card from being posted.");
  return message.id;
}

/**
 * Shows a card's new outcome, in its old place.
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {string} id
 * @param {Table.Resolved} entry
 * @param {Partial<Table.Card>} changes
 */
export async function reviseCard(schema, id, entry, changes) {
  const face = await faceOf(schema, requireCard(id), entry);
  const update = { ...face.message, "flags.housebook.card": { ...face.card, ...changes } };
  await game.messages.get(id)?.update(/** @type {object} */ (update));
}

/**
 * All of a card and its message that depends on the outcome, or on who may see it today.
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {Table.Plan | Table.Card} plan
 * @param {Table.Resolved} entry
 */
async function faceOf(schema, plan, entry) {
  const { mode, summary } = await disclose(schema, plan, entry);
  const changed = [...new Set(changesOf(plan, entry.record).map(({ input }) => input))];
  return {
    card: { mode, summary, changed },
    message: {
      speaker: { alias: summary?.actor?.name ?? "Housebook" },
      rolls: foundryRolls(summary?.rolls ?? []),
      ...audienceOf({ mode, summary, sender: plan.sender }),
    },
  };
}
