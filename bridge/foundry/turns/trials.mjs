// A simulated fight, from any GM's browser by way of the host's.

import { callBridge } from "../link/connection.mjs";
import { ask } from "../link/relay.mjs";
import { listen, send } from "../link/socket.mjs";

const PATIENCE = 600_000;

/** @type {Map<string, (report: number[]) => void>} */
const watchers = new Map();
/** @type {Map<string, AbortController>} On the host. */
const running = new Map();

export const listenForProgress = () =>
  listen("trials", ({ id, report }, sender) => sender.isGM && watchers.get(id)?.(report));

/**
 * @param {Record<string, Protocol.Values[]>} sides
 * @param {{signal: AbortSignal, onProgress: (report: number[]) => void}} how
 * @returns {Promise<Tracker.Forecast>}
 */
export function askWhoWins(sides, { signal, onProgress }) {
  signal.throwIfAborted();
  const id = foundry.utils.randomID();
  watchers.set(id, onProgress);
  signal.addEventListener("abort", () => watchers.has(id) && ask("stopTrials", { id }).catch(() => {}));
  return ask("trials", { id, sides }).finally(() => watchers.delete(id));
}

/**
 * @param {{id: string, sides: Protocol.Values}} params
 * @param {User} sender
 */
export function runTrials({ id, sides }, sender) {
  const stop = new AbortController();
  running.set(id, stop);
  const onProgress = (/** @type {number[]} */ report) => send("trials", { id, report }, [sender.id]);
  return callBridge("fight", { sides }, PATIENCE, { signal: stop.signal, onProgress }).finally(() => running.delete(id));
}

/** @param {{id: string}} params */
export const stopTrials = ({ id }) => running.get(id)?.abort();
