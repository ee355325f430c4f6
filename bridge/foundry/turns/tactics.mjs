// What each combatant is taken to do in a simulated fight.

import { carriedBy } from "../actors/items.mjs";
import { findToken } from "../actors/tokens.mjs";
import { ask } from "../link/relay.mjs";
import { cardsInOrder } from "../play/order.mjs";
import { isFromToken } from "../play/permissions.mjs";
import { inputMarked } from "../selection.mjs";
import { isMarked } from "../common/schema.mjs";
import { doerOf } from "./deeds.mjs";
import { statsOf } from "./seats.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/** @typedef {import("./seats.mjs").Seat} Seat */

export const SIDES = ["Party", "Foes"];

/** @param {Schema} schema */
const recordOf = (schema) => schema.description.turns?.record ?? "";

/** @param {Protocol.Action | undefined} action */
const gearSlot = (action) => action?.inputs.find((slot) => isMarked(slot, "gear"));

/**
 * The actions that can take a turn, the usual ones first.
 * @param {Schema} schema
 * @param {boolean} atFoe
 */
export function movesIn(schema, atFoe) {
  const takes = (/** @type {Protocol.Action} */ action, /** @type {"actor" | "target"} */ mark) =>
    inputMarked(action, mark)?.type.name === recordOf(schema);
  return schema.actions
    .filter((action) => takes(action, "actor") && takes(action, "target") === atFoe)
    .toSorted((a, b) => Number(isMarked(b, "usual")) - Number(isMarked(a, "usual")));
}

/**
 * The choices that a target of these actions may be asked for.
 * @param {Schema} schema
 */
export function questionsIn(schema) {
  const slots = movesIn(schema, true).flatMap(({ inputs }) => inputs.filter((slot) => isMarked(slot, "target_choice")));
  return [...new Map(slots.map((slot) => [slot.name, slot])).values()];
}

/**
 * @param {Seat} seat
 * @param {Protocol.Action | undefined} action
 */
export const carriedFor = ({ token }, action) =>
  carriedBy(token.actor, gearSlot(action)?.type.name ?? null).map(({ gear }) => gear);

/**
 * It goes on as it last did. One that has done nothing yet takes the usual action, with the first thing it carries.
 * @param {Schema} schema
 * @param {Seat} seat
 * @returns {Promise<Tracker.Tactics>}
 */
export async function guessTactics(schema, seat) {
  const moves = movesIn(schema, true);
  const last = cardsInOrder().findLast(({ card }) => {
    const doer = moves.some(({ name }) => name === card.action) && !card.followUp && doerOf(schema, card);
    return doer && card.state !== "discarded" && findToken(doer.token)?.actor.uuid === seat.token.actor.uuid;
  });
  const action = last ? schema.action(last.card.action) : moves.at(0);
  /** @type {Table.Resolved | null} A card that the journal has lost says nothing. */
  const entry = last ? await ask("entry", { card: last.id }).catch(() => null) : null;
  const [given, carried] = [entry?.request.inputs ?? {}, carriedFor(seat, action)];
  const used = given[gearSlot(action)?.name ?? ""];
  const isDropped = last?.card.parties.some(({ gear }) => gear !== undefined && !carried.includes(gear));
  const habits = action?.inputs.filter((slot) => slot.name in given && isHabit(slot)) ?? [];
  // What an empty weapon calls for is a guess, which the GM can change: the first action on that gear alone.
  const kind = gearSlot(action)?.type.name;
  const upkeep = movesIn(schema, false).find((each) => kind && gearSlot(each)?.type.name === kind);
  return {
    side: sideOf(seat),
    action: action?.name ?? "",
    gear: (!isDropped && (typeof used === "string" ? used : (used?.name ?? used?.from))) || (carried[0] ?? ""),
    otherwise: upkeep?.name ?? "",
    inputs: Object.fromEntries(habits.map(({ name }) => [name, given[name]])),
    answers: {},
  };
}

/**
 * A way of doing it, and not a modifier for one occasion or something about one target.
 * @param {Protocol.Slot} slot
 */
const isHabit = (slot) =>
  !isFromToken(slot) &&
  !isMarked(slot, "gear", "per_target", "target_choice", "actor_choice") &&
  (slot.required || (slot.type.kind === "choice" && !isMarked(slot, "gm_only")));

/** @param {Seat} seat */
function sideOf({ token }) {
  const { FRIENDLY, NEUTRAL } = CONST.TOKEN_DISPOSITIONS;
  if (token.actor.hasPlayerOwner || token.disposition === FRIENDLY) return SIDES[0];
  return token.disposition === NEUTRAL ? "" : SIDES[1];
}

/**
 * A combatant as the method `fight` takes it, with its stats and gear as they are now.
 * @param {Schema} schema
 * @param {Seat} seat
 * @param {Tracker.Tactics} tactics
 */
export async function memberFor(schema, seat, tactics) {
  const does = [];
  for (const [name, inputs] of /** @type {const} */ ([
    [tactics.action, tactics.inputs],
    [tactics.otherwise, {}],
  ])) {
    const action = schema.actions.find((each) => each.name === name);
    const slot = gearSlot(action);
    if (!action || (slot?.required && !tactics.gear)) continue;
    const part = { record: slot?.type.name ?? "", gear: tactics.gear };
    const gear = carriedFor(seat, action).includes(part.gear) ? await statsOf(schema, seat.token, part) : part.gear;
    does.push({ action: name, inputs: { ...inputs, ...(slot && gear && { [slot.name]: gear }) } });
  }
  const stats = await statsOf(schema, seat.token, { record: recordOf(schema) });
  return { name: seat.token.name, stats, does, answers: tactics.answers, aims_at: "random" };
}
