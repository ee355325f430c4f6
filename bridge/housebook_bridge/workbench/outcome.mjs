/** A record: what happened, then why. */

import { el, label, spell } from "/common/dom.mjs";
import { effectOf, workings } from "/common/trace.mjs";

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
function steps(record, declared) {
  const items = workings(record, declared).map(({ name, start, steps: applied, end }) => {
    const from = start && el("div", {}, el("code", {}, "from"), el("span", {}, start));
    return el("li", {}, el("p", {}, named(name), " ", el("b", {}, end)), from || null, applied.map(stepView));
  });
  const everything = Object.entries(record.facts).map(([name, value]) => row(name, spell(value)));
  const fold = el("details", {}, el("summary", {}, "Every fact"), el("table", {}, everything));
  return el("div", {}, el("ol", { class: "steps" }, items), fold);
}

/** @param {Protocol.Step} step */
function stepView(step) {
  const { text, rule, overrode, file, line, source } = step;
  const beaten = overrode.length ? `, overriding ${overrode.join(", ")}` : "";
  const place = el("small", { title: source }, `${rule}${beaten} · ${file}:${line}`);
  return el("div", {}, el("code", {}, effectOf(step)), el("span", {}, text, place));
}
