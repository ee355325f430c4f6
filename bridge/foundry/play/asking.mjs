// The host asks a token's players, and the GM with them. The first answer stands.
// Each user is sent their whole list of questions, so a reload at either end leaves none lost or stranded.

import { mayRead } from "../chat/audience.mjs";
import { isHost, onHostChange } from "../link/host.mjs";
import { listen, send } from "../link/socket.mjs";
import { atPlace, splitPlace } from "../common/places.mjs";

/**
 * @typedef {object} Open
 * @property {Table.Plan} plan
 * @property {(user: User) => boolean} isFor Which players may answer.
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
 * @param {Open["isFor"]} isFor
 * @param {Table.Question} question
 * @returns {Promise<unknown>}
 */
export function askPlayers(plan, isFor, question) {
  if (question.choices?.length === 1) return Promise.resolve(question.choices[0]);
  return new Promise((resolve) => {
    open.set(question.id, { plan, isFor, question, passed: new Set(), resolve });
    sendLists();
  });
}

/**
 * @param {{id: string, value: any}} answer
 * @param {User} sender
 */
function onChoice({ id, value }, sender) {
  const asked = open.get(id);
  if (!asked || !(sender.isGM || asked.isFor(sender))) return;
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

/** @param {Open} asked */
const playersChoosing = ({ isFor, passed }) =>
  game.users.filter((user) => user.active && !user.isGM && isFor(user) && !passed.has(user));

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
  if (players.includes(user)) return mayRead(user, plan) ? withoutHidden(question) : { ...question, facts: {}, rolls: [] };
  const inCharge = user.isActiveGM || (user.isGM && user.id === plan.sender);
  if (!inCharge || (passed.has(user) && players.length)) return undefined;
  return { ...question, waitingFor: players.map(({ name }) => name) };
}

/**
 * Leaves out hidden targets, and numbers the rest afresh. Any shared roll may have been made for a hidden one alone.
 * @param {Table.Question} question
 */
function withoutHidden(question) {
  if (!question.targets.includes(null)) return question;
  const places = question.targets.flatMap((name, index) => (name === null ? [] : index + 1));
  const facts = Object.entries(question.facts).flatMap(([key, value]) => {
    const { name, place } = splitPlace(key);
    const now = places.indexOf(place ?? 1) + 1;
    return now ? [[atPlace(name, places.length > 1 ? now : null), value]] : [];
  });
  const targets = question.targets.filter((name) => name !== null);
  return { ...question, facts: Object.fromEntries(facts), rolls: [], targets };
}
