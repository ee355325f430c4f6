// The turns that a combat has had. Every browser gets this flag, so it holds no figures but the tracker's own.

import { findToken } from "../actors/tokens.mjs";
import { mistake } from "../notices.mjs";

const VERSION = 1;
const ROUNDS_KEPT = 20;

export const runsTurns = () => game.settings.get("housebook", "runTurns");

/**
 * @param {Combat} combat
 * @returns {Tracker.Log} A copy.
 */
export function readLog(combat) {
  const stored = combat.getFlag("housebook", "turns");
  if (stored && stored.version > VERSION)
    throw mistake("This combat was saved by a newer Housebook. Update the module to go on with it.");
  return structuredClone(stored ?? { version: VERSION, rounds: [], joined: [] });
}

/**
 * @param {Combat} combat
 * @param {Tracker.Log} log
 */
export async function saveLog(combat, log) {
  const kept = { ...log, rounds: log.rounds.slice(-ROUNDS_KEPT) };
  if (JSON.stringify(kept) !== JSON.stringify(readLog(combat))) await combat.setFlag("housebook", "turns", kept);
}

/** @param {Combat} combat */
const roundsOf = (combat) => combat.getFlag("housebook", "turns")?.rounds ?? [];

/**
 * Whether the rules, and not Foundry, say who is next.
 * @param {Combat} combat
 */
export const isLed = (combat) => runsTurns() && roundsOf(combat).length > 0;

/**
 * Whether the tracker stands before the round that the stats are of.
 * @param {Combat} combat
 */
export const isLookingBack = (combat) =>
  isLed(combat) && roundsOf(combat).some(({ number }) => number > (combat.round ?? 0));

/**
 * @param {Combat} combat
 * @param {number | null} [round]
 */
export const roundOf = (combat, round = combat.round) => roundsOf(combat).find(({ number }) => number === round);

/**
 * @param {Combat} combat
 * @returns {Tracker.Place}
 */
export const placeIn = (combat, round = combat.round ?? 0) => ({
  round,
  turn: roundOf(combat, round)?.turns.length ?? 0,
});

/** @param {Tracker.Round | undefined} round */
export function turnInHand(round) {
  const last = round?.turns.at(-1);
  return last?.over ? undefined : last;
}

/**
 * Another token of a linked actor stands for it.
 * @param {Combat} combat
 * @param {string} id A combatant's.
 * @param {string} token
 */
export function isToken(combat, id, token) {
  const actor = findToken(token)?.actor.uuid;
  return Boolean(actor) && combat.combatants.get(id)?.token?.actor?.uuid === actor;
}

/**
 * @param {Combat} combat
 * @param {string} token
 * @param {Tracker.Place} since
 */
export function hasBegunTurn(combat, token, since) {
  return roundsOf(combat)
    .filter(({ number }) => number >= since.round)
    .flatMap(({ number, turns }) => turns.slice(number === since.round ? since.turn : 0))
    .some(({ id }) => isToken(combat, id, token));
}
