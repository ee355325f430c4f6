import { ask } from "../link/relay.mjs";
import { mistake } from "../notices.mjs";
import { el } from "../shared/dom.mjs";
import { asFields } from "../shared/schema.mjs";
import { searchBox } from "../shared/search-box.mjs";
import { liveForm } from "./live-form.mjs";

/** The fields of one record, under a box that starts it afresh from the catalogue. */
export class RecordForm {
  /** True once an entry has been chosen in this form. */
  fresh = false;
  /** @type {Protocol.Values} */
  #values = {};
  #fields = el("div");
  #schema;
  #record;

  /**
   * @param {import("../shared/schema.mjs").Schema} schema
   * @param {string} record
   * @param {Protocol.Values} values
   * @param {(entry: string) => void} [onEntry]
   */
  constructor(schema, record, values, onEntry) {
    this.#schema = schema;
    this.#record = record;
    const start = { text: values.from ?? "", placeholder: "Search…" };
    const box = searchBox(start, schema.search.bind(schema, record), (name) => {
      this.fresh = true;
      this.show(name ? { from: name } : {});
      onEntry?.(name);
    });
    this.entryBox = box.input;
    const caption = el("span", {}, "From the catalogue");
    this.element = el(
      "div",
      { class: "hb-form" },
      el("label", { class: "hb-field hb-entry" }, caption, box.element),
      this.#fields,
    );
    this.show(values);
  }

  /** @returns {Protocol.Values} */
  get values() {
    return { ...this.#values };
  }

  /** @param {Protocol.Values} values */
  async show(values) {
    this.#values = values;
    const { from, ...own } = asFields(values);
    this.entryBox.value = from ?? "";
    const inherited = await this.#schema.expand(this.#record, from).catch(() => ({}));
    if (this.#values !== values) return;
    // The name is the token's, or that under which the gear is kept.
    const slots = this.#schema.fields(this.#record).filter(({ name }) => name !== "name");
    const { form, refresh } = liveForm({ schema: this.#schema, slots, values: own, inherited }, (entered) => {
      this.#values = { ...(from && { from }), ...entered };
      return this.#hidden();
    });
    form.element.querySelector(":scope > .hb-more")?.removeAttribute("open");
    this.#fields.replaceChildren(form.element);
    await refresh().catch((error) => form.showProblem(error));
  }

  /** The bridge judges fields as part of an action, so any action that takes this record is asked. */
  async #hidden() {
    const takesIt = (/** @type {Protocol.Slot} */ slot) => slot.type.name === this.#record;
    const action = this.#schema.actions.find(({ inputs }) => inputs.some(takesIt));
    const input = action?.inputs.find(takesIt)?.name;
    if (!action || !input) return [];
    /** @type {{hidden: string[]}} */
    const { hidden } = await ask("form", { action: action.name, inputs: { [input]: this.#values } });
    return hidden.filter((path) => path.startsWith(`${input}.`)).map((path) => path.slice(input.length + 1));
  }
}

/**
 * Refuses a name that is not in the catalogue now, not in the middle of a fight.
 * @param {import("../shared/schema.mjs").Schema} schema
 * @param {string | null} record
 * @param {any} value
 */
export async function checkEntries(schema, record, value) {
  const { from, ...fields } = asFields(value);
  if (from && !(await schema.entry(record, from))) {
    const [near] = await schema.search(record, from, 1);
    throw mistake(`"${from}" is not in the catalogue.${near ? ` Did you mean "${near.name}"?` : ""}`);
  }
  for (const { name, type } of schema.fields(record)) {
    if (type.kind === "record" && fields[name]) await checkEntries(schema, type.name, fields[name]);
  }
}
