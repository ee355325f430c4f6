// A combat's combatants, as the bridge is asked about them.

import { knownFields } from "../actors/fields.mjs";
import { ActorState } from "../actors/state.mjs";
import { findToken } from "../actors/tokens.mjs";
import { callBridge } from "../link/connection.mjs";
import { inCardsTurn } from "../play/queue.mjs";
import { withoutWhatItsEntryWears } from "../play/request.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/** @typedef {{id: string, combatant: Combatant, token: import("../actors/tokens.mjs").Figure}} Seat */
/**
 * @typedef {object} Fight What the host works on.
 * @property {Combat} combat
 * @property {Schema} schema
 * @property {Protocol.Turns} rules
 * @property {Tracker.Log} log
 */

/**
 * Those who have a token and are not marked as defeated. Linked tokens share their stats, and so one seat.
 * @param {Combat} combat
 * @returns {Seat[]}
 */
export function seatsIn(combat) {
  const seats = combat.combatants.contents.flatMap((combatant) => {
    const token = combatant.token && findToken(combatant.token.uuid);
    return token && !combatant.isDefeated ? [{ id: combatant.id ?? "", combatant, token }] : [];
  });
  return seats.filter((seat) => seat === seats.find(({ token }) => token.actor.uuid === seat.token.actor.uuid));
}

/** @param {Seat} seat */
export const isUnseen = ({ combatant, token }) => combatant.hidden || token.hidden;

/**
 * @param {Schema} schema
 * @param {import("../actors/tokens.mjs").Figure} token
 * @param {import("../actors/state.mjs").Part} part
 */
export async function statsOf(schema, token, part) {
  const own = await new ActorState(schema, token.actor).values(part);
  const values = await withoutWhatItsEntryWears(schema, token.actor, part, own);
  return knownFields(schema, part.record, { ...values, name: part.gear ?? token.name });
}

/**
 * @param {Fight} fight
 * @param {Tracker.Round} round
 * @param {Seat[]} [opening] Those to begin the round for, in place of asking about everyone.
 * @returns {Promise<Protocol.NextTurn>}
 */
export function askWhoIsNext({ combat, schema, rules }, round, opening) {
  return inCardsTurn(async () => {
    const combatants = await Promise.all(
      (opening ?? seatsIn(combat)).map(async ({ id, token }) => ({
        id,
        stats: await statsOf(schema, token, { record: rules.record }),
        turns: round.turns.filter((turn) => turn.id === id && turn.over).length,
        passed: round.sittingOut.includes(id) || !round.opened.some((each) => each.id === id),
      })),
    );
    return callBridge("turn", { combatants, seed: seedOf(combat), round: round.number, open: Boolean(opening) });
  });
}

/**
 * It foretells initiative, so it stays in the host's tab. Under another host, only what is yet to fall changes.
 * @param {Combat} combat
 */
function seedOf(combat) {
  const name = `housebook.seed.${combat.id}`;
  if (!sessionStorage.getItem(name)) sessionStorage.setItem(name, `${crypto.getRandomValues(new Uint32Array(1))}`);
  return Number(sessionStorage.getItem(name));
}

/**
 * Changes a number in a combatant's stats, as by hand, within the field's range.
 * @param {Fight} fight
 * @param {string} id
 * @param {string | null} field
 * @param {(old: number) => number} change
 * @returns {Promise<boolean>} Whether it moved.
 */
export function changeFigure({ combat, schema, rules: { record } }, id, field, change) {
  return inCardsTurn(async () => {
    const [actor, slot] = [combat.combatants.get(id)?.token?.actor, field && schema.field(record, field)];
    if (!actor || !field || !slot) return false;
    const state = new ActorState(schema, actor);
    const old = Number((await state.get({ record }, field)) ?? 0);
    const value = Math.min(Math.max(change(old), slot.type.min ?? -Infinity), slot.type.max ?? Infinity);
    if (value === old) return false;
    await state.set({ record }, field, value);
    await state.save();
    return true;
  });
}
