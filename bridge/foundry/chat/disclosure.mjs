// Decides what players may know of an action, going by the tokens as they are now.

import { withField } from "../actors/fields.mjs";
import { readFlags } from "../actors/flags.mjs";
import { believedValues } from "../actors/secrets.mjs";
import { findToken, isHidden, owns } from "../actors/tokens.mjs";
import { callBridge } from "../link/connection.mjs";
import { summarize } from "./summary.mjs";
import { withoutHidden } from "./unhidden.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/** @typedef {Pick<Table.Plan, "action" | "parties" | "mode" | "sender" | "ownChoices">} Deed */

/** @type {Table.Mode[][]} A repeat takes the first mode of the first list that it would give away. */
const SECRET_MODES = [["blind"], ["private", "self", "blind"]];

/**
 * @param {Schema} schema
 * @param {Deed} plan
 * @param {Table.Resolved} entry
 * @returns {Promise<Pick<Table.Card, "mode" | "summary">>} Without a summary, the card is for GMs alone.
 */
export async function disclose(schema, plan, entry) {
  const { mode, parties } = plan;
  const action = schema.action(plan.action);
  if (mode === "blind" || (action.repeats && mode !== "public")) return { mode, summary: null };
  const summary = summarize(action, plan, entry);
  if (action.repeats) {
    for (const modes of SECRET_MODES)
      if (await givesAway(schema, plan, entry, modes)) return { mode: modes[0], summary: null };
    if (isNoNews(summary, plan)) return { mode, summary: null };
  }
  if (!parties.some(isHidden)) return { mode, summary };
  if (!parties.every(isHidden)) return { mode, summary: await withoutHidden(action, plan, entry) };
  return isPlayersOwn(plan) ? { mode: "private", summary } : { mode, summary: null };
}

/** @param {Deed} plan */
function isPlayersOwn({ sender, parties }) {
  const user = game.users.get(sender);
  return user && !user.isGM && parties.every(({ token }) => owns(user, token));
}

/**
 * An empty card each round would only tell players how long something secret lasts.
 * @param {Table.Summary} summary
 * @param {Deed} plan
 */
function isNoNews({ results, targets, rolls, messages, offers }, { parties }) {
  const shown = [results, ...targets.map((target) => target.results), rolls, messages, offers];
  return !shown.flat().length && !parties.some(({ token }) => findToken(token)?.actor.hasPlayerOwner);
}

/**
 * Whether a repeat's card would be missing or read otherwise, had the rolls of these modes never happened.
 * @param {Schema} schema
 * @param {Deed} plan
 * @param {Table.Resolved} entry
 * @param {Table.Mode[]} modes
 */
async function givesAway(schema, plan, entry, modes) {
  const [{ input, token, record }] = plan.parties;
  const actor = findToken(token)?.actor;
  const believed = actor ? [...believedValues(readFlags(actor), modes)] : [];
  if (!believed.length) return false;
  const request = { ...structuredClone(entry.request), seed: entry.record.seed };
  for (const [path, value] of believed.filter(([field]) => schema.field(record, field)))
    request.inputs[input] = await withField(schema, record, request.inputs[input], path, value);
  const card = (/** @type {Protocol.Outcome} */ outcome) =>
    JSON.stringify(summarize(schema.action(plan.action), plan, { request, record: outcome }));
  try {
    const { due } = await callBridge("form", request);
    return !due || card(await callBridge("preview", request)) !== card(entry.record);
  } catch {
    return true; // When in doubt, it stays with the GM.
  }
}
