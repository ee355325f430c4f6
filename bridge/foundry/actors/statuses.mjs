import { label } from "../common/dom.mjs";
import { isMarked } from "../common/schema.mjs";

const ICON = "modules/housebook/status.svg";

/**
 * The statuses that an actor's fields call for. A choice goes by its value, anything else by its field's name.
 * @param {import("./state.mjs").ActorState} state
 * @param {Table.ActorFlags} flags Says which records to look at.
 * @param {import("../common/schema.mjs").Schema} schema
 */
export async function statusValues(state, { records }, schema) {
  const names = [];
  for (const { record } of [...records]) {
    for (const slot of schema.fields(record).filter((field) => isMarked(field, "status"))) {
      const value = await state.get({ record }, slot.name);
      if (slot.type.kind !== "choice") names.push(Number(value) ? slot.name : null);
      else names.push(value === slot.default ? null : value);
    }
  }
  return names.filter(Boolean).map(String);
}

/**
 * Touches only the statuses that changed, so that those set by hand stay.
 * @param {Actor} actor
 * @param {string[]} before
 * @param {string[]} after
 */
export async function showStatuses(actor, before, after) {
  for (const name of new Set([...before, ...after])) {
    const active = after.includes(name);
    if (active === before.includes(name)) continue;
    registerStatus(name);
    await actor.toggleStatusEffect(name, { active, overlay: name === CONFIG.specialStatusEffects.DEFEATED });
  }
}

/**
 * Foundry 13 keeps a list. Foundry 14 looks a status up by key, and a game system may leave no list methods.
 * @param {string} id
 */
function registerStatus(id) {
  const effects = CONFIG.statusEffects;
  if (Object.values(effects).some((effect) => effect.id === id)) return;
  const effect = { id, name: label(id), img: ICON };
  if (game.release.generation < 14) effects.push(effect);
  else Object.assign(effects, { [id]: effect });
}
