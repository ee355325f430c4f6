// Ties turns to Foundry's events.

import { isHost } from "../link/host.mjs";
import { hostSchema } from "../link/rules.mjs";
import { onStatus } from "../link/status.mjs";
import { reporting } from "../notices.mjs";
import { prompt } from "../windows/panel.mjs";
import { el } from "../common/dom.mjs";
import { BridgeError } from "../common/error.mjs";
import { warnIfOutOfTurn } from "./deeds.mjs";
import { endFight, keepTrackers } from "./keeper.mjs";
import { runsTurns } from "./log.mjs";
import { listenForRows } from "./rows.mjs";
import { drawTracker, noteRules } from "./tracker.mjs";
import { listenForProgress } from "./trials.mjs";

const EVENTS = /** @type {const} */ ([
  "updateCombat",
  "createCombatant",
  "updateCombatant",
  "deleteCombatant",
  "updateActor",
  "updateToken",
  "deleteToken",
  "createActiveEffect",
  "deleteActiveEffect",
  "updateChatMessage",
  "deleteChatMessage",
  "createSetting",
  "updateSetting",
]);
const OFFER = "Housebook can roll initiative, count what each combatant has left, and go to whoever is next.";
const CAUTION =
  "Say no if your game system or another module already runs the turns. You can change this in the module's settings.";

let offering = false;

/** While the bridge is away the light says so, and the keeper catches up once it is back. */
const quietly = reporting((/** @type {Promise<unknown>} */ work) =>
  work.catch((error) => (error instanceof BridgeError && error.code === "no-bridge" ? null : Promise.reject(error))),
);

export function startTurns() {
  const keep = () => void quietly(keepTrackers());
  listenForRows();
  listenForProgress();
  onStatus(noteRules);
  onStatus(keep);
  for (const event of EVENTS) Hooks.on(event, keep);
  Hooks.on("deleteCombat", (combat) => void reporting(endFight)(combat));
  Hooks.on("createChatMessage", (message) => void quietly(warnIfOutOfTurn(message)));
  Hooks.on("createCombatant", () => void quietly(offerTurns()));
  Hooks.on("renderCombatTracker", (tracker, html) => drawTracker(tracker.viewed, html));
}

/** Once in a world, when a fight is first set up under rules that have turns. */
async function offerTurns() {
  const isSettled = () => offering || runsTurns() || game.settings.get("housebook", "turnsOffered");
  if (!isHost() || isSettled()) return;
  const { turns } = (await hostSchema()).description;
  if (!turns || isSettled()) return;
  offering = true;
  await game.settings.set("housebook", "turnsOffered", true).finally(() => (offering = false));
  await prompt({
    title: "Let Housebook run turns?",
    content: [el("p", {}, OFFER), el("p", {}, turns.description), el("p", { class: "hb-hint" }, CAUTION)],
    verb: "Run turns",
    submit: () => game.settings.set("housebook", "runTurns", true),
    others: { "No, thanks": async () => false },
  });
}
