import { alike, editsBetween, sharedBy, valueAt, withEdits } from "./edits.mjs";
import { requireHolder } from "./holders.mjs";
import { mappedFields } from "./mapping.mjs";
import { sheetValue } from "./sheets.mjs";
import { ActorState } from "./state.mjs";

/** @typedef {import("./edits.mjs").Edit} Edit */

/** A user's unsaved edits to one record of some tokens, over what those tokens hold now. */
export class Draft {
  /** @type {Protocol.Values[]} For each holder. */
  stored;
  /** @type {(Edit & {over: Protocol.Values[]})[]} Each remembers the stored values that it was made over. */
  edits = [];
  /** @type {Protocol.Values} The fields that live on character sheets, by path. */
  onSheet = {};
  #schema;

  /**
   * @param {import("../common/schema.mjs").Schema} schema
   * @param {string[]} holders
   * @param {import("./state.mjs").Part} part Gear that is not carried yet is named "".
   */
  constructor(schema, holders, part) {
    this.#schema = schema;
    this.holders = holders;
    this.part = part;
    this.stored = holders.map(() => ({}));
  }

  get #actors() {
    return this.holders.map((uuid) => requireHolder(uuid).actor);
  }

  /** All that is drawn is read here, since a holder may be deleted at any moment. */
  async read() {
    const states = this.#actors.map((actor) => new ActorState(this.#schema, actor));
    if (this.part.gear === "") return;
    this.stored = await Promise.all(states.map((state) => state.values(this.part)));
    if (this.part.gear === undefined)
      this.onSheet = sharedBy(this.#schema, null, states.map(({ actor }) => this.#sheetOf(actor)));
  }

  /** What the holders agree on, before any edit. */
  get shared() {
    return sharedBy(this.#schema, this.part.record, this.stored);
  }

  get values() {
    return withEdits(this.shared, this.edits);
  }

  /**
   * The fields that an item fills for one of the holders.
   * @param {number} index
   */
  wornBy(index) {
    return [...new ActorState(this.#schema, this.#actors[index]).worn(this.part).keys()];
  }

  /** @param {Edit[]} edits Every one so far. */
  edit(edits) {
    this.edits = edits.map((edit) => ({ ...edit, over: this.#editAt(edit.path)?.over ?? this.stored }));
  }

  /** Once the user has been told what moved beneath their edits, these are meant over the new values. */
  async insist() {
    await this.read();
    for (const edit of this.edits) edit.over = this.stored;
  }

  /**
   * @param {Protocol.Values[]} results What each holder is to end with.
   * @returns {import("../play/stat-changes.mjs").StatChange[]}
   */
  changesTo(results, stored = this.stored) {
    return this.holders.map((holder, index) => {
      const edits = editsBetween(this.#schema, this.part.record, stored[index], results[index]).map((edit) => {
        const over = this.#editAt(edit.path)?.over ?? stored;
        return { ...edit, was: valueAt(over[index], edit.path) };
      });
      return { holder, ...this.part, edits };
    });
  }

  /** @param {Actor} actor */
  #sheetOf(actor) {
    const fields = mappedFields(actor).filter(({ field }) => this.#schema.field(this.part.record, field));
    return Object.fromEntries(fields.map(({ field, path }) => [field, sheetValue(actor, path)]));
  }

  /** @param {string[]} path */
  #editAt(path) {
    return this.edits.find((edit) => alike(edit.path, path));
  }
}
