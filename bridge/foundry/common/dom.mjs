import { unplaced } from "./places.mjs";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Makes an element. Strings become text nodes, so nobody's name is ever read as HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes] A function is a listener: `onclick`. False ones are left out.
 * @param {...(Child | Child[])} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), (event) => value(event));
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.flat().filter((child) => typeof child === "string" || child instanceof Node));
  return element;
}

/**
 * @param {string} text
 * @param {(event: Event) => unknown} onclick
 * @param {Record<string, unknown>} [attributes]
 */
export function button(text, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, text);
}

/**
 * A name or path from the rules, for people: `shield.points_left` reads "Shield points left".
 * A name of two letters, or a word with no vowel, is taken for initials.
 * @param {string} name
 */
export function label(name) {
  const initials = /(?<![^.])[a-z]{2}(?![^.])|(?<![^._])[b-df-hj-np-tv-xz]+(?![^._])/g;
  const words = unplaced(name).replace(initials, (letters) => letters.toUpperCase());
  return capitalized(words.replace(/[_.]/g, " "));
}

/**
 * What follows a value that was set for a time, such as " for 3 rounds".
 * @param {Protocol.Lasts} [lasts]
 */
export function howLong({ rounds, until } = {}) {
  if (until) return ` until ${spell(unplaced(until))} acts`;
  return rounds ? ` for ${rounds} ${rounds === 1 ? "round" : "rounds"}` : "";
}

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {any} value A value from a record.
 * @returns {string}
 */
export function spell(value) {
  if (value == null) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string") return /^[a-z0-9_]+$/.test(value) ? value.replaceAll("_", " ") : value;
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value.map(spell).join(", ");
  return Object.entries(value)
    .map(([name, field]) => (name === "name" ? spell(field) : `${spell(name)} ${spell(field)}`))
    .join(", ");
}
