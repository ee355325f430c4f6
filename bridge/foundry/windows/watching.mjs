// An unlinked token's stats change with the token, and not always with an actor.
const EVENTS = /** @type {const} */ ([
  "updateActor",
  "deleteActor",
  "updateToken",
  "deleteToken",
  "deleteScene",
  "createItem",
  "updateItem",
  "deleteItem",
]);

/** @type {Set<() => unknown>} The open windows that follow the stats. */
export const watchers = new Set();

export function startWatching() {
  for (const event of EVENTS) Hooks.on(event, () => watchers.forEach((watcher) => watcher()));
}
