/** @typedef {Pick<Table.Card, "mode" | "sender"> & Partial<Pick<Table.Card, "summary">>} Addressed */

/** @type {Record<string, Table.Mode>} Foundry 13's names, then 14's. */
const MODES = {
  publicroll: "public",
  gmroll: "private",
  blindroll: "blind",
  selfroll: "self",
  public: "public",
  ic: "public",
  gm: "private",
  blind: "blind",
  self: "self",
};

// Foundry 14 renamed the setting and its values, and may read the old one as null.
const hasMessageModes = () => "applyMode" in foundry.documents.ChatMessage;

/**
 * The user's roll mode. One that is not known is taken to be private.
 * @returns {Table.Mode}
 */
export function currentMode() {
  const setting = /** @type {"rollMode"} */ (hasMessageModes() ? "messageMode" : "rollMode");
  return MODES[String(game.settings.get("core", setting))] ?? "private";
}

/**
 * @param {User} user
 * @param {Addressed} card
 */
export function mayRead(user, card) {
  return user.isGM || isPublic(card) || (!isForGms(card) && user.id === card.sender);
}

/** @param {Addressed} card */
const isForGms = ({ mode, summary }) => mode === "blind" || summary === null;

/** @param {Addressed} card */
const isPublic = (card) => card.mode === "public" && !isForGms(card);

/**
 * A card's recipients. A player's roll to themselves still goes to the GM, who has to apply it.
 * @param {Addressed} card
 */
export function audienceOf(card) {
  if (isPublic(card)) return { whisper: [], blind: false };
  const alone = card.mode === "self" && game.users.get(card.sender)?.isGM;
  const readers = game.users.filter((user) => (alone ? user.id === card.sender : mayRead(user, card)));
  return { whisper: readers.map((user) => user.id), blind: isForGms(card) };
}

/**
 * Without a mode of its own, a public roll could take on the one that the GM happens to have chosen.
 * @param {Addressed} card
 * @returns {object}
 */
export function creationOptions(card) {
  if (!isPublic(card)) return {};
  return hasMessageModes() ? { messageMode: "public" } : { rollMode: "publicroll" };
}
