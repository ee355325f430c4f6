// The host's connection to the bridge.

import { readJson, saveJson } from "../settings.mjs";
import { BridgeClient } from "../common/client.mjs";
import { BridgeError } from "../common/error.mjs";
import { adviceFor } from "./advice.mjs";
import { claimHost, isHost, onHostChange } from "./host.mjs";

const UNPAIRED = { code: "unpaired", message: "The GM's browser is not paired with a bridge." };

/** @type {BridgeClient | null} */
let client = null;
/** @type {(() => void)[]} */
const watchers = [];

export const connection = () => client;

/** @param {() => void} watcher Called when the connection or the rules change. */
export const onConnectionChange = (watcher) => void watchers.push(watcher);

const changed = () => watchers.forEach((watcher) => watcher());

export function startConnection() {
  onHostChange(() => {
    if (isHost() !== Boolean(client)) reconnect();
  });
}

/** @type {BridgeClient["call"]} */
export async function callBridge(...call) {
  if (!client) reconnect();
  const used = client;
  try {
    if (!used) throw new BridgeError(UNPAIRED);
    return await used.call(...call);
  } catch (error) {
    if (error instanceof BridgeError && used?.state !== "connected") {
      throw new BridgeError({ code: "no-bridge", message: error.message, suggestion: await currentAdvice() });
    }
    throw error;
  }
}

/** What the GM should do about the connection as it stands. */
export const currentAdvice = () => adviceFor(client?.problem ?? UNPAIRED, readJson("pairing")?.url ?? "");

/**
 * Trades a code for a token. The token is kept with its address, and never sent to another.
 * @param {string} url
 * @param {string} code
 */
export async function pair(url, code) {
  const { promise, resolve, reject } = /** @type {PromiseWithResolvers<string>} */ (Promise.withResolvers());
  const trial = new BridgeClient({
    url,
    code,
    onToken: resolve,
    onChange: ({ problem }) => problem && reject(problem),
  });
  const token = await promise
    .catch(async (problem) => {
      trial.close();
      throw new BridgeError({ ...problem, suggestion: await adviceFor(problem, url) });
    })
    .finally(() => trial.close());
  await saveJson("pairing", { url, token });
  if (game.user.isActiveGM) await claimHost();
  reconnect();
}

function reconnect() {
  const [old, pairing] = [client, isHost() && readJson("pairing")];
  client = pairing ? new BridgeClient({ ...pairing, onChange: changed, onRulesChanged: changed }) : null;
  old?.close();
  changed();
}
