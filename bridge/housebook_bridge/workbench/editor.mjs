/** The editor's panel: which file it shows, and keeping that in step with the draft and with the bridge's checks. */

import { el } from "/common/dom.mjs";
import { explain } from "/common/error.mjs";
import { latestOnly } from "/common/latest-only.mjs";
import { CodeBox } from "./code-box.mjs";
import { drawConflict } from "./conflict.mjs";
import { afterPause, part } from "./page.mjs";
import { Remarks } from "./remarks.mjs";
import { isSame } from "./sheets.mjs";
import { Suggestions } from "./suggestions.mjs";
import { difference, extentsIn } from "./text.mjs";

const [COLOUR_PAUSE, CHECK_PAUSE] = [40, 400];
const USUAL_FILE = "house.rules";

/** Fires `review` when `review` or `trouble` has changed. */
export class Editor extends EventTarget {
  /** @type {Protocol.Review | null} Null while the draft is ahead of its last check. */
  review = null;
  /** Why the draft could not be checked, if so. */
  trouble = "";
  /** @type {Protocol.FileName} */
  #shown = { pack: null, file: "" };
  /** @type {Protocol.FileName[]} */
  #beneath = [];
  /** @type {Protocol.Place | null} Where the last jump came from. */
  #origin = null;
  /** What was typed last, and where it left the cursor. */
  #typing = { key: "", caret: -1 };
  #box = new CodeBox();
  #suggestions;
  #remarks;
  #desk;

  /** @param {import("./desk.mjs").Desk} desk */
  constructor(desk) {
    super();
    const [box, { draft }] = [this.#box, desk];
    this.#desk = desk;
    this.#suggestions = new Suggestions(box, async (place) => {
      const { file } = this.#shown;
      return (await desk.ask("complete", { ...place, file, draft: { ...draft.texts, [file]: box.text } })).completions;
    });
    this.#remarks = new Remarks(box, (place) => this.#jump(place));
    part("#code-box").replaceWith(box.element);
    box.input.setAttribute("aria-describedby", "keys");
    box.addEventListener("edit", (event) => this.#typed(/** @type {CustomEvent<string>} */ (event).detail));
    box.input.addEventListener("keydown", (event) => this.#pressed(event));
    box.input.addEventListener("beforeinput", (event) => {
      if (!event.inputType.startsWith("history")) return;
      event.preventDefault();
      this.#step(event.inputType === "historyUndo" ? "undo" : "redo");
    });
    draft.addEventListener("change", () => this.#changed());
    desk.addEventListener("online", () => desk.isOnline && this.#resume());
    part("#edit").addEventListener("click", () => this.#setOpen(part("#editor").hidden));
    part("#file").addEventListener("change", ({ target }) => this.#turnTo(JSON.parse(/** @type {any} */ (target).value)));
    part("#undo").addEventListener("click", () => this.#step("undo"));
    part("#redo").addEventListener("click", () => this.#step("redo"));
    part("#format").addEventListener("click", () => this.#format());
    part("#back").addEventListener("click", () => this.#origin && this.open(this.#origin));
  }

  /** The pack's own rule file that is on show, or else the one where rules usually go. */
  get ruleFile() {
    const files = [...(this.#shown.pack ? [] : [this.#shown.file]), ...this.#desk.draft.files].filter(isRules);
    return files[0] ?? USUAL_FILE;
  }

  /** @param {{pack?: string | null, file: string, line?: number, column?: number} & Partial<Protocol.Stretch>} place */
  async open({ pack = null, file, line = 1, column = 1, end_line = line, end_column = column }) {
    this.#setOpen(true);
    await this.#turnTo({ pack, file });
    this.#box.select(extentsIn(this.#box.text)({ line, column, end_line, end_column }));
  }

  /**
   * Adds text at the end of a drafted file, and shows it. One undo takes it back.
   * @param {string} text
   */
  async append(text, file = this.ruleFile) {
    const { draft } = this.#desk;
    const above = draft.textOf(file).trimEnd().replace(/.$/su, "$&\n\n");
    draft.set(file, `${above}${text.trim()}\n`);
    await this.open({ file, line: above.split("\n").length });
  }

  #resume() {
    const { memory } = this.#desk;
    part("#edit").hidden = false;
    this.#turnTo(memory.get("editor.file") ?? { pack: null, file: this.ruleFile });
    this.#setOpen(Boolean(memory.get("editor.open")));
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.#desk.memory.set("editor.open", isOpen);
    part("#editor").hidden = !isOpen;
    part("#edit").ariaExpanded = String(isOpen);
    document.body.classList.toggle("editing", isOpen);
    if (isOpen && document.activeElement === part("#edit")) scrollTo(0, 0);
    this.#changed();
  }

  /** @param {Protocol.FileName} name */
  async #turnTo(name) {
    if (isSame(name, this.#shown)) return;
    [this.#shown, this.#origin] = [name, null];
    this.#desk.memory.set("editor.file", name);
    this.#suggestions.close();
    this.#box.show(name.pack ? "" : this.#desk.draft.textOf(name.file), true);
    this.#draw();
    const checked = this.#check();
    if (name.pack) await checked;
    this.#colour();
  }

  /** @param {Protocol.Place} place */
  async #jump(place) {
    const { line, column } = this.#box.place;
    const origin = { ...this.#shown, line, column, end_line: line, end_column: column };
    await this.open(place);
    this.#origin = origin.file === place.file && origin.pack === place.pack ? null : origin;
    this.#draw();
  }

  /** @param {string} key One undo takes back a word, or a run of backspaces. */
  #typed(key) {
    const [{ caret, text }, last] = [this.#box, this.#typing];
    const isErasing = key === "\b" && last.key === "\b" && caret === last.caret - 1;
    const isWriting = /[^\b]/.test(key) && /[^\s\b]/.test(last.key) && caret === last.caret + 1;
    this.#typing = { key, caret };
    this.#desk.draft.set(this.#shown.file, text, isErasing || isWriting);
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const commands = {
      z: () => this.#step(event.shiftKey ? "redo" : "undo"),
      y: () => this.#step("redo"),
      b: () => (this.#origin && event.shiftKey ? this.open(this.#origin) : this.#remarks.jump()),
    };
    const [, command] = Object.entries(commands).find(([key]) => key === event.key.toLowerCase()) ?? [];
    if (!command || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    event.preventDefault();
    command();
  }

  /** @param {"undo" | "redo"} way */
  #step(way) {
    const before = this.#box.text;
    if (this.#box.input.readOnly) return;
    this.#suggestions.close();
    this.#typing.key = "";
    this.#desk.draft.step(this.#shown.file, way);
    const { end } = difference(before, this.#box.text);
    if (before !== this.#box.text) this.#box.select({ start: end, end });
  }

  async #format() {
    const [{ file }, { text }, { draft }] = [this.#shown, this.#box, this.#desk];
    try {
      const tidy = (await this.#desk.ask("format", { text })).text;
      if (draft.textOf(file) === text) draft.set(file, tidy);
      part("#editor-note").textContent = tidy === text ? "It is tidy already." : "";
    } catch (error) {
      const hasMistakes = /** @type {{problem?: Protocol.Problem}} */ (error).problem?.diagnostics;
      part("#editor-note").textContent = hasMistakes ? "Put the mistakes right first, then format." : explain(error);
    }
  }

  #changed() {
    if (!this.#shown.file) return;
    if (!this.#shown.pack) this.#box.show(this.#desk.draft.textOf(this.#shown.file));
    this.#setReview(null);
    part("#editor-note").textContent = "";
    this.#draw();
    this.#colourSoon();
    this.#checkSoon();
  }

  #colour = latestOnly(async () => {
    const [{ file }, { text }] = [this.#shown, this.#box];
    if (part("#editor").hidden || !this.#desk.isOnline) return;
    /** @type {{colours: (Protocol.Stretch & {kind: string})[]}} */
    const { colours } = await this.#desk.ask("colours", { file, text }).catch(() => ({ colours: [] }));
    const extentOf = extentsIn(text);
    if (file === this.#shown.file) this.#box.mark("colours", colours.map((each) => ({ ...extentOf(each), look: each.kind })), text);
  });

  #check = latestOnly(async () => {
    const [desk, shown] = [this.#desk, this.#shown];
    const draft = desk.draft.texts;
    if (!desk.isOnline) return;
    if (part("#editor").hidden && !Object.keys(draft).length) return this.#follow();
    try {
      /** @type {Protocol.Review} */
      const review = await desk.ask("check", { ...shown, draft });
      if (shown !== this.#shown || !isSame(draft, desk.draft.texts)) return;
      if (review.beneath.length) this.#beneath = review.beneath;
      if (shown.pack) this.#box.show(review.text ?? "");
      this.#remarks.show(review, shown);
      this.#setReview(review);
      this.#draw();
      if (review.loads || !Object.keys(draft).length) this.#follow();
    } catch (error) {
      this.#setReview(null, explain(error));
    }
  });

  #colourSoon = afterPause(COLOUR_PAUSE, this.#colour);
  #checkSoon = afterPause(CHECK_PAUSE, this.#check);

  #follow() {
    const desk = this.#desk;
    if (desk.draft.isLanding) return;
    // A failure shows in the header, and the next connection tries again.
    if (!isSame(desk.draft.texts, desk.onTrial ?? {})) desk.followDraft().catch(() => {});
  }

  /** @param {Protocol.Review | null} review */
  #setReview(review, trouble = "") {
    [this.review, this.trouble] = [review, trouble];
    this.dispatchEvent(new Event("review"));
  }

  #draw() {
    const [{ pack, file }, { draft }, { input }] = [this.#shown, this.#desk, this.#box];
    input.readOnly = Boolean(pack) || draft.isShipped;
    input.ariaLabel = `Text of ${file}`;
    part("#editor").classList.toggle("read-only", input.readOnly);
    part("#read-only").hidden = !input.readOnly;
    part("#read-only p").textContent = pack
      ? `This file belongs to ${pack}, and is read-only here. A rule in your own pack can change what it does.`
      : "A shipped pack is read-only. Make a pack of your own on it, and serve that.";
    part("#back").hidden = !this.#origin;
    part("#back").textContent = `Back to ${this.#origin?.file}`;
    part("#format").hidden = input.readOnly || !isRules(file);
    for (const way of /** @type {const} */ (["undo", "redo"]))
      part(`#${way}`).ariaDisabled = String(input.readOnly || !draft.canStep(file, way));
    drawConflict(draft, pack ? null : file);
    this.#drawMenu();
  }

  #drawMenu() {
    const [{ draft }, menu] = [this.#desk, /** @type {HTMLSelectElement} */ (part("#file"))];
    const all = [...draft.files.map((file) => ({ pack: null, file })), ...this.#beneath.toReversed(), this.#shown];
    const groups = [...new Set([null, ...all.map(({ pack }) => pack)])].map((pack) => {
      const files = [...new Set(all.filter((each) => each.pack === pack).map(({ file }) => file))].sort();
      const options = files.map((file) =>
        el("option", { value: JSON.stringify({ pack, file }) }, file, !pack && file in draft.texts && " •"),
      );
      return el("optgroup", { label: pack ? `${pack} (read-only)` : "Your pack" }, options);
    });
    if (groups.map(({ outerHTML }) => outerHTML).join("") !== menu.innerHTML) menu.replaceChildren(...groups);
    menu.value = JSON.stringify({ pack: this.#shown.pack, file: this.#shown.file });
  }
}

/** @param {string} file */
const isRules = (file) => /\.rules$/i.test(file);
