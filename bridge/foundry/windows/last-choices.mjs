import { findToken } from "../actors/tokens.mjs";
import { readJson, saveJson } from "../settings.mjs";
import { isMarked } from "../common/schema.mjs";
import { valueFor } from "./per-target.mjs";

const MOST_REMEMBERED = 100;

/** @param {Pick<Table.Order, "action" | "actor">} order */
const memoryName = ({ action, actor }) =>
  `${game.user.id} ${action} ${actor && findToken(actor)?.actor.uuid}`;

/** @returns {[string, Protocol.Values][]} */
const memory = () => readJson("lastChoices")?.choices ?? [];

/** @param {Pick<Table.Order, "action" | "actor">} order */
export const lastChoices = (order) => new Map(memory()).get(memoryName(order));

/**
 * @param {(Protocol.Slot & {carried: string[]})[]} slots
 * @param {Table.Order} order
 */
export function startingValues(slots, order) {
  const last = order.followUp ? {} : lastChoices(order);
  const pairs = slots.map(({ name, required, carried }) => [
    name,
    valueFor(order.inputs, name) ?? last?.[name] ?? (required ? carried[0] : undefined),
  ]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

/**
 * A modifier or a ticked box is for one action, and what was said of one target is not true of the next.
 * @param {Protocol.Slot} slot
 */
function lasts(slot) {
  const isAdjustment = ["whole", "number", "yes_no"].includes(slot.type.kind) && "default" in slot;
  return !isAdjustment && !isMarked(slot, "per_target", "actor_choice", "target_choice", "gm_only", "distance");
}

/**
 * @param {Table.Order} order
 * @param {Protocol.Values} entered
 * @param {Protocol.Slot[]} slots
 */
export function remember(order, entered, slots) {
  if (order.followUp) return;
  const values = Object.fromEntries(slots.filter(lasts).map(({ name }) => [name, entered[name]]));
  const others = memory().filter(([name]) => name !== memoryName(order));
  return saveJson("lastChoices", {
    choices: [...others, [memoryName(order), values]].slice(-MOST_REMEMBERED),
  });
}
