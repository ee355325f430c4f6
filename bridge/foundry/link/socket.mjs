/** @typedef {(body: any, sender: User) => unknown} Listener */

const CHANNEL = "module.housebook";

/** Foundry names users, not tabs. */
export const TAB = foundry.utils.randomID();

/** @type {Map<string, Listener>} */
const listeners = new Map();

/**
 * @param {string} kind
 * @param {Listener} listener
 */
export const listen = (kind, listener) => void listeners.set(kind, listener);

/**
 * Sends to every tab of these users and to no one else. That includes this tab, if its user is among them.
 * @param {string} kind
 * @param {unknown} body
 * @param {(string | null)[]} users
 */
export function send(kind, body, users) {
  const recipients = [...new Set(users)];
  const packet = JSON.stringify({ kind, body, tab: TAB });
  game.socket?.emit(CHANNEL, packet, { recipients });
  if (recipients.includes(game.user.id)) queueMicrotask(() => deliver(JSON.parse(packet), game.user));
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
 * @param {{kind: string, body: unknown}} packet
 * @param {User} sender
 */
const deliver = ({ kind, body }, sender) => void listeners.get(kind)?.(body, sender);
