/** The outcome panel: the last trial roll with the moves that play on from it, or an entry of the journal. */

import { button, el, label } from "/common/dom.mjs";
import { explain } from "/common/error.mjs";
import { openQuestions, questionRow } from "./choices.mjs";
import { outcomeView } from "./outcome.mjs";
import { isFirstClick, part } from "./page.mjs";
import { savedOutcome } from "./saved-rules.mjs";
import { follow, keep, standing, undo } from "./sparring.mjs";
import { redraw } from "./steady.mjs";

/**
 * @typedef {import("./sheets.mjs").Sheet[]} Pile
 * @typedef {Protocol.Outcome & {account: Protocol.Account, request: Protocol.Request, behind?: HTMLElement, questions?: Protocol.Question[]}} Explained
 * @typedef {object} Mover
 * @property {(change: (pile: Pile) => Pile | Promise<Pile>) => Promise<unknown>} move
 * @property {(seed?: number) => Promise<unknown>} roll
 */

const NOTES = {
  open: "",
  kept: "",
  outdated: "The form holds this roll's changes from before the save. Undo them to keep the new ones.",
  passed: "The form has changed since this roll.",
};

export class TrialPanel {
  /** @type {Explained | null} The trial roll on show. */
  #record = null;
  /** @type {{sheet: string} | null} Set while an entry of the journal is on show, over that sheet. */
  #reading = null;
  #desk;
  #sheets;
  #mover;

  /**
   * @param {import("./desk.mjs").Desk} desk
   * @param {import("./sheets.mjs").Sheets} sheets
   * @param {Mover} mover
   */
  constructor(desk, sheets, mover) {
    this.#desk = desk;
    this.#sheets = sheets;
    this.#mover = mover;
  }

  /**
   * @param {Protocol.Request} request
   * @param {Protocol.Values} found The form's inputs.
   */
  async roll(request, found) {
    const record = await this.#preview(request);
    const trial = { request: { ...request, seed: record.seed }, digest: record.rules.digest, found };
    this.#sheets.amend({ trial });
    this.#showTrial(record, record.behind ? "a trial roll of the draft" : "a trial roll");
    part("#outcome .heading").scrollIntoView({ block: "nearest" });
    part("#moves").scrollIntoView({ block: "nearest" });
  }

  /** Makes the sheet's last roll again, under the rules as they are now. */
  async showLast() {
    const isReading = () => this.#reading?.sheet === this.#sheetName;
    if (isReading()) return;
    const trial = this.#sheets.top?.trial;
    if (!trial || !this.#desk.isOnline) {
      this.#record = this.#reading = null;
      part("#outcome").hidden = true;
      return;
    }
    try {
      const record = await this.#preview(trial.request);
      if (isReading()) return;
      const what = record.rules.digest === trial.digest ? "a trial roll" : "the same dice, under the saved rules";
      this.#showTrial(record, record.behind ? "a trial roll of the draft" : what);
    } catch (error) {
      if (isReading()) return;
      this.#record = this.#reading = null;
      const title = el("h2", {}, `${label(trial.request.action)}: the last roll cannot be made again`);
      this.#show(el("div", { class: "heading" }, title), el("p", { class: "hint" }, explain(error)));
    }
  }

  /** @param {Protocol.JournalEntry} entry */
  showEntry({ id, request, record, account }) {
    this.#record = null;
    this.#reading = { sheet: this.#sheetName };
    this.#show(...this.#view({ ...record, account, request: { ...request, seed: record.seed } }, `at the table, #${id}`));
    part("#outcome").focus();
  }

  /** What can be done with the roll depends on what the form holds. */
  drawMoves() {
    const [record, sheet, holder] = [this.#record, this.#sheets.top, part("#moves")];
    if (!record || !sheet || !holder) return;
    const [state, { schema }] = [standing(sheet, record), this.#desk];
    /** @type {(text: string, key: string, isOn: boolean, act: () => unknown, look?: string) => HTMLElement} */
    const move = (text, key, isOn, act, look = "quiet") =>
      button(text, (event) => isOn && isFirstClick(event) && act(), {
        class: look,
        "data-key": key,
        "aria-disabled": String(!isOn),
      });
    const isKept = state === "kept" || state === "outdated";
    const keepIt = () => this.#mover.move((pile) => keep(schema, pile, record));
    const followUps = record.follow_ups.map(({ label: text }, index) => {
      const isTaken = Boolean(sheet.trial?.kept?.taken.includes(index));
      const isOn = !isTaken && (state === "open" || state === "kept");
      return move(isTaken ? `${text} (taken)` : text, `follow ${index}`, isOn, () => this.#follow(record, index));
    });
    const questions = (state === "open" && record.questions) || [];
    const moves = [
      ...schema.action(record.action).inputs.flatMap((slot) => {
        const question = questions.find(({ input }) => input === slot.name);
        return question ? questionRow(slot, question, (value) => this.#answer(slot.name, value)) : [];
      }),
      record.changes.length > 0 &&
        move(isKept ? "Kept in the form" : "Keep the changes", "keep", state === "open", keepIt, "quiet strong"),
      isKept && move("Undo", "undo", true, () => this.#mover.move(undo)),
      move("Roll again", "again", true, () => this.#mover.roll()),
      ...followUps,
      NOTES[state] !== "" && el("p", { class: "hint" }, NOTES[state]),
    ];
    redraw(holder, ...moves.filter((each) => each !== false));
  }

  /**
   * The answer belongs to this roll, not to the form, so the next roll asks again.
   * @param {string} input
   * @param {unknown} value
   */
  #answer(input, value) {
    return this.#mover.move(async (pile) => {
      const sheet = pile[pile.length - 1];
      if (!sheet.trial || sheet.trial.kept) return pile;
      const request = { ...sheet.trial.request, inputs: { ...sheet.trial.request.inputs, [input]: value } };
      await this.#preview(request); // An answer that the rules refuse is not kept.
      return pile.with(-1, { ...sheet, trial: { ...sheet.trial, request } });
    });
  }

  /**
   * @param {Protocol.Outcome} record
   * @param {number} index
   */
  async #follow(record, index) {
    const depth = this.#sheets.pile.length;
    await this.#mover.move((pile) => (pile.length === depth ? follow(this.#desk.schema, pile, record, index) : pile));
    const sheet = this.#sheets.top;
    if (this.#sheets.pile.length === depth || !sheet || sheet.trial) return;
    await this.#mover.roll(sheet.offer?.seed);
    if (this.#sheets.top?.trial) part("#outcome").focus({ preventScroll: true });
  }

  get #sheetName() {
    return this.#sheets.pile.map(({ action }) => action).join();
  }

  /**
   * @param {Protocol.Request} request
   * @returns {Promise<Explained>}
   */
  async #preview(request) {
    const isDraft = Boolean(this.#desk.onTrial);
    const record = await this.#desk.ask("preview", { ...request, account: true });
    record.request = { ...request, seed: record.seed };
    record.questions = await openQuestions(this.#desk, record.request);
    return isDraft ? { ...record, behind: await savedOutcome(this.#desk, request, record) } : record;
  }

  /**
   * @param {Explained} record
   * @param {string} what
   */
  #showTrial(record, what) {
    [this.#record, this.#reading] = [record, null];
    const [heading, ...rest] = this.#view(record, what);
    const moves = el("div", { id: "moves", "data-key": "moves" });
    moves.append(...[...(part("#moves")?.children ?? [])].map((each) => each.cloneNode(true)));
    this.#show(heading, moves, ...(record.behind ? [record.behind] : []), ...rest);
    this.drawMoves();
  }

  /**
   * @param {Explained} record
   * @param {string} what
   */
  #view(record, what) {
    return outcomeView(record, record.account, `${label(record.action)}: ${what}`, record.request);
  }

  /** @param {...HTMLElement} children */
  #show(...children) {
    part("#outcome").hidden = false;
    redraw(part("#outcome"), ...children);
  }
}
