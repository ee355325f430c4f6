/** From a number to a rule: Change this and Keep as an example. The bridge writes the text, and the draft takes it. */

import { button, el, label } from "/common/dom.mjs";
import { explain } from "/common/error.mjs";
import { latestOnly } from "/common/latest-only.mjs";
import { withCode } from "./diagnostics.mjs";
import { afterPause, isFirstClick, part } from "./page.mjs";
import { WishForm } from "./wish-form.mjs";

const PAUSE = 350;

/**
 * @typedef {{fact?: string | null, rule?: string, target?: number, lookup?: string, file?: string, line?: number}} Step
 * @typedef {{request: Protocol.Request, step?: Step, figure?: Protocol.Figure}} Asked
 */

/** @type {(detail: Asked) => (event: Event) => unknown} */
const asking = (detail) => (event) => isFirstClick(event) && dispatchEvent(new CustomEvent("write", { detail }));

/**
 * @param {Protocol.Request} request
 * @param {Protocol.Figure} figure
 * @param {Protocol.AccountStep} step
 */
export function changeButton(request, figure, { fact, rule, file, line }) {
  const { kind, name, target } = figure;
  const step = kind === "table" ? { lookup: name, file, line } : fact || rule ? { fact, rule, target } : undefined;
  const about = [fact && label(fact), rule].filter(Boolean).join(", by ") || (["table", "function"].includes(kind) ? name : label(name));
  return button("", asking({ request, step, figure }), { class: "change-this", "aria-label": `Change this: ${about}` });
}

/** @param {Protocol.Request} request */
export const exampleButton = (request) => button("Keep as an example", asking({ request }), { class: "quiet" });

export class Writer {
  #dialog = el("dialog", { id: "writer", class: "panel", "aria-labelledby": "writer-title" });
  #desk;
  #editor;

  /**
   * @param {import("./desk.mjs").Desk} desk
   * @param {import("./editor.mjs").Editor} editor
   */
  constructor(desk, editor) {
    this.#desk = desk;
    this.#editor = editor;
    document.body.append(this.#dialog);
    addEventListener("write", (event) => {
      const { request, step, figure } = /** @type {CustomEvent<Asked>} */ (event).detail;
      if (step) this.#change(request, step);
      else if (!figure) this.#keep(request);
      else if (figure.kind === "option") this.#showOptions();
      else this.#sayWhyNot(figure);
    });
  }

  /** @type {Protocol.Call} */
  #ask = (method, params) =>
    this.#desk.askSaved(method, { ...params, draft: this.#desk.draft.texts, file: this.#editor.ruleFile });

  /** An option needs no rule. */
  async #showOptions() {
    await this.#editor.open({ file: this.#editor.ruleFile });
    const opener = [...part("#openers").querySelectorAll("button")].find((each) => each.textContent === "Options");
    opener?.focus();
    if (opener?.ariaExpanded === "false") opener.click();
  }

  /** @param {Protocol.Figure} figure One that no rule can change. */
  #sayWhyNot({ kind, name }) {
    const [title, why] =
      kind === "input"
        ? [label(name), "This is given, not worked out. To try another value, change it in the form."]
        : [name, "This is worked out on the way, and has no name that a rule could change."];
    this.#open(title, el("p", {}, `${why} To change the game, use Change this on the step above, which reads it.`));
  }

  /** @param {Protocol.Request} request */
  #keep(request) {
    const title = el("input", { type: "text", autocomplete: "off" });
    const hint = el("p", { class: "hint" }, "An example is a test. You are told if a later change makes this roll end otherwise.");
    this.#open("Keep as an example", hint, el("label", {}, "What it shows (optional)", title));
    this.#follow(() => this.#ask("write_example", { request, title: title.value }));
  }

  /**
   * @param {Protocol.Request} request
   * @param {Step} step
   */
  async #change(request, step) {
    const title = `Change ${step.fact ? label(step.fact) : step.lookup ? "this row" : "this rule"}`;
    const waiting = el("p", { class: "hint", role: "status" }, "Finding what fits here…");
    this.#open(title, waiting);
    /** @type {Protocol.Ways | null} */
    const offered = await this.#ask("ways", { request, step }).catch((error) => void (waiting.textContent = explain(error)));
    if (!offered || !waiting.isConnected || !this.#dialog.open) return;
    const { own, ways, why_not } = offered;
    const words = ways.length ? "Edit your rule instead" : "Edit it";
    const edit = own ? [button(words, () => (this.#dialog.close(), this.#editor.open(own)), { class: "quiet" })] : [];
    if (why_not) return this.#open(title, el("p", {}, withCode(why_not)), ...edit);
    const form = new WishForm(offered, step.rule);
    this.#open(title, el("p", { class: "hint" }, offered.description), ...form.parts, ...edit);
    this.#follow(async () => {
      const written = await this.#ask("write_rule", { request, step, wish: form.wish });
      form.offerOtherReading(written.other_reading);
      return written;
    });
  }

  /**
   * @param {string} title
   * @param {...HTMLElement} children
   */
  #open(title, ...children) {
    const footer = el("footer", {}, button("Cancel", () => this.#dialog.close(), { class: "quiet" }));
    this.#dialog.replaceChildren(el("form", {}, el("h2", { id: "writer-title" }, title), children, footer));
    if (!this.#dialog.open) this.#dialog.showModal();
    /** @type {HTMLElement | null} */ (this.#dialog.querySelector("input") ?? this.#dialog.querySelector("button"))?.focus();
  }

  /**
   * Shows the text as the form is filled in, and adds it on Enter.
   * @param {() => Promise<Protocol.Written>} write
   */
  #follow(write) {
    const form = /** @type {HTMLFormElement} */ (this.#dialog.firstElementChild);
    const preview = el("div", { class: "preview", role: "status", "aria-busy": "true" });
    form.lastElementChild?.before(preview);
    form.lastElementChild?.append(el("button", { class: "primary" }, "Add to the draft"));
    let [edits, isAdding] = [0, false];
    /** @type {{edits: number, written: Protocol.Written | null}} */
    let shown = { edits: -1, written: null };
    const update = latestOnly(async () => {
      if (shown.edits === edits || !form.isConnected) return;
      const [at, answer] = [edits, await write().catch(explain)];
      shown = { edits: at, written: typeof answer === "string" ? null : answer };
      preview.replaceChildren(...previewOf(answer));
      preview.ariaBusy = String(at !== edits);
    });
    const soon = afterPause(PAUSE, update);
    form.addEventListener("input", () => ((edits += 1), (preview.ariaBusy = "true"), soon()));
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (isAdding) return;
      isAdding = true;
      if (!shown.written) shown.edits = -1; // The bridge may only have been away.
      await update();
      isAdding = false;
      if (!form.isConnected || !this.#dialog.open || shown.edits !== edits) return;
      if (!shown.written) return preview.scrollIntoView({ block: "center" });
      this.#dialog.close();
      await this.#add(shown.written.text);
    });
    update();
  }

  /**
   * Leaves the whole text in view, and the button that puts it in play.
   * @param {string} text
   */
  async #add(text) {
    const file = this.#editor.ruleFile;
    await this.#editor.append(text, file);
    await this.#editor.open({ file, line: this.#desk.draft.textOf(file).split("\n").length });
    scrollTo(0, 0);
  }
}

/** @param {Protocol.Written | string} answer */
function previewOf(answer) {
  if (typeof answer === "string") return [el("p", { class: "error" }, withCode(answer))];
  const { text, effect, notes = [], failing = [] } = answer;
  return [
    el("pre", {}, text.trim()),
    ...(effect ? [el("p", {}, el("b", {}, effect))] : []),
    ...notes.map((note) => el("p", { class: "hint" }, withCode(note))),
    ...failing.map((failure) => el("p", { class: "warning" }, withCode(`${failure} If you mean that, correct the example before you save.`))),
  ];
}
