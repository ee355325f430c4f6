// Draws the bridge's account of why: the results first, each unfolding to its reasons.

import { el, label, spell } from "./dom.mjs";

/**
 * @param {Protocol.Account} account
 * @param {string[]} targets What to call each.
 * @param {Set<string>} [unfolded] Pass the same set to have a new drawing open where the last one was.
 * @param {(figure: Protocol.Figure, step: Protocol.AccountStep) => HTMLElement | null} [beside] A control for a step.
 */
export function accountView({ figures, results, others, note }, targets, unfolded = new Set(), beside = () => null) {
  /**
   * @param {number} index
   * @param {string} trail The figures above it.
   * @returns {HTMLElement}
   */
  function figureView(index, trail) {
    const figure = figures[index];
    const { kind, name, value, steps, target } = figure;
    const whose = target && targets[target - 1] ? ` (${targets[target - 1]})` : "";
    const title = kind === "table" || kind === "function" ? name : label(name);
    const shown = kind === "rule" && value === null ? "did not apply" : spell(value);
    const heading = [title + whose, " ", el("b", {}, shown)];
    const key = `${kind} ${name}${whose}`;
    const names = { "data-key": key, "data-name": name };
    if (steps.every(({ uses, rule, condition, sentence }) => !uses && !rule && !condition && !sentence))
      return el("li", names, el("div", {}, steps[0] && beside(figure, steps[0]), heading, " ", el("small", {}, steps.map(({ text }) => text).join(", "))));

    // A figure may lie beneath many others, so it is drawn only when unfolded.
    const path = `${trail}/${key}`;
    const fold = el("details", { open: unfolded.has(path) }, el("summary", {}, heading));
    const fill = () => {
      unfolded[fold.open ? "add" : "delete"](path);
      if (fold.open && fold.children.length === 1) fold.append(...steps.map((step) => stepView(step, path, beside(figure, step))));
    };
    fold.addEventListener("toggle", fill);
    fill();
    return el("li", names, fold);
  }

  /**
   * @param {Protocol.AccountStep} step
   * @param {string} trail
   * @param {HTMLElement | null} control
   */
  function stepView({ effect, text, condition, uses, fact, rule, sentence, source, file, line, overrode }, trail, control) {
    const words = [effect === "passed" ? "Did not apply" : text, condition && `as ${condition}`];
    const origin = [rule, overrode && `overriding ${overrode.join(", ")}`, (rule || sentence) && file && `${file}:${line}`];
    return el(
      "div",
      { class: "hb-step", "data-effect": effect, "data-fact": fact, "data-rule": rule },
      control,
      el("p", {}, words.filter(Boolean).join(", ")),
      sentence && el("p", { class: "hb-sentence" }, sentence),
      el("small", { title: source }, origin.filter(Boolean).join(" · ")),
      uses && list(uses, trail),
    );
  }

  /** @type {(indexes: number[], trail?: string) => HTMLElement} */
  const list = (indexes, trail = "") => el("ul", {}, indexes.map((index) => figureView(index, trail)));
  return el("div", { class: "hb-account" }, list(results), list(others), note && el("small", {}, note));
}
