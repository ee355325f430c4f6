// Where a combat tracker stands, and what that leaves of a duration.
// An end is a place on the tracker, not a count of clicks, so winding back and forth moves none.

import { findToken } from "../actors/tokens.mjs";
import { hasBegunTurn, isLed, placeIn } from "../turns/log.mjs";

/** @typedef {{combat: Combat, round: number, turn: number}} Time The turn is -1 while the round is being begun. */

/** @type {Map<Combat, number>} */
const beginning = new Map();

/**
 * The tracker may be further on already, while the rounds that it skipped are made up.
 * @param {Combat} combat
 * @param {number} round
 * @param {() => Promise<void>} work
 */
export function whileBeginning(combat, round, work) {
  beginning.set(combat, round);
  return work().finally(() => beginning.delete(combat));
}

/**
 * @param {Table.Party[]} parties
 * @returns {Table.Moment | undefined} If any of them is in a fight.
 */
export function momentOf(parties) {
  const tokens = [...new Set(parties.map(({ token }) => token))];
  const time = timesNow().find(({ combat }) => tokens.some((token) => placeOf(combat, token) >= 0));
  if (!time) return undefined;
  const { combat, round, turn } = time;
  // With several turns in a round, an index says nothing of who is still to act.
  if (isLed(combat)) {
    const toAct = tokens.filter((token) => !hasBegunTurn(combat, token, { round, turn: 0 }));
    return { combat: combat.uuid, ...placeIn(combat, round), toAct };
  }
  return { combat: combat.uuid, round, toAct: tokens.filter((token) => placeOf(combat, token) > turn) };
}

/**
 * @param {Protocol.Lasts} lasts
 * @param {Pick<Table.Card, "parties" | "moment">} card Time counts from when it was made, however late it is applied.
 * @returns {Table.End}
 */
export function endFor({ rounds = 1, until: input }, { parties, moment }) {
  const until = input && (parties.find((party) => party.input === input)?.token ?? "");
  const ahead = until && moment?.toAct.includes(until) ? 0 : rounds;
  const since = until && moment?.turn !== undefined ? { round: moment.round, turn: moment.turn } : undefined;
  return { left: rounds, until, since, ...(moment && { combat: moment.combat, round: moment.round + ahead }) };
}

/**
 * An end as it stands now. One that no fight is counting waits for a round to begin in one of its actor's.
 * @param {Table.End} end
 * @param {Actor} actor
 * @returns {Table.End}
 */
export function endNow(end, actor) {
  const times = timesNow();
  const begun = times.find(({ combat }) => beginning.has(combat) && takesPart(actor, combat));
  const own = times.find(({ combat }) => combat.uuid === end.combat);
  // An actor may have moved on to another fight, and the old one been left open.
  if (own && (!begun || takesPart(actor, own.combat))) return { ...end, left: leftAt(own, end) };
  if (!begun || !end.left) return end;
  const taken = { ...end, combat: begun.combat.uuid, round: begun.round - 1 + end.left };
  delete taken.since;
  return { ...taken, left: leftAt(begun, taken) };
}

/**
 * Someone who has no turn in a round is waited for until that round is over.
 * @param {Time} time
 * @param {Table.End} end
 */
function leftAt(time, { until, round = 0, since = { round, turn: 0 } }) {
  if (until === undefined) return Math.max(round - time.round, 0);
  if (isLed(time.combat)) return time.round > round || hasBegunTurn(time.combat, until, since) ? 0 : 1;
  return time.round > round || (time.round === round && hasHadTurn(time, until)) ? 0 : 1;
}

/**
 * Whether a token's turn in this round has begun, or been skipped.
 * @param {Time} time
 * @param {string} token
 */
function hasHadTurn({ combat, turn }, token) {
  const place = placeOf(combat, token);
  return place >= 0 && place <= turn && !combat.turns[place].isDefeated;
}

/** @returns {Time[]} */
const timesNow = () =>
  game.combats.contents.flatMap((combat) => {
    const round = beginning.get(combat) ?? combat.round;
    return round ? { combat, round, turn: beginning.has(combat) ? -1 : (combat.turn ?? -1) } : [];
  });

/**
 * @param {Combat} combat
 * @param {string} uuid A token's. Another token of its linked actor stands for it.
 */
function placeOf(combat, uuid) {
  const tokens = combat.turns.map(({ token }) => token && findToken(token.uuid));
  const own = tokens.findIndex((token) => token?.uuid === uuid);
  const actor = findToken(uuid)?.actor.uuid;
  return own < 0 && actor ? tokens.findIndex((token) => token?.actor.uuid === actor) : own;
}

/**
 * @param {Actor} actor
 * @param {Combat} combat
 */
const takesPart = (actor, combat) => combat.turns.some(({ token }) => token?.actor?.uuid === actor.uuid);
