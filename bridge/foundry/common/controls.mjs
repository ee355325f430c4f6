import { el, spell } from "./dom.mjs";

/**
 * @typedef {object} ControlOptions
 * @property {Protocol.Slot & {blank?: string}} slot
 * @property {any} value What the user chose, or undefined.
 * @property {any} fallback What holds while the control is left empty, if that is known.
 * @property {(value: any) => void} set
 */

/**
 * The control for anything but a record.
 * @param {ControlOptions} options
 * @param {string[]} words The choices, if the slot is one.
 */
export function plainControl(options, words) {
  const { kind, optional } = options.slot.type;
  if (kind === "yes_no" && !optional && typeof options.fallback === "boolean") return checkbox(options);
  if (kind === "yes_no") return menu(options, [true, false]);
  return kind === "choice" ? menu(options, words) : textBox(options);
}

/** @param {ControlOptions} options */
function checkbox({ value, fallback, set }) {
  const box = el("input", { type: "checkbox", checked: value ?? fallback });
  box.addEventListener("change", () => set(box.checked === fallback ? undefined : box.checked));
  return box;
}

/**
 * @param {ControlOptions} options
 * @param {(string | boolean)[]} choices
 */
function menu({ slot, value, fallback, set }, choices) {
  // A value that the rules no longer list stays in view, so that it can be put right.
  const stale = value != null && !choices.includes(value) ? [value] : [];
  const values = [...choices, ...stale, ...(slot.type.optional && fallback != null ? [null] : [])];
  const unknown = slot.blank ?? (slot.required ? "Choose…" : "(by the rules)");
  const blank = fallback === undefined ? unknown : `(${spell(fallback)})`;
  const select = el(
    "select",
    {},
    el("option", { value: "" }, blank),
    values.map((each) => el("option", { value: String(each), selected: each === value }, spell(each))),
  );
  select.addEventListener("change", () => set(values[select.selectedIndex - 1]));
  return select;
}

/** @param {ControlOptions} options */
function textBox({ slot, value, fallback, set }) {
  const hint = slot.type.kind === "dice" ? "such as 2D6" : "";
  const box = el("input", { type: "text", value, placeholder: fallback ?? hint, autocomplete: "off" });
  box.setCustomValidity(faultIn(slot.type, readTyped(slot.type, box.value)));
  box.addEventListener("input", () => {
    const typed = readTyped(slot.type, box.value);
    box.setCustomValidity(faultIn(slot.type, typed));
    set(typed);
  });
  return box;
}

/**
 * Whole numbers become numbers. The rest stays text, which the bridge reads exactly.
 * @param {Protocol.Type} type
 * @param {string} text
 */
function readTyped({ kind }, text) {
  const trimmed = text.trim();
  const digits = trimmed
    .replace(/^[−–]/, "-")
    .replace(/(?<=^[+-]?\d{1,3}(,\d{3})*),(?=(\d{3},)*\d{3}$)/g, "");
  if ((kind === "whole" || kind === "number") && /^[+-]?\d{1,15}$/.test(digits)) return Number(digits);
  return trimmed || undefined;
}

/**
 * @param {Protocol.Type} type
 * @param {string | number | undefined} value
 */
function faultIn({ kind, min, max }, value) {
  if (kind === "whole" && typeof value === "string") return "Enter a whole number.";
  if (typeof value !== "number") return "";
  if (min !== null && value < min) return `Enter ${min} or more.`;
  return max !== null && value > max ? `Enter ${max} or less.` : "";
}
