import { carriedBy } from "../actors/items.mjs";
import { requireToken } from "../actors/tokens.mjs";
import { withDistances } from "../canvas/distances.mjs";
import { mistake } from "../notices.mjs";
import { inputMarked } from "../selection.mjs";
import { label } from "../common/dom.mjs";
import { isMarked } from "../common/schema.mjs";
import { vetNames } from "./foes.mjs";
import { followUpStart } from "./follow-ups.mjs";
import { vetOrder } from "./vetting.mjs";
import { atPlace } from "../common/places.mjs";

/**
 * Checks an order against who sent it, and ties its inputs to tokens.
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {Table.Order} order
 * @param {User} sender
 * @returns {Promise<Table.Plan>}
 */
export async function planOrder(schema, order, sender) {
  const action = schema.action(order.action);
  if (!sender.isGM) vetOrder(action, order, sender);
  await vetNames(schema, action.inputs, order.inputs, sender);
  const start = order.followUp
    ? await followUpStart(action, order.followUp, sender)
    : { key: `${sender.id}-${order.id}`, inputs: {}, parties: [] };
  const inputs = { ...order.inputs, ...start.inputs };
  const open = (/** @type {"actor" | "target"} */ mark) => {
    const slot = inputMarked(action, mark);
    return slot && !(slot.name in inputs) ? slot : undefined;
  };
  const actor = actorParties(open("actor"), order.followUp ? null : order.actor);
  const gear = actor.length ? await gearParties(schema, action, inputs, actor[0].token) : [];
  const parties = [
    ...start.parties,
    ...actor,
    ...gear,
    ...targetParties(action, open("target"), order.targets),
  ];
  const { dice, options, mode, followUp } = order;
  const ownChoices = sender.isGM ? [] : Object.keys(order.inputs).filter((name) => !(name in start.inputs));
  return {
    ...start,
    action: action.name,
    inputs: withDistances(schema, action, inputs, parties),
    dice,
    options,
    parties,
    mode,
    followUp,
    ownChoices,
    sender: sender.id ?? "",
  };
}

/**
 * @param {Protocol.Slot | undefined} slot
 * @param {string | null} token
 * @returns {Table.Party[]}
 */
function actorParties(slot, token) {
  if (!slot || !token) return [];
  return [{ input: slot.name, token: requireToken(token).uuid, record: slot.type.name ?? "" }];
}

/**
 * A name that the actor does not carry is left for the catalogue. Carried names match as loosely as
 * the catalogue's, or a slip would fetch a fresh one from there.
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {Protocol.Action} action
 * @param {Protocol.Values} inputs
 * @param {string} token
 * @returns {Promise<Table.Party[]>}
 */
async function gearParties(schema, action, inputs, token) {
  const { actor } = requireToken(token);
  /** @type {Table.Party[]} */
  const parties = [];
  for (const { name: input, type } of action.inputs.filter((slot) => isMarked(slot, "gear"))) {
    const carried = carriedBy(actor, type.name);
    const names = carried.map(({ gear }) => gear);
    const meant = typeof inputs[input] === "string" && (await schema.match(inputs[input], names));
    if (meant) parties.push({ input, token, ...carried[names.indexOf(meant)] });
  }
  const twice = parties.find((party, place) => parties.findIndex(({ gear }) => gear === party.gear) < place);
  if (twice) throw mistake(`"${twice.gear}" is chosen twice. Carry a second one under another name.`);
  return parties;
}

/**
 * @param {Protocol.Action} action
 * @param {Protocol.Slot | undefined} slot
 * @param {string[]} uuids
 * @returns {Table.Party[]}
 */
function targetParties(action, slot, uuids) {
  if (!slot) return [];
  const tokens = uuids.map(requireToken);
  if (!tokens.length && slot.required) throw mistake("Target a token first: point at it and press T.");
  if (tokens.length > 1 && !isMarked(slot, "several"))
    throw mistake(`${label(action.name)} takes one target.`);
  if (new Set(tokens.map(({ actor }) => actor.uuid)).size < tokens.length) {
    throw mistake(
      "Two of the targets are linked to one actor, and share their stats. Target only one of them.",
    );
  }
  return tokens.map(({ uuid }, index) => ({
    input: atPlace(slot.name, tokens.length > 1 ? index + 1 : null),
    token: uuid,
    record: slot.type.name ?? "",
  }));
}
