// The players' view of a record, and the rest of it. Their view is built up from what they may see.

import { publicName } from "../actors/tokens.mjs";
import { isFromToken } from "../play/permissions.mjs";
import { partiesOf } from "../play/request.mjs";
import { inputMarked } from "../selection.mjs";
import { isMarked } from "../common/schema.mjs";
import { atPlace, splitPlace, unplaced } from "../common/places.mjs";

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
  return {
    actor: actor ? named(actor, plan) : null,
    choices: choicesIn(action, record, (slot) => isOpenChoice(slot, plan.ownChoices)),
    results: targets.length === 1 ? [] : factsIn(record, shown, null),
    targets: targets.map((party, index) => ({
      ...named(party, plan),
      results: [...factsIn(record, shown, placeOf(party)), ...answersOf(action, record, index)],
    })),
    rolls: rollsIn({ request, record }).filter(({ name }) => isOpen(name)),
    messages: messagesIn(record, "all"),
    // A step's value may be one of the target's numbers, so players get the rules' sentences alone.
    reasons: [
      ...new Set(record.trace.flatMap(({ fact, text }) => (fact && text && isOpen(fact) ? [text] : []))),
    ],
    offers: offersIn(record, "all"),
  };
}

/**
 * The summary that a GM reads: the card's own, unless that lacks something.
 * @param {Protocol.Action} action
 * @param {Table.Card} card
 * @param {Table.Resolved} entry
 */
export function wholeSummary(action, card, entry) {
  const [own, whole] = [card.summary, summarize(action, card, entry)];
  const lists = /** @type {const} */ (["targets", "choices", "messages", "offers"]);
  return own && lists.every((list) => own[list].length >= whole[list].length) ? own : whole;
}

/**
 * What a summary leaves out, for the GM. `results` has a list for each target, or one if there is none.
 * @param {Protocol.Action} action
 * @param {Pick<Table.Plan, "parties">} plan
 * @param {Table.Resolved} entry
 * @param {Table.Summary} summary
 */
export function withheld(action, plan, { request, record }, summary) {
  const lacks = (/** @type {{name: string}[]} */ list) => (/** @type {{name: string}} */ thing) =>
    !list.some(({ name }) => name === thing.name);
  const places = partiesOf(plan, inputMarked(action, "target")).map(placeOf);
  return {
    choices: choicesIn(action, record, lacks(summary.choices)),
    results: (places.length ? places : [null]).map((place, index) =>
      factsIn(record, action.results, place).filter(lacks(summary.targets[index]?.results ?? summary.results)),
    ),
    rolls: rollsIn({ request, record }).filter(lacks(summary.rolls)),
    messages: messagesIn(record, "gm"),
    offers: offersIn(record, "gm"),
  };
}

/**
 * @param {Table.Party} party
 * @param {Pick<Table.Plan, "parties">} plan
 */
const named = (party, { parties }) => ({ token: party.token, name: publicName(party, parties) });

/** @param {Table.Party} party */
const placeOf = ({ input }) => splitPlace(input).place;

/**
 * @param {Protocol.Outcome} record
 * @param {"all" | "gm"} audience
 */
const messagesIn = ({ messages }, audience) =>
  messages.filter(({ to }) => to === audience).map(({ text }) => text);

/**
 * @param {Protocol.Outcome} record
 * @param {"all" | "gm"} audience
 * @returns {Table.Offer[]}
 */
function offersIn(record, audience) {
  return record.follow_ups.flatMap(({ label, action, inputs, to }, index) =>
    to === audience ? [{ index, label, action, given: Object.keys(inputs) }] : [],
  );
}

/** @param {Table.Resolved} entry */
function rollsIn({ request: { dice = {} }, record }) {
  return record.rolls.map((roll) => ({ ...roll, typed: roll.name in dice || unplaced(roll.name) in dice }));
}

/**
 * @param {Protocol.Outcome} record
 * @param {string[]} names
 * @param {number | null} place
 */
function factsIn({ facts }, names, place) {
  return names
    .filter((name) => atPlace(name, place) in facts)
    .map((name) => ({ name, value: facts[atPlace(name, place)] }));
}

/**
 * A figure that the GM entered, such as a difficulty, is the GM's. One that a player entered is for all to check.
 * @param {Protocol.Slot} slot
 * @param {string[]} [ownChoices]
 */
function isOpenChoice(slot, ownChoices = []) {
  if (isMarked(slot, "gm_only")) return false;
  const isOwn = ownChoices.includes(slot.name) || isMarked(slot, "actor_choice");
  return ["record", "choice", "yes_no"].includes(slot.type.kind) || isOwn;
}

/**
 * @param {Protocol.Action} action
 * @param {Protocol.Outcome} record
 * @param {(slot: Protocol.Slot) => boolean} wanted
 */
function choicesIn(action, { inputs }, wanted) {
  return action.inputs
    .filter((slot) => inputs[slot.name] != null && !isFromToken(slot) && !isMarked(slot, "target_choice"))
    .filter((slot) => !isMarked(slot, "actor_choice") || inputs[slot.name] !== slot.default)
    .filter(wanted)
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
