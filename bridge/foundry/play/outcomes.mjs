// Whether two resolutions of one card came out the same, and if not, how they differ.

import { sameValue } from "../actors/same-value.mjs";
import { trueName } from "../actors/tokens.mjs";
import { placedLabel } from "../chat/pieces.mjs";
import { howLong, label, spell } from "../common/dom.mjs";
import { unplaced } from "../common/places.mjs";
import { changesOf, changesTo, counterpart } from "./changes.mjs";
import { targetsOf } from "./order.mjs";

/**
 * A line for each difference. The same loss from another starting value is none.
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {Table.Card} card
 * @param {Protocol.Outcome} old
 * @param {Protocol.Outcome} fresh
 */
export function differences(schema, card, old, fresh) {
  const { results } = schema.action(card.action);
  const targets = targetsOf(schema, card).map(trueName);
  const facts = Object.keys({ ...old.facts, ...fresh.facts })
    .filter((name) => results.includes(unplaced(name)) && !sameValue(old.facts[name], fresh.facts[name]))
    .map((name) => `${placedLabel(name, targets)}: ${spell(fresh.facts[name])}, not ${spell(old.facts[name])}`);
  const [before, after] = [old, fresh].map((record) => changesOf(card, record));
  return [
    ...facts,
    ...card.parties.flatMap((party) => changeLines(party, changesTo(before, party), changesTo(after, party))),
    ...saidOnlyIn(fresh, old).map((text) => `Now: ${text}`),
    ...saidOnlyIn(old, fresh).map((text) => `No longer: ${text}`),
  ];
}

/**
 * @param {Table.Party} party
 * @param {string} path
 */
export const fieldName = (party, path) => `${trueName(party)}: ${label(path)}`;

/** @param {Table.Change} change */
export const shift = ({ before, after, lasts }) => `${spell(before)} → ${spell(after)}${howLong(lasts)}`;

/**
 * @param {Table.Party} party
 * @param {Table.Change[]} old
 * @param {Table.Change[]} fresh
 */
function changeLines(party, old, fresh) {
  return [...fresh, ...old.filter((change) => !counterpart(fresh, change))].flatMap((change) => {
    const [was, is] = [counterpart(old, change), counterpart(fresh, change)];
    const field = fieldName(party, change.path);
    if (!was) return `Now: ${field} ${shift(change)}`;
    if (!is) return `No longer: ${field} ${shift(change)}`;
    return sameValue(gist(was), gist(is)) ? [] : `${field} ${shift(is)}, not ${shift(was)}`;
  });
}

/** @param {Table.Change} change */
const gist = ({ before, after, ...rest }) =>
  typeof before === "number" && typeof after === "number"
    ? { ...rest, by: after - before }
    : { ...rest, after };

/**
 * Messages and offers go by their rule, since a name in them changes when its token is hidden.
 * @param {Protocol.Outcome} record
 * @param {Protocol.Outcome} other
 */
function saidOnlyIn(record, other) {
  const said = (/** @type {Protocol.Outcome} */ { messages, follow_ups }) => [
    ...messages.map(({ rule, text }) => ({ cause: `say ${rule}`, text })),
    ...follow_ups.map(({ action, label: text }) => ({ cause: `offer ${action}`, text })),
  ];
  const unmatched = said(other).map(({ cause }) => cause);
  return said(record).flatMap(({ cause, text }) => {
    const place = unmatched.indexOf(cause);
    if (place >= 0) unmatched.splice(place, 1);
    return place < 0 ? [text] : [];
  });
}
