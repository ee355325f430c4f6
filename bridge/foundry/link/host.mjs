// One tab of the active GM is the host: it alone talks to the bridge and applies changes.
// A flag on the GM's user names it, since Foundry's server puts all writes in one order.

import { reporting } from "../notices.mjs";
import { readJson } from "../settings.mjs";
import { listen, send, TAB } from "./socket.mjs";

const ANSWER_TIME = 2_000;
const RIVAL_CLAIM_TIME = 200;

/** @type {(() => void)[]} */
const watchers = [];
/** @type {((paired: boolean) => void) | null} */
let heardHost = null;
/** @type {Promise<void> | null} */
let election = null;

export const isHost = () => game.user.isActiveGM && hostTab() === TAB;

/** @param {() => void} watcher Called when the host may have changed. */
export const onHostChange = (watcher) => void watchers.push(watcher);

export const claimHost = () => game.user.setFlag("housebook", "host", TAB);

/** Whether this tab should act. It takes over from a host that has gone, or that is not paired when this tab is. */
export async function ensureHost() {
  if (game.user.isActiveGM && (election || !isHost()))
    await (election ??= elect().finally(() => (election = null)));
  return isHost();
}

export function startHosting() {
  listen("host?", (_, sender) => isHost() && send("host!", isPaired(), [sender.id]));
  listen("host!", (paired, sender) => sender.isSelf && heardHost?.(paired));
  const changed = () => watchers.forEach((watcher) => watcher());
  const review = reporting(() => ensureHost().then(changed));
  Hooks.on("updateUser", (user) => void (user.isGM && (hostTab() ? changed() : review())));
  Hooks.on("userConnected", () => void review());
  window.addEventListener("pagehide", () => isHost() && game.user.setFlag("housebook", "host", ""));
  review();
}

const hostTab = () => game.user.getFlag("housebook", "host");
const isPaired = () => Boolean(readJson("pairing"));

async function elect() {
  const holder = hostTab();
  const holderIsPaired = holder ? await callHost() : null;
  if (hostTab() !== holder || holderIsPaired || (holderIsPaired === false && !isPaired())) return;
  await claimHost();
  await new Promise((resolve) => setTimeout(resolve, RIVAL_CLAIM_TIME));
}

/** @returns {Promise<boolean | null>} Whether the host is paired, or null if it does not answer. */
function callHost() {
  return new Promise((resolve) => {
    heardHost = resolve;
    setTimeout(() => resolve(null), ANSWER_TIME);
    send("host?", null, [game.user.id]);
  });
}
