/** A list as it was understood, with a control for each thing that the GM can settle. */

import { button, el, label, spell } from "/common/dom.mjs";
import { withCode } from "./diagnostics.mjs";
import { isFirstClick } from "./page.mjs";

const IGNORED = "-";

/**
 * @param {string[][]} options Each is a value and its text.
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 * @param {Record<string, unknown>} [attributes]
 */
export function menu(options, chosen, choose, attributes = {}) {
  const select = el("select", attributes, options.map(([value, text]) => el("option", { value, selected: value === chosen }, text)));
  select.addEventListener("change", () => choose(select.value));
  return select;
}

/**
 * @param {Protocol.ImportReport} report
 * @param {Protocol.ImportChoices} choices Is changed by the controls.
 * @param {() => void} changed
 */
export function drawReport(report, choices, changed) {
  /** @type {Settle} */
  const settle = (change) => (value) => (change(value), changed());
  return [
    el("h3", {}, "Columns"),
    el("ul", { class: "columns" }, report.columns.map((each) => column(each, report, choices, settle))),
    el("div", { class: "settings" }, settings(report, choices, settle)),
    ...report.problems.map((each) => problem(each, report, choices, settle)),
    el("h3", {}, "Entries"),
    entries(report, choices, settle),
  ];
}

/** @typedef {(change: (value: string) => unknown) => (value: string) => void} Settle */
/**
 * @template T
 * @typedef {(thing: T, report: Protocol.ImportReport, choices: Protocol.ImportChoices, settle: Settle) => HTMLElement} Drawing
 */

/** @type {Drawing<Protocol.ImportReport["columns"][0]>} */
function column({ header, holds, samples }, report, choices, settle) {
  const fields = Object.keys(report.fields).map((path) => [path, label(path)]);
  const options = [...(holds ? [] : [["", "Choose…"]]), [IGNORED, "(left out)"], ...fields];
  const choose = settle((path) => (choices.columns[header] = path));
  const select = menu(options, holds ?? "", choose, { "aria-label": `Column ${header}`, "aria-invalid": String(!holds) });
  return el("li", { class: holds === IGNORED && "left-out" }, el("b", {}, header), select, el("small", {}, samples.join(" · ")));
}

/** @type {(report: Protocol.ImportReport, choices: Protocol.ImportChoices, settle: Settle) => HTMLElement[]} */
function settings(report, choices, settle) {
  const found = [];
  if (report.tabs.length > 1) {
    const choose = settle((sheet) => Object.assign(choices, { sheet, columns: {}, convert: "" }));
    found.push(el("label", {}, "Tab ", menu(report.tabs.map((tab) => [tab, tab]), report.tab, choose)));
  }
  if (report.conversions.length) {
    const offers = report.conversions.map(({ name, rates }) => {
      const worth = Object.entries(rates).map(([unit, amount]) => `1 ${unit} is ${amount}`);
      return [name, `${label(name)}: ${worth.join(", ")}`];
    });
    const choose = settle((name) => (choices.convert = name));
    found.push(el("label", {}, "Convert as ", menu([["", "Choose…"], ...offers], choices.convert, choose, { "aria-invalid": String(!choices.convert) })));
  }
  for (const field of new Set([...report.lacking, ...Object.keys(choices.defaults)])) {
    const set = settle((value) => (value.trim() ? (choices.defaults[field] = value) : delete choices.defaults[field]));
    const [words, value] = [report.fields[field], choices.defaults[field] ?? ""];
    const box = el("input", { type: "text", value, onchange: () => set(box.value) });
    found.push(el("label", {}, `${label(field)} of every row `, words.length ? menu(wordsOf(words), value, set) : box));
  }
  for (const [field, words] of Object.entries(choices.empty))
    for (const word of words) found.push(undoable(`${label(field)}: “${word}” is empty`, settle(() => (choices.empty[field] = choices.empty[field].filter((each) => each !== word)))));
  for (const [field, meanings] of Object.entries(choices.means))
    for (const [word, meant] of Object.entries(meanings))
      found.push(undoable(`${label(field)}: “${word}” is ${spell(meant)}`, settle(() => delete choices.means[field][word])));
  return found;
}

/** @param {string[]} words */
const wordsOf = (words) => [["", "Choose…"], ...words.map((word) => [word, spell(word)])];

/** @type {(text: string, undo: (value: string) => void) => HTMLElement} */
const undoable = (text, undo) => button(`${text} ×`, (event) => isFirstClick(event) && undo(""), { class: "quiet", "aria-label": `Take back: ${text}` });

/** @type {(report: Protocol.ImportReport, choices: Protocol.ImportChoices, settle: Settle) => HTMLElement} */
function entries(report, choices, settle) {
  const results = [...new Set(report.rows.flatMap(({ previews }) => previews.map(({ name }) => name)))];
  const figures = /** @type {const} */ (["least", "mean", "greatest"]);
  const heads = ["Row", "Name", "Understood as", ...(results.length ? [results.map(label).join(", "), ...figures.map(label)] : [])];
  const rows = report.rows.map(({ row, name, fields, previews, problems }) => {
    const understood = Object.entries(fields).map(([key, text]) => el("span", { class: "field" }, el("small", {}, `${label(key)} `), spell(text)));
    const stacked = (/** @type {(each: Protocol.ImportPreview) => (string | HTMLElement)[]} */ cell) => previews.map((each) => el("div", {}, cell(each)));
    const about = (/** @type {Protocol.ImportPreview} */ each) => [results.length > 1 && label(each.name), spell(each.case)].filter(Boolean).join(", ");
    return el(
      "tr",
      { "data-key": row },
      el("td", {}, el("small", {}, String(row))),
      el("th", { scope: "row" }, name),
      el("td", { class: "fields" }, understood, problems.map((each) => problem(each, report, choices, settle))),
      results.length > 0 && [
        el("td", {}, stacked((each) => [el("small", {}, `${about(each)} `), each.value])),
        ...figures.map((key) => el("td", {}, stacked((each) => [String(each[key] ?? "–")]))),
      ],
    );
  });
  const head = el("tr", {}, heads.map((text) => el("th", { scope: "col" }, text)));
  return el("div", { class: "entries", tabindex: 0, role: "region", "aria-label": "Entries" }, el("table", {}, el("thead", {}, head), el("tbody", {}, rows)));
}

/** @type {Drawing<Protocol.ImportProblem>} */
function problem({ severity, message, help, fix, field = "", text = "" }, report, choices, settle) {
  const leaveEmpty = settle(() => (choices.empty[field] = [...new Set([...(choices.empty[field] ?? []), text])]));
  const mean = settle((word) => word && (choices.means[field] = { ...choices.means[field], [text]: word }));
  const isOffered = fix === "convert" && report.conversions.length > 0;
  return el(
    "p",
    { class: severity },
    withCode(message),
    " ",
    el("small", {}, fix === "means" ? "It stands for " : isOffered ? "Choose a conversion above." : withCode(help ?? "")),
    fix === "empty" && button(`Read “${text}” as empty`, (event) => isFirstClick(event) && leaveEmpty(""), { class: "quiet" }),
    fix === "means" && menu(wordsOf(report.fields[field]), "", mean, { "aria-label": `What “${text}” stands for` }),
  );
}
