// Cards as chat messages. The host is their author, so no player can edit one.

import { mistake } from "../notices.mjs";
import { changesOf } from "../play/changes.mjs";
import { el, label } from "../shared/dom.mjs";
import { audienceOf, creationOptions } from "./audience.mjs";
import { foundryRolls } from "./dice.mjs";
import { summarize } from "./summary.mjs";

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

/** @param {string} id */
export function cardsBefore(id) {
  const messages = game.messages.contents;
  const place = messages.findIndex((message) => message.id === id);
  return messages.slice(0, place).flatMap((message) => cardIn(message) ?? []);
}

/**
 * @param {string} id
 * @param {Partial<Table.Card>} changes
 */
export const updateCard = (id, changes) =>
  game.messages.get(id)?.setFlag("housebook", "card", { ...requireCard(id), ...changes });

/**
 * @param {import("../shared/schema.mjs").Schema} schema
 * @param {Table.Plan} plan
 * @param {Table.Resolved} entry
 */
export async function postCard(schema, plan, entry) {
  const { key, action, parties, sender, mode, followUp } = plan;
  const summary = mode === "blind" ? null : summarize(schema.action(action), plan, entry);
  const changed = [...new Set(changesOf(plan, entry.record).map(({ input }) => input))];
  const state = changed.length ? "waiting" : "nothing";
  /** @type {Table.Card} */
  const card = {
    version: VERSION,
    key,
    action,
    parties,
    sender,
    mode,
    summary,
    state,
    changed,
    taken: [],
    retakes: 0,
    followUp,
  };
  const data = {
    // Foundry would turn a name such as [[/r 1d6]] in here into a link, so the card is drawn from its flag.
    content: el("p", {}, `${label(action)}. Turn on the Housebook module to read this card.`).outerHTML,
    speaker: { alias: summary?.actor ?? "Housebook" },
    rolls: foundryRolls(summary?.rolls ?? []),
    flags: { housebook: { card } },
    ...audienceOf(card),
  };
  const message = await CONFIG.ChatMessage.documentClass.create(data, creationOptions(mode));
  if (!message?.id) throw mistake("Another module stopped the card from being posted.");
  return message.id;
}
