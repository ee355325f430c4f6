/** A fight as the page keeps it, and as the bridge takes it. */

import { BridgeError } from "/common/error.mjs";
import { isMarked } from "/common/schema.mjs";
import { onlyKnown } from "./saved-rules.mjs";

/**
 * @typedef {import("/common/schema.mjs").Schema} Schema
 * @typedef {{action: string, inputs: Protocol.Values}} Line
 *
 * @typedef {object} Member
 * @property {any} [stats]
 * @property {string} [name]
 * @property {number | string} [count]
 * @property {string} [aims_at]
 * @property {Line[]} does
 * @property {Protocol.Values} answers
 *
 * @typedef {{name?: string, members: Member[]}} Side
 * @typedef {{sides: Side[], options: Protocol.Values, trials?: number | string, max_rounds?: number | string}} Plan
 */

/** Every run meets the same dice, so that a figure moves only when the fight or the rules do. */
const SEED = 1;

/** @type {(action: Protocol.Action, mark: string) => Protocol.Slot | undefined} */
const marked = (action, mark) => action.inputs.find((slot) => isMarked(slot, mark));

/**
 * The actions that can take a turn: first those aimed at a foe, and of those the usual ones.
 * @param {Schema} schema
 */
export function turnActions(schema) {
  const { record, opened_by, closed_by } = schema.description.turns ?? {};
  const parties = (/** @type {Protocol.Action} */ action) => action.inputs.filter((slot) => isMarked(slot, "actor", "target"));
  const rank = (/** @type {Protocol.Action} */ action) => 2 * parties(action).length + Number(isMarked(action, "usual"));
  return schema.actions
    .filter((action) => ![opened_by?.action, closed_by?.action].includes(action.name) && !action.repeats)
    .filter((action) => !isMarked(action, "preview", "maker", "converter", "upkeep"))
    .filter((action) => parties(action).length && parties(action).every(({ type }) => type.name === record))
    .toSorted((a, b) => rank(b) - rank(a));
}

/**
 * The inputs that a line gives. The fight fills in the combatants, and the target answers for itself.
 * @param {Protocol.Action | undefined} action
 */
export const lineSlots = (action) => action?.inputs.filter((slot) => !isMarked(slot, "actor", "target", "target_choice")) ?? [];

/** @param {Schema} schema */
export function answerSlots(schema) {
  const slots = turnActions(schema).flatMap(({ inputs }) => inputs.filter((slot) => isMarked(slot, "target_choice")));
  return [...new Map(slots.map((slot) => [slot.name, slot])).values()];
}

/**
 * The fight that a pack offers to start from.
 * @param {Protocol.Values & {sides: Record<string, Member[]>, options: Protocol.Values}} sample
 * @returns {Plan}
 */
export const planOf = (sample) => ({ ...sample, sides: Object.entries(sample.sides).map(([name, members]) => ({ name, members })) });

/**
 * For a pack that offers none: the two of an example, each doing to the other what that example does.
 * @param {Schema} schema
 * @returns {Plan}
 */
export function planFromExample(schema) {
  const action = turnActions(schema).at(0);
  const [actor, target] = ["actor", "target"].map((mark) => action?.sample[marked(action, mark)?.name ?? ""]);
  const does = action ? [{ action: action.name, inputs: onlyKnown(schema, action.sample, lineSlots(action)) }] : [];
  // An example gives only the fields that it is about, so each borrows the other's.
  const whole = (/** @type {any} */ own, /** @type {any} */ other) =>
    [own, other].some((each) => typeof each === "string") ? (own ?? other) : { ...other, ...own };
  /** @type {(name: string, stats: any) => Side} */
  const side = (name, stats) => ({ name, members: [structuredClone({ stats, does, answers: {} })] });
  return { sides: [side("Party", whole(actor, target)), side("Foes", whole(target, actor))], options: {} };
}

/** @param {Side} side */
export const sideName = (side) => side.name ?? "";

/**
 * Throws if a side has no name of its own. The path of that error counts the sides from 1.
 * @param {Plan} plan
 * @returns {Protocol.Values}
 */
export function requestFor({ sides, ...rest }) {
  const names = sides.map(sideName);
  const clash = names.findIndex((name, place) => !name || names.indexOf(name) < place);
  if (clash >= 0) throw new BridgeError({ code: "bad-request", message: "Call each side something different.", path: `side@${clash + 1}` });
  const listed = sides.map(({ members }, place) => [names[place], members.map((member) => ({ ...member, stats: member.stats ?? {} }))]);
  return structuredClone({ ...rest, sides: Object.fromEntries(listed), seed: SEED });
}

/**
 * The plan, less the fields, actions, inputs and options that these rules lack.
 * @param {Schema} schema
 * @param {Plan} plan
 * @returns {Plan}
 */
export function fittedPlan(schema, plan) {
  const fields = [{ name: "from" }, ...schema.fields(schema.description.turns?.record ?? null)];
  /** @type {(member: Member) => Member} */
  const fitted = ({ stats, does, answers, ...rest }) => ({
    ...rest,
    stats: stats && typeof stats === "object" ? onlyKnown(schema, stats, fields) : stats,
    does: does.flatMap(({ action, inputs }) => {
      const known = schema.actions.find(({ name }) => name === action);
      return known ? [{ action, inputs: onlyKnown(schema, inputs, known.inputs) }] : [];
    }),
    answers: onlyKnown(schema, answers, answerSlots(schema)),
  });
  const sides = plan.sides.map(({ name, members }) => ({ name, members: members.map(fitted) }));
  return { ...plan, sides, options: onlyKnown(schema, plan.options, schema.description.options) };
}
