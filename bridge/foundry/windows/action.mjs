import { carriedBy } from "../actors/items.mjs";
import { findToken, publicName, requireToken } from "../actors/tokens.mjs";
import { measured } from "../canvas/distances.mjs";
import { sendOrder } from "../link/orders.mjs";
import { ask } from "../link/relay.mjs";
import { notify, reporting } from "../notices.mjs";
import { isFromToken, maySet, typableRolls } from "../play/permissions.mjs";
import { inputMarked } from "../selection.mjs";
import { DiceForm } from "../common/dice-form.mjs";
import { el, label } from "../common/dom.mjs";
import { isAsked, isMarked } from "../common/schema.mjs";
import { lastChoices, remember, startingValues } from "./last-choices.mjs";
import { liveForm } from "./live-form.mjs";
import { GearButton, withItemsSettled } from "./own-gear.mjs";
import { prompt, unlessOpen } from "./panel.mjs";
import { forEachTarget, gatherLists } from "./per-target.mjs";
import { atPlace, splitPlace } from "../common/places.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */

/**
 * Sends an order to the host, by way of the dialog if one is wanted.
 * @param {Schema} schema
 * @param {Table.Order} order
 * @param {{dialog: boolean, given?: string[], asLast?: boolean}} how `given` names the inputs that a follow-up has
 *   filled. With `asLast` the dialog opens only if the last choices will not do.
 * @returns {Promise<string | null>}
 */
export async function placeOrder(schema, order, { dialog, given = [], asLast = false }) {
  if (!dialog) return act(schema, order);
  const subject = [order.action, order.actor, order.targets, order.followUp];
  return unlessOpen(subject, () => openDialog(schema, order, given, asLast));
}

/**
 * @param {Schema} schema
 * @param {Table.Order} order
 */
async function act(schema, order) {
  const id = await withItemsSettled(schema, order, () => sendOrder(order));
  if (order.mode === "blind" && !game.user.isGM) notify("info", "Rolled blind: only the GM sees the result.");
  return id;
}

/**
 * @param {Schema} schema
 * @param {Table.Order} order
 * @param {string[]} given
 * @param {boolean} asLast
 */
async function openDialog(schema, order, given, asLast) {
  const action = schema.action(order.action);
  const targets = given.includes(inputMarked(action, "target")?.name ?? "") ? [] : targetNames(action, order);
  const offered = action.inputs.filter(
    (slot) => !isFromToken(slot) && maySet(game.user, slot) && !given.includes(slot.name),
  );
  const slots = forEachTarget(
    offered.map((slot) => withGear(leftOpen(slot), order)),
    targets,
    (slot) => isMarked(slot, "per_target", "target_choice"),
  ).map((slot) => withDistance(schema, slot, order));
  const filled = (/** @type {Protocol.Values} */ values) => ({
    ...order,
    inputs: { ...withoutKeys(order.inputs, offered), ...gatherLists(values, offered, targets.length) },
  });
  const values = startingValues(slots, order);
  const rolls = typableRolls(game.user, action).toSorted((a, b) => Number(b.shared) - Number(a.shared));
  const dice = new DiceForm(forEachTarget(rolls, targets, (roll) => !roll.shared));
  const gear = slots.filter((slot) => isMarked(slot, "gear"));
  const buttons = gear.flatMap((slot) => (order.actor ? new GearButton(schema, slot, order.actor) : []));
  const { form, refresh } = liveForm({ schema, slots, values }, async (entered) => {
    const drawn = buttons.map((button, index) => button.draw(entered[gear[index].name]));
    const [answer] = await Promise.all([ask("orderForm", filled(entered)), ...drawn]);
    dice.offer(answer.rolls);
    return answer.hidden;
  });
  await refresh(); // A missing token or target is reported now, not after the form is filled in.
  for (const [index, { element }] of buttons.entries())
    form.element.querySelector(`[data-path="${gear[index].name}"]`)?.after(element);
  const named = namer();
  const submit = async () => {
    await refresh();
    const id = await act(schema, named({ ...filled(form.values), dice: { ...order.dice, ...dice.values } }));
    await remember(order, form.entered, offered);
    return id;
  };
  const isKnown = lastChoices(order) && slots.every(({ name, required }) => !required || name in values);
  const sent = asLast && isKnown && (await reporting(submit)());
  if (sent) return sent;
  return prompt({
    title: label(action.name),
    content: [heading(action, order, targets), form.element, dice.element],
    verb: label(action.name),
    submit,
    read: () => [order.actor ?? [], targets.length ? order.targets : []].flat().forEach(requireToken),
  });
}

/** The same order sent again keeps its id, so that it resolves once. An altered one is a new action. */
function namer() {
  const ids = new Map();
  return (/** @type {Table.Order} */ order) => {
    const text = JSON.stringify(order);
    if (!ids.has(text)) ids.set(text, foundry.utils.randomID());
    return { ...order, id: ids.get(text) };
  };
}

/**
 * Left empty, a choice is asked for. It does not take its default.
 * @param {Protocol.Slot} slot
 */
const leftOpen = (slot) => (isAsked(slot) ? { ...slot, default: undefined, blank: "(ask)" } : slot);

/**
 * @param {Protocol.Values} values
 * @param {Protocol.Slot[]} slots
 */
const withoutKeys = (values, slots) =>
  Object.fromEntries(Object.entries(values).filter(([key]) => !slots.some(({ name }) => name === key)));

/**
 * @param {Protocol.Action} action
 * @param {Table.Order} order
 */
function targetNames(action, { targets }) {
  const input = inputMarked(action, "target")?.name;
  if (!input) return [];
  return targets.map((token, index) =>
    game.user.isGM
      ? (findToken(token)?.name ?? "")
      : publicName({ token, input: atPlace(input, targets.length > 1 ? index + 1 : null) }),
  );
}

/**
 * @param {Protocol.Action} action
 * @param {Table.Order} order
 * @param {string[]} targets
 */
function heading(action, order, targets) {
  const who = [order.actor && findToken(order.actor)?.name, targets.join(", ")].filter(Boolean).join(" → ");
  return el(
    "div",
    { class: "hb-heading" },
    who && el("b", {}, who),
    el("p", { class: "hb-hint" }, action.description),
  );
}

/**
 * @param {Protocol.Slot} slot
 * @param {Table.Order} order
 */
function withGear(slot, { actor }) {
  const token = actor && isMarked(slot, "gear") ? findToken(actor) : null;
  const gear = token ? carriedBy(token.actor, slot.type.name) : [];
  return { ...slot, carried: gear.map((part) => part.gear), nameOnly: !game.user.isGM || Boolean(token) };
}

/**
 * A distance is shown in grey, and measured again when the order is sent. One that cannot be is still in view.
 * @template {Protocol.Slot} Slot
 * @param {Schema} schema
 * @param {Slot} slot
 * @param {Table.Order} order
 * @returns {Slot}
 */
function withDistance(schema, slot, { actor, targets }) {
  if (!isMarked(slot, "distance")) return slot;
  const { place } = splitPlace(slot.name);
  const distance = place || targets.length === 1 ? measured(schema, slot, actor, targets[(place ?? 1) - 1]) : undefined;
  const known = distance === undefined ? {} : { default: distance, required: false };
  return { ...slot, marks: [...slot.marks, "usual"], ...known };
}
