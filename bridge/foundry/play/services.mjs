// Everything that a client can ask of the host. Each service is told who really asked.

import { requireCard } from "../chat/cards.mjs";
import { callBridge } from "../link/connection.mjs";
import { hostSchema } from "../link/rules.mjs";
import { mistake } from "../notices.mjs";
import { inputMarked } from "../selection.mjs";
import { commandTracker } from "../turns/commands.mjs";
import { runTrials, stopTrials } from "../turns/trials.mjs";
import { unplaced } from "../common/places.mjs";
import { isMarked } from "../common/schema.mjs";
import { applyCard, discardCard, undoCard } from "./apply.mjs";
import { performBlind } from "./blind.mjs";
import { failureFor } from "./failures.mjs";
import { searchCatalog, vetNames, withoutFoes } from "./foes.mjs";
import { markFollowUp } from "./follow-ups.mjs";
import { accountOf, entryOf } from "./journal.mjs";
import { perform } from "./perform.mjs";
import { typableRolls } from "./permissions.mjs";
import { planOrder } from "./plan.mjs";
import { inCardsTurn } from "./queue.mjs";
import { faultIn, hiddenIn, upkeepOf } from "./records.mjs";
import { buildRequest, partiesOf } from "./request.mjs";
import { changeStats } from "./stat-changes.mjs";

/** @typedef {import("../link/relay.mjs").Service} Service */
/** @typedef {import("../common/schema.mjs").Schema} Schema */

/** @type {Record<string, Service>} */
export const SERVICES = {
  describe: forAnyone(describe),
  catalog: forAnyone(searchCatalog),
  form: forAnyone(form),
  hiddenIn: forAnyone(withoutFoes(hiddenIn)),
  faultIn: forAnyone(withoutFoes(faultIn)),
  upkeepOf: forAnyone(withoutFoes(upkeepOf)),
  match: forAnyone(({ name, among }) => callBridge("match", { name, among })),
  read: forAnyone(({ record, cells, unit, convert }) => callBridge("read", { record, cells, unit, convert })),
  book: forTheGm(() => callBridge("book")),
  changeStats,
  make,
  orderForm: forAnyone(orderForm),
  act,
  tracker: forAnyone(commandTracker),
  trials: forTheGm(runTrials),
  stopTrials: forTheGm(stopTrials),
  entry: forTheGm(({ card }) => entryOf(requireCard(card))),
  account: forTheGm(({ card }) => accountOf(requireCard(card))),
  apply: onCard(applyCard),
  undo: onCard(undoCard),
  discard: onCard(discardCard),
};

/** An action's sample comes from the pack's examples, which may name the GM's foes. */
async function describe() {
  const { description } = await hostSchema();
  const actions = description.actions.map((action) => ({ ...action, sample: {} }));
  return { ...description, actions, options: [], diagnostics: [] };
}

/**
 * @param {Protocol.Request} request
 * @param {User} sender
 */
async function form({ action, inputs }, sender) {
  const schema = await hostSchema();
  await vetNames(schema, schema.action(action).inputs, inputs, sender);
  return callBridge("form", { action, inputs });
}

/**
 * @param {Table.Order} order
 * @param {User} sender
 * @param {(result: unknown) => void} answerEarly
 */
async function act(order, sender, answerEarly) {
  let plan;
  try {
    const schema = await hostSchema();
    plan = await planOrder(schema, order, sender);
    if (plan.mode === "blind" && !sender.isGM)
      return await performBlind(schema, { ...plan, message: order.id }, sender, answerEarly);
    const id = await perform(schema, plan);
    await markFollowUp(plan.followUp, true);
    return id;
  } catch (error) {
    throw failureFor(error, sender, plan);
  }
}

/**
 * What the dialog should hide. For a player the target is left out, or the form would hint at its stats.
 * @param {Table.Order} order
 * @param {User} sender
 */
async function orderForm(order, sender) {
  const schema = await hostSchema();
  const plan = await planOrder(schema, { ...order, dice: {} }, sender);
  const targets = partiesOf(plan, inputMarked(schema.action(plan.action), "target"));
  const known = plan.parties.filter((party) => sender.isGM || !targets.includes(party));
  // A value for each target means nothing without the targets, and would leave every input showing.
  const single = Object.entries(plan.inputs).filter(([, value]) => sender.isGM || !Array.isArray(value));
  const request = await buildRequest(schema, { ...plan, parties: known, inputs: Object.fromEntries(single) });
  /** @type {{hidden: string[], rolls: Protocol.UsableRoll[]}} */
  const { hidden, rolls } = await schema.recall("form", request);
  const typable = typableRolls(sender, schema.action(plan.action)).map(({ name }) => name);
  return { hidden, rolls: rolls.filter(({ name }) => typable.includes(unplaced(name))) };
}

/**
 * Runs a maker or a converter, which reads only what its caller sends.
 * @param {Protocol.Request} request
 * @param {User} sender
 */
async function make({ action: name, inputs }, sender) {
  const schema = await hostSchema();
  const action = schema.action(name);
  await vetNames(schema, action.inputs, inputs, sender);
  if (!isMarked(action, "maker", "converter")) throw mistake(`${name} neither makes nor converts anything.`);
  /** @type {Protocol.Outcome} */
  const { facts, messages, trace } = await callBridge("preview", { action: name, inputs });
  // A result that starts blank, and that no rule gave a value, has nothing to say about the field of its name.
  const isBlank = (/** @type {string} */ result) =>
    ["", "0", "no", "nothing"].includes(action.facts.find(({ name }) => name === result)?.formula ?? "") &&
    !trace.some(({ fact }) => fact === result);
  const given = action.results.filter((result) => !isBlank(result));
  return {
    results: Object.fromEntries(given.map((result) => [result, facts[result]])),
    messages: messages.filter(({ to }) => to === "all" || sender.isGM).map(({ text }) => text),
  };
}

/**
 * @param {(schema: Schema, id: string, how: any) => Promise<unknown>} work
 * @returns {Service}
 */
function onCard(work) {
  return forTheGm(({ card, ...how }) => inCardsTurn(async () => work(await hostSchema(), card, how)));
}

/**
 * @param {Service} service
 * @returns {Service}
 */
function forTheGm(service) {
  return (params, sender, answerEarly) => {
    if (!sender.isGM) throw mistake("Only a GM can do that.");
    return service(params, sender, answerEarly);
  };
}

/**
 * @param {(params: any, sender: User) => Promise<unknown>} service
 * @returns {Service}
 */
function forAnyone(service) {
  return (params, sender) =>
    service(params, sender).catch((error) => Promise.reject(failureFor(error, sender)));
}
