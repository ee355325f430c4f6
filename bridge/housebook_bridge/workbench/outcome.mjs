/** A record: what happened, then why. */

import { el, label, spell } from "/shared/dom.mjs";

/** @type {Record<string, string>} */
const SIGNS = { set: "=", add: "+", subtract: "−", multiply: "×", divide: "÷", at_least: "≥", at_most: "≤" };

/**
 * @param {Protocol.Outcome} record
 * @param {Protocol.Action | undefined} action A record in the journal may outlive its action.
 * @param {string} title
 * @param {boolean} isCurrent Today's formulas are no reason for the numbers of other rules.
 */
export function outcomeView(record, action, title, isCurrent) {
  const results = Object.entries(record.facts).filter(([name]) => action?.results.includes(name.split("@")[0]));
  const tiles = results.map(([name, value]) => el("div", {}, el("dt", {}, named(name)), el("dd", {}, spell(value))));
  const changes = record.changes.map(({ path, before, after }) => row(path, `${spell(before)} → ${spell(after)}`));
  const said = [
    ...record.messages.map(({ text, to }) => el("li", {}, text, forWhom(to))),
    ...record.follow_ups.map(({ label: text, to }) => el("li", {}, `Follow-up: ${text}`, forWhom(to))),
  ];
  const happened = el(
    "div",
    {},
    el("dl", { class: "tiles" }, tiles),
    said.length > 0 && el("ul", { class: "said" }, said),
    section("Changes", changes.length ? el("table", {}, changes) : el("p", { class: "hint" }, "None.")),
    record.rolls.length > 0 && section("Dice", el("table", {}, record.rolls.map(rollRow))),
  );
  return [
    el("div", { class: "heading" }, el("h2", {}, title), el("p", { class: "hint" }, `seed ${record.seed}`)),
    el("div", { class: "account" }, happened, section("Steps", steps(record, (isCurrent && action?.facts) || []))),
  ];
}

/**
 * With several targets, `hit@2` reads "Hit (2)".
 * @param {string} name
 */
export function named(name) {
  const place = /@(\d+)/.exec(name);
  return place ? `${label(name)} (${place[1]})` : label(name);
}

/** @type {(title: string, body: HTMLElement) => HTMLElement} */
const section = (title, body) => el("section", {}, el("h3", {}, title), body);

/** @type {(name: string, ...value: (string | HTMLElement)[]) => HTMLElement} */
const row = (name, ...value) => el("tr", {}, el("th", { scope: "row" }, named(name)), el("td", {}, value));

/** @type {(to: string) => HTMLElement | false} */
const forWhom = (to) => to === "gm" && el("span", { class: "chip" }, "GM only");

/** @param {Protocol.Roll} roll */
function rollRow({ name, dice, faces, total }) {
  const shown = faces && faces.length > 1 ? faces.map((face) => el("span", { class: "die" }, String(face))) : [];
  return row(name, el("small", {}, dice), ...shown, " ", el("b", {}, String(total)));
}

/**
 * @param {Protocol.Outcome} record
 * @param {Protocol.Action["facts"]} declared
 */
function steps({ trace, facts, changes }, declared) {
  const values = new Map([...Object.entries(facts), ...changes.map(({ path, after }) => /** @type {const} */ ([path, after]))]);
  const byName = Map.groupBy(trace.filter((step) => step.fact), (step) => step.fact ?? "");
  const items = [...byName].map(([name, applied]) => {
    const value = values.has(name) ? spell(values.get(name)) : "unchanged";
    const change = changes.find(({ path }) => path === name);
    const formula = declared.find((fact) => fact.name === name.split("@")[0])?.formula;
    const start = change ? spell(change.before) : formula && withValues(formula, name, facts);
    const isSet = applied.some(({ effect }) => effect === "set");
    const from = start && !isSet && el("div", {}, el("code", {}, "from"), el("span", {}, start));
    return el("li", {}, el("p", {}, named(name), " ", el("b", {}, value)), from, applied.map(stepView));
  });
  const everything = Object.entries(facts).map(([name, value]) => row(name, spell(value)));
  const fold = el("details", {}, el("summary", {}, "Every fact"), el("table", {}, everything));
  return el("div", {}, el("ol", { class: "steps" }, items), fold);
}

/**
 * `a - b` reads "a (5) - b (2)" where those are facts with numbers in the record.
 * @param {string} formula
 * @param {string} owner The fact whose formula it is, which says which target is meant.
 * @param {Protocol.Values} facts
 */
function withValues(formula, owner, facts) {
  const place = owner.split("@")[1];
  return formula.replace(/[\p{L}\p{N}_.]+\(?/gu, (word) => {
    const value = facts[`${word}@${place}`] ?? facts[word];
    return typeof value === "number" ? `${word} (${value})` : word;
  });
}

/** @param {Protocol.Step} step */
function stepView({ effect, value, text, rule, overrode, file, line, source }) {
  const beaten = overrode.length ? `, overriding ${overrode.join(", ")}` : "";
  const place = el("small", { title: source }, `${rule}${beaten} · ${file}:${line}`);
  return el("div", {}, el("code", {}, `${SIGNS[effect]} ${spell(value)}`), el("span", {}, text, place));
}
