/** The odds of the request, and behind them those of the saved rules, or from before the last save that moved them. */

import { button, el } from "/common/dom.mjs";
import { BridgeError, explain } from "/common/error.mjs";
import { unplaced } from "/common/places.mjs";
import { chart } from "./chart.mjs";
import { chartMenu, chartsFor } from "./chart-menu.mjs";
import { part } from "./page.mjs";
import { savedChances } from "./saved-rules.mjs";
import { isSame } from "./sheets.mjs";
import { redraw } from "./steady.mjs";
import { named } from "./targets.mjs";

/**
 * @typedef {Record<string, unknown>} Chances By name, as the bridge gave them.
 * @typedef {{request: Protocol.Request, subject: unknown}} Question
 */

export class OddsPanel {
  /** @type {Question | null} Null while the form is ahead of the last question. */
  #wanted = null;
  /** @type {{subject: unknown, digest: string, now: Chances, before: Chances, isDraft?: boolean}} */
  #shown = { subject: null, digest: "", now: {}, before: {} };
  /** @type {Promise<unknown>} */
  #answering = Promise.resolve();
  #desk;
  #sheets;
  #pointOut;

  /**
   * @param {import("./desk.mjs").Desk} desk
   * @param {import("./sheets.mjs").Sheets} sheets
   * @param {(error: unknown) => void} pointOut Takes the user to the box at fault.
   */
  constructor(desk, sheets, pointOut) {
    this.#desk = desk;
    this.#sheets = sheets;
    this.#pointOut = pointOut;
    desk.addEventListener("rules", () => this.wait());
    part("#more-odds").append(chartMenu(() => (desk.schema ? this.#charts().others : []), (name) => this.#setAdded([...this.#charts().added, name])));
  }

  /** What is drawn is about to be out of date. */
  wait() {
    this.#wanted = null;
    part("#charts").ariaBusy = "true";
  }

  /**
   * One question is out at a time, and only the latest is drawn. Rejects if that one fails.
   * @param {Protocol.Request} request
   * @param {unknown} entered Odds are compared only while this stays, or new inputs would pass for new rules.
   */
  ask(request, entered) {
    return this.#put({ request, subject: [request.action, entered] });
  }

  /** @param {Question} question */
  #put(question) {
    this.wait();
    this.#wanted = question;
    const answered = this.#answering.then(() => this.#answer(question));
    this.#answering = answered.catch(() => {});
    return answered.catch((error) => {
      if (question === this.#wanted) throw error;
    });
  }

  /** @param {Question} question */
  async #answer(question) {
    if (question !== this.#wanted) return;
    const [{ request, subject }, { digest }] = [question, this.#desk.schema.description];
    const { results, added } = this.#charts();
    const of = [...results, ...added];
    if (!of.length) return this.#drawEmpty("This action has no results to chart. Add a chart of what it changes.");
    /** @type {(before: Chances) => Promise<Record<string, Protocol.Chart>>} */
    const chartsOver = async (before) => (await this.#desk.ask("odds", { ...request, of, charts: true, before })).charts;
    const isDraft = Boolean(this.#desk.onTrial);
    // A draft that was discarded was never the rules, so it leaves nothing behind.
    const isComparable = isSame(subject, this.#shown.subject) && (!this.#shown.isDraft || digest === this.#shown.digest);
    let last = isComparable ? this.#shown : { digest, now: {}, before: {} };
    if (isDraft) last = { digest, now: {}, before: await savedChances(this.#desk, request, of) };
    /** @type {Chances} */
    let before = digest === last.digest ? last.before : last.now;
    let charts = await chartsOver(before);
    const now = Object.fromEntries(Object.entries(charts).map(([name, { chances }]) => [name, chances]));
    // A save that moves no chance, such as a new comment, leaves the comparison as it was.
    if (before !== last.before && Object.keys(now).every((name) => !(name in before) || isSame(now[name], before[name])))
      charts = await chartsOver((before = last.before));
    if (question !== this.#wanted) return;
    this.#shown = { subject, digest, now, before, isDraft };
    part("#legend .now").textContent = isDraft ? "Draft" : "Now";
    part("#legend .before").textContent = isDraft ? "Saved rules" : "Before the change";
    this.#draw(charts, added);
  }

  #charts() {
    const { schema, memory } = this.#desk;
    const chosen = this.#sheets.top?.action;
    const action = schema.actions.find(({ name }) => name === chosen);
    return chartsFor(schema, action, memory.get(`charts.${action?.name}`) ?? []);
  }

  /** @param {string[]} names */
  #setAdded(names) {
    this.#desk.memory.set(`charts.${this.#sheets.top?.action}`, names);
    if (this.#wanted) this.#put({ ...this.#wanted }).catch((error) => this.drawProblem(error));
  }

  /**
   * @param {Record<string, Protocol.Chart>} charts
   * @param {string[]} added
   */
  #draw(charts, added) {
    const figures = Object.entries(charts).map(([name, each]) =>
      chart(name, each, added.includes(unplaced(name)) && this.#remover(unplaced(name))),
    );
    const groups = [false, true].map((wide) => figures.filter((each) => each.classList.contains("wide") === wide));
    const isCompared = Object.values(charts).some(({ bars }) => bars.some(({ before }) => before !== null));
    this.#fill(isCompared, ...groups.filter(({ length }) => length).map((group) => el("div", {}, group)));
  }

  /** @param {unknown} error */
  drawProblem(error) {
    const path = error instanceof BridgeError && error.path !== "of" && error.path;
    const isBlank = path && error instanceof BridgeError && error.code === "missing-value";
    const text = isBlank ? `Fill in “${named(path)}” to see the odds.` : explain(error);
    this.#drawEmpty(text, path ? button("Go to the box", () => this.#pointOut(error), { class: "quiet" }) : null);
  }

  /**
   * The fault may lie with an added chart, so those can still be removed.
   * @param {string} text
   * @param {HTMLElement | null} [help]
   */
  #drawEmpty(text, help) {
    const added = this.#wanted ? this.#charts().added : [];
    const removers = added.map((name) => el("span", { class: "chip" }, named(name), this.#remover(name)));
    this.#fill(false, el("div", { class: "empty", role: "status" }, el("p", {}, text), help, removers));
  }

  /**
   * @param {boolean} isCompared
   * @param {...HTMLElement} children
   */
  #fill(isCompared, ...children) {
    part("#legend").hidden = !isCompared;
    part("#charts").ariaBusy = "false";
    redraw(part("#charts"), ...children);
  }

  /** @param {string} name */
  #remover(name) {
    const remove = () => this.#setAdded(this.#charts().added.filter((each) => each !== name));
    return button("×", remove, { class: "remove", "aria-label": `Remove the chart of ${named(name)}` });
  }
}
