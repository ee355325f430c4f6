// Works out, without writing anything, what follows from applying or undoing one card.
//
// The stats must end as the cards that count, resolved in order with their dice. So the card is resolved from the
// stats at its place in that order, and each later card that it reaches is resolved again from the stats that it
// had, but for what the fork has changed.

import { fieldValue, withField } from "../actors/fields.mjs";
import { readFlags } from "../actors/flags.mjs";
import { sameValue } from "../actors/same-value.mjs";
import { findTimer } from "../actors/timers.mjs";
import { receiptOn, trueName } from "../actors/tokens.mjs";
import { mistake } from "../notices.mjs";
import { BridgeError, explain } from "../common/error.mjs";
import { hasMoved, resolveAgain, rewound, statsToday } from "./again.mjs";
import { actorOf, changesOf, changesTo, holderOf, madeBy } from "./changes.mjs";
import { cardName } from "./concerns.mjs";
import { figuresFor } from "./figures.mjs";
import { Fork } from "./fork.mjs";
import { entryOf, findEntry, keyOf } from "./journal.mjs";
import { cardsAfter } from "./order.mjs";
import { statsIn } from "./request.mjs";

/** @typedef {import("./order.mjs").Posted} Posted */
/** @typedef {{party: Table.Party, path: string, value: any}} Write */
/**
 * @typedef {object} Revision What becomes of one card.
 * @property {string} id
 * @property {Table.Card} card
 * @property {Table.Change[] | null} changes Null if the card no longer counts.
 * @property {Table.Resolved} [again] Its new outcome, if it was resolved again.
 */

/** @param {Pick<Write, "party" | "path">} field */
const spotOf = ({ party, path }) => holderOf(party) + path;

/**
 * Time passing is no surprise to ask the GM about, and the field's timer works out what follows.
 * @param {Pick<Write, "party" | "path">} field
 */
function ranOut({ party, path }) {
  const actor = actorOf(party);
  const history = actor && findTimer(readFlags(actor), party, path)?.history;
  return history?.findLast(({ key }) => !key)?.ranOut;
}

export class Replay {
  /** @type {Revision[]} */
  revisions = [];
  /** @type {Write[]} */
  writes = [];
  #schema;
  #concerns;
  #fork;

  /**
   * @param {import("../common/schema.mjs").Schema} schema
   * @param {import("./concerns.mjs").Concerns} concerns
   */
  constructor(schema, concerns) {
    this.#schema = schema;
    this.#concerns = concerns;
    this.#fork = new Fork(schema);
  }

  /**
   * @param {Posted} posted
   * @param {boolean} [edit]
   */
  async apply({ id, card }, edit) {
    const later = cardsAfter({ id, card });
    const entry = await entryOf(card);
    const stats = await this.#statsBefore([card, ...later.map((each) => each.card)], entry);
    const moved = await hasMoved(this.#schema, entry, stats);
    const again = moved ? await resolveAgain(this.#schema, entry, stats) : undefined;
    if (again instanceof BridgeError)
      throw mistake(`The stats have changed, and this card no longer works. ${explain(again)}`);
    const fresh = (again ?? entry).record;
    for (const party of card.parties) {
      if (!actorOf(party) && changesTo(changesOf(card, fresh), party).length)
        this.#concerns.raise(`${trueName(party)} is gone, so its changes are left out.`);
    }
    const hearing = { card, subject: "This card", old: entry.record, again, stats, edit };
    await this.#revise({ id, card, again, changes: await figuresFor(this.#schema, this.#concerns, hearing) });
    await this.#playOn(later);
  }

  /** @param {Posted} posted */
  async undo({ id, card }) {
    for (const party of card.parties.filter(({ input }) => card.changed.includes(input))) {
      const cause = !actorOf(party)
        ? "is gone"
        : !receiptOn(party.token, card.key) && "has no record of this card";
      if (cause) this.#concerns.raise(`${trueName(party)} ${cause}, so its changes are not taken back.`);
    }
    await this.#revise({ id, card, changes: null });
    await this.#playOn(cardsAfter({ id, card }));
  }

  /**
   * The stats of the first card's parties, without what any of these cards has done.
   * @param {Table.Card[]} cards
   * @param {Table.Resolved} entry
   */
  async #statsBefore(cards, entry) {
    /** @type {import("./again.mjs").Stats} */
    const stats = new Map();
    for (const party of cards[0].parties) {
      const holder = holderOf(party);
      const made = cards.flatMap((card) =>
        card.parties
          .filter((each) => holderOf(each) === holder)
          .flatMap((each) => changesTo(madeBy(card), each)),
      );
      const today = await statsToday(this.#schema, party);
      stats.set(party, today ? await rewound(this.#schema, party, today, made) : statsIn(entry.request, party));
    }
    return stats;
  }

  /** @param {Posted[]} later */
  async #playOn(later) {
    for (const posted of later) {
      const isReached = posted.card.parties.some((party) => this.#fork.at(party).length);
      // The changes of a card that the journal has lost are like any made by other means.
      const entry = isReached && (await findEntry(keyOf(posted.card)));
      if (entry) await this.#playAgain(posted, entry);
    }
    await this.#reachToday();
  }

  /**
   * @param {Posted} posted
   * @param {Table.Resolved} entry
   */
  async #playAgain({ id, card }, entry) {
    const made = madeBy(card);
    const stats = new Map();
    const holding = [];
    for (const party of card.parties) {
      // A receipt is saved with the stats, so it is right even if the card's own update was cut short.
      const { request } = (await findEntry(receiptOn(party.token, card.key)?.entry ?? keyOf(card))) ?? entry;
      let values = await rewound(this.#schema, party, statsIn(request, party), changesTo(made, party));
      for (const split of await this.#fork.holding(party, values)) {
        values = await withField(this.#schema, party.record, values, split.path, split.is);
        holding.push(split);
      }
      stats.set(party, values);
    }
    if (!holding.length) return this.#fork.pass(card, holding, made, made);
    const subject = `A later card, ${cardName(this.#schema, card)},`;
    const again = await resolveAgain(this.#schema, entry, stats);
    if (again instanceof BridgeError) {
      this.#concerns.raise(`${subject} no longer works, and will be undone.`, [explain(again)]);
      return this.#revise({ id, card, changes: null }, holding);
    }
    const hearing = { card, subject, old: entry.record, again, stats };
    const changes = await figuresFor(this.#schema, this.#concerns, hearing);
    return this.#revise({ id, card, again, changes }, holding);
  }

  /**
   * @param {Revision} revision
   * @param {import("./fork.mjs").Split[]} [holding]
   */
  #revise(revision, holding = []) {
    this.revisions.push(revision);
    return this.#fork.pass(revision.card, holding, madeBy(revision.card), revision.changes ?? []);
  }

  /** Turns what is left of the fork into writes. */
  async #reachToday() {
    const overtaken = [...this.#fork.overtaken];
    for (const split of this.#fork.splits) {
      const stats = await statsToday(this.#schema, split.party);
      const holds = stats && (await this.#fork.holding(split.party, stats)).includes(split);
      if (holds) this.writes.push({ party: split.party, path: split.path, value: split.is });
      else overtaken.push(split);
    }
    let concern;
    for (const [spot, { party, path }] of new Map(overtaken.map((split) => [spotOf(split), split]))) {
      const stats = await statsToday(this.#schema, party);
      if (!stats || ranOut({ party, path })) continue;
      concern ??= this.#concerns.raise("These have been set by other means since. They stay as shown.");
      const before = await fieldValue(this.#schema, party.record, stats, path);
      const { value: after } = this.writes.find((write) => spotOf(write) === spot) ?? { value: before };
      const value = this.#concerns.offer(concern, spot, party, { path, before, after });
      if (!sameValue(value, after)) this.writes.push({ party, path, value });
    }
  }
}
