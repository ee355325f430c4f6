// The host asks each target's players, and the GM with them. The first answer stands.

import { owns, publicName, requireToken } from "../actors/tokens.mjs";
import { mayRead } from "../chat/audience.mjs";
import { callBridge } from "../link/connection.mjs";
import { listen, send } from "../link/socket.mjs";
import { inputMarked } from "../selection.mjs";
import { isMarked } from "../shared/schema.mjs";
import { buildRequest, partiesOf } from "./request.mjs";

/** @type {Map<string, (value: any, sender: User) => void>} */
const open = new Map();

listen("choice", ({ id, value }, sender) => open.get(id)?.(value, sender));

/**
 * The plan with the targets' choices made, and the seed under which they saw the dice.
 * @param {import("../shared/schema.mjs").Schema} schema
 * @param {Table.Plan} plan
 */
export async function withAnswers(schema, plan) {
  const action = schema.action(plan.action);
  const targets = partiesOf(plan, inputMarked(action, "target"));
  // One input at a time, since an answer may do away with the next question.
  for (const slot of action.inputs.filter((each) => targets.length && isMarked(each, "target_choice"))) {
    /** @type {{seed: number, questions: Protocol.Question[]}} */
    const { seed, questions } = await callBridge("questions", await buildRequest(schema, plan));
    const asked = questions.filter(({ input }) => input === slot.name);
    plan = { ...plan, seed };
    if (!asked.length) continue;
    send("asking", null, [plan.sender]);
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
async function choose(action, plan, party, question) {
  if (question.choices?.length === 1) return question.choices[0];
  const id = `${plan.key} ${party.input} ${question.input}`;
  const players = game.users.filter((user) => user.active && !user.isGM && owns(user, party.token));
  const gms = game.users.filter((user) => user.isActiveGM || (user.isGM && user.id === plan.sender));
  const [actor] = partiesOf(plan, inputMarked(action, "actor"));
  /** @type {Table.Question} */
  const shown = {
    ...question,
    id,
    action: action.name,
    who: requireToken(party.token).name,
    by: actor ? publicName(actor) : null,
    waitingFor: players.map((user) => user.name),
  };
  const users = [...players, ...gms];
  for (const user of users)
    send("question", mayRead(user, plan) ? shown : { ...shown, facts: {}, rolls: [] }, [user.id]);
  const answer = await firstAnswer(id, party, question);
  send(
    "settled",
    id,
    users.map((user) => user.id),
  );
  return answer;
}

/**
 * @param {string} id
 * @param {Table.Party} party
 * @param {Protocol.Question} question
 */
function firstAnswer(id, party, { choices, default: usual }) {
  return new Promise((resolve) => {
    open.set(id, (value, sender) => {
      const offered = value === usual || (choices ? choices.includes(value) : typeof value === "string");
      if (offered && owns(sender, party.token)) resolve(value);
    });
  }).finally(() => open.delete(id));
}
