/** The list of words that fit at the cursor. The bridge is asked once for each word, and typing narrows its answer. */

import { el } from "/common/dom.mjs";
import { latestOnly } from "/common/latest-only.mjs";
import { placeIn } from "./text.mjs";

const WORD = "[\\p{L}\\p{N}\\p{M}_]";
const MOST_SHOWN = 60;

export class Suggestions {
  #list = el("ul", { id: "suggestions", class: "popup", role: "listbox", "aria-label": "Words that fit", tabindex: -1, hidden: true });
  /** @type {{before: string, all: Protocol.Completion[]} | null} The answer for the word after that text. */
  #known = null;
  /** @type {Protocol.Completion[]} */
  #shown = [];
  #chosen = 0;
  #isWanted = false;
  /** Enter starts a new line, unless the user has asked for the list or moved in it. */
  #isEntered = false;
  #box;
  #ask;

  /**
   * @param {import("./code-box.mjs").CodeBox} box
   * @param {(place: {line: number, column: number}) => Promise<Protocol.Completion[]>} ask
   */
  constructor(box, ask) {
    this.#box = box;
    this.#ask = ask;
    box.sheet.append(this.#list);
    box.input.ariaAutoComplete = "list";
    box.input.setAttribute("aria-controls", this.#list.id);
    box.input.addEventListener("keydown", (event) => this.#pressed(event) && (event.preventDefault(), event.stopImmediatePropagation()));
    for (const type of ["blur", "pointerdown"]) box.input.addEventListener(type, () => this.close());
    this.#list.addEventListener("mousedown", (event) => event.preventDefault());
    box.addEventListener("edit", (event) => {
      const { detail: typed } = /** @type {CustomEvent<string>} */ (event);
      const isInWord = /^\D/.test(this.#word.typed) && (new RegExp(WORD, "u").test(typed) || (typed === "\b" && this.#isWanted));
      if (isInWord || typed === ".") this.#open();
      else this.close();
    });
  }

  get isOpen() {
    return !this.#list.hidden;
  }

  close() {
    [this.#isWanted, this.#isEntered, this.#known] = [false, false, null];
    this.#draw();
  }

  get #word() {
    const { text, caret } = this.#box;
    const line = text.slice(text.lastIndexOf("\n", caret - 1) + 1, caret);
    const typed = new RegExp(`${WORD}*$`, "u").exec(line)?.[0] ?? "";
    return { typed, before: text.slice(0, caret - typed.length) };
  }

  #open() {
    [this.#isWanted, this.#chosen] = [true, 0];
    this.#draw();
    this.#fetch();
  }

  #fetch = latestOnly(async () => {
    const { before } = this.#word;
    if (!this.#isWanted || before === this.#known?.before) return;
    this.#known = { before, all: await this.#ask(placeIn(before, before.length)).catch(() => []) };
    this.#draw();
  });

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was the list's.
   */
  #pressed({ key, ctrlKey, shiftKey, isComposing }) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (key === " " && ctrlKey && !this.#box.input.readOnly) {
      this.#isEntered = true;
      this.#open();
    } else if (!this.isOpen || isComposing || /^(.|Backspace|Shift|Control|Alt\w*|Unidentified)$/u.test(key)) {
      if (/^(Arrow|Page|Home|End|Escape)/.test(key)) this.close();
      return false;
    } else if (step) {
      [this.#isEntered, this.#chosen] = [true, (this.#chosen + step + this.#shown.length) % this.#shown.length];
      this.#draw();
    } else if ((key === "Tab" && !shiftKey) || (key === "Enter" && this.#isEntered)) this.#take(this.#shown[this.#chosen]);
    else return this.close(), key === "Escape";
    return true;
  }

  /** @param {Protocol.Completion} completion */
  #take({ text }) {
    const start = this.#word.before.length;
    const length = new RegExp(`^${WORD}*`, "u").exec(this.#box.text.slice(start))?.[0].length ?? 0;
    this.#box.replace({ start, end: start + length }, text);
  }

  #draw() {
    const { before, typed } = this.#word;
    const all = this.#isWanted && before === this.#known?.before ? this.#known.all : [];
    const start = typed.toLowerCase();
    const fitting = [...all.filter(({ text }) => text.startsWith(start)), ...all.filter(({ text }) => text.includes(`_${start}`))];
    this.#shown = [...new Set(fitting)].slice(0, MOST_SHOWN);
    this.#list.hidden = this.#shown.every(({ text }) => text === start);
    this.#list.replaceChildren(...(this.isOpen ? this.#shown.map((each, index) => this.#row(each, index)) : []));
    const row = /** @type {HTMLElement | undefined} */ (this.#list.children[this.#chosen]);
    this.#box.input.setAttribute("aria-activedescendant", row?.id ?? "");
    if (!row) return;
    this.#box.float(this.#list, before.length);
    this.#list.scrollTop = row.offsetTop + row.offsetHeight / 2 - this.#list.clientHeight / 2;
  }

  /**
   * @param {Protocol.Completion} completion
   * @param {number} index
   */
  #row(completion, index) {
    const isChosen = index === this.#chosen;
    return el(
      "li",
      { id: `suggestion-${index}`, role: "option", "aria-selected": String(isChosen), onclick: () => this.#take(completion) },
      el("code", {}, completion.text),
      el("small", {}, completion.kind),
      isChosen && completion.description !== "" && el("p", {}, completion.description),
    );
  }
}
