import { el, spell } from "./dom.mjs";
import { VARIES } from "./varied.mjs";

/**
 * @typedef {object} Control What stands beside a label.
 * @property {HTMLInputElement | HTMLSelectElement} input
 * @property {HTMLElement[]} parts
 * @property {(value: any, fallback: any) => void} show The user's value, and what holds while there is none.
 * @property {(paths: string[]) => void} [hide] For a control that holds a form.
 *
 * @typedef {Protocol.Slot & {blank?: string}} Slot
 * @typedef {(value: any) => void} Setter
 */

/**
 * The control for anything but a record.
 * @param {Slot} slot
 * @param {string[]} words The choices, if the slot is one.
 * @param {Setter} set
 * @returns {Control}
 */
export function plainControl(slot, words, set) {
  const { kind, optional } = slot.type;
  if (kind === "yes_no" && !optional && typeof slot.default === "boolean") return checkbox(set);
  if (kind === "yes_no") return menu(slot, [true, false], set);
  return kind === "choice" ? menu(slot, words, set) : textBox(slot, set);
}

/** @param {any} value */
export const inWords = (value) => spell(value).replaceAll(VARIES, "varies");

/**
 * @param {Setter} set
 * @returns {Control}
 */
function checkbox(set) {
  const input = el("input", { type: "checkbox" });
  /** @type {unknown} */
  let whenEmpty;
  input.addEventListener("change", () => set(input.checked === whenEmpty ? undefined : input.checked));
  return {
    input,
    parts: [input],
    show(value, fallback) {
      whenEmpty = fallback;
      input.indeterminate = (value ?? fallback) === VARIES;
      input.checked = !input.indeterminate && Boolean(value ?? fallback);
    },
  };
}

/**
 * @param {Slot} slot
 * @param {(string | boolean)[]} choices
 * @param {Setter} set
 * @returns {Control}
 */
function menu(slot, choices, set) {
  const input = el("select");
  /** @type {any[]} */
  let values = [];
  const isStale = (/** @type {any} */ value) => value != null && value !== VARIES && !choices.includes(value);
  const judge = (/** @type {any} */ value) =>
    input.setCustomValidity(isStale(value) ? `The rules no longer have "${spell(value)}". Choose again.` : "");
  input.addEventListener("change", () => {
    judge(values[input.selectedIndex - 1]);
    set(values[input.selectedIndex - 1]);
  });
  return {
    input,
    parts: [input],
    show(value, fallback) {
      // A value that the rules no longer list stays in view, so that it can be put right.
      const extra = value === VARIES || isStale(value) ? [value] : [];
      const none = slot.type.optional && (fallback != null || value === null) ? [null] : [];
      values = [...choices, ...extra, ...none];
      const unknown = slot.blank ?? (slot.required ? "Choose…" : "(by the rules)");
      input.replaceChildren(
        el("option", { value: "" }, fallback === undefined ? unknown : `(${inWords(fallback)})`),
        ...values.map((each) => el("option", { value: String(each), selected: each === value }, inWords(each))),
      );
      judge(value);
    },
  };
}

/**
 * @param {Slot} slot
 * @param {Setter} set
 * @returns {Control}
 */
function textBox({ type }, set) {
  const input = el("input", { type: "text", autocomplete: "off" });
  const hint = type.kind === "dice" ? "such as 2D6" : "";
  /** @type {string | null | undefined} What an empty box stands for, so that typing and clearing changes nothing. */
  let blank;
  const judge = () => input.setCustomValidity(faultIn(type, readTyped(type, input.value)));
  input.addEventListener("input", () => {
    judge();
    set(readTyped(type, input.value) ?? blank);
  });
  return {
    input,
    parts: [input],
    show(value, fallback) {
      const isBlank = value == null || value === VARIES;
      if (isBlank) blank = value;
      const grey = blank === undefined ? fallback : blank;
      input.placeholder = grey === VARIES ? "varies" : String(grey ?? hint);
      if (value !== readTyped(type, input.value)) input.value = isBlank ? "" : String(value);
      judge();
    },
  };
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
function faultIn({ kind, min, max, unit }, value) {
  if (kind === "whole" && typeof value === "string" && !(unit && /^[^\d]{0,2}\d/.test(value)))
    return "Enter a whole number.";
  if (typeof value !== "number") return "";
  if (min !== null && value < min) return `Enter ${min} or more.`;
  return max !== null && value > max ? `Enter ${max} or less.` : "";
}
