// @ts-nocheck
import { ChatMessage, deleted, execute, forgetAllButUsers, fromUuidSync, modeSetting, Roll, Token } from "./documents.mjs";
import { canvas, CONFIG, CONST, foundry, game, socketListeners, ui } from "./globals.mjs";
import { openHud } from "./hud.mjs";
import { closeWindows, drawMessage, loadModule } from "./interface.mjs";
import { runSystems } from "./systems.mjs";
import { handlers, Hooks, loaded, query, rest, sent, write } from "./world.mjs";

Object.assign(window, { canvas, ChatMessage, CONFIG, CONST, foundry, game, Hooks, Roll, ui });

const tokens = (uuids) => uuids.map((uuid) => new Token(fromUuidSync(uuid)));

/** The hands of the user, for tests. */
window.standIn = {
  execute,
  sync: () => write(),
  rest,
  sent,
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
  /** Gives how many windows there were to close. */
  windDown: () => rest().then(closeWindows),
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
  /** No hook fires, so that nothing answers the old world's end by writing to the new one. */
  cleared({ unwatched }) {
    document.body.hidden = unwatched.includes(game.user.id);
    forgetAllButUsers();
    sent.length = 0;
    game.system.id = query.get("system");
    game.user.character = null;
    standIn.select([]);
    standIn.target([]);
    standIn.mode("public");
    openHud(null);
    ui.combat.render();
    for (const list of document.querySelectorAll("#chat, #notifications")) list.replaceChildren();
    localStorage.removeItem("housebook.lastChoices");
  },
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
