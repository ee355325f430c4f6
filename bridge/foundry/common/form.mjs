import { inWords, plainControl } from "./controls.mjs";
import { button, el, label } from "./dom.mjs";
import { MembersControl } from "./members-control.mjs";
import { unplaced } from "./places.mjs";
import { inLabels, markRow, pointAt, REVEAL } from "./problems.mjs";
import { RecordControl } from "./record-control.mjs";
import { isMarked } from "./schema.mjs";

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
 * @property {(name: string) => void} [onChange] Told which slot the user changed.
 * @property {string} [prefix] The path of the record that holds these slots.
 * @property {boolean} [folded] The less usual slots start folded away, even those that hold a value.
 *
 * @typedef {import("./controls.mjs").Control} Control
 */

let lastControl = 0;

/**
 * A control beside its label.
 * @param {string} path
 * @param {{title: string, description?: string}} caption
 * @param {Pick<Control, "input" | "parts">} control
 */
export function fieldRow(path, { title, description }, { input, parts }) {
  input.id = `hb-control-${++lastControl}`;
  const caption = el("label", { for: input.id, title: description }, title);
  const row = el("div", { class: "hb-field", "data-path": path }, caption, parts);
  input.addEventListener("input", () => markRow(row, ""));
  input.addEventListener("change", () => markRow(row, input.validationMessage));
  return row;
}

/** A form for inputs, fields or options. What is left empty is left out, so the rules' defaults apply. */
export class SlotForm {
  /** @type {Protocol.Values} Everything entered, even in slots that are now hidden. */
  entered = {};
  /** @type {Map<string, {slot: Protocol.Slot, control: Control, row: HTMLElement}>} */
  #boxes = new Map();
  /** @type {Protocol.Values | null} */
  #inherited = null;
  /** @type {string[]} */
  #hidden = [];
  #leftovers = el("div");
  #problem = el("p", { class: "hb-problem", role: "alert", hidden: true });
  #options;

  /** @param {FormOptions} options */
  constructor(options) {
    const { slots, values = {}, folded } = (this.#options = { prefix: "", ...options });
    const isFirst = (/** @type {Protocol.Slot} */ slot) => slot.required || isMarked(slot, "usual");
    const first = slots.length > 4 ? slots.filter(isFirst) : slots;
    const rest = slots.filter((slot) => !first.includes(slot));
    // A remembered value must not act from behind a fold.
    const open = !folded && rest.some((slot) => slot.name in values);
    this.element = el(
      "div",
      { class: "hb-form" },
      this.#leftovers,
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
    this.show(values);
  }

  /** What was entered in the slots that apply. */
  get values() {
    return Object.fromEntries(Object.entries(this.entered).filter(([name]) => !this.#isHidden(name)));
  }

  /**
   * Changes what the boxes hold, in place: focus, folds and half-typed text stay.
   * @param {Protocol.Values} values
   * @param {Protocol.Values} [inherited] What a catalogue entry gives the slots that are left empty.
   */
  show(values, inherited = {}) {
    const [before, beneath] = [this.entered, this.#inherited];
    this.entered = structuredClone(values);
    this.#inherited = inherited;
    for (const [name, { slot, control, row }] of this.#boxes) {
      const now = JSON.stringify({ value: values[name], beneath: inherited[name] });
      if (beneath && now === JSON.stringify({ value: before[name], beneath: beneath[name] })) continue;
      const fallback = name in inherited || slot.type.kind === "record" ? inherited[name] : slot.default;
      control.show(this.entered[name], fallback);
      if (control.input === document.activeElement) continue;
      markRow(row, control.input.validationMessage);
      if (control.input.validationMessage) row.closest("details")?.setAttribute("open", "");
    }
    const leftovers = Object.keys(values).filter((name) => !this.#boxes.has(name));
    this.#leftovers.replaceChildren(...leftovers.map((name) => this.#leftover(name)));
  }

  /** @param {string[]} paths The `hidden` of the bridge's `form`. A box with a fault stays, to be put right. */
  hide(paths) {
    this.#hidden = paths;
    for (const { control, row } of this.#boxes.values()) {
      control.hide?.(paths);
      row.hidden = this.#isHidden(row.dataset.path ?? "") && !row.matches(".hb-fault, :has(.hb-fault)");
    }
  }

  /**
   * @param {unknown} error Shown beside the box at fault, or else beneath the form. Null clears it.
   * @returns {boolean} Whether a box was marked.
   */
  showProblem(error) {
    const marked = Boolean(pointAt(this.element, error));
    this.#problem.hidden = marked || !error;
    this.#problem.textContent = this.#problem.hidden ? "" : inLabels(this.element, error);
    return marked;
  }

  /** Draws the fields of each fold that is open, now and not at its `toggle` event. */
  drawn() {
    for (const { control } of this.#boxes.values()) if (control instanceof RecordControl) control.drawn();
  }

  /** @param {string} path */
  #isHidden(path) {
    return this.#hidden.includes(unplaced(path));
  }

  /**
   * @param {string} name
   * @param {any} value
   */
  #set(name, value) {
    if (value === undefined) delete this.entered[name];
    else this.entered[name] = value;
    this.#options.onChange?.(name);
  }

  /** @param {Protocol.Slot & Extras} slot */
  #row(slot) {
    const { schema, prefix, folded } = this.#options;
    const path = prefix + slot.name;
    const set = (/** @type {any} */ value) => this.#set(slot.name, value);
    const title = slot.title ?? label(slot.name);
    const Inner = schema.isEach(slot.type.name) ? MembersControl : RecordControl;
    const control =
      slot.type.kind === "record"
        ? new Inner({ schema, slot, title, prefix: `${path}.`, folded, set })
        : plainControl(slot, schema.choices(slot.type.name), set);
    const row = fieldRow(path, { ...slot, title }, control);
    if (control instanceof RecordControl) row.addEventListener(REVEAL, () => control.reveal());
    this.#boxes.set(slot.name, { slot, control, row });
    return row;
  }

  /** @param {string} name Of a value that the rules have no slot for. */
  #leftover(name) {
    const input = el("input", { type: "text", readonly: true, value: inWords(this.entered[name]) });
    const clear = () => {
      row.remove();
      this.#set(name, undefined);
    };
    const parts = [
      el("div", { class: "hb-leftover" }, input, button("Clear", clear)),
      el("p", { class: "hb-hint" }, "The rules no longer have this field."),
    ];
    const row = fieldRow(this.#options.prefix + name, { title: label(name) }, { input, parts });
    return row;
  }
}
