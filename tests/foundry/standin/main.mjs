// @ts-nocheck
import { ChatMessage, deleted, execute, fromUuidSync, modeSetting, Roll, Token } from "./documents.mjs";
import { canvas, CONFIG, CONST, foundry, game, socketListeners, ui } from "./globals.mjs";
import { openHud } from "./hud.mjs";
import { closeWindows, drawMessage, loadModule } from "./interface.mjs";
import { runSystems } from "./systems.mjs";
import { handlers, Hooks, loaded, query, write } from "./world.mjs";

Object.assign(window, { canvas, ChatMessage, CONFIG, CONST, foundry, game, Hooks, Roll, ui });

const tokens = (uuids) => uuids.map((uuid) => new Token(fromUuidSync(uuid)));

/** The hands of the user, for tests. */
window.standIn = {
  execute,
  sync: () => write(),
  select: (uuids) =>
    void (canvas.tokens.controlled = tokens(uuids).filter(({ actor }) =>
      actor.testUserPermission(game.user, "OWNER"),
    )),
  target: (uuids) => void (game.user.targets = new Set(tokens(uuids))),
  hud: (uuid) => openHud(tokens([uuid])[0]),
  mode: (name) =>
    game.settings.set(
      "core",
      modeSetting.key,
      modeSetting.modes[["public", "private", "blind", "self"].indexOf(name)] ?? name,
    ),
  clear() {
    game.system.id = query.get("system");
    this.select([]);
    this.target([]);
    game.user.character = null;
    this.mode("public");
    closeWindows();
    openHud(null);
    document.querySelector("#notifications").replaceChildren();
    localStorage.removeItem("housebook.lastChoices");
  },
};

addEventListener("keydown", ({ key }) => key === "Escape" && closeWindows());

await loaded;
// Version 14 still has the old setting, but it reads null.
game.settings.register("core", "rollMode", { scope: "client", default: null });
game.settings.register("core", modeSetting.key, { scope: "client", default: modeSetting.modes[0] });
runSystems();
await loadModule();
Hooks.callAll("init");

for (const message of game.messages.contents) drawMessage(message.id, message);
ui.combat.render();
Hooks.callAll("renderPlayers", {}, document.querySelector("#players"));

Object.assign(handlers, {
  socket({ channel, data, sender }) {
    for (const each of socketListeners) if (each.channel === channel) each.listener(data, sender);
  },
  presence({ active }, before) {
    const moved = game.users.filter(({ id }) => active.includes(id) !== before.active.includes(id));
    for (const user of moved) Hooks.callAll("userConnected", user, user.active);
  },
  document({ uuid, source, changed }, before) {
    const [kind, id] = uuid.split(".").slice(-2);
    if (kind === "ChatMessage") drawMessage(id, fromUuidSync(uuid));
    if (source && before.source) Hooks.callAll(`update${kind}`, fromUuidSync(uuid), changed);
    else if (source) Hooks.callAll(`create${kind}`, fromUuidSync(uuid));
    else Hooks.callAll(`delete${kind}`, deleted(uuid, before.source));
    if (kind.startsWith("Combat")) ui.combat.render();
  },
});
game.ready = true;
Hooks.callAll("ready");
