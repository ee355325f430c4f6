// The durations that a combatant brings into a simulated fight.

import { readFlags } from "../actors/flags.mjs";
import { endsOf } from "../actors/timers.mjs";
import { findToken } from "../actors/tokens.mjs";

/** @typedef {import("./seats.mjs").Seat} Seat */

/** What waits for someone who takes no part ends as this round begins. */
const SECOND_ROUND = 2;

/**
 * As `lasts` in the method `fight`.
 * @param {Seat} seat
 * @param {{inputs: Protocol.Values}[]} does Gear that none of these uses is left out.
 * @param {Seat[]} fighting
 */
export function lastsOf(seat, does, fighting) {
  const inputs = does.flatMap((line) => Object.entries(line.inputs));
  /** @type {Protocol.Values} */
  const lasts = {};
  for (const { gear, path, history } of readFlags(seat.token.actor).timers) {
    const ends = endsOf(history).filter(({ left }) => left);
    const input = gear === undefined ? undefined : inputs.find(([, value]) => value?.name === gear)?.[0];
    if (!ends.length || (gear !== undefined && !input)) continue;
    const [until, rounds] = /** @type {[string[], number[]]} */ ([[], []]);
    for (const end of ends) {
      const actor = end.until && findToken(end.until)?.actor.uuid;
      const awaited = fighting.find(({ token }) => token.actor.uuid === actor);
      if (awaited) until.push(awaited.token.name);
      else rounds.push(end.until === undefined ? end.left : SECOND_ROUND);
    }
    lasts[input ? `${input}.${path}` : path] = { until, rounds: rounds.length ? Math.max(...rounds) : null };
  }
  return lasts;
}
