// Actions that the pack marks with `repeats`, run from the combat tracker.

import { readFlags } from "../actors/flags.mjs";
import { mappedFields } from "../actors/mapping.mjs";
import { findToken } from "../actors/tokens.mjs";
import { callBridge } from "../link/connection.mjs";
import { ensureHost } from "../link/host.mjs";
import { hostSchema } from "../link/rules.mjs";
import { notify } from "../notices.mjs";
import { inputMarked } from "../selection.mjs";
import { label } from "../common/dom.mjs";
import { BridgeError, explain } from "../common/error.mjs";
import { perform } from "./perform.mjs";
import { inTurn } from "./queue.mjs";
import { buildRequest } from "./request.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/** @typedef {import("../actors/tokens.mjs").Figure} Figure */

/**
 * Plays each round once, however the tracker is wound. Rounds that passed while the bridge was away are made up.
 * @param {Combat} combat
 */
export async function onCombatUpdate(combat) {
  const reached = combat.round ?? 0;
  if (!(await ensureHost())) return;
  await inTurn([combat.uuid], async () => {
    let clocks = combat.getFlag("housebook", "clocks");
    if (!clocks)
      await combat.setFlag(
        "housebook",
        "clocks",
        (clocks = { round: Math.max(reached - 1, 0), running: [] }),
      );
    for (let round = clocks.round + 1; round <= reached; round++) {
      clocks = { round, running: await playRound(combat, round, clocks.running) };
      await combat.setFlag("housebook", "clocks", clocks);
    }
  });
}

/**
 * @param {Combat} combat
 * @param {number} round The one that is starting.
 * @param {Table.Clocks["running"]} clocks
 * @returns {Promise<Table.Clocks["running"]>} The clocks that still run.
 */
async function playRound(combat, round, clocks) {
  const running = [];
  for (const token of fightersWithStats(combat)) {
    const schema = await hostSchema();
    for (const action of schema.actions.filter(({ repeats }) => repeats)) {
      const id = `${action.name}-${token.actor.uuid}`;
      const plan = planFor(action, token, `${combat.id}-${round}-${id}`);
      if (!plan || !(await isDue(schema, plan, token))) continue;
      // Whatever is first seen now began in the round that has just ended.
      const since = clocks.find((clock) => clock.id === id)?.since ?? Math.max(round - 1, 1);
      running.push({ id, since });
      if (round > since && (round - since) % (action.repeats?.rounds ?? 1) === 0)
        await tick(schema, plan, token);
    }
  }
  return running;
}

/**
 * One token for each actor, since linked tokens share their stats.
 * @param {Combat} combat
 */
function fightersWithStats(combat) {
  const tokens = combat.combatants.contents.flatMap(({ token }) => (token && findToken(token.uuid)) ?? []);
  const known = tokens.filter(({ actor }) => readFlags(actor).records.length || mappedFields(actor).length);
  return new Map(known.map((token) => [token.actor.uuid, token])).values();
}

/**
 * @param {Protocol.Action} action
 * @param {Figure} token
 * @param {string} key
 * @returns {Table.Plan | undefined}
 */
function planFor(action, token, key) {
  const slot = inputMarked(action, "target") ?? inputMarked(action, "actor");
  const parties = [{ input: slot?.name ?? "", token: token.uuid, record: slot?.type.name ?? "" }];
  const mode = token.hidden ? "blind" : "public";
  return slot && { key, action: action.name, inputs: {}, parties, mode, sender: game.user.id };
}

/**
 * @param {Schema} schema
 * @param {Table.Plan} plan
 * @param {Figure} token
 */
async function isDue(schema, plan, token) {
  const { due, problem } = await callBridge("form", await buildRequest(schema, plan));
  if (problem)
    notify("warn", `${label(plan.action)} cannot be checked for ${token.name}. ${problem.message}`);
  return due;
}

/**
 * One token's faulty stats must not hold up the others.
 * @param {Schema} schema
 * @param {Table.Plan} plan
 * @param {Figure} token
 */
async function tick(schema, plan, token) {
  try {
    await perform(schema, plan);
  } catch (error) {
    if (!(error instanceof BridgeError) || error.code === "no-bridge" || error.code === "journal")
      throw error;
    notify("error", `${label(plan.action)} was skipped for ${token.name}. ${explain(error)}`);
  }
}
