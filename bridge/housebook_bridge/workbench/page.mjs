/** The page's fixed parts, and what this browser remembers. */

/** @param {string} selector */
export function part(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {string} selector */
export function control(selector) {
  return /** @type {HTMLInputElement | HTMLSelectElement} */ (part(selector));
}

/** @param {string} name */
export function recall(name) {
  return JSON.parse(localStorage.getItem(`housebook.${name}`) ?? "null");
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  localStorage.setItem(`housebook.${name}`, JSON.stringify(value));
}
