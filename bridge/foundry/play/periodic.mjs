// What follows the combat tracker: durations, and the actions that the pack marks with `repeats`.

import { ensureHost, isHost } from "../link/host.mjs";
import { hostSchema } from "../link/rules.mjs";
import { notify } from "../notices.mjs";
import { label } from "../common/dom.mjs";
import { BridgeError, explain } from "../common/error.mjs";
import { clockOf, clocksOf, fightersIn, routinesOf, setClock, windClock, windClocks } from "./clocks.mjs";
import { keepTime } from "./durations.mjs";
import { whileBeginning } from "./moments.mjs";
import { perform } from "./perform.mjs";
import { inCardsTurn, inTurn } from "./queue.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */

/**
 * However the tracker is wound, nothing runs twice. Rounds that passed while the bridge was away are made up.
 * @param {Combat} combat
 */
export async function onCombatUpdate(combat) {
  const reached = combat.round ?? 0;
  if (!(await ensureHost())) return;
  await inTurn([combat.uuid], async () => {
    const played = combat.getFlag("housebook", "clocks")?.round ?? Math.max(reached - 1, 0);
    await enter(combat, Math.min(played, reached));
    for (let round = played + 1; round <= reached; round++) {
      await whileBeginning(combat, round, () => playRound(combat, round));
      await enter(combat, round);
    }
    await inCardsTurn(() => keepTime());
  }).catch(unlessEnded(combat));
}

/**
 * What fails because its combat was ended meanwhile needs no notice.
 * @param {Combat} combat
 */
export const unlessEnded = (combat) => (/** @type {unknown} */ error) =>
  game.combats.some((each) => each === combat) ? Promise.reject(error) : undefined;

/**
 * Stats that are edited by hand cancel durations, and start and stop clocks. If the bridge is away, the next round catches up.
 * @param {Actor | null} actor
 */
export async function onStatsUpdate(actor) {
  try {
    if (actor && isHost()) await inCardsTurn(() => keepTime([actor]).then(() => windClocks([actor])));
  } catch (error) {
    if (!(error instanceof BridgeError)) throw error;
  }
}

/**
 * @param {Combat} combat
 * @param {number} round
 */
const enter = (combat, round) =>
  inCardsTurn(async () => {
    if (combat.getFlag("housebook", "clocks")?.round !== round)
      await combat.setFlag("housebook", "clocks", { ...clocksOf(combat), round });
  });

/**
 * @param {Combat} combat
 * @param {number} round The one that is starting.
 */
async function playRound(combat, round) {
  await inCardsTurn(() => keepTime());
  const fighters = fightersIn(combat);
  if (!fighters.length) return;
  const schema = await hostSchema();
  const routines = routinesOf(schema, fighters);
  for (const routine of routines) {
    // Whatever is first seen now began in the round that has just ended.
    const problem = await inCardsTurn(() => windClock(schema, combat, routine, round - 1));
    if (problem)
      notify(
        "warn",
        `${label(routine.plan.action)} cannot be checked for ${routine.token.name}. ${problem.message}`,
      );
  }
  for (const { id, every, token, plan } of routines) {
    const clock = clockOf(combat, id);
    if (!clock?.next || clock.stopped || clock.next > round) continue;
    await tick(schema, { ...plan, key: `${combat.id}-${clock.since}-${round}-${id}` }, token.name);
    // The tick itself may have stopped the clock.
    await inCardsTurn(() => setClock(combat, { ...(clockOf(combat, id) ?? clock), next: round + every }));
  }
}

/**
 * One token's faulty stats must not hold up the others.
 * @param {Schema} schema
 * @param {Table.Plan} plan
 * @param {string} who
 */
async function tick(schema, plan, who) {
  try {
    await perform(schema, plan);
  } catch (error) {
    if (!(error instanceof BridgeError) || error.code === "no-bridge" || error.code === "journal") throw error;
    notify("error", `${label(plan.action)} was skipped for ${who}. ${explain(error)}`);
  }
}
