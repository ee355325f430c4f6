import { fieldValue, withField } from "../actors/fields.mjs";
import { sameValue } from "../actors/same-value.mjs";
import { changesTo, holderOf } from "./changes.mjs";

/**
 * @typedef {object} Split A field on which the two histories disagree.
 * @property {Table.Party} party
 * @property {string} path
 * @property {any} was Its value in the history that was played.
 * @property {any} is Its value in the history that replaces it.
 */

/**
 * How history differs once one card is put in or taken out, carried forward from card to card.
 * A field that no longer holds what the cards left in it was set by other means, and keeps that value.
 */
export class Fork {
  /** @type {Split[]} */
  splits = [];
  /** @type {Split[]} Those that a later card found to have been set by other means. */
  overtaken = [];
  #schema;

  /** @param {import("../common/schema.mjs").Schema} schema */
  constructor(schema) {
    this.#schema = schema;
  }

  /** @param {Table.Party} party */
  at(party) {
    const holder = holderOf(party);
    return this.splits.filter((split) => holderOf(split.party) === holder);
  }

  /**
   * The splits that still hold, given a party's stats in the history that was played.
   * @param {Table.Party} party
   * @param {Protocol.Values} stats
   */
  async holding(party, stats) {
    const found = [];
    for (const split of this.at(party)) {
      const value = await fieldValue(this.#schema, party.record, stats, split.path);
      // A value that only the rules can tell has not been set by anyone.
      if (value === undefined || sameValue(value, split.was)) found.push(split);
    }
    return found;
  }

  /**
   * Moves past one card.
   * @param {Table.Card} card
   * @param {Split[]} holding Those that held when it was reached.
   * @param {Table.Change[]} undone What it did in the history that was played.
   * @param {Table.Change[]} done What it does in the new one.
   */
  async pass(card, holding, undone, done) {
    // An actor who is also the target is two parties, but one holder.
    for (const parties of Map.groupBy(card.parties, holderOf).values()) {
      const [old, fresh] = [undone, done].map((all) => parties.flatMap((party) => changesTo(all, party)));
      const own = this.at(parties[0]).filter((split) => holding.includes(split));
      await this.#passFor(parties[0], own, old, fresh);
    }
  }

  /**
   * @param {Table.Party} party
   * @param {Split[]} holding
   * @param {Table.Change[]} undone
   * @param {Table.Change[]} done
   */
  async #passFor(party, holding, undone, done) {
    const earlier = this.at(party);
    for (const path of new Set([...undone, ...done].map((change) => change.path))) {
      const [old, fresh] = [undone, done].map((changes) => changes.filter((change) => change.path === path));
      const outer = holding.find((split) => path.startsWith(`${split.path}.`));
      if (outer) {
        const record = this.#schema.field(party.record, outer.path)?.type.name ?? null;
        const inner = path.slice(outer.path.length + 1);
        for (const { after } of old) outer.was = await withField(this.#schema, record, outer.was, inner, after);
        for (const { after } of fresh) outer.is = await withField(this.#schema, record, outer.is, inner, after);
        continue;
      }
      const replaced = earlier.filter((split) => `${split.path}.`.startsWith(`${path}.`));
      this.overtaken.push(...replaced.filter((split) => !holding.includes(split)));
      this.splits = this.splits.filter((split) => !replaced.includes(split));
      const prior = holding.find((split) => split.path === path);
      const was = old.length ? old[old.length - 1].after : prior ? prior.was : fresh[0].before;
      const is = fresh.length ? fresh[fresh.length - 1].after : prior ? prior.is : old[0].before;
      if (!sameValue(was, is)) this.splits.push({ party, path, was, is });
    }
  }
}
