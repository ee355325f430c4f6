/** The mistakes, warnings and news of the last save. */

import { el } from "/common/dom.mjs";
import { part } from "./page.mjs";

/**
 * @param {Protocol.Diagnostic[]} diagnostics
 * @param {{message: string}[]} news What else the save did, such as taking rules out of play.
 */
export function showDiagnostics(diagnostics, news) {
  const isBroken = diagnostics.some(({ severity }) => severity === "error");
  const focused = document.activeElement?.closest("main input, main select, main button, main summary");
  const { top = -1, bottom = 0 } = focused?.getBoundingClientRect() ?? {};
  part("#mistakes").hidden = !isBroken;
  part("#diagnostics").replaceChildren(...(diagnostics.length ? [list(diagnostics, isBroken)] : []));
  part("#news").replaceChildren(...news.map(({ message }) => el("p", { class: "panel" }, withCode(message))));
  // The list must not push the box that is being typed in off the screen.
  if (top >= 0 && bottom <= innerHeight) focused?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Protocol.Diagnostic[]} diagnostics
 * @param {boolean} isBroken
 */
function list(diagnostics, isBroken) {
  const items = diagnostics.map(({ file, line, column, message, help }) =>
    el("li", {}, el("code", {}, `${file}:${line}:${column}`), el("p", {}, withCode(`${message} ${help ?? ""}`))),
  );
  return el(
    "section",
    { class: `panel ${isBroken ? "broken" : "doubtful"}` },
    el("h2", {}, isBroken ? "That save has mistakes. The last good rules stay in play" : "Warnings"),
    el("ul", {}, items),
  );
}

/** @param {string} text Names from the rules stand between backticks. */
export function withCode(text) {
  const inline = (/** @type {string} */ words) => words.split("`").map((piece, place) => (place % 2 ? el("code", {}, piece) : piece));
  // In a help of several lines, those that are indented by four are rule text.
  return text
    .split(/((?:\n {4}.*)+)/)
    .flatMap((piece, place) => (place % 2 ? el("code", {}, piece.replaceAll("\n    ", "\n  ")) : inline(piece.replace(/\n +/g, "\n"))));
}
