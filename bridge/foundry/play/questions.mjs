// Targets' choices, gathered before an action is resolved.

import { publicName, requireToken } from "../actors/tokens.mjs";
import { callBridge } from "../link/connection.mjs";
import { send } from "../link/socket.mjs";
import { inputMarked } from "../selection.mjs";
import { isMarked } from "../common/schema.mjs";
import { askOwners } from "./asking.mjs";
import { buildRequest, partiesOf } from "./request.mjs";

/**
 * The plan with the targets' choices made, and the seed under which they saw the dice.
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {Table.Plan} plan
 */
export async function withAnswers(schema, plan) {
  const action = schema.action(plan.action);
  const targets = partiesOf(plan, inputMarked(action, "target"));
  // One input at a time, since an answer may do away with the next question.
  for (const slot of action.inputs.filter((each) => targets.length && isMarked(each, "target_choice"))) {
    // With its key, an order that comes again after the host's reload meets the same dice.
    const request = { ...(await buildRequest(schema, plan)), key: plan.key };
    /** @type {{seed: number, questions: Protocol.Question[]}} */
    const { seed, questions } = await callBridge("questions", request);
    const asked = questions.filter(({ input }) => input === slot.name);
    plan = { ...plan, seed };
    if (!asked.length) continue;
    // Being asked may mean being hit, which a blind roll keeps from its player.
    if (plan.mode !== "blind") send("asking", null, [plan.sender]);
    const answers = await Promise.all(
      targets.map((party, index) => {
        const question = asked.find(({ target }) => target === index + 1);
        return question
          ? choose(action, plan, party, question)
          : (plan.inputs[slot.name]?.[index] ?? asked[0].default);
      }),
    );
    plan.inputs = { ...plan.inputs, [slot.name]: targets.length > 1 ? answers : answers[0] };
  }
  return plan;
}

/**
 * @param {Protocol.Action} action
 * @param {Table.Plan} plan
 * @param {Table.Party} party
 * @param {Protocol.Question} question
 */
function choose(action, plan, party, question) {
  if (question.choices?.length === 1) return question.choices[0];
  const [actor] = partiesOf(plan, inputMarked(action, "actor"));
  return askOwners(plan, party.token, {
    ...question,
    id: `${plan.key} ${party.input} ${question.input}`,
    action: action.name,
    who: requireToken(party.token).name,
    by: actor ? publicName(actor) : null,
    waitingFor: [],
  });
}
