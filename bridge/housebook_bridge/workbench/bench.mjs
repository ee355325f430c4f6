/** Trying an action: keeps its form, its odds and its trial roll in step with each other and with the rules. */

import { button, el, label } from "/common/dom.mjs";
import { BridgeError } from "/common/error.mjs";
import { OddsPanel } from "./odds.mjs";
import { control, isFirstClick, part } from "./page.mjs";
import { RecentList } from "./recent.mjs";
import { RequestForm } from "./request-form.mjs";
import { Sheets } from "./sheets.mjs";
import { goBack } from "./sparring.mjs";
import { copyFolds, redraw, swap } from "./steady.mjs";
import { withTargets } from "./targets.mjs";
import { TrialPanel } from "./trial.mjs";

/** @typedef {import("./sheets.mjs").Sheet} Sheet */

const TYPING_PAUSE = 150;

export class Bench {
  /** @type {RequestForm | null} The form whose edits count. Null while a move replaces it. */
  #form = null;
  /** @type {Promise<unknown>} Moves, rolls and redraws take turns, so that each starts from what the last left. */
  #work = Promise.resolve();
  #edits = 0;
  /** Actions that have been chosen and not yet drawn. Meanwhile the menu is the user's. */
  #choices = 0;
  /** The count of edits when the user was last sent to a box. */
  #pointedAt = -1;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #typing;
  #desk;
  #sheets;
  #odds;
  #trial;

  /** @param {import("./desk.mjs").Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.#sheets = new Sheets(desk);
    this.#odds = new OddsPanel(desk, this.#sheets, (error) => this.#pointOut(error));
    this.#trial = new TrialPanel(desk, this.#sheets, {
      move: (change) => this.#move(change),
      roll: (seed) => this.#inTurn(() => this.#roll(seed)),
    });
    new RecentList(desk, (entry) => this.#trial.showEntry(entry));
    for (const type of ["rules", "online"]) desk.addEventListener(type, () => desk.isOnline && this.#inTurn(() => this.#draw(true)));
    part("#action").addEventListener("change", () => this.#choose(control("#action").value));
    part("#reset").addEventListener("click", (event) => isFirstClick(event) && this.#inTurn(() => this.#reset()));
    part("#request").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#inTurn(() => this.#roll());
    });
  }

  /** @param {() => Promise<unknown>} job */
  #inTurn(job) {
    return (this.#work = this.#work.then(job).catch((error) => this.#pointOut(error)));
  }

  /** @param {(pile: Sheet[]) => Sheet[] | Promise<Sheet[]>} change */
  #move(change) {
    return this.#inTurn(async () => {
      if (!this.#form) return;
      this.#sheets.pile = await change(this.#sheets.pile);
      await this.#draw(false);
    });
  }

  /** @param {string} action */
  #choose(action) {
    this.#choices++;
    this.#inTurn(async () => {
      this.#choices--;
      this.#desk.memory.set("action", action);
      await this.#draw(false);
    });
  }

  async #reset() {
    /** @type {[Sheet[], Protocol.Values]} */
    const [pile, options] = [this.#sheets.pile, this.#desk.memory.get("options")];
    // A second press must not take the place of what Undo brings back.
    if (part("#undo-reset").hasChildNodes() && !pile[0].trial) return;
    this.#desk.memory.set(`sheets.${pile[0].action}`, undefined);
    this.#desk.memory.set("options", {});
    await this.#draw(false);
    const undo = () => {
      part("#reset").focus();
      this.#move(() => (this.#desk.memory.set("options", options), pile));
    };
    part("#undo-reset").replaceChildren("The form is as it began. ", button("Undo", undo, { class: "quiet" }));
  }

  /**
   * The new form is made ready out of sight, and then takes the place of the old one at a stroke.
   * @param {boolean} holdsStill The rules changed and the user did not, who may be typing.
   * @returns {Promise<unknown>}
   */
  async #draw(holdsStill) {
    const [holder, fresh, edits, sheet] = [part("#inputs"), el("div"), this.#edits, this.#sheets.top];
    if (!holdsStill) this.#form = null;
    this.#odds.wait();
    /** @type {RequestForm | undefined} */
    const form =
      sheet &&
      new RequestForm(this.#desk, sheet, {
        onChange: () => form === this.#form && this.#edited(),
        onTargets: (places) => this.#setTargets(places),
      });
    fresh.append(form?.element ?? el("p", { class: "hint" }, "These rules have no actions yet."));
    // Whatever fails here fails again in `#refresh`, which shows it.
    if (this.#desk.isOnline) await form?.narrow().catch(() => {});
    if (edits !== this.#edits) return this.#draw(holdsStill);
    while (copyFolds(holder, fresh, holdsStill)) form?.drawn();
    [this.#form, this.#pointedAt] = [form ?? null, -1];
    swap(holder, fresh, holdsStill);
    this.#drawHeading();
    this.#refresh();
    return this.#trial.showLast();
  }

  #drawHeading() {
    const [names, pile] = [this.#desk.schema.actions.map(({ name }) => name), this.#sheets.pile];
    const menu = /** @type {HTMLSelectElement} */ (part("#action"));
    if (names.join() !== [...menu.options].map(({ value }) => value).join())
      menu.replaceChildren(...names.map((name) => el("option", { value: name }, label(name))));
    if (!this.#choices) menu.value = pile[0]?.action ?? "";
    part("#undo-reset").replaceChildren();
    part(".buttons").hidden = part("#odds").hidden = !pile.length;
    const [from, { offer } = { offer: undefined }] = pile.slice(-2);
    part("#follow-up").hidden = !offer;
    if (!offer) return part("#follow-up").replaceChildren();
    const back = async () => {
      await this.#move((now) => (now.length === pile.length ? goBack(this.#desk.schema, now) : now));
      part("#action").focus();
    };
    const what = el("p", {}, el("small", {}, `Follow-up: ${label(offer.action)}`), el("b", {}, offer.label));
    redraw(part("#follow-up"), what, button(`Back to ${label(from.action)}`, back, { class: "quiet" }));
  }

  /** @param {number[]} places */
  #setTargets(places) {
    const count = this.#sheets.top?.targets;
    this.#move((pile) => {
      const sheet = pile[pile.length - 1];
      if (sheet.targets !== count) return pile;
      return pile.with(-1, { ...sheet, ...withTargets(this.#desk.schema.action(sheet.action), sheet, places) });
    });
  }

  #edited() {
    if (!this.#form || this.#form.element.dataset.key !== this.#sheets.top?.action) return;
    const { options, ...entries } = this.#form.entered;
    this.#edits++;
    this.#sheets.amend(entries);
    this.#desk.memory.set("options", options);
    part("#undo-reset").replaceChildren();
    this.#odds.wait();
    this.#trial.drawMoves();
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.#refresh(), TYPING_PAUSE);
  }

  async #refresh() {
    clearTimeout(this.#typing);
    const [form, edits] = [this.#form, this.#edits];
    if (!form || !this.#desk.isOnline) return;
    const isLatest = () => form === this.#form && edits === this.#edits;
    /** @type {unknown} */
    let problem = null;
    try {
      await form.narrow();
      if (isLatest()) await this.#odds.ask(form.request(), form.entered);
    } catch (error) {
      problem = error;
      if (isLatest()) this.#odds.drawProblem(error);
    }
    // An empty box is no mistake until Roll is pressed.
    const isBlank = problem instanceof BridgeError && problem.code === "missing-value";
    if (isLatest() && this.#pointedAt !== edits) form.showProblem(isBlank ? null : problem);
  }

  /** @param {unknown} error */
  #pointOut(error) {
    this.#pointedAt = this.#edits;
    const spot = this.#form?.showProblem(error);
    spot?.focus({ preventScroll: true });
    (spot?.closest(".hb-field") ?? spot)?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} [seed] */
  async #roll(seed) {
    const form = this.#form;
    if (!form) return;
    // What is hidden must go with what is sent, and the user may type on meanwhile.
    for (let edits = -1; edits !== this.#edits; ) {
      edits = this.#edits;
      await form.narrow();
    }
    await this.#trial.roll({ ...form.request(), seed }, form.entered.inputs);
    if (this.#pointedAt === this.#edits) form.showProblem(null);
  }
}
