// When each repeating action is next due. A clock starts and stops with its condition, not with the round.

import { readFlags } from "../actors/flags.mjs";
import { mappedFields } from "../actors/mapping.mjs";
import { findToken } from "../actors/tokens.mjs";
import { hostSchema } from "../link/rules.mjs";
import { inputMarked } from "../selection.mjs";
import { buildRequest } from "./request.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/**
 * @typedef {object} Routine One repeating action, for one actor.
 * @property {string} id
 * @property {number} every Rounds.
 * @property {import("../actors/tokens.mjs").Figure} token
 * @property {Omit<Table.Plan, "key">} plan
 */

/**
 * Starts and stops the clocks of actors whose stats have changed. Callers hold the cards' turn.
 * @param {Actor[]} actors
 * @param {boolean} [isUndo] A clock that was stopped goes on as if it never had been.
 */
export async function windClocks(actors, isUndo = false) {
  for (const combat of game.combats.filter(({ round }) => Boolean(round))) {
    const fighters = fightersIn(combat).filter(({ actor }) => actors.some(({ uuid }) => uuid === actor.uuid));
    if (!fighters.length) continue;
    const schema = await hostSchema();
    for (const routine of routinesOf(schema, fighters))
      await windClock(schema, combat, routine, combat.round ?? 0, isUndo);
  }
}

/**
 * Brings one clock into line with its condition. Callers hold the cards' turn.
 * @param {Schema} schema
 * @param {Combat} combat
 * @param {Routine} routine
 * @param {number} round In which a condition that is new began.
 * @param {boolean} [isUndo]
 * @returns {Promise<Protocol.Problem | null>} Why the condition could not be checked.
 */
export async function windClock(schema, combat, { id, every, plan }, round, isUndo = false) {
  const { due, problem } = await schema.recall("form", await buildRequest(schema, plan));
  const old = clockOf(combat, id);
  if (!due && old && !old.stopped) await setClock(combat, { ...old, stopped: true });
  if (due && (!old?.next || old.stopped)) {
    const since = old && (isUndo || !old.stopped) ? old.since : Math.max(round, 1);
    const next = since + every * (Math.floor(Math.max(round - since, 0) / every) + 1);
    await setClock(combat, { id, since, next });
  }
  return problem;
}

/**
 * @param {Combat} combat
 * @returns {Table.Clocks}
 */
export const clocksOf = (combat) =>
  combat.getFlag("housebook", "clocks") ?? { round: Math.max((combat.round ?? 0) - 1, 0), running: [] };

/**
 * @param {Combat} combat
 * @param {string} id
 */
export const clockOf = (combat, id) => clocksOf(combat).running.find((clock) => clock.id === id);

/**
 * @param {Combat} combat
 * @param {Table.Clock} clock
 */
export function setClock(combat, clock) {
  const { round, running } = clocksOf(combat);
  const others = running.filter(({ id }) => id !== clock.id);
  return combat.setFlag("housebook", "clocks", { round, running: [...others, clock] });
}

/**
 * One token for each actor that has stats, since linked tokens share theirs.
 * @param {Combat} combat
 */
export function fightersIn(combat) {
  const tokens = combat.combatants.contents.flatMap(({ token }) => (token && findToken(token.uuid)) ?? []);
  const known = tokens.filter(({ actor }) => readFlags(actor).records.length || mappedFields(actor).length);
  return [...new Map(known.map((token) => [token.actor.uuid, token])).values()];
}

/**
 * @param {Schema} schema
 * @param {import("../actors/tokens.mjs").Figure[]} fighters
 * @returns {Routine[]}
 */
export function routinesOf(schema, fighters) {
  return fighters.flatMap((token) =>
    schema.actions.flatMap((action) => {
      const slot = inputMarked(action, "target") ?? inputMarked(action, "actor");
      if (!action.repeats || !slot) return [];
      const parties = [{ input: slot.name, token: token.uuid, record: slot.type.name ?? "" }];
      const mode = /** @type {const} */ ("public"); // As far as its token and its cause allow.
      const plan = { action: action.name, inputs: {}, parties, mode, sender: game.user.id };
      return [{ id: `${action.name}-${token.actor.uuid}`, every: action.repeats.rounds, token, plan }];
    }),
  );
}
