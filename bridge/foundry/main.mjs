import { dropDoubles } from "./actors/statuses.mjs";
import { configure, editStats, run } from "./api.mjs";
import { drawHudButton } from "./canvas/hud.mjs";
import { drawCard } from "./chat/card.mjs";
import { drawNote } from "./chat/notes.mjs";
import { startConnection } from "./link/connection.mjs";
import { startHosting } from "./link/host.mjs";
import { resendOrders } from "./link/orders.mjs";
import { repeatCalls, startRelay } from "./link/relay.mjs";
import { followRules } from "./link/rules.mjs";
import { openSocket } from "./link/socket.mjs";
import { onStatus, startStatus } from "./link/status.mjs";
import { reporting } from "./notices.mjs";
import { startAsking } from "./play/asking.mjs";
import { onCombatUpdate, onStatsUpdate } from "./play/periodic.mjs";
import { SERVICES } from "./play/services.mjs";
import { registerSettings } from "./settings.mjs";
import { startTurns } from "./turns/start.mjs";
import { extendCombat } from "./turns/tracker.mjs";
import { offerMacros } from "./windows/macros.mjs";
import { watchForOrphans } from "./windows/orphans.mjs";
import { menuFor } from "./windows/panel.mjs";
import { listenForQuestions } from "./windows/questions.mjs";
import { drawStatusLight, updateStatusLight } from "./windows/status-light.mjs";
import { startWatching } from "./windows/watching.mjs";

Hooks.once("init", () => {
  registerSettings(menuFor(configure));
  extendCombat();
  game.modules.get("housebook").api = Object.freeze({ run, editStats, configure });
});

Hooks.once("ready", () => {
  openSocket();
  listenForQuestions();
  onStatus(updateStatusLight);
  onStatus(repeatCalls);
  onStatus(followRules);
  onStatus(offerMacros);
  onStatus(watchForOrphans);
  startWatching();
  startAsking();
  startTurns();
  startConnection();
  startRelay(SERVICES);
  startStatus();
  startHosting();
  resendOrders();
});

Hooks.on("createActiveEffect", reporting(dropDoubles));
Hooks.on("renderChatMessageHTML", drawCard);
Hooks.on("renderChatMessageHTML", drawNote);
Hooks.on("renderPlayers", (_, element) => drawStatusLight(element, configure));
Hooks.on("renderTokenHUD", (hud, element) => void reporting(drawHudButton)(hud, element));
Hooks.on("updateActor", (actor) => void reporting(onStatsUpdate)(actor));
Hooks.on("updateToken", (token, changed) => {
  if ("delta" in changed) reporting(onStatsUpdate)(token.actor);
});
Hooks.on("updateCombat", (combat, changed) => {
  if ("round" in changed || "turn" in changed) reporting(onCombatUpdate)(combat);
});
