/** @type {Set<() => Promise<unknown>>} */
const readers = new Set();

/** An unlinked token's stats change with the token, and not always with an actor. */
export function startWatching() {
  // A token that has gone is reported when its window is saved.
  const readAll = () => readers.forEach((read) => read().catch(() => {}));
  Hooks.on("updateActor", readAll);
  Hooks.on("updateToken", readAll);
  Hooks.on("createItem", readAll);
  Hooks.on("updateItem", readAll);
  Hooks.on("deleteItem", readAll);
}

/**
 * Keeps a window up to date with the stats for as long as it is open.
 * @template Result
 * @param {() => Promise<unknown>} read
 * @param {() => Promise<Result>} open
 */
export async function watching(read, open) {
  readers.add(read);
  try {
    await read();
    return await open();
  } finally {
    readers.delete(read);
  }
}
