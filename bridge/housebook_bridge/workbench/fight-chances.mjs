/** A fight's chances, and behind them those of the saved rules, or from before the last save that moved them. */

import { button, el } from "/common/dom.mjs";
import { explain } from "/common/error.mjs";
import { withCode } from "./diagnostics.mjs";
import { fightCharts } from "./fight-charts.mjs";
import { fittedPlan, requestFor } from "./fight-plan.mjs";
import { Progress } from "./progress.mjs";
import { isSame } from "./sheets.mjs";
import { redraw } from "./steady.mjs";

/** @typedef {import("./fight-charts.mjs").Chances} Chances */

export class ChancesPanel {
  /** Figures are compared only while the fight stays the same, or new sides would pass for new rules. */
  #subject = "";
  /** @type {{digest: string, request: Protocol.Values, chances: Chances}[]} */
  #played = [];
  /** @type {Chances[]} Under the saved rules, and then under those before them. */
  #saved = [];
  #names = [el("span", { class: "now" }), el("span", { class: "before" })];
  #legend = el("p", { class: "legend", hidden: true }, this.#names[0], " ", this.#names[1]);
  #charts = el("div", { id: "fight-charts", class: "charts" });
  #desk;
  #progress;

  /**
   * @param {import("./desk.mjs").Desk} desk
   * @param {() => void} playAgain
   */
  constructor(desk, playAgain) {
    this.#desk = desk;
    this.#progress = new Progress(() => this.#say("Stopped.", button("Start again", playAgain, { class: "quiet" })));
    this.element = el(
      "section",
      { id: "chances", class: "panel", "aria-labelledby": "chances-title", tabindex: "-1" },
      el("div", { class: "heading" }, el("h2", { id: "chances-title" }, "Who wins"), this.#legend),
      el("p", { class: "away" }, "Out of date: the bridge is not running. The chances return when it does."),
      this.#charts,
    );
    this.#charts.before(this.#progress.element);
  }

  get isAtWork() {
    return !this.#progress.element.hidden;
  }

  /** What is drawn is about to be out of date, and so is what is being worked out. */
  wait() {
    this.#progress.end();
    this.#charts.ariaBusy = "true";
  }

  /**
   * Rejects if the fight cannot be played, unless it has been cancelled by then.
   * @param {import("./fight-plan.mjs").Plan} plan
   */
  async ask(plan) {
    this.wait();
    const [signal, { schema, savedSchema, onTrial, ask, askSaved }] = [this.#progress.begin(), this.#desk];
    try {
      const request = requestFor(plan);
      const subject = JSON.stringify(request);
      if (subject !== this.#subject) [this.#subject, this.#played, this.#saved] = [subject, [], []];
      const now = await this.#play(schema, ask, request, signal, onTrial ? "Playing the draft" : "Playing fights");
      let [saved, failure] = [/** @type {Chances | null} */ (now), ""];
      if (onTrial) {
        const behind = this.#play(savedSchema, askSaved, requestFor(fittedPlan(savedSchema, plan)), signal, "Playing the saved rules");
        saved = await behind.catch((error) => ((failure = explain(error)), null));
      }
      if (signal.aborted) return;
      if (saved && !isSame(saved, this.#saved[0])) this.#saved = [saved, ...this.#saved.slice(0, 1)];
      this.#draw(now, onTrial ? saved : (this.#saved[1] ?? null), failure);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  /**
   * @param {import("/common/schema.mjs").Schema} schema
   * @param {import("./desk.mjs").Ask} ask
   * @param {Protocol.Values} request
   * @param {AbortSignal} signal
   * @param {string} doing
   * @returns {Promise<Chances>}
   */
  async #play({ description: { digest } }, ask, request, signal, doing) {
    const known = this.#played.find((each) => each.digest === digest && isSame(each.request, request));
    if (known) return known.chances;
    const chances = await ask("fight", request, this.#progress.follow(signal, doing));
    signal.throwIfAborted(); // They may be of later rules than these.
    const savedDigest = this.#desk.savedSchema.description.digest;
    const others = this.#played.filter((each) => digest === savedDigest || each.digest === savedDigest);
    this.#played = [...others.slice(-1), { digest, request, chances }];
    return chances;
  }

  /**
   * @param {Chances} now
   * @param {Chances | null} before
   * @param {string} failure Why the saved rules have no figures.
   */
  #draw(now, before, failure) {
    const names = this.#desk.onTrial ? ["Draft", "Saved rules"] : ["Now", "Before the change"];
    for (const [place, name] of names.entries()) this.#names[place].textContent = name;
    const why = failure ? [el("p", { class: "behind" }, el("b", {}, "Under the saved rules: "), withCode(failure))] : [];
    this.#fill(Boolean(before), ...why, ...fightCharts(now, before));
  }

  /**
   * @param {unknown} error
   * @param {() => void} pointOut Takes the user to the box at fault.
   */
  drawProblem(error, pointOut) {
    this.#say(explain(error), button("Go to the box", pointOut, { class: "quiet" }));
  }

  /**
   * @param {string} text
   * @param {HTMLElement} help
   */
  #say(text, help) {
    this.#fill(false, el("div", { class: "empty", role: "status" }, el("p", {}, withCode(text)), help));
  }

  /**
   * @param {boolean} isCompared
   * @param {...HTMLElement} children
   */
  #fill(isCompared, ...children) {
    this.#progress.end();
    this.#legend.hidden = !isCompared;
    this.#charts.ariaBusy = "false";
    redraw(this.#charts, ...children);
  }
}
