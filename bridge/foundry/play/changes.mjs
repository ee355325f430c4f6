import { sameValue } from "../actors/same-value.mjs";
import { ActorState } from "../actors/state.mjs";
import { findToken } from "../actors/tokens.mjs";
import { partyAt } from "./request.mjs";

/**
 * The changes that have somewhere to go. Those of something straight from the catalogue have not.
 * @param {{parties: Table.Party[]}} plan
 * @param {Protocol.Outcome} record
 * @returns {Table.Change[]}
 */
export function changesOf(plan, record) {
  return record.changes.flatMap(({ path, before, after }) => {
    const input = partyAt(plan, path)?.input;
    return input ? [{ input, path: path.slice(input.length + 1), before, after }] : [];
  });
}

/** @param {Table.Row} row */
export const isStale = ({ now, before }) => !sameValue(now, before);

/** The actors of one card. Tokens that have since been deleted are left out. */
export class Cast {
  #schema;
  #card;

  /**
   * @param {import("../common/schema.mjs").Schema} schema
   * @param {Table.Card} card
   */
  constructor(schema, card) {
    this.#schema = schema;
    this.#card = card;
    const actors = card.parties.flatMap(({ token }) => findToken(token)?.actor ?? []);
    this.states = [...new Map(actors.map((actor) => [actor.uuid, new ActorState(schema, actor)])).values()];
  }

  /** @param {Table.Change} change */
  #place({ input }) {
    const [party] = this.#card.parties.filter((each) => each.input === input);
    const token = findToken(party.token);
    const state = this.states.find(({ actor }) => actor.uuid === token?.actor.uuid);
    return { party, state, who: [token?.name, party.gear].filter(Boolean).join(": ") };
  }

  /** @param {ActorState} state */
  receipt(state) {
    return state.flags.receipts.find(({ key }) => key === this.#card.key);
  }

  /** @param {Table.Change} change */
  stateOf(change) {
    return this.#place(change).state;
  }

  /**
   * @param {Table.Change[]} changes
   * @returns {Promise<Table.Row[]>}
   */
  async rows(changes) {
    const rows = [];
    // Someone who is both actor and target may have one field changed twice.
    const coming = new Map();
    for (const change of changes) {
      const { party, state, who } = this.#place(change);
      if (!state) continue;
      const spot = [state.actor.uuid, party.gear, change.path].join(" ");
      const now = coming.has(spot) ? coming.get(spot) : await state.get(party, change.path);
      coming.set(spot, change.after);
      const slot = this.#schema.field(party.record, change.path);
      const computed = now === undefined && slot && !slot.required && !slot.type.optional;
      rows.push({ ...change, who, slot, now: computed ? change.before : (now ?? null) });
    }
    return rows;
  }

  /** @param {Table.Change} change */
  async write(change) {
    const { party, state } = this.#place(change);
    await state?.set(party, change.path, change.after);
  }

  /** @param {Table.Change} change */
  async read(change) {
    const { party, state } = this.#place(change);
    return state?.get(party, change.path);
  }
}
