import { owns, requireToken } from "../actors/tokens.mjs";
import { mistake } from "../notices.mjs";
import { inputMarked } from "../selection.mjs";
import { label } from "../common/dom.mjs";
import { maySet, typableRolls } from "./permissions.mjs";
import { unplaced } from "../common/places.mjs";

/**
 * Refuses a player's order unless it holds only their own token, visible targets, and choices.
 * @param {Protocol.Action} action
 * @param {Table.Order} order
 * @param {User} player
 */
export function vetOrder(action, order, player) {
  // It becomes a blind card's id, and one with a dash in it could take the key of a follow-up.
  if (!/^[a-zA-Z\d]{16}$/.test(order.id)) throw mistake("That order has no proper id.");
  if (Object.keys(order.options).length) throw mistake("Only the GM can set options.");
  vetTokens(action, order, player);
  for (const [name, value] of Object.entries(order.inputs)) {
    const slot = action.inputs.find((each) => each.name === name);
    if (!slot) throw mistake(`${label(action.name)} has no input "${name}".`);
    if (!maySet(player, slot)) throw mistake(`${label(name)} is not yours to choose.`);
    if ([value].flat().some((each) => typeof each === "object" && each !== null)) {
      throw mistake(`Give ${label(name).toLowerCase()} by name. Only the GM can give its stats.`);
    }
  }
  const typable = typableRolls(player, action).map((roll) => roll.name);
  const barred = Object.keys(order.dice).find((name) => !typable.includes(unplaced(name)));
  if (barred) throw mistake(`The GM has not allowed you to type ${barred}.`);
}

/**
 * @param {Protocol.Action} action
 * @param {Table.Order} order
 * @param {User} player
 */
function vetTokens(action, { actor, targets, followUp }, player) {
  if (actor && !owns(player, actor)) throw mistake("You can act only with a token that you own.");
  const others = targets.filter((uuid) => !owns(player, uuid));
  if (others.some((uuid) => requireToken(uuid).hidden))
    throw mistake("One of the tokens is gone, or has no actor.");
  if (followUp) return;
  if (action.repeats) throw mistake(`${label(action.name)} is run by the combat tracker.`);
  if (inputMarked(action, "actor")) {
    if (!actor) throw mistake("Select your token first.");
  } else if (others.length) {
    throw mistake(`Only the GM can use ${label(action.name).toLowerCase()} on a token that you do not own.`);
  }
}
