import { mistake } from "./notices.mjs";
import { isMarked } from "./common/schema.mjs";

/** @typedef {string | TokenDocument | Token} TokenLike A token, its document, or that document's UUID. */

/** @param {TokenLike} token */
export function uuidOf(token) {
  if (typeof token === "string") return token;
  return ("document" in token ? token.document : token).uuid;
}

/**
 * @param {Protocol.Action} action
 * @param {"actor" | "target"} mark
 */
export const inputMarked = (action, mark) => action.inputs.find((slot) => isMarked(slot, mark));

/**
 * The selected token, or else that of the user's character.
 * @param {Protocol.Action} action
 */
export function actingToken(action) {
  if (!inputMarked(action, "actor")) return null;
  const selected = canvas.tokens?.controlled ?? [];
  const tokens = selected.length ? selected : (game.user.character?.getActiveTokens() ?? []);
  if (tokens.length > 1) throw mistake("Select only the token that acts.");
  return tokens[0] ? uuidOf(tokens[0]) : null;
}

/**
 * The user's targets. An action that nobody performs, such as resting, falls back on the selection.
 * @param {Protocol.Action} action
 */
export function targetTokens(action) {
  if (!inputMarked(action, "target")) return [];
  const useSelection = !game.user.targets.size && !inputMarked(action, "actor");
  return [...(useSelection ? (canvas.tokens?.controlled ?? []) : game.user.targets)].map(uuidOf);
}
