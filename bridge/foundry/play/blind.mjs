// Whether anyone is asked to choose depends on the roll, and some faults show only then. So a player who rolls blind is
// answered before the dice are thrown, and hears nothing afterwards.

import { callBridge } from "../link/connection.mjs";
import { notify } from "../notices.mjs";
import { explain } from "../common/error.mjs";
import { beginFollowUp, markFollowUp } from "./follow-ups.mjs";
import { perform } from "./perform.mjs";
import { buildRequest } from "./request.mjs";

/**
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {Table.Plan} plan Its `message` is the id that the card will have.
 * @param {User} player
 * @param {(result: unknown) => void} answerEarly
 */
export async function performBlind(schema, plan, player, answerEarly) {
  // Refusals are still the player's to hear. They are looked for under dice that are then thrown away.
  await callBridge("questions", { ...(await buildRequest(schema, { ...plan, seed: undefined })), asked: [] });
  await beginFollowUp(plan);
  answerEarly(plan.message);
  try {
    await perform(schema, plan);
  } catch (error) {
    notify("error", `${player.name}'s blind roll failed, and they have not been told. ${explain(error)}`);
    await markFollowUp(plan.followUp, false);
  }
  return plan.message;
}
