// A card's changes, and the places where they land.

import { carries } from "../actors/items.mjs";
import { findToken, receiptOn } from "../actors/tokens.mjs";
import { partyAt } from "./request.mjs";

/**
 * The changes that have somewhere to go. Those of something straight from the catalogue have not.
 * @param {{parties: Table.Party[]}} plan
 * @param {Protocol.Outcome} record
 * @returns {Table.Change[]}
 */
export function changesOf(plan, record) {
  return record.changes.flatMap((change) => {
    const input = partyAt(plan, change.path)?.input;
    return input ? [{ ...change, input, path: change.path.slice(input.length + 1) }] : [];
  });
}

/**
 * @param {Table.Change[]} changes
 * @param {Table.Party} party
 */
export const changesTo = (changes, party) => changes.filter(({ input }) => input === party.input);

/**
 * @param {Table.Change[]} changes
 * @param {Table.Change} change
 */
export const counterpart = (changes, { input, path }) =>
  changes.find((each) => each.input === input && each.path === path);

/**
 * What a card really did, from the receipts on its actors.
 * @param {Table.Card} card
 */
export const madeBy = ({ parties, key }) =>
  parties.flatMap((party) => changesTo(receiptOn(party.token, key)?.changes ?? [], party));

/**
 * Names the stats or the piece of gear behind a party, whichever card or linked token it is reached by.
 * @param {Table.Party} party
 */
export const holderOf = ({ token, record, gear, item }) =>
  JSON.stringify([findToken(token)?.actor.uuid ?? token, record, item ?? gear]);

/**
 * The actor that holds a party, unless its token has been deleted or the gear dropped.
 * @param {Table.Party} party
 */
export function actorOf(party) {
  const actor = findToken(party.token)?.actor;
  return actor && (party.gear === undefined || carries(actor, party)) ? actor : undefined;
}
