// The changes that a card is to make: those of the rules, unless the GM says otherwise.

import { fieldValue } from "../actors/fields.mjs";
import { sameValue } from "../actors/same-value.mjs";
import { trueName } from "../actors/tokens.mjs";
import { callBridge } from "../link/connection.mjs";
import { inputMarked } from "../selection.mjs";
import { spell } from "../common/dom.mjs";
import { isAsked } from "../common/schema.mjs";
import { actorOf, changesOf, changesTo, counterpart, holderOf, madeBy } from "./changes.mjs";
import { targetsOf } from "./order.mjs";
import { differences, fieldName, shift } from "./outcomes.mjs";
import { partiesOf } from "./request.mjs";

const TO_ASK = "To have it made, take the action again with these dice, in place of that card.";

/**
 * @typedef {object} Hearing
 * @property {Table.Card} card
 * @property {string} subject How a sentence about the card begins.
 * @property {Protocol.Outcome} old The outcome that the card shows.
 * @property {Table.Resolved} [again] The outcome under `stats`, if they have moved.
 * @property {import("./again.mjs").Stats} stats
 * @property {boolean} [edit] The GM asked for the boxes.
 */

/**
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {import("./concerns.mjs").Concerns} concerns
 * @param {Hearing} hearing
 * @returns {Promise<Table.Change[]>}
 */
export async function figuresFor(schema, concerns, hearing) {
  const { card, subject, old, again, stats } = hearing;
  const lines = again ? differences(schema, card, old, again.record) : [];
  if (lines.length) concerns.raise(`${subject} comes out differently now, with the same dice.`, lines);
  const choices = again ? await unasked(schema, card, again.request) : [];
  if (choices.length) concerns.raise(`${subject} now calls for a choice. ${TO_ASK}`, choices);
  const ruled = changesOf(card, again?.record ?? old);
  const { kept, lapsed } = earlierEdits(card, changesOf(card, old), ruled);
  const concern = reasonToEdit(concerns, hearing, ruled, lapsed);
  const changes = [];
  for (const [party, values] of stats) {
    for (const change of actorOf(party) ? changesTo(ruled, party) : []) {
      const stated = await fieldValue(schema, party.record, values, change.path);
      const before = stated === undefined ? change.before : stated;
      const offered = { ...change, before, after: (counterpart(kept, change) ?? change).after };
      changes.push(
        concern ? { ...offered, after: concerns.offer(concern, card.key, party, offered) } : offered,
      );
    }
  }
  return changes;
}

/**
 * A miss that becomes a hit may give someone a choice that they never had.
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {Table.Card} card
 * @param {Protocol.Request} request
 */
async function unasked(schema, card, request) {
  const targets = targetsOf(schema, card);
  const action = schema.action(card.action);
  if (!action.inputs.some(isAsked)) return [];
  const [actor] = partiesOf(card, inputMarked(action, "actor"));
  /** @type {{questions: Protocol.Question[]}} */
  const { questions } = await callBridge("questions", { ...request, asked: [] });
  return questions.flatMap(({ target, input, choices, default: usual }) => {
    const party = target ? targets[target - 1] : actor;
    return party && choices?.length !== 1 ? `${trueName(party)} was not asked for ${spell(input)}, so it is ${spell(usual)}.` : [];
  });
}

/**
 * The GM's figure was meant for one situation. Only the GM can say what it is in another.
 * @param {Table.Card} card
 * @param {Table.Change[]} old
 * @param {Table.Change[]} ruled
 */
function earlierEdits(card, old, ruled) {
  const edits = madeBy(card).filter((made) => !sameValue(made.after, counterpart(old, made)?.after));
  const kept = edits.filter((made) => {
    const change = counterpart(ruled, made);
    return sameValue(change, counterpart(old, made)) && sameValue(change?.before, made.before);
  });
  return { kept, lapsed: edits.filter((made) => !kept.includes(made)) };
}

/**
 * @param {import("./concerns.mjs").Concerns} concerns
 * @param {Hearing} hearing
 * @param {Table.Change[]} ruled
 * @param {Table.Change[]} lapsed
 */
function reasonToEdit(concerns, { card, subject, edit }, ruled, lapsed) {
  /** @param {Table.Change[]} changes */
  const placed = (changes) =>
    card.parties.flatMap((party) => changesTo(changes, party).map((change) => ({ party, change })));
  if (lapsed.length) {
    const lines = placed(lapsed).map(
      ({ party, change }) => `${fieldName(party, change.path)} ${shift(change)}`,
    );
    return concerns.raise(`${subject} was applied with these figures. The boxes hold the rules' own.`, lines);
  }
  const fields = placed(ruled).map(({ party, change }) => holderOf(party) + change.path);
  if (new Set(fields).size < fields.length)
    return concerns.raise(`${subject} changes one field twice. The later box is the one that counts.`);
  return edit ? concerns.raise("Change what you like before it is applied.") : null;
}
