/** The odds of the request, with those under the rules before the last save behind them. */

import { el, label } from "/common/dom.mjs";
import { BridgeError, explain } from "/common/error.mjs";
import { chart } from "./chart.mjs";
import { control, part, recall, remember } from "./page.mjs";

/** @typedef {import("/common/schema.mjs").Schema} Schema */
/** @typedef {Record<string, import("./distribution.mjs").Distribution>} Odds */

const DEEPEST_FIELD = 2;

export class OddsPanel {
  /** @type {{request: Protocol.Request, schema: Schema} | null} */
  #wanted = null;
  /** @type {{request: string, digest: string, now: Odds, before: Odds}} */
  #shown = { request: "", digest: "", now: {}, before: {} };
  #busy = false;
  #call;

  /** @param {Protocol.Call} call */
  constructor(call) {
    this.#call = call;
    part("#more-odds").addEventListener("change", () => this.#toggle(control("#more-odds").value));
  }

  /**
   * One question is out at a time, and only the latest is drawn.
   * @param {Protocol.Request} request
   * @param {Schema} schema
   */
  async ask(request, schema) {
    this.#wanted = { request, schema };
    if (this.#busy) return;
    this.#setBusy(true);
    for (let asked = null; asked !== this.#wanted; ) await this.#answer((asked = this.#wanted));
    this.#setBusy(false);
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    this.#busy = busy;
    part("#charts").ariaBusy = String(busy);
  }

  /** @param {{request: Protocol.Request, schema: Schema}} asked */
  async #answer(asked) {
    const { request, schema } = asked;
    const action = schema.action(request.action);
    const others = chartable(action, schema).filter((name) => !action.results.includes(name));
    const added = addedCharts(action.name).filter((name) => others.includes(name));
    drawMenu(others.filter((name) => !added.includes(name)));
    const names = [...action.results, ...added];
    if (!names.length) return this.#drawProblem("This action declares no results. Add a chart of what it changes.", []);
    try {
      const { of } = await this.#call("odds", { ...request, of: names });
      if (asked === this.#wanted) this.#draw(JSON.stringify(request), schema.description.digest, of, added);
    } catch (error) {
      if (asked === this.#wanted) this.#drawProblem(error, added);
    }
  }

  /**
   * @param {string} request
   * @param {string} digest
   * @param {Odds} now
   * @param {string[]} added
   */
  #draw(request, digest, now, added) {
    const last = this.#shown;
    // Odds of another request would pass off a change of inputs as a change of rules.
    const before = request !== last.request ? {} : digest === last.digest ? last.before : last.now;
    this.#shown = { request, digest, now, before };
    part("#legend").hidden = !Object.keys(before).length;
    const charts = Object.entries(now).map(([name, odds]) =>
      chart(name, odds, Object.hasOwn(before, name) ? before[name] : null, added.includes(name) && this.#remover(name)),
    );
    const groups = [false, true].map((wide) => charts.filter((each) => each.classList.contains("wide") === wide));
    part("#charts").replaceChildren(...groups.filter(({ length }) => length).map((group) => el("div", {}, group)));
  }

  /**
   * @param {unknown} error
   * @param {string[]} added The fault may lie with one of these, so they can still be removed.
   */
  #drawProblem(error, added) {
    const missing = error instanceof BridgeError && error.code === "missing-value" && error.path;
    const text = missing ? `Fill in “${label(missing)}” to see the odds.` : explain(error);
    const removers = added.map((name) => el("span", { class: "chip" }, label(name), this.#remover(name)));
    part("#legend").hidden = true;
    part("#charts").replaceChildren(el("div", { class: "empty", role: "status" }, el("p", {}, text), removers));
  }

  /** @param {string} name */
  #remover(name) {
    const attributes = { type: "button", class: "remove", "aria-label": `Remove the chart of ${label(name)}` };
    return el("button", { ...attributes, onclick: () => this.#toggle(name) }, "×");
  }

  /** @param {string} name */
  #toggle(name) {
    if (!this.#wanted || !name) return;
    const { request, schema } = this.#wanted;
    const added = addedCharts(request.action);
    remember(`charts.${request.action}`, added.includes(name) ? added.filter((each) => each !== name) : [...added, name]);
    part("#more-odds").focus();
    this.ask(request, schema);
  }
}

/** @type {(action: string) => string[]} */
const addedCharts = (action) => recall(`charts.${action}`) ?? [];

/** @param {string[]} names */
function drawMenu(names) {
  const choices = names.map((name) => el("option", { value: name }, label(name)));
  part("#more-odds").replaceChildren(el("option", { value: "" }, "Add a chart…"), ...choices);
}

/**
 * The fields of the inputs, the target's first, then the public facts.
 * @param {Protocol.Action} action
 * @param {Schema} schema
 */
function chartable(action, schema) {
  const isPlain = (/** @type {Protocol.Type} */ { kind }) => ["whole", "number", "yes_no", "choice"].includes(kind);
  /** @type {(slot: Protocol.Slot, depth: number) => string[]} */
  const fieldsOf = ({ name, type }, depth) => {
    if (type.kind !== "record") return depth > 0 && isPlain(type) ? [name] : [];
    const fields = depth < DEEPEST_FIELD ? schema.fields(type.name) : [];
    return fields.flatMap((field) => fieldsOf(field, depth + 1)).map((path) => `${name}.${path}`);
  };
  const inputs = action.inputs.toSorted((a, b) => +b.marks.includes("target") - +a.marks.includes("target"));
  const facts = action.facts.filter((fact) => !fact.private && isPlain(fact.type)).map(({ name }) => name);
  return [...inputs.flatMap((input) => fieldsOf(input, 0)), ...facts.sort()];
}
