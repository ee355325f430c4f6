import { sharedBy } from "../actors/edits.mjs";
import { findGear, readFlags } from "../actors/flags.mjs";
import { requireHolder } from "../actors/holders.mjs";
import { mistake } from "../notices.mjs";
import { inWords } from "../common/controls.mjs";
import { button, el, label, spell } from "../common/dom.mjs";
import { VARIES } from "../common/varied.mjs";
import { pressable, prompt } from "./panel.mjs";
import { RecordForm, saveChanges } from "./record-form.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/** @typedef {{record: string, gear: string}} Piece */

/** What all the tokens of a stat window carry. A piece is saved by its own window, and removed by this one. */
export class GearList {
  element = el("div", { class: "hb-gear" });
  /** @type {Map<string, Piece>} */
  #removed = new Map();
  #drawn = "";
  #holders;
  #schema;

  /**
   * @param {Schema} schema
   * @param {string[]} holders
   */
  constructor(schema, holders) {
    this.#schema = schema;
    this.#holders = holders;
  }

  /** @returns {import("../play/stat-changes.mjs").StatChange[]} */
  removals() {
    return this.#holders.flatMap((holder) =>
      [...this.#removed.values()].map((piece) => ({ holder, ...piece, remove: true, edits: [] })),
    );
  }

  draw() {
    const all = this.#holders.map((uuid) => readFlags(requireHolder(uuid).actor));
    const items = all[0].gear.flatMap(({ record, name }) => {
      const copies = all.map((flags) => findGear(flags, record, name)?.values);
      return copies.includes(undefined) ? [] : { record, name, values: sharedBy(this.#schema, record, copies) };
    });
    // Any actor's update comes here, and must not take a button from under the pointer.
    if (this.#drawn === JSON.stringify(items)) return;
    this.#drawn = JSON.stringify(items);
    const records = this.#schema.recordsMarked("gear");
    const adders = records.map((record) => this.#opener(`Add ${spell(record)}…`, { record, gear: "" }));
    this.element.hidden = !records.length;
    this.element.replaceChildren(
      el("div", { class: "hb-caption" }, all.length > 1 ? "Carried by all" : "Carried"),
      el(
        "ul",
        {},
        items.map((item) => this.#line(item)),
      ),
      el("div", { class: "hb-buttons hb-tools" }, adders),
    );
  }

  /** @param {Table.ActorFlags["gear"][number]} item */
  #line({ record, name: gear, values: { from, name, ...own } }) {
    const text = el("span", {}, gear, " ", el("small", {}, inWords(own)));
    const mark = () => {
      text.style.textDecoration = this.#removed.has(gear) ? "line-through" : "";
      remove.textContent = this.#removed.has(gear) ? "Put back" : "Remove";
    };
    const remove = button("", () => {
      if (!this.#removed.delete(gear)) this.#removed.set(gear, { record, gear });
      mark();
    });
    mark();
    return el("li", { class: "hb-buttons" }, text, this.#opener("Edit", { record, gear }), remove);
  }

  /**
   * @param {string} text
   * @param {Piece} piece
   */
  #opener(text, piece) {
    return pressable(text, () => openGear(this.#schema, this.#holders, piece));
  }
}

/**
 * @param {Schema} schema
 * @param {string[]} holders
 * @param {Piece} piece
 */
export function openGear(schema, holders, piece) {
  const name = el("input", { type: "text", value: piece.gear, required: true });
  let suggested = "";
  const form = new RecordForm(schema, holders, piece, () => {
    const { from = "" } = form.values;
    if (from === suggested || from === VARIES) return;
    if (!piece.gear && [suggested, ""].includes(name.value)) name.value = from;
    suggested = from;
  });
  const submit = async () => {
    if (!name.value.trim()) throw mistake("Give it a name.");
    const changes = (await form.changes()).map((change) => ({ ...change, name: name.value.trim() }));
    await saveChanges(changes, [form]);
  };
  const nameRow = el("div", { class: "hb-form" }, el("label", { class: "hb-field" }, "Name", name));
  const content = [nameRow, form.element, form.toolButtons()];
  return prompt({ title: label(piece.record), content, verb: "Keep", submit, read: () => form.read() });
}
