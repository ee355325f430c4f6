/** The view of a whole fight: keeps its sides, its chances and its story in step with each other and with the rules. */

import { button, el } from "/common/dom.mjs";
import { explain } from "/common/error.mjs";
import { latestOnly } from "/common/latest-only.mjs";
import { withCode } from "./diagnostics.mjs";
import { ChancesPanel } from "./fight-chances.mjs";
import { FightForm } from "./fight-form.mjs";
import { planFromExample, planOf, requestFor } from "./fight-plan.mjs";
import { storyView } from "./fight-story.mjs";
import { afterPause, isFirstClick, part } from "./page.mjs";
import { copyFolds, swap } from "./steady.mjs";

/** @typedef {import("./fight-plan.mjs").Plan} Plan */

const TYPING_PAUSE = 500;

export class FightView {
  /** @type {FightForm | null} */
  #form = null;
  #sides = el("div", { id: "sides" });
  #note = el("p", { class: "hint undo", role: "status" });
  #story = el("div", { id: "story" });
  #storyFold = el("details", { id: "one-fight", class: "panel" }, el("summary", {}, el("h2", {}, "One fight, blow by blow")));
  #storySeed = 1;
  /** Counts what puts the story out of date, so that a late one is known. */
  #version = 0;
  #soon = afterPause(TYPING_PAUSE, () => this.#isWaiting && this.#refresh());
  #isWaiting = false;
  /** The last click changed the form's shape, so the rest of a double click would land on something else. */
  #hasMoved = false;
  #desk;
  #chances;

  /** @param {import("./desk.mjs").Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.#chances = new ChancesPanel(desk, () => this.#refresh());
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (this.#isWaiting || !this.#chances.isAtWork) this.#refresh(true);
    };
    const another = () => {
      this.#storySeed++;
      this.#tellAnew();
    };
    this.#storyFold.append(button("Another fight", another, { class: "quiet" }), this.#story);
    this.#storyFold.addEventListener("toggle", () => this.#story.ariaBusy === "true" && this.#tell());
    const form = el(
      "form",
      { id: "fight-form", class: "panel", "aria-labelledby": "sides-title", tabindex: "-1", novalidate: true, onsubmit: submit },
      el("h2", { id: "sides-title" }, "Sides"),
      this.#sides,
      el(
        "div",
        { class: "buttons" },
        el("button", { class: "primary" }, "Who wins?"),
        button("Start over", (event) => isFirstClick(event) && this.#startOver(), { class: "quiet" }),
      ),
      this.#note,
    );
    for (const type of ["mousedown", "click"])
      form.addEventListener(type, (event) => (isFirstClick(event) ? (this.#hasMoved = false) : this.#hasMoved && event.preventDefault()), true);
    const results = el("div", { class: "results" }, this.#chances.element, this.#storyFold);
    this.element = el("div", { id: "fighting", hidden: true }, el("div", { class: "side" }, form), results);
    part("#trying").after(this.element);
    for (const type of ["rules", "online", "view"]) desk.addEventListener(type, () => this.#follow());
  }

  /** @returns {Plan | undefined} */
  get #plan() {
    return this.#desk.memory.get("fight");
  }

  /** Nothing is worked out while the view is out of sight. */
  #follow = latestOnly(async () => {
    this.#chances.wait();
    if (this.element.hidden || !this.#desk.isOnline) return;
    if (!this.#plan) {
      const [plan, why] = await this.#firstPlan();
      if (!this.#desk.isOnline) return;
      this.#desk.memory.set("fight", plan);
      this.#note.textContent = why;
    }
    this.#draw(true);
    this.#refresh();
  });

  /** @returns {Promise<[Plan, string]>} With the reason, if the pack has a fight of its own and this is not it. */
  async #firstPlan() {
    const { fight, error } = await this.#desk.askSaved("sample_fight").catch((error) => ({ error }));
    const why = error ? `This is made from an example, as the pack's fight.yaml cannot be used. ${explain(error)}` : "";
    return [fight ? planOf(fight) : planFromExample(this.#desk.schema), why];
  }

  async #startOver() {
    const [plan, why] = await this.#firstPlan();
    this.#reshape(() => this.#desk.memory.set("fight", plan), "#fight-form .buttons .quiet", why || "The fight is as it began.");
  }

  /** @param {boolean} holdsStill The rules changed and the user did not, who may be typing. */
  #draw(holdsStill) {
    if (!this.#plan) return;
    /** @type {FightForm} */
    const form = (this.#form = new FightForm(this.#desk.schema, this.#plan, {
      onChange: () => form === this.#form && this.#edited(),
      reshape: (change, focus, lost) => form === this.#form && this.#reshape(change, focus, lost),
    }));
    const fresh = el("div", {}, form.element);
    while (copyFolds(this.#sides, fresh)) form.drawn();
    swap(this.#sides, fresh, holdsStill);
  }

  /**
   * @param {() => unknown} change
   * @param {string} focus
   * @param {string} [lost]
   */
  #reshape(change, focus, lost) {
    const before = structuredClone(this.#plan);
    change();
    this.#hasMoved = true;
    this.#draw(false);
    this.#edited();
    this.#goTo(part(focus));
    const undo = () => this.#reshape(() => this.#desk.memory.set("fight", before), "#sides summary");
    if (lost) this.#note.append(`${lost} `, button("Undo", undo, { class: "quiet" }));
  }

  /** @param {HTMLElement | null | undefined} spot */
  #goTo(spot) {
    if (spot?.tagName !== "SUMMARY") for (const fold of this.#sides.querySelectorAll("details")) fold.open ||= fold.contains(spot ?? null);
    spot?.focus({ preventScroll: true });
    (spot?.closest(".hb-field") ?? spot)?.scrollIntoView({ block: "nearest" });
  }

  #edited() {
    this.#desk.memory.set("fight", this.#plan);
    this.#note.replaceChildren();
    this.#chances.wait();
    this.#story.ariaBusy = "true";
    this.#version++;
    this.#isWaiting = true;
    this.#soon();
  }

  /** @param {boolean} isAsked The user pressed for the figures, and is taken to them or to the mistake. */
  async #refresh(isAsked = false) {
    this.#isWaiting = false;
    if (!this.#plan || this.element.hidden || !this.#desk.isOnline) return;
    this.#tellAnew();
    this.#form?.showProblem(null);
    if (isAsked) this.#chances.element.scrollIntoView({ block: "nearest" });
    await this.#chances.ask(structuredClone(this.#plan)).catch((error) => {
      const pointOut = () => this.#goTo(this.#form?.showProblem(error));
      this.#chances.drawProblem(error, pointOut);
      if (isAsked) pointOut();
      else this.#form?.showProblem(error);
    });
  }

  #tellAnew() {
    this.#version++;
    this.#story.ariaBusy = "true";
    this.#tell();
  }

  #tell = latestOnly(async () => {
    const [version, plan] = [this.#version, this.#plan];
    if (!this.#storyFold.open || !plan || !this.#desk.isOnline) return;
    if (!this.#story.hasChildNodes()) this.#story.append(el("p", { class: "hint" }, "Playing it…"));
    const ask = async () => storyView(await this.#desk.ask("fight", { ...requestFor(plan), seed: this.#storySeed, show: true }));
    const content = await ask().catch((error) => [el("p", { class: "hint" }, withCode(explain(error)))]);
    if (version !== this.#version) return;
    this.#story.replaceChildren(...content);
    this.#story.ariaBusy = "false";
  });
}
