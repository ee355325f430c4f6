// The host tells everyone how the connection stands.

import { notify, reporting } from "../notices.mjs";
import { connection, onConnectionChange } from "./connection.mjs";
import { ensureHost, isHost, onHostChange } from "./host.mjs";
import { everyone, listen, send, sendToHost } from "./socket.mjs";

/** @type {Table.Status} */
const NO_GM = { state: "no-gm", digest: null, packs: [] };

let current = NO_GM;
/** @type {Protocol.Rules | null | undefined} */
let lastRules;
/** @type {((status: Table.Status) => unknown)[]} */
const watchers = [];

export const status = () => current;

/** @param {(status: Table.Status) => unknown} watcher */
export const onStatus = (watcher) => void watchers.push(reporting(watcher));

export const ruleErrors = () =>
  connection()?.rules?.diagnostics.filter(({ severity }) => severity === "error") ?? [];

/** @param {Protocol.Diagnostic} diagnostic */
export const sayDiagnostic = ({ file, line, message }) => `${file}, line ${line}: ${message}`;

export function startStatus() {
  listen("status", (status, sender) => sender.isGM && show(status));
  listen("status?", async () => (await ensureHost()) && announce());
  onConnectionChange(announce);
  onConnectionChange(tellOfSave);
  onHostChange(() => (game.users.activeGM ? announce() : show(NO_GM)));
  sendToHost("status?");
}

/** @param {Table.Status} status */
function show(status) {
  current = status;
  for (const watcher of watchers) watcher(status);
}

function announce() {
  if (!isHost()) return;
  const { digest = null, packs = [] } = connection()?.rules ?? {};
  send("status", { state: stateOfConnection(), digest, packs }, everyone());
}

/** @returns {Table.Status["state"]} */
function stateOfConnection() {
  const state = connection()?.state;
  if (state === "connected") return ruleErrors().length ? "broken-rules" : "connected";
  return state === "connecting" || state === "retrying" ? "away" : "unpaired";
}

function tellOfSave() {
  if (connection()?.rules === lastRules) return;
  lastRules = connection()?.rules;
  for (const { code, message } of lastRules?.news ?? [])
    notify(code === "rules-added" ? "info" : "warn", message.replaceAll("`", ""));
  const [first] = ruleErrors();
  if (first)
    notify(
      "error",
      `Your last save has a mistake, so the rules before it stay in play. ${sayDiagnostic(first)}`,
    );
}
