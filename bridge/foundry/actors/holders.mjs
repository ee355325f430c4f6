// Whatever holds stats: an actor of the world, or an unlinked token. Each goes by its own UUID.

import { mistake } from "../notices.mjs";
import { findToken } from "./tokens.mjs";

/** @param {string} uuid A token's or an actor's. */
export function requireHolder(uuid) {
  const token = findToken(uuid);
  const actor = token?.actor ?? game.actors.find((each) => each.uuid === uuid);
  if (!actor) throw mistake("One of the tokens is gone, or has no actor.");
  return { uuid, actor: /** @type {Actor} */ (actor), name: token?.name ?? actor.name };
}

/** Actors come first, since an unlinked token shows its actor's stats until it has its own. */
export function everyHolder() {
  const actors = game.actors.contents.map(({ uuid }) => String(uuid));
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  const unlinked = tokens.filter(({ actor }) => actor && !actors.includes(String(actor.uuid)));
  return [...actors, ...unlinked.map(({ uuid }) => String(uuid))].map(requireHolder);
}

/** @param {Actor} actor */
export function hasOwnFlags(actor) {
  const base = game.actors.get(actor.id ?? "");
  const [own, beneath] = [actor, base].map((each) => JSON.stringify(each?.getFlag("housebook", "state")));
  return Boolean(own) && (base?.uuid === actor.uuid || own !== beneath);
}
