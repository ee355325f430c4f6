// The choices of the actor and its targets, gathered before an action is resolved.

import { isHidden, owns, publicName, requireToken } from "../actors/tokens.mjs";
import { callBridge } from "../link/connection.mjs";
import { send } from "../link/socket.mjs";
import { inputMarked } from "../selection.mjs";
import { label } from "../common/dom.mjs";
import { BridgeError, explain } from "../common/error.mjs";
import { splitPlace } from "../common/places.mjs";
import { isAsked, isMarked } from "../common/schema.mjs";
import { askPlayers } from "./asking.mjs";
import { buildRequest, partiesOf } from "./request.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */

/**
 * The plan with the choices made, and the seed under which the dice were seen.
 * @param {Schema} schema
 * @param {Table.Plan} plan
 */
export async function withAnswers(schema, plan) {
  const action = schema.action(plan.action);
  if (!action.inputs.some(isAsked)) return plan;
  const hasTargets = partiesOf(plan, inputMarked(action, "target")).length > 0;
  const asked = action.inputs.filter((slot) => !hasTargets && isMarked(slot, "target_choice")).map(({ name }) => name);
  let { seed, questions } = await nextRound(schema, plan, asked);
  plan = { ...plan, seed };
  let problem = "";
  // One input at a time, since an answer may do away with the next question.
  while (questions.length) {
    const [{ input, choices }] = questions;
    const round = questions.filter((each) => each.input === input).map((each) => ({ ...each, problem }));
    const answered = { ...plan, inputs: { ...plan.inputs, [input]: await answerTo(action, plan, round) } };
    try {
      ({ questions } = await nextRound(schema, answered, [...asked, input]));
      asked.push(input);
      [plan, problem] = [answered, ""];
    } catch (error) {
      // A slip in a typed answer must not cost the roll that has been seen.
      if (choices || !isAbout(error, input) || ![answered.inputs[input]].flat().some(isTyped(round))) throw error;
      problem = explain(error);
    }
  }
  return plan;
}

/**
 * @param {unknown} error
 * @param {string} input
 */
const isAbout = (error, input) =>
  error instanceof BridgeError && (error.code === "refused" || splitPlace(error.path ?? "").name === input);

/** @param {Protocol.Question[]} round */
const isTyped = (round) => (/** @type {unknown} */ value) =>
  value !== null && round.every((each) => value !== each.default);

/**
 * With its key, an order that comes again after the host's reload meets the same dice.
 * @param {Schema} schema
 * @param {Table.Plan} plan
 * @param {string[]} asked
 * @returns {Promise<{seed: number, questions: Protocol.Question[]}>}
 */
const nextRound = async (schema, plan, asked) =>
  callBridge("questions", { ...(await buildRequest(schema, plan)), key: plan.key, asked });

/**
 * @param {Protocol.Action} action
 * @param {Table.Plan} plan
 * @param {Protocol.Question[]} round All about one input.
 */
async function answerTo(action, plan, round) {
  const [first] = round;
  if (first.target === null) return askActor(action, plan, first);
  // Being asked may mean being hit, which a blind roll keeps from its player.
  if (plan.mode !== "blind") send("asking", null, [plan.sender]);
  const answers = await Promise.all(
    partiesOf(plan, inputMarked(action, "target")).map((party, index) => {
      const question = round.find(({ target }) => target === index + 1);
      // Left open, so that a card which is resolved again can tell a target who was never asked.
      return question ? askTarget(action, plan, party, question) : (plan.inputs[first.input]?.[index] ?? null);
    }),
  );
  return answers.length > 1 ? answers : answers[0];
}

/**
 * @param {Protocol.Action} action
 * @param {Table.Plan} plan
 * @param {Table.Party} party
 * @param {Protocol.Question} question
 */
function askTarget(action, plan, party, question) {
  const [actor] = partiesOf(plan, inputMarked(action, "actor"));
  // The question would tell a blind roller, who also owns the target, that they hit.
  const isFor = (/** @type {User} */ user) => owns(user, party.token) && (plan.mode !== "blind" || user.id !== plan.sender);
  return askPlayers(plan, isFor, {
    ...question,
    id: `${plan.key} ${party.input} ${question.input}`,
    action: action.name,
    who: requireToken(party.token).name,
    by: actor ? publicName(actor) : null,
    targets: [],
    waitingFor: [],
  });
}

/**
 * Being asked may mean having missed, so after a blind roll the GM chooses.
 * @param {Protocol.Action} action
 * @param {Table.Plan} plan
 * @param {Protocol.Question} question
 */
function askActor(action, plan, question) {
  const [actor] = partiesOf(plan, inputMarked(action, "actor"));
  const targets = partiesOf(plan, inputMarked(action, "target"));
  const isGms = action.inputs.some((slot) => slot.name === question.input && isMarked(slot, "gm_only"));
  const isFor = (/** @type {User} */ user) =>
    !isGms && plan.mode !== "blind" && (actor ? owns(user, actor.token) : user.id === plan.sender);
  return askPlayers(plan, isFor, {
    ...question,
    id: `${plan.key} ${question.input}`,
    action: action.name,
    who: actor ? requireToken(actor.token).name : label(action.name),
    by: null,
    targets: targets.map((party) => (isHidden(party) ? null : publicName(party, plan.parties))),
    waitingFor: [],
  });
}
