import { ask } from "../link/relay.mjs";
import { mistake } from "../notices.mjs";
import { el } from "../common/dom.mjs";
import { asFields } from "../common/schema.mjs";
import { searchBox } from "../common/search-box.mjs";
import { converterButtons } from "./converters.mjs";
import { liveForm } from "./live-form.mjs";
import { makerButtons } from "./makers.mjs";

/** The fields of one record, under a box that starts it afresh from the catalogue. */
export class RecordForm {
  /** True once an entry has been chosen in this form. */
  fresh = false;
  /** @type {Protocol.Values} */
  #values = {};
  #fields = el("div");
  #entryBox;
  #schema;
  #record;

  /**
   * @param {import("../common/schema.mjs").Schema} schema
   * @param {string} record
   * @param {Protocol.Values} values
   * @param {(entry: string) => void} [onEntry]
   */
  constructor(schema, record, values, onEntry) {
    this.#schema = schema;
    this.#record = record;
    const start = { text: values.from ?? "", placeholder: "Search…" };
    this.#entryBox = searchBox(start, schema.search.bind(schema, record), (name) => {
      this.fresh = true;
      this.show(name ? { from: name } : {});
      onEntry?.(name);
    });
    const caption = el("span", {}, "From the catalogue");
    this.element = el(
      "div",
      { class: "hb-form" },
      el("label", { class: "hb-field hb-entry" }, caption, this.#entryBox.element),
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
    this.#entryBox.show(from ?? "");
    const inherited = await this.#schema.expand(this.#record, from).catch(() => ({}));
    if (this.#values !== values) return;
    // The name is the token's, or that under which the gear is kept.
    const slots = this.#schema.fields(this.#record).filter(({ name }) => name !== "name");
    const { form, refresh } = liveForm({ schema: this.#schema, slots, values: own, inherited }, (entered) => {
      this.#values = { ...(from && { from }), ...entered };
      return this.#ask("hiddenIn");
    });
    form.element.querySelector(":scope > .hb-more")?.removeAttribute("open");
    this.#fields.replaceChildren(form.element);
    await refresh().catch((error) => form.showProblem(error));
  }

  /** @param {Actor} [actor] Whose sheet may hold a figure to convert. */
  toolButtons(actor) {
    return el(
      "div",
      { class: "hb-buttons hb-tools" },
      makerButtons(this.#schema, this.#record, this),
      converterButtons(this.#schema, this.#record, this, actor),
    );
  }

  /** Refuses what the rules cannot read now, not in the middle of a fight. Without a bridge it lets it pass. */
  async check() {
    const fault = await this.#ask("faultIn").catch(() => null);
    if (fault) throw mistake(fault);
  }

  /** @param {"hiddenIn" | "faultIn"} service */
  #ask(service) {
    return ask(service, { record: this.#record, values: this.#values });
  }
}
