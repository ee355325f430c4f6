/** The page's fixed parts. */

/** @param {string} selector */
export function part(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {string} selector */
export function control(selector) {
  return /** @type {HTMLInputElement | HTMLSelectElement} */ (part(selector));
}
