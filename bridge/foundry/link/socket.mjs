import { reporting } from "../notices.mjs";

/** @typedef {(body: any, sender: User, tab: string) => unknown} Listener */

const CHANNEL = "module.housebook";

/** Foundry names users, not tabs. */
export const TAB = foundry.utils.randomID();

/** @type {Map<string, Listener>} */
const listeners = new Map();

/**
 * @param {string} kind
 * @param {Listener} listener
 */
export const listen = (kind, listener) => void listeners.set(kind, reporting(listener));

/**
 * Sends to every tab of these users and to no one else. That includes this tab, if its user is among them.
 * @param {string} kind
 * @param {unknown} body
 * @param {(string | null)[]} users
 */
export function send(kind, body, users) {
  const recipients = [...new Set(users)];
  game.socket?.emit(CHANNEL, JSON.stringify({ kind, body, tab: TAB }), { recipients });
  if (recipients.includes(game.user.id)) sendHere(kind, body);
}

/**
 * Sends to this tab alone, with no trip to Foundry's server.
 * @param {string} kind
 * @param {unknown} body
 */
export function sendHere(kind, body) {
  const packet = JSON.parse(JSON.stringify({ kind, body, tab: TAB }));
  queueMicrotask(() => deliver(packet, game.user));
}

/**
 * @param {string} kind
 * @param {unknown} [body]
 */
export function sendToHost(kind, body = null) {
  if (game.users.activeGM) send(kind, body, [game.users.activeGM.id]);
}

export const everyone = () => game.users.filter((user) => user.active).map((user) => user.id);

export function openSocket() {
  // The server adds the sender's id, so a client cannot forge it.
  game.socket?.on(CHANNEL, (/** @type {string} */ text, /** @type {string} */ senderId) => {
    const [packet, sender] = [JSON.parse(text), game.users.get(senderId)];
    if (sender && packet.tab !== TAB) deliver(packet, sender);
  });
}

/**
 * @param {{kind: string, body: unknown, tab: string}} packet
 * @param {User} sender
 */
const deliver = ({ kind, body, tab }, sender) => void listeners.get(kind)?.(body, sender, tab);
