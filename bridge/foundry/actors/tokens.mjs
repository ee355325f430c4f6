import { mistake } from "../notices.mjs";
import { splitPlace } from "../common/places.mjs";

/** @typedef {TokenDocument & {actor: Actor}} Figure A token with an actor. */

/**
 * Unlinked tokens share an actor's id, so tokens are only ever found by UUID.
 * @param {string} uuid
 * @returns {Figure | null}
 */
export function findToken(uuid) {
  const found = /** @type {unknown} */ (foundry.utils.fromUuidSync(String(uuid), { strict: false }));
  return found instanceof foundry.documents.TokenDocument && found.actor
    ? /** @type {Figure} */ (found)
    : null;
}

/** @param {string} uuid */
export function requireToken(uuid) {
  const token = findToken(uuid);
  if (!token) throw mistake("One of the tokens is gone, or has no actor.");
  return token;
}

/**
 * @param {User} user
 * @param {string} uuid
 */
export const owns = (user, uuid) =>
  user.isGM || Boolean(findToken(uuid)?.actor.testUserPermission(user, "OWNER"));

/**
 * @param {string} uuid
 * @param {string} key A card's.
 */
export const receiptOn = (uuid, key) =>
  findToken(uuid)
    ?.actor.getFlag("housebook", "state")
    ?.receipts?.find((receipt) => receipt.key === key);

/** @param {Pick<Table.Party, "token" | "gear">} party */
export const trueName = ({ gear, token }) => gear ?? findToken(token)?.name ?? "A deleted token";

/**
 * One that has been deleted may have been hidden.
 * @param {{token: string}} party
 */
export const isHidden = ({ token }) => findToken(token)?.hidden ?? true;

/**
 * What players may call a token. Hidden ones are numbered last, so that players find no gap in the count.
 * @param {Pick<Table.Party, "input" | "token">} party
 * @param {Pick<Table.Party, "input" | "token">[]} [parties] All of the action's, if some may be hidden.
 */
export function publicName(party, parties = []) {
  const token = findToken(party.token);
  if (token && isKnown(token)) return token.name;
  const { name, place } = splitPlace(party.input);
  const peers = parties.filter(({ input }) => splitPlace(input).name === name);
  const seen = peers.filter((peer) => !isHidden(peer));
  if (!place || (seen.length === 1 && !isHidden(party))) return `Unknown ${name}`;
  const counted = [...seen, ...peers.filter(isHidden)].findIndex(({ input }) => input === party.input) + 1;
  return `Unknown ${name} ${counted || place}`;
}

/** @param {Figure} token */
function isKnown(token) {
  if (token.hidden) return false;
  if (token.actor.hasPlayerOwner || !game.settings.get("housebook", "hideNames")) return true;
  const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  return token.displayName === HOVER || token.displayName === ALWAYS;
}
