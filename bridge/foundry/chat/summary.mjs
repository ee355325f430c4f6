// The players' view of a record. It is built up from what they may see, never cut down from the whole.

import { publicName } from "../actors/tokens.mjs";
import { isFromToken } from "../play/permissions.mjs";
import { partiesOf } from "../play/request.mjs";
import { inputMarked } from "../selection.mjs";
import { isMarked } from "../shared/schema.mjs";

/** @param {string} name */
const unplaced = (name) => name.replace(/@\d+$/, "");

/**
 * @param {Protocol.Action} action
 * @param {Pick<Table.Plan, "parties" | "ownChoices">} plan
 * @param {Table.Resolved} entry
 * @returns {Table.Summary}
 */
export function summarize(action, plan, { request, record }) {
  // A name that the rules do not list counts as secret.
  const open = [...action.facts, ...action.rolls].filter((each) => !isMarked(each, "secret"));
  const isOpen = (/** @type {string} */ name) => open.some((each) => each.name === unplaced(name));
  const announced = open.filter((each) => isMarked(each, "announced")).map(({ name }) => name);
  const shown = [...new Set([...action.results.filter(isOpen), ...announced])];
  const [actor] = partiesOf(plan, inputMarked(action, "actor"));
  const targets = partiesOf(plan, inputMarked(action, "target"));
  const several = targets.length > 1;
  return {
    actor: actor ? publicName(actor) : null,
    choices: choicesIn(action, record, plan.ownChoices),
    results: targets.length === 1 ? [] : factsIn(record, shown, ""),
    targets: targets.map((party, index) => ({
      name: publicName(party),
      results: [
        ...factsIn(record, shown, several ? `@${index + 1}` : ""),
        ...answersOf(action, record, index),
      ],
    })),
    rolls: record.rolls
      .filter(({ name }) => isOpen(name))
      .map((roll) => ({ ...roll, typed: wasTyped(roll, request) })),
    messages: record.messages.filter(({ to }) => to === "all").map(({ text }) => text),
    // A step's value may be one of the target's numbers, so players get the rules' sentences alone.
    reasons: [
      ...new Set(record.trace.flatMap(({ fact, text }) => (fact && text && isOpen(fact) ? [text] : []))),
    ],
    offers: offersIn(record, "all"),
  };
}

/**
 * @param {Protocol.Outcome} record
 * @param {"all" | "gm"} audience
 * @returns {Table.Offer[]}
 */
export function offersIn(record, audience) {
  return record.follow_ups.flatMap(({ label, action, inputs, to }, index) =>
    to === audience ? [{ index, label, action, given: Object.keys(inputs) }] : [],
  );
}

/**
 * @param {Protocol.Roll} roll
 * @param {Protocol.Request} request
 */
export const wasTyped = ({ name }, { dice = {} }) => name in dice || unplaced(name) in dice;

/**
 * @param {Protocol.Outcome} record
 * @param {string[]} names
 * @param {string} place
 */
function factsIn({ facts }, names, place) {
  return names.filter((name) => name + place in facts).map((name) => ({ name, value: facts[name + place] }));
}

/**
 * A figure that the GM entered, such as a difficulty, is the GM's. One that a player entered is for all to check.
 * @param {Protocol.Action} action
 * @param {Protocol.Outcome} record
 * @param {string[]} [ownChoices]
 */
function choicesIn(action, { inputs }, ownChoices = []) {
  return action.inputs
    .filter(
      (slot) =>
        inputs[slot.name] != null && !isFromToken(slot) && !isMarked(slot, "gm_only", "target_choice"),
    )
    .filter(
      (slot) => ["record", "choice", "yes_no"].includes(slot.type.kind) || ownChoices.includes(slot.name),
    )
    .map(({ name, type }) => ({ name, value: type.kind === "record" ? inputs[name].name : inputs[name] }))
    .filter(({ value }) => value !== undefined);
}

/**
 * @param {Protocol.Action} action
 * @param {Protocol.Outcome} record
 * @param {number} index
 */
function answersOf(action, { inputs }, index) {
  return action.inputs
    .filter((slot) => isMarked(slot, "target_choice"))
    .flatMap(({ name, default: usual }) => {
      const value = Array.isArray(inputs[name]) ? inputs[name][index] : inputs[name];
      return value == null || value === usual ? [] : [{ name, value }];
    });
}
