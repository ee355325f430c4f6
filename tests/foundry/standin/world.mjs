// @ts-nocheck
// This tab's copy of the world, and its line to the server.

export const query = new URLSearchParams(location.search);
export const VERSION = Number(query.get("version"));
export const world = { documents: {}, active: [] };
export const handlers = {};

const hub = new WebSocket(`ws://127.0.0.1:${query.get("hub")}/${query.get("user")}`);
const replies = new Map();
let lastId = 0;

export const loaded = new Promise((resolve) => {
  hub.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.event === "world") return resolve(Object.assign(world, message));
    if (message.event === "reply") return replies.get(message.id)(message.error);
    const before = { ...world, source: world.documents[message.uuid] };
    if (message.event === "presence") world.active = message.active;
    if (message.event === "document" && message.source) world.documents[message.uuid] = message.source;
    else if (message.event === "document") delete world.documents[message.uuid];
    handlers[message.event]?.(message, before);
  };
});

export const post = (message) => hub.send(JSON.stringify(message));

/** Without a UUID it only waits for the server. */
export function write(uuid, changes) {
  return new Promise((resolve, reject) => {
    replies.set(++lastId, (error) => (error ? reject(new Error(error)) : resolve()));
    post({ id: lastId, uuid, changes });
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
