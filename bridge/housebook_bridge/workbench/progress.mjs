/** A long question, with a bar that shows how far it has got and a button that stops it. */

import { button, el } from "/common/dom.mjs";
import { isFirstClick } from "./page.mjs";

export class Progress {
  #bar = el("progress");
  #text = el("span", { class: "hint" });
  /** @type {AbortController | null} */
  #current = null;

  /** @param {() => void} onStop Told when the user stops the work. */
  constructor(onStop) {
    const stop = (/** @type {Event} */ event) => {
      if (!isFirstClick(event)) return;
      this.end();
      onStop();
    };
    this.element = el("div", { class: "progress", hidden: true }, this.#text, this.#bar, button("Stop", stop, { class: "quiet" }));
  }

  /** Cancels the work that is under way, and gives the signal of the next. */
  begin() {
    this.end();
    return (this.#current = new AbortController()).signal;
  }

  /**
   * Shows the bar, for one call.
   * @param {AbortSignal} signal
   * @param {string} doing
   * @returns {import("./desk.mjs").Long}
   */
  follow(signal, doing) {
    signal.throwIfAborted();
    this.#text.textContent = `${doing}…`;
    this.#bar.ariaLabel = doing;
    this.#bar.removeAttribute("value");
    this.element.hidden = false;
    const onProgress = (/** @type {[number, number]} */ [done, total]) => {
      this.#bar.value = done / total;
      this.#text.textContent = `${doing}: ${done.toLocaleString()} of ${total.toLocaleString()}`;
    };
    return { signal, onProgress };
  }

  end() {
    this.#current?.abort();
    if (this.element.contains(document.activeElement)) /** @type {HTMLElement | null} */ (this.element.closest("[tabindex]"))?.focus({ preventScroll: true });
    this.element.hidden = true;
  }
}
