import { mistake, reporting } from "../notices.mjs";
import { button, el, label, spell } from "../common/dom.mjs";
import { fold } from "../common/schema.mjs";
import { prompt } from "./panel.mjs";
import { RecordForm } from "./record-form.mjs";

/** @typedef {Table.ActorFlags["gear"][number]} Item */

/** The gear in a stat window. Nothing is saved until that window is. */
export class GearList {
  element = el("div", { class: "hb-gear" });
  #schema;

  /**
   * @param {import("../common/schema.mjs").Schema} schema
   * @param {Item[]} items
   */
  constructor(schema, items) {
    this.#schema = schema;
    this.items = items;
    this.#draw();
  }

  #draw() {
    const records = this.#schema.recordsMarked("gear");
    const adder = (/** @type {string} */ record) =>
      button(
        `Add ${spell(record)}…`,
        reporting(() => this.#edit({ record, name: "", values: {} })),
      );
    this.element.hidden = !records.length;
    this.element.replaceChildren(
      el("div", { class: "hb-caption" }, "Carried"),
      el(
        "ul",
        {},
        this.items.map((item) => this.#line(item)),
      ),
      el("div", { class: "hb-buttons hb-tools" }, records.map(adder)),
    );
  }

  /** @param {Item} item */
  #line(item) {
    const { from, name, ...own } = item.values;
    const remove = () => {
      this.items = this.items.filter((each) => each !== item);
      this.#draw();
    };
    const text = el("span", {}, item.name, " ", el("small", {}, spell(own)));
    return el(
      "li",
      { class: "hb-buttons" },
      text,
      button(
        "Edit",
        reporting(() => this.#edit(item)),
      ),
      button("Remove", remove),
    );
  }

  /** @param {Item} item */
  #edit(item) {
    const name = el("input", { type: "text", value: item.name, required: true });
    const form = new RecordForm(this.#schema, item.record, item.values, (entry) => (name.value ||= entry));
    const nameRow = el("div", { class: "hb-form" }, el("label", { class: "hb-field" }, "Name", name));
    const submit = async () => {
      await form.check();
      this.#put(item, { record: item.record, name: name.value.trim(), values: form.values });
    };
    const content = [nameRow, form.element, form.toolButtons()];
    return prompt({ title: label(item.record), content, verb: "Keep", submit });
  }

  /**
   * @param {Item} old
   * @param {Item} item
   */
  #put(old, item) {
    if (!item.name) throw mistake("Give it a name.");
    if (this.items.some((each) => each !== old && fold(each.name) === fold(item.name))) {
      throw mistake(`"${item.name}" is already carried. Give this one another name.`);
    }
    this.items = this.items.includes(old)
      ? this.items.map((each) => (each === old ? item : each))
      : [...this.items, item];
    this.#draw();
  }
}
