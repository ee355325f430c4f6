// The host asks a token's players, and the GM with them. The first answer stands.
// Each user is sent their whole list of questions, so a reload at either end leaves none lost or stranded.

import { owns } from "../actors/tokens.mjs";
import { mayRead } from "../chat/audience.mjs";
import { isHost, onHostChange } from "../link/host.mjs";
import { listen, send } from "../link/socket.mjs";

/**
 * @typedef {object} Open
 * @property {Table.Plan} plan
 * @property {string} token
 * @property {Table.Question} question
 * @property {Set<User>} passed Who closed their window.
 * @property {(value: unknown) => void} resolve
 */

/** @type {Map<string, Open>} */
const open = new Map();

export function startAsking() {
  listen("choice", onChoice);
  listen("pass", onPass);
  listen("questions?", sendLists);
  onHostChange(() => (isHost() ? sendLists() : open.clear()));
}

/**
 * @param {Table.Plan} plan
 * @param {string} token
 * @param {Table.Question} question
 * @returns {Promise<unknown>}
 */
export function askOwners(plan, token, question) {
  return new Promise((resolve) => {
    open.set(question.id, { plan, token, question, passed: new Set(), resolve });
    sendLists();
  });
}

/**
 * @param {{id: string, value: any}} answer
 * @param {User} sender
 */
function onChoice({ id, value }, sender) {
  const asked = open.get(id);
  if (!asked || !owns(sender, asked.token)) return;
  const { choices, default: usual } = asked.question;
  if (value === usual || (choices ? choices.includes(value) : typeof value === "string")) settle(asked, value);
  sendLists();
}

/**
 * Escape closes every window in Foundry, so a GM's pass must not answer for a player who is still choosing.
 * @param {string[]} ids
 * @param {User} sender
 */
function onPass(ids, sender) {
  for (const asked of ids.flatMap((id) => open.get(id) ?? [])) {
    if (sender.isGM && !playersChoosing(asked).length) settle(asked, asked.question.default);
    else asked.passed.add(sender);
  }
  sendLists();
}

/**
 * @param {Open} asked
 * @param {unknown} value
 */
function settle({ question, resolve }, value) {
  open.delete(question.id);
  resolve(value);
}

/**
 * The question would tell a blind roller, who also owns the target, that they hit.
 * @param {Open} asked
 */
const playersChoosing = ({ plan, token, passed }) =>
  game.users
    .filter((user) => user.active && !user.isGM && owns(user, token) && !passed.has(user))
    .filter((user) => plan.mode !== "blind" || user.id !== plan.sender);

function sendLists() {
  if (!isHost()) return;
  for (const user of game.users.filter(({ active }) => active)) {
    const list = [...open.values()].flatMap((asked) => shownTo(user, asked) ?? []);
    send("questions", list, [user.id]);
  }
}

/**
 * A GM who passed is asked again once no player is left to answer.
 * @param {User.Stored} user
 * @param {Open} asked
 * @returns {Table.Question | undefined}
 */
function shownTo(user, asked) {
  const { plan, question, passed } = asked;
  const players = playersChoosing(asked);
  if (players.includes(user)) return mayRead(user, plan) ? question : { ...question, facts: {}, rolls: [] };
  const inCharge = user.isActiveGM || (user.isGM && user.id === plan.sender);
  if (!inCharge || (passed.has(user) && players.length)) return undefined;
  return { ...question, waitingFor: players.map(({ name }) => name) };
}
