// @ts-nocheck
// This tab's copy of the world, and its line to the server.

export const query = new URLSearchParams(location.search);
export const VERSION = Number(query.get("version"));
export const world = { documents: {}, active: [] };
export const handlers = {};

const hub = new WebSocket(`ws://127.0.0.1:${query.get("hub")}/${query.get("user")}`);
const replies = new Map();
let lastId = 0;
let lastSent = 0;
/** All that scripts have sent on sockets of their own. */
export const sent = [];
/** Those of these calls that have yet to be answered. */
const calls = new Set();

window.WebSocket = class extends WebSocket {
  #open = new Map();
  constructor(url) {
    super(url);
    // Only the start is read, as an answer may be long.
    this.addEventListener("message", ({ data }) => this.#open.get(/"id": ?(\d+)/.exec(data.slice(0, 40))?.[1])?.());
    this.addEventListener("close", () => this.#open.forEach((end) => end()));
  }
  send(text) {
    const { id, method } = JSON.parse(text);
    const call = new Promise((end) => this.#open.set(String(id), end));
    if (method !== "fight") calls.add(call); // Which goes on in the background.
    call.then(() => calls.delete(call));
    lastSent++;
    sent.push(text);
    super.send(text);
  }
};

/** Waits until this tab has sent nothing, and awaits nothing, for a whole trip to the server. */
export async function rest() {
  for (;;) {
    await Promise.all(calls);
    const [before] = [lastSent, await write()];
    await new Promise((next) => scheduler.postTask(next));
    if (lastSent === before && !calls.size) return;
  }
}

export const loaded = new Promise((resolve) => {
  hub.onmessage = ({ data }) => JSON.parse(data).forEach(receive);
  function receive(message) {
    if (message.event === "world") return resolve(Object.assign(world, message));
    if (message.event === "cleared") world.documents = message.documents;
    if (message.event === "reply") return replies.get(message.id)(message.error);
    const before = { ...world, source: world.documents[message.uuid] };
    if (message.event === "presence") world.active = message.active;
    if (message.event === "document" && message.source) world.documents[message.uuid] = message.source;
    else if (message.event === "document") delete world.documents[message.uuid];
    handlers[message.event]?.(message, before);
  }
});

export function post(message) {
  if (message.uuid || message.channel) lastSent++;
  hub.send(JSON.stringify(message));
}

/** Without a UUID it only waits for the server. Unless it `creates`, the document must be there. */
export function write(uuid, changes, creates = false) {
  return new Promise((resolve, reject) => {
    replies.set(++lastId, (error) => (error ? reject(new Error(error)) : resolve()));
    post({ id: lastId, uuid, changes, creates });
  });
}

const hooks = [];

export const Hooks = {
  on: (name, listener) => hooks.push({ name, listener }),
  once: (name, listener) => hooks.push({ name, listener, once: true }),
  callAll(name, ...args) {
    for (const hook of hooks.filter((each) => each.name === name)) {
      if (hook.once) hooks.splice(hooks.indexOf(hook), 1);
      hook.listener(...args);
    }
  },
};

export const utils = {
  randomID: () => Array.from({ length: 16 }, () => Math.floor(Math.random() * 36).toString(36)).join(""),
  escapeHTML: (text) => String(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`),
  getProperty: (object, path) => path.split(".").reduce((inner, key) => inner?.[key], object),
};
