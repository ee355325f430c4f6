/** What the draft changes in every action, found by trying the requests of the examples and the journal on fresh dice. */

import { button, el, label, spell } from "/common/dom.mjs";
import { explain } from "/common/error.mjs";
import { withCode } from "./diagnostics.mjs";
import { part } from "./page.mjs";
import { Progress } from "./progress.mjs";
import { named } from "./targets.mjs";

/** @typedef {Protocol.Values} Finding One of the `differences` of `housebook impact --json`. */

const MOST_MOVES = 3;
/** @type {Record<string, string>} */
const VERBS = { error: "fails:", refusal: "refuses:", messages: "says", follow_ups: "offers" };

/**
 * The work is long, so it is done only while its fold is open and in view.
 * @param {import("./desk.mjs").Desk} desk
 */
export function followImpact(desk) {
  const [fold, holder] = [/** @type {HTMLDetailsElement} */ (part("#impact")), part("#findings")];
  const progress = new Progress(() => show([el("p", { class: "hint" }, "Stopped. ", button("Start again", refresh, { class: "quiet" }))]));
  /** @param {HTMLElement[]} content */
  const show = (content) => {
    progress.end();
    holder.replaceChildren(...content);
    holder.ariaBusy = "false";
  };
  const ask = async () => {
    if (holder.ariaBusy !== "true") return;
    const signal = progress.begin();
    if (!fold.open || !fold.checkVisibility() || !desk.isOnline) return;
    const asked = desk.ask("impact", {}, progress.follow(signal, "Trying actions on fresh dice"));
    const content = await asked.then(report, (error) => [el("p", { class: "hint" }, explain(error))]);
    if (!signal.aborted) show(content);
  };
  const refresh = () => {
    part("#impact h2").textContent = desk.onTrial ? "What the draft changes" : "What this pack changes";
    holder.ariaBusy = "true";
    holder.replaceChildren(progress.element);
    ask();
  };
  fold.addEventListener("toggle", ask);
  desk.addEventListener("view", ask);
  for (const type of ["rules", "online"]) desk.addEventListener(type, refresh);
}

/** @param {{trials: number, differences: Finding[], actions: Record<string, number>, rules: Protocol.Values[], played: number}} impact */
function report({ trials, differences, actions, rules, played }) {
  if (!trials) return [el("p", { class: "hint" }, "Nothing could be tried. Add an example that gives all the inputs of an action.")];
  const sections = [...new Set(differences.map(({ action }) => action))].map((action) => {
    const rows = differences.filter((each) => each.action === action).map((each) => row(share(each.count, actions[action]), sentence(each)));
    return el("section", {}, el("h3", {}, label(action)), el("table", {}, rows));
  });
  const uses = rules.flatMap(({ rule, applied, trials: tried, failed, unset, notes }) => {
    const why = !tried ? "was never tried" : applied ? "applied" : `never applied${failed ? `: \`${failed.condition}\` stood in the way` : ""}`;
    const off = Object.keys(unset).map((path) => `It is off wherever ${path} is not given.`);
    const remarks = [...off, .../** @type {{text: string}[]} */ (notes).map(({ text }) => text)];
    return [row(share(applied, tried), `\`${rule}\` ${why}`), ...remarks.map(remark)];
  });
  const table = played ? ` and the last ${played === 1 ? "action" : `${played} actions`} at the table` : "";
  const summary = `${differences.length ? "Shares of" : "No difference in"} ${trials.toLocaleString()} trials, made from the examples${table}.`;
  const own = uses.length ? [el("section", {}, el("h3", {}, "Your rules"), el("table", {}, uses))] : [];
  return [el("p", { class: "hint" }, summary), ...sections, ...own];
}

/** @type {(figure: string, text: string) => HTMLElement} */
const row = (figure, text) => el("tr", {}, el("td", {}, figure), el("th", { scope: "row" }, withCode(text)));

/** @type {(text: string) => HTMLElement} */
const remark = (text) => el("tr", {}, el("td"), el("th", { scope: "row" }, el("small", {}, withCode(text))));

/** @type {(count: number, trials: number) => string} Rounding never makes it none, or all. */
const share = (count, trials) =>
  !count ? "0%" : count >= trials ? "100%" : `${Math.min(Math.max((100 * count) / trials, 0.1), 99.9).toFixed(1)}%`;

/** @param {Finding} finding */
function sentence({ kind, name, direction, then, now, by, moves }) {
  if (kind in VERBS) {
    const words = direction === "lost" ? then : now;
    return `${direction === "lost" ? "No longer" : "Now"} ${VERBS[kind]} “${words?.message ?? words}”`;
  }
  if (by) return `${named(name)} ${direction} by ${[...new Set(by)].join(" to ")}`;
  const shown = /** @type {Finding[]} */ (moves ?? [{ then, now }]).slice(0, MOST_MOVES);
  return `${named(name)}: ${shown.map((move) => `${spell(move.then)} → ${spell(move.now)}`).join(", ")}${moves?.length > MOST_MOVES ? ", and more" : ""}`;
}
