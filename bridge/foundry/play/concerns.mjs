// What the GM must have seen before anything is written.

import { sameValue } from "../actors/same-value.mjs";
import { trueName } from "../actors/tokens.mjs";
import { label, spell } from "../common/dom.mjs";
import { targetsOf } from "./order.mjs";
import { fieldName } from "./outcomes.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */

/**
 * Such as "Attack by Vex on Grunt".
 * @param {Schema} schema
 * @param {Pick<Table.Card, "action" | "parties">} card
 */
export function cardName(schema, card) {
  const targets = targetsOf(schema, card);
  const actor = card.parties.find((party) => !targets.includes(party) && party.gear === undefined);
  const names = [actor && `by ${trueName(actor)}`, targets.length && `on ${targets.map(trueName).join(", ")}`];
  return [label(card.action), ...names].filter(Boolean).join(" ");
}

export class Concerns {
  /** @type {Table.Concern[]} */
  all = [];
  #schema;
  #decision;

  /**
   * @param {Schema} schema
   * @param {Table.Decision} decision
   */
  constructor(schema, decision = { seen: [], values: [] }) {
    this.#schema = schema;
    this.#decision = decision;
  }

  /** An answer stands only for what was shown. If anything has moved since, the GM is asked again. */
  get areSettled() {
    return this.all.every((concern) => this.#decision.seen.some((seen) => sameValue(seen, concern)));
  }

  /**
   * @param {string} text
   * @param {string[]} [lines]
   */
  raise(text, lines = []) {
    /** @type {Table.Concern} */
    const concern = { text, lines, boxes: [] };
    this.all.push(concern);
    return concern;
  }

  /**
   * Offers a box for the value that a field is to have.
   * @param {Table.Concern} concern
   * @param {string} subject Tells this box from another card's for the same field.
   * @param {Table.Party} party
   * @param {Pick<Table.Change, "path" | "before" | "after">} change
   * @returns {any} What the GM entered, or else the value on offer.
   */
  offer(concern, subject, party, { path, before, after }) {
    const slot = this.#schema.field(party.record, path);
    const caption = `${fieldName(party, path)} (from ${spell(before)})`;
    if (!slot || slot.type.kind === "record") {
      concern.lines.push(`${caption} → ${spell(after)}`);
      return after;
    }
    const id = JSON.stringify([subject, party.input, path, before, after]);
    concern.boxes.push({ id, caption, record: party.record, path, slot, value: after });
    const entered = this.#decision.values.find((each) => each.id === id);
    return entered ? entered.value : after;
  }
}
