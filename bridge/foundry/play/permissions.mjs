// What a player may choose. The dialog offers no more than this, and the host accepts no more.

import { isMarked } from "../common/schema.mjs";

/** @param {Protocol.Slot} slot */
export const isFromToken = (slot) => isMarked(slot, "actor", "target");

/**
 * @param {User} user
 * @param {Protocol.Slot} slot
 */
export const maySet = (user, slot) =>
  user.isGM || !(isFromToken(slot) || isMarked(slot, "gm_only", "target_choice"));

/**
 * The catalogue's entries for what a token can be are the GM's foes.
 * @param {User} user
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {string | null} record
 */
export const mayBrowse = (user, schema, record) =>
  user.isGM || !schema.recordsMarked("actor", "target").includes(record ?? "");

/**
 * A roll made for each target may be that target's own, so a player types only those made once, or announced.
 * @param {User} user
 * @param {Protocol.Action} action
 */
export function typableRolls(user, action) {
  if (user.isGM) return action.rolls;
  if (!game.settings.get("housebook", "playerDice")) return [];
  const hasTarget = action.inputs.some((slot) => isMarked(slot, "target"));
  return action.rolls.filter(
    (roll) => !isMarked(roll, "secret") && (roll.shared || !hasTarget || isMarked(roll, "announced")),
  );
}
