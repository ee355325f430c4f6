/** A file that something else has changed under the draft: its saved text, shown with the drafted one. */

import { button, el } from "/common/dom.mjs";
import { isFirstClick, part } from "./page.mjs";
import { redraw } from "./steady.mjs";

/**
 * @param {import("./draft.mjs").Draft} draft
 * @param {string | null} file The one of the pack's own that is on show.
 */
export function drawConflict(draft, file) {
  redraw(part("#conflict"), ...(file && draft.conflicts.includes(file) ? conflictView(draft, file) : []));
  for (const text of part("#conflict").querySelectorAll("pre"))
    text.scrollTop = (text.querySelector("mark")?.offsetTop ?? 0) - text.clientHeight / 3;
}

/**
 * @param {import("./draft.mjs").Draft} draft
 * @param {string} file
 */
function conflictView(draft, file) {
  const [saved, drafted] = [draft.saved.get(file)?.text, draft.textOf(file)];
  /** @type {(text: string, choose: () => void) => HTMLElement} */
  const choice = (text, choose) => button(text, (event) => isFirstClick(event) && choose(), { class: "quiet" });
  const what = saved === undefined ? "was deleted" : "was changed";
  return [
    el("p", { role: "alert" }, el("b", {}, `${file} ${what} since you began this draft.`), " Copy what you need into the draft below, then choose."),
    el(
      "div",
      { class: "sides" },
      side("Saved now", saved ?? "", drafted, choice("Use the saved file", () => draft.discard([file]))),
      side("Your draft", drafted, saved ?? "", choice("Keep my draft", () => draft.overrule(file))),
    ),
  ];
}

/** @type {(title: string, text: string, other: string, choice: HTMLElement) => HTMLElement} */
function side(title, text, other, choice) {
  const shared = new Set(other.split("\n"));
  const lines = text.split("\n").map((line) => el(shared.has(line) ? "span" : "mark", {}, `${line}\n`));
  return el("section", {}, el("h3", {}, title), el("pre", { tabindex: 0 }, lines), choice);
}
