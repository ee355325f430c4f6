import { el } from "./dom.mjs";
import { SlotForm } from "./form.mjs";
import { asFields, fromFields } from "./schema.mjs";
import { VARIES } from "./varied.mjs";

/**
 * @typedef {object} MembersOptions
 * @property {import("./schema.mjs").Schema} schema
 * @property {Protocol.Slot} slot
 * @property {string} title
 * @property {string} prefix Of the paths of its members.
 * @property {(value: any) => void} set
 */

/** A field `for each`: a box for all, and one for each member. Typing in the first replaces the others. */
export class MembersControl {
  /** The group is named by its label. Each box has one of its own. */
  input = el("input");
  /** @type {Protocol.Values} Back if the box for all is cleared again, so that a slip there loses no wounds. */
  #replaced = {};
  /** @type {any} */
  #fallback;
  #form;
  #options;

  /** @param {MembersOptions} options */
  constructor(options) {
    const { schema, slot, title, prefix } = (this.#options = options);
    const members = schema.fields(slot.type.name).map((member) => ({ ...member, marks: ["usual"] }));
    const [{ type }] = members;
    const all = { ...members[0], name: "from", title: "All", type: { ...type, optional: false } };
    this.#form = new SlotForm({ schema, slots: [all, ...members], prefix, onChange: (name) => this.#changed(name) });
    const look = { class: "hb-members", "data-kind": type.kind, role: "group", "aria-label": title };
    this.parts = [el("div", look, this.#form.element)];
  }

  /**
   * @param {any} value
   * @param {any} fallback
   */
  show(value, fallback) {
    const { schema, slot } = this.#options;
    const record = slot.type.name;
    const fields = Array.isArray(asFields(value).from) ? schema.members(record, value) : asFields(value);
    this.#fallback = fallback;
    const beneath = schema.members(record, fallback);
    const usual = schema.fields(record).map(({ name, default: own }) => (name in beneath ? beneath[name] : own));
    const from = new Set(usual.map((each) => JSON.stringify(each))).size > 1 ? VARIES : usual[0];
    this.#form.show(fields, { ...beneath, ...schema.members(record, { from: fields.from }), from });
  }

  /** @param {string} name */
  #changed(name) {
    let { from, ...members } = this.#form.entered;
    if (name !== "from") this.#replaced = {};
    else if (from === undefined || from === VARIES) [members, this.#replaced] = [{ ...this.#replaced, ...members }, {}];
    else [members, this.#replaced] = [{}, { ...this.#replaced, ...members }];
    const value = fromFields({ from, ...members });
    this.show(value, this.#fallback);
    this.#options.set(value);
  }
}
