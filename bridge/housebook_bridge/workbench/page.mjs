/** The page's fixed parts. */

/** @param {string} selector */
export function part(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {string} selector */
export function control(selector) {
  return /** @type {HTMLInputElement | HTMLSelectElement} */ (part(selector));
}

/**
 * The second half of a double click may land on whatever the first put there.
 * @param {Event} event
 */
export const isFirstClick = (event) => /** @type {MouseEvent} */ (event).detail < 2;

/**
 * @param {number} milliseconds
 * @param {() => unknown} job Is run once the calls have stopped for that long.
 */
export function afterPause(milliseconds, job) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(job, milliseconds);
  };
}
