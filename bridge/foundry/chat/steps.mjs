import { el, label, spell } from "../common/dom.mjs";
import { effectOf, workings } from "../common/trace.mjs";
import { placedLabel } from "./pieces.mjs";

/**
 * Each value that rules worked on, with those rules beneath it. The other figures follow.
 * @param {Protocol.Outcome} record
 * @param {Protocol.Action["facts"]} declared
 * @param {string[]} targets
 */
export function stepList(record, declared, targets) {
  const worked = workings(record, declared);
  const figures = Object.entries(record.facts)
    .filter(([name, value]) => isFigure(value) && !worked.some((each) => each.name === name))
    .map(([name, value]) => `${placedLabel(name, targets)} ${spell(value)}`);
  const groups = worked.map(({ name, start, steps, end }) =>
    el(
      "li",
      { "data-fact": name },
      el("div", { class: "hb-line" }, placedLabel(name, targets), " ", el("b", {}, end)),
      start ? line("from", start) : null,
      steps.map((step) => line(effectOf(step), step.text || label(step.rule), origin(step))),
    ),
  );
  return el("ul", { class: "hb-steps" }, groups, el("li", { class: "hb-hint" }, figures.join(" · ")));
}

/** @param {unknown} value */
const isFigure = (value) => Boolean(value) && typeof value !== "object" && typeof value !== "boolean";

/** @param {Protocol.Step} step */
const origin = ({ rule, file, line, source }) =>
  [`${rule}, ${file} line ${line}`, source].filter(Boolean).join("\n");

/** @type {(effect: string, text: string, title?: string) => HTMLElement} */
const line = (effect, text, title) => el("div", { class: "hb-step", title }, el("code", {}, effect), " ", text);
