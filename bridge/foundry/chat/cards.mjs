// Cards as chat messages. The host is their author, so no player can edit one.

import { findToken } from "../actors/tokens.mjs";
import { mistake } from "../notices.mjs";
import { changesOf } from "../play/changes.mjs";
import { el, label } from "../common/dom.mjs";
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

/**
 * The cards ahead of this one. One that was resolved again keeps the place of the card that it replaced.
 * @param {string} id
 */
export function cardsBefore(id) {
  const messages = game.messages.contents;
  const places = new Map(messages.map((message, place) => [message.id, place]));
  const placeOf = (/** @type {ChatMessage | undefined} */ message) =>
    places.get(cardIn(message)?.replaces ?? "") ?? places.get(message?.id ?? "") ?? 0;
  const own = placeOf(game.messages.get(id));
  return messages.filter((message) => placeOf(message) < own).flatMap((message) => cardIn(message) ?? []);
}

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
 */
export async function postCard(schema, plan, entry) {
  const { key, action, parties, sender, followUp, ownChoices, replaces } = plan;
  const seen = summarize(schema.action(action), plan, entry);
  const mode = schema.action(action).repeats && isNoNews(seen, plan) ? "blind" : plan.mode;
  const summary = mode === "blind" ? null : seen;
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
    ownChoices,
    replaces,
  };
  const data = {
    // Foundry would turn a name such as [[/r 1d6]] in here into a link, so the card is drawn from its flag.
    content: el("p", {}, `${label(action)}. Turn on the Housebook module to read this card.`).outerHTML,
    speaker: { alias: summary?.actor?.name ?? "Housebook" },
    rolls: foundryRolls(summary?.rolls ?? []),
    flags: { housebook: { card } },
    ...audienceOf(card),
  };
  const message = await CONFIG.ChatMessage.documentClass.create(data, creationOptions(mode));
  if (!message?.id) throw mistake("Another module stopped the card from being posted.");
  return message.id;
}

/**
 * An empty card each round would only tell players how long something secret lasts.
 * @param {Table.Summary} summary
 * @param {Table.Plan} plan
 */
function isNoNews({ results, targets, rolls, messages, offers }, { parties }) {
  const shown = [results, ...targets.map((target) => target.results), rolls, messages, offers];
  return !shown.flat().length && !parties.some(({ token }) => findToken(token)?.actor.hasPlayerOwner);
}
