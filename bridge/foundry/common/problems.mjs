// Puts a failure beside the box that it is about, in the words that the form uses.

import { capitalized, el, label } from "./dom.mjs";
import { BridgeError, explain } from "./error.mjs";
import { unplaced } from "./places.mjs";

/** Sent to a record's row, so that it draws its fields. */
export const REVEAL = "hb-reveal";
const QUOTED_OR_NAME = /"[^"]*"|`?(?<![\p{L}\w./])[a-z][\w@]*(?:\.[a-z]\w*)*(?!\p{L})`?/gu;

/** @param {Element} root */
const rowsIn = (root) => [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-path]"))];

/**
 * @param {Element} root
 * @param {string} path
 */
const rowAt = (root, path) => rowsIn(root).find((row) => row.dataset.path === path);

/** @param {Element} row */
export const boxIn = (row) => /** @type {HTMLInputElement | null} */ (row.querySelector("input, select"));

/**
 * @param {HTMLElement} row
 * @param {string} text Empty to take the mark away.
 */
export function markRow(row, text) {
  row.querySelector(":scope > .hb-problem")?.remove();
  row.classList.toggle("hb-fault", Boolean(text));
  const box = boxIn(row);
  if (!text) return box?.removeAttribute("aria-invalid");
  box?.setAttribute("aria-invalid", "true");
  row.hidden = false;
  const note = el("p", { class: "hb-problem", role: "alert" }, capitalized(text));
  row.insertBefore(note, row.querySelector(":scope > :is(.hb-afresh, .hb-record)"));
}

/**
 * Marks the box that a failure is about, and unmarks the others.
 * @param {Element} root
 * @param {unknown} error Null only unmarks.
 * @returns {HTMLElement | undefined} The row, if the form has one for it.
 */
export function pointAt(root, error) {
  for (const row of rowsIn(root).filter((each) => each.matches(".hb-fault"))) {
    markRow(row, boxIn(row)?.validationMessage ?? "");
  }
  if (!(error instanceof BridgeError)) return;
  const named = explain(error)
    .match(QUOTED_OR_NAME)
    ?.find((word) => /[_.]/.test(word) && rowAt(root, word));
  const row = nearestRow(root, error.path ?? named ?? "");
  if (!row) return;
  markRow(row, inLabels(root, error));
  for (const fold of root.querySelectorAll("details")) fold.open ||= fold.contains(row);
  for (const outer of rowsIn(root)) outer.hidden &&= !outer.contains(row);
  return row;
}

/**
 * @param {Element} root
 * @param {string} path
 */
function nearestRow(root, path) {
  const names = path.split(".");
  let found;
  for (const [depth, name] of names.entries()) {
    if (name !== "from") found?.dispatchEvent(new Event(REVEAL));
    const inner = names.slice(0, depth + 1).join(".");
    found = rowAt(root, inner) ?? rowAt(root, unplaced(inner)) ?? found;
  }
  return found;
}

/**
 * A failure's text, with the labels of the form in place of the rules' names. Quoted text is left alone.
 * @param {Element} root
 * @param {unknown} error
 */
export function inLabels(root, error) {
  const path = error instanceof BridgeError ? error.path?.replace(/\.from$/, "") : undefined;
  return explain(error).replace(QUOTED_OR_NAME, (word, start) => {
    const name = word.replaceAll("`", "");
    if (word.startsWith('"') || name === "from") return word;
    const [outer, ...inner] = name.split(".");
    const row = rowAt(root, outer);
    const caption = (!inner.length && row?.querySelector("label")?.textContent) || label(name);
    // A name that is a plain word may be just that word, unless the message opens with it.
    if (caption === capitalized(name)) return name === path && start === 0 ? caption : word;
    return row || name === path || (inner.length && name.includes("_")) ? caption : word;
  });
}
