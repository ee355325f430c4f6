// Fields marked `status`, shown on the token. Game systems act on statuses whose ids they know, so the module's
// have ids of their own. The one for the defeated is shared, as the combat tracker goes by it.

import { label } from "../common/dom.mjs";
import { isMarked } from "../common/schema.mjs";
import { waysOfSystem } from "./presets.mjs";
import { believedValues } from "./secrets.mjs";
import { timeLeft } from "./timers.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */

const ICON = "modules/housebook/status.svg";

/** @param {string} name */
const meansDefeated = (name) => name === CONFIG.specialStatusEffects.DEFEATED;

/** @param {string} name */
const idOf = (name) => (meansDefeated(name) ? name : `housebook-${name}`);

/** @typedef {Protocol.Slot & {member?: string}} StatusField Named by its path. */

/**
 * A choice goes by its value, anything else by its field's name. A member's own name follows: `broken_arm`.
 * @param {StatusField} slot
 * @param {any} value
 * @returns {string | null}
 */
function statusFor(slot, value) {
  if (slot.type.kind !== "choice") return Number(value) ? slot.name.replace(".", "_") : null;
  return value && value !== slot.default ? [value, slot.member ?? []].flat().join("_") : null;
}

/**
 * @param {Schema} schema
 * @param {string} record
 * @returns {StatusField[]}
 */
function statusFields(schema, record) {
  const slots = schema.fields(record).flatMap((slot) => {
    if (!schema.isEach(slot.type.name)) return slot;
    return schema.fields(slot.type.name).map((each) => ({ ...each, name: `${slot.name}.${each.name}`, member: each.name }));
  });
  return slots.filter((slot) => isMarked(slot, "status"));
}

/**
 * The statuses that an actor's fields call for, but for those that would give a blind roll away.
 * @param {import("./state.mjs").ActorState} state
 * @param {Table.ActorFlags} flags Says which records to look at.
 * @param {Schema} schema
 * @returns {Promise<Map<string, string>>} What is left of each, if it is timed.
 */
export async function statusValues(state, { records }, schema) {
  const believed = believedValues(state.flags, ["blind"]);
  const names = new Map();
  for (const { record } of [...records]) {
    for (const slot of statusFields(schema, record)) {
      const name = statusFor(slot, await state.get({ record }, slot.name));
      const isSecret = believed.has(slot.name) && statusFor(slot, believed.get(slot.name)) !== name;
      if (name && (!isSecret || meansDefeated(name))) names.set(name, timeLeft(state.flags, { record }, slot.name));
    }
  }
  return names;
}

/**
 * Touches only the statuses that changed, so that those set by hand stay.
 * @param {Actor} actor
 * @param {Map<string, string>} before
 * @param {Map<string, string>} after
 */
export async function showStatuses(actor, before, after) {
  for (const name of new Set([...before.keys(), ...after.keys()])) {
    const active = after.has(name);
    if (active === before.has(name)) continue;
    // Version 1.0 left its statuses on actors under their bare names.
    const id = !active && !actor.statuses.has(idOf(name)) && actor.statuses.has(name) ? name : idOf(name);
    register(id, name);
    await actor.toggleStatusEffect(id, { active, overlay: meansDefeated(name) });
  }
  for (const [name, left] of after) {
    const effect = actor.effects.find(({ statuses }) => statuses.has(idOf(name)));
    const caption = left ? `${label(name)} (${left})` : label(name);
    const wasTimed = effect?.name.startsWith(`${label(name)} (`);
    if (effect && (left || wasTimed) && effect.name !== caption) await effect.update({ name: caption });
  }
}

/**
 * Takes off a status that the game system sets and acts on by itself, while the rules are doing the same.
 * @param {ActiveEffect} effect One that has just been made.
 * @param {unknown} _options
 * @param {string} maker A user's id.
 */
export async function dropDoubles({ parent: actor }, _options, maker) {
  if (maker !== game.user.id || !actor || !("toggleStatusEffect" in actor)) return;
  for (const name of waysOfSystem().ownStatuses ?? []) {
    if (actor.statuses.has(name) && actor.statuses.has(idOf(name)))
      await actor.toggleStatusEffect(name, { active: false });
  }
}

/**
 * Each browser has a list of its own, from which it draws a token's controls.
 * @param {Schema} schema
 */
export function registerStatuses(schema) {
  for (const slot of schema.recordsMarked("actor", "target").flatMap((record) => statusFields(schema, record))) {
    const values = slot.type.kind === "choice" ? schema.choices(slot.type.name) : [true];
    for (const name of values.flatMap((value) => statusFor(slot, value) ?? [])) register(idOf(name), name);
  }
}

/**
 * Foundry 13 keeps a list. Foundry 14 looks a status up by key, and a game system may leave no list methods.
 * @param {string} id
 * @param {string} name A status of this id lends its picture.
 */
function register(id, name) {
  const effects = CONFIG.statusEffects;
  const find = (/** @type {string} */ wanted) => Object.values(effects).find((effect) => effect.id === wanted);
  if (find(id)) return;
  const effect = { id, name: label(name), img: find(name)?.img ?? ICON };
  if (game.release.generation < 14) effects.push(effect);
  else Object.assign(effects, { [id]: effect });
}
