import { plainControl } from "./controls.mjs";
import { el, label } from "./dom.mjs";
import { BridgeError, explain } from "./error.mjs";
import { asFields, isMarked } from "./schema.mjs";
import { searchBox } from "./search-box.mjs";
import { unplaced } from "./places.mjs";

/**
 * @typedef {object} Extras How one slot is shown.
 * @property {string} [title] In place of its name.
 * @property {string} [blank] What an empty menu reads, if the slot has no default.
 * @property {boolean} [open] A record starts with its fields in view.
 * @property {boolean} [nameOnly] A record is chosen by name, and its fields cannot be edited.
 * @property {string[]} [carried] Names to suggest before those of the catalogue.
 *
 * @typedef {object} FormOptions
 * @property {import("./schema.mjs").Schema} schema
 * @property {(Protocol.Slot & Extras)[]} slots
 * @property {Protocol.Values} [values]
 * @property {() => void} [onChange]
 * @property {Protocol.Values} [inherited] What a catalogue entry gives the slots that are left empty.
 * @property {string} [prefix] The path of the record that holds these slots.
 */

const NONE = "None";
let lastControl = 0;

/** A form for inputs, fields or options. What is left empty is left out, so the rules' defaults apply. */
export class SlotForm {
  /** @type {Map<string, SlotForm>} */
  #inner = new Map();
  /** @type {string[]} */
  #hidden = [];
  #problem = el("p", { class: "hb-problem", role: "alert", hidden: true });
  #options;

  /** @param {FormOptions} options */
  constructor(options) {
    this.#options = { prefix: "", inherited: {}, ...options };
    /** Everything entered, even in slots that are now hidden. */
    this.entered = structuredClone(options.values ?? {});
    const isFirst = (/** @type {Protocol.Slot} */ slot) => slot.required || isMarked(slot, "usual");
    const first = options.slots.length > 4 ? options.slots.filter(isFirst) : options.slots;
    const rest = options.slots.filter((slot) => !first.includes(slot));
    // A remembered value must not act from behind a fold.
    const open = !options.prefix && rest.some((slot) => slot.name in this.entered);
    this.element = el(
      "div",
      { class: "hb-form" },
      first.map((slot) => this.#row(slot)),
      rest.length > 0 &&
        el(
          "details",
          { class: "hb-more", open },
          el("summary", {}, "More"),
          rest.map((slot) => this.#row(slot)),
        ),
      this.#problem,
    );
  }

  /** What was entered in the slots that apply. */
  get values() {
    return Object.fromEntries(Object.entries(this.entered).filter(([name]) => !this.#isHidden(name)));
  }

  /** @param {string[]} paths The `hidden` of the bridge's `form`. */
  hide(paths) {
    this.#hidden = paths;
    for (const row of this.#rows()) row.hidden = this.#isHidden(row.dataset.path ?? "");
  }

  /** @param {unknown} error Shown beneath the form, with the slot at fault marked. Null clears it. */
  showProblem(error) {
    this.#problem.textContent = error ? explain(error) : "";
    this.#problem.hidden = !error;
    const path = error instanceof BridgeError ? error.path : undefined;
    for (const row of this.#rows()) row.classList.toggle("hb-fault", row.dataset.path === path);
    for (const fold of this.element.querySelectorAll("details:has(.hb-fault)")) fold.setAttribute("open", "");
  }

  /** @param {string} path */
  #isHidden(path) {
    return this.#hidden.includes(unplaced(path));
  }

  #rows() {
    return /** @type {NodeListOf<HTMLElement>} */ (this.element.querySelectorAll("[data-path]"));
  }

  /**
   * @param {string} name
   * @param {any} value
   */
  #set(name, value) {
    if (value === undefined) delete this.entered[name];
    else this.entered[name] = value;
    this.#options.onChange?.();
  }

  /** @param {Protocol.Slot & Extras} slot */
  #row(slot) {
    const { schema, inherited, prefix } = this.#options;
    const fallback = slot.name in inherited ? inherited[slot.name] : slot.default;
    const set = (/** @type {any} */ value) => this.#set(slot.name, value);
    const options = { slot, value: this.entered[slot.name], fallback, set };
    const plain = slot.type.kind === "record" ? null : plainControl(options, schema.choices(slot.type.name));
    const { input, parts } = plain
      ? { input: plain, parts: [plain] }
      : this.#recordControl(slot, inherited[slot.name]);
    input.id = `hb-control-${++lastControl}`;
    const caption = el("label", { for: input.id, title: slot.description }, slot.title ?? label(slot.name));
    return el("div", { class: "hb-field", "data-path": prefix + slot.name }, caption, parts);
  }

  /**
   * @param {Protocol.Slot & Extras} slot
   * @param {any} inherited
   */
  #recordControl(slot, inherited) {
    const fold = el(
      "details",
      { class: "hb-record", open: slot.open },
      el("summary", {}, "Details"),
      el("div"),
    );
    const draw = () =>
      fold.open && this.#drawFields(slot, inherited, fold).catch((error) => this.showProblem(error));
    const value = this.entered[slot.name];
    const text = value === null ? NONE : (asFields(value).from ?? "");
    const placeholder =
      asFields(value).name ?? asFields(inherited).name ?? asFields(inherited).from ?? "Search…";
    const box = searchBox({ text, placeholder }, this.#suggest.bind(this, slot), (name) => {
      this.#set(slot.name, name === NONE && slot.type.optional ? null : name || undefined);
      this.#inner.delete(slot.name);
      draw();
    });
    // Fields are drawn only when opened, since a record may hold one of its own kind.
    fold.addEventListener("toggle", () => this.#inner.has(slot.name) || draw());
    return { input: box.input, parts: slot.nameOnly ? [box.element] : [box.element, fold] };
  }

  /**
   * @param {Protocol.Slot & Extras} slot
   * @param {string} query
   */
  async #suggest(slot, query) {
    const carried = (slot.carried ?? []).filter((name) => name.toLowerCase().includes(query.toLowerCase()));
    const entries = await this.#options.schema.search(slot.type.name, query);
    return [
      ...(slot.type.optional && !query ? [{ name: NONE }] : []),
      ...carried.map((name) => ({ name, note: "carried" })),
      ...entries.filter(({ name }) => !carried.includes(name)),
    ];
  }

  /**
   * @param {Protocol.Slot} slot
   * @param {any} inherited
   * @param {HTMLElement} fold
   */
  async #drawFields(slot, inherited, fold) {
    const { schema, prefix } = this.#options;
    const value = this.entered[slot.name];
    const { from, ...values } = asFields(value === undefined ? inherited : value);
    const entry = await schema.expand(slot.type.name, from);
    if (value !== this.entered[slot.name]) return;
    const inner = new SlotForm({
      schema,
      slots: schema.fields(slot.type.name),
      values,
      inherited: entry,
      prefix: `${prefix}${slot.name}.`,
      onChange: () => {
        const fields = { ...(from && { from }), ...inner.entered };
        this.#set(slot.name, Object.keys(fields).length ? fields : undefined);
      },
    });
    inner.hide(this.#hidden);
    this.#inner.set(slot.name, inner);
    fold.lastElementChild?.replaceWith(inner.element);
  }
}
