const SWITCHES = /** @type {const} */ ([
  ["autoApply", false, "Apply changes automatically", "Otherwise each card waits for the GM to press Apply."],
  ["playerDice", false, "Players may type real dice", "Only their own rolls. The card marks typed dice."],
  ["hideNames", true, "Hide unknown names", "Cards name a token only if players can read its nameplate."],
  ["runTurns", false, "Run turns by the rules", "Leave it off if your game system or a module runs the turns."],
]);

/** @param {new () => foundry.applications.api.ApplicationV2} setupWindow */
export function registerSettings(setupWindow) {
  const kept = { config: false, type: String, default: "" };
  // Every other scope is sent to every player.
  game.settings.register("housebook", "pairing", { ...kept, scope: "client" });
  game.settings.register("housebook", "lastChoices", { ...kept, scope: "client" });
  game.settings.register("housebook", "mapping", { ...kept, scope: "world" });
  for (const key of /** @type {const} */ (["macrosOffered", "turnsOffered"]))
    game.settings.register("housebook", key, { ...kept, scope: "world", type: Boolean, default: false });
  for (const [key, initial, name, hint] of SWITCHES) {
    game.settings.register("housebook", key, {
      name,
      hint,
      scope: "world",
      config: true,
      type: Boolean,
      default: initial,
    });
  }
  game.settings.registerMenu("housebook", "setup", {
    name: "Bridge, macros and character sheets",
    label: "Set up Housebook",
    hint: "Pair this browser with the bridge, and say where sheets keep their numbers.",
    icon: "fa-solid fa-book",
    type: setupWindow,
    restricted: true,
  });
}

/**
 * @param {"pairing" | "lastChoices" | "mapping"} key
 * @returns {any} Null if it was never saved.
 */
export const readJson = (key) => JSON.parse(game.settings.get("housebook", key) || "null");

/**
 * Kept as text, since Foundry reads a dot in a key as a path.
 * @param {"pairing" | "lastChoices" | "mapping"} key
 * @param {object} value
 */
export const saveJson = (key, value) =>
  game.settings.set("housebook", key, JSON.stringify({ ...value, version: 1 }));
