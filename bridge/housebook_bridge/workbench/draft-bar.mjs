/** Says whose rules the page is showing, and puts the draft in play or discards it. */

import { button } from "/common/dom.mjs";
import { explain } from "/common/error.mjs";
import { withCode } from "./diagnostics.mjs";
import { isFirstClick, part } from "./page.mjs";
import { isSame } from "./sheets.mjs";

export class DraftBar {
  /** @type {(string | HTMLElement)[] | null} What came of the last button, until the draft's text changes. */
  #outcome = null;
  #textsThen = "";
  #isSaving = false;
  #desk;
  #editor;

  /**
   * @param {import("./desk.mjs").Desk} desk
   * @param {import("./editor.mjs").Editor} editor
   */
  constructor(desk, editor) {
    this.#desk = desk;
    this.#editor = editor;
    editor.addEventListener("review", () => this.#draw());
    for (const type of ["rules", "online"]) desk.addEventListener(type, () => this.#draw());
    part("#save").addEventListener("click", (event) => isFirstClick(event) && this.#save());
    part("#discard").addEventListener("click", (event) => isFirstClick(event) && this.#discard());
    part("#editor").addEventListener("keydown", (event) => {
      if (event.key.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
      event.preventDefault();
      this.#save();
    });
  }

  async #save() {
    const { draft, isOnline } = this.#desk;
    if (this.#isSaving || !isOnline || !Object.keys(draft.texts).length) return;
    if (draft.conflicts.length) return this.#editor.open({ file: draft.conflicts[0] });
    if (this.#errors.length) return this.#editor.open(this.#errors[0]);
    [this.#isSaving, this.#outcome] = [true, null];
    this.#draw();
    const failure = await draft.save().catch((error) => error);
    this.#isSaving = false;
    if (draft.conflicts.length) this.#editor.open({ file: draft.conflicts[0] });
    else if (failure) this.#tell(...withCode(`${explain(failure)} Your draft is kept.`));
    else if (!Object.keys(draft.texts).length) this.#tell("Saved. The table now plays by these rules.");
    this.#draw();
  }

  #discard() {
    const { draft } = this.#desk;
    const files = Object.keys(draft.texts);
    if (!files.length || this.#isSaving) return;
    draft.discard(files);
    const undo = () => {
      for (const file of files) draft.step(file, "undo");
      part("#discard").focus();
    };
    this.#tell("The draft is discarded. ", button("Bring it back", undo, { class: "link" }));
  }

  /** @param {...(string | HTMLElement)} words */
  #tell(...words) {
    [this.#outcome, this.#textsThen] = [words, JSON.stringify(this.#desk.draft.texts)];
    this.#draw();
  }

  get #errors() {
    return this.#editor.review?.diagnostics.filter(({ severity }) => severity === "error") ?? [];
  }

  #draw() {
    const { draft } = this.#desk;
    if (JSON.stringify(draft.texts) !== this.#textsThen) this.#outcome = null;
    const [[state, text], bar, words] = [this.#state(), part("#draft"), part("#draft-state")];
    bar.dataset.state = state;
    bar.hidden = state === "none" && !this.#outcome && part("#editor").hidden;
    part("#save").ariaDisabled = String(state !== "ready" && state !== "checking");
    part("#discard").ariaDisabled = String(state === "none");
    const said = draft.isLanding && this.#desk.isOnline ? ["Saving…"] : (this.#outcome ?? [text]);
    const plain = said.map((each) => (typeof each === "string" ? each : each.textContent)).join("");
    if (plain !== words.textContent) words.replaceChildren(...said);
  }

  #state() {
    const [{ draft, isOnline, onTrial }, { review, trouble }, { length }] = [this.#desk, this.#editor, this.#errors];
    if (!Object.keys(draft.texts).length) return ["none", "These are the saved rules. What you type is a draft, which only this page follows."];
    if (!isOnline) return ["stuck", "Your draft is kept in this browser until the bridge is back."];
    if (this.#isSaving) return ["saving", "Saving…"];
    if (draft.conflicts.length) return ["stuck", `${draft.conflicts.join(", ")} changed since you began. Choose which text to keep.`];
    if (trouble) return ["stuck", trouble];
    if (!review || (review.loads && !isSame(draft.texts, onTrial))) return ["checking", "Draft. Checking…"];
    if (!length) return ["ready", "Draft. The odds and trial rolls follow it. The table plays by the saved rules."];
    const followed = review.loads ? "it even so" : onTrial ? "its last good text" : "the saved rules";
    return ["stuck", `The draft has ${length === 1 ? "a mistake" : `${length} mistakes`}. The odds and trial rolls follow ${followed}.`];
  }
}
