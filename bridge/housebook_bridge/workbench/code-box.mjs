/** A plain text box, laid over a coloured copy of its text. The browser does the typing and selecting. */

import { el } from "/common/dom.mjs";
import { difference, placeIn } from "./text.mjs";

/**
 * @typedef {import("./text.mjs").Extent} Extent
 * @typedef {Extent & {look: string, about?: any}} Mark
 */

/** Fires `edit` when the user has changed `input`. Its `detail` is the one character typed, if that was all. */
export class CodeBox extends EventTarget {
  input = el("textarea", { id: "text", spellcheck: "false", autocapitalize: "off", autocomplete: "off", autocorrect: "off" });
  #copy = el("pre", { "aria-hidden": "true" });
  /** Holds both, and whatever floats over them. */
  sheet = el("div", { class: "sheet" }, this.#copy, this.input);
  element = el("div", { class: "code-box" }, this.sheet);
  text = "";
  /** @type {Map<string, Mark[]>} */
  #layers = new Map();
  /** @type {string[]} What each line of the copy shows, so that only those that change are redrawn. */
  #drawn = [];

  constructor() {
    super();
    this.#draw();
    // The list of mistakes takes its room from this box, and must not push the cursor out of it.
    new ResizeObserver(() => document.activeElement === this.input && this.#reveal(this.caret)).observe(this.element);
    this.input.addEventListener("input", (event) => {
      const { inputType, data } = /** @type {InputEvent} */ (event);
      const isTyping = inputType === "insertText" || inputType === "insertCompositionText";
      this.#edited(isTyping ? (data?.at(-1) ?? "") : inputType === "deleteContentBackward" ? "\b" : "");
    });
    this.input.addEventListener("beforeinput", (event) => {
      if (event.inputType !== "insertLineBreak") return;
      event.preventDefault();
      const { selectionStart: start, selectionEnd: end } = this.input;
      const line = this.text.slice(0, start).split("\n").pop() ?? "";
      // A line with nothing but its indent ends the block.
      if (line.trim()) this.replace({ start, end }, `\n${line.slice(0, line.search(/\S/))}`);
      else this.replace({ start: start - line.length, end }, "\n");
    });
  }

  get place() {
    return placeIn(this.text, this.caret);
  }

  get caret() {
    return this.input.selectionEnd;
  }

  /**
   * @param {string} text
   * @param {boolean} isAnotherFile If not, the marks and the selection move along with the change.
   */
  show(text, isAnotherFile = false) {
    if (text === this.text && !isAnotherFile) return;
    const moved = moverOf(this.text, text);
    for (const [name, marks] of this.#layers) this.#layers.set(name, isAnotherFile ? [] : movedMarks(marks, moved));
    if (this.input.value !== text) {
      const [from, to] = [this.input.selectionStart, this.input.selectionEnd].map(moved);
      this.input.value = text;
      this.input.setSelectionRange(from, to);
    }
    if (isAnotherFile) this.input.setSelectionRange(0, (this.element.scrollTop = 0));
    this.text = text;
    this.#draw();
  }

  /**
   * As if the user had done it.
   * @param {Extent} extent
   * @param {string} text
   */
  replace({ start, end }, text) {
    if (this.input.readOnly) return;
    this.input.setRangeText(text, start, end, "end");
    this.#edited("");
  }

  /** @param {Extent} extent */
  select({ start, end }) {
    this.input.focus({ preventScroll: true });
    this.input.setSelectionRange(start, end);
    const { top, bottom } = this.element.getBoundingClientRect();
    const line = this.#range(start, start).getBoundingClientRect();
    if (line.top < top || line.bottom > bottom) this.element.scrollTop += line.top - (top * 2 + bottom) / 3;
    this.#reveal(start);
    this.#copy.children[placeIn(this.text, start).line - 1]?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {string} layer
   * @param {Mark[]} marks
   * @param {string} text What they were found in, which typing may have left behind.
   */
  mark(layer, marks, text = this.text) {
    this.#layers.set(layer, movedMarks(marks, moverOf(text, this.text)));
    this.#draw();
  }

  /**
   * @param {string} layer
   * @param {number | MouseEvent} [where] An offset, or the pointer. Without either, anywhere.
   */
  marksAt(layer, where) {
    const marks = this.#layers.get(layer) ?? [];
    if (where === undefined) return marks;
    if (typeof where === "number") return marks.filter(({ start, end }) => start <= where && where <= end);
    const { clientX: x, clientY: y } = where;
    const holds = (/** @type {DOMRect} */ box) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
    return marks.filter(({ start, end }) => [...this.#range(start, end).getClientRects()].some(holds));
  }

  /**
   * Shows a child of `sheet` under a place in the text, or over it if there is more room.
   * @param {HTMLElement} popup
   * @param {number} offset
   */
  float(popup, offset) {
    popup.hidden = false;
    popup.style.left = "0";
    const [spot, sheet, box] = [this.#range(offset, offset), this.sheet, this.element].map((each) => each.getBoundingClientRect());
    const below = Math.min(box.bottom, visualViewport?.height ?? innerHeight) - spot.bottom;
    const isOver = below < popup.offsetHeight + 4 && spot.top - box.top > below;
    popup.style.top = `${(isOver ? spot.top - popup.offsetHeight - 4 : spot.bottom + 4) - sheet.top}px`;
    popup.style.left = `${Math.max(4, Math.min(spot.left - sheet.left - 8, sheet.width - popup.offsetWidth - 4))}px`;
  }

  /** @param {string} typed */
  #edited(typed) {
    this.show(this.input.value);
    this.#reveal(this.caret);
    this.dispatchEvent(new CustomEvent("edit", { detail: typed }));
  }

  #draw() {
    const looks = Array(this.text.length).fill("");
    for (const { start, end, look } of [...this.#layers.values()].flat())
      for (let at = start; look && at < end; at++) looks[at] += ` ${look}`;
    let offset = 0;
    const lines = this.text.split("\n").map((line) => {
      /** @type {[string, string][]} */
      const runs = [];
      for (let at = 0; at < line.length; at++, offset++) {
        if (runs.at(-1)?.[0] === looks[offset]) runs[runs.length - 1][1] += line[at];
        else runs.push([looks[offset], line[at]]);
      }
      offset++;
      return JSON.stringify(runs);
    });
    const { start, was, end } = difference(this.#drawn, lines);
    const stale = new Range();
    stale.setStart(this.#copy, start);
    stale.setEnd(this.#copy, was);
    stale.deleteContents();
    const fresh = new DocumentFragment();
    for (const line of lines.slice(start, end)) fresh.append(lineOf(JSON.parse(line)));
    this.#copy.insertBefore(fresh, this.#copy.children[start] ?? null);
    this.#drawn = lines;
    this.input.scrollTop = 0;
  }

  /** @param {number} offset Is scrolled to within the box, with room under it for a popup. */
  #reveal(offset) {
    const [spot, box] = [this.#range(offset, offset), this.element].map((each) => each.getBoundingClientRect());
    const room = Math.min(4 * spot.height, box.height / 3);
    this.element.scrollTop += Math.max(spot.bottom + room - box.bottom, 0) + Math.min(spot.top - box.top, 0);
  }

  /** @type {(start: number, end: number) => Range} */
  #range = (start, end) => {
    const range = new Range();
    range.setStart(...this.#pointAt(start));
    range.setEnd(...this.#pointAt(end));
    return range;
  };

  /**
   * @param {number} offset
   * @returns {[Node, number]}
   */
  #pointAt(offset) {
    const above = this.text.slice(0, offset).split("\n");
    const line = this.#copy.children[above.length - 1];
    let left = above[above.length - 1].length;
    for (const { firstChild: text } of line.children) {
      if (text instanceof Text && left <= text.length) return [text, left];
      left -= text?.textContent?.length ?? 0;
    }
    return [line, 0];
  }
}

/** @type {(before: string, after: string) => (offset: number) => number} */
function moverOf(before, after) {
  const { start, was, end } = difference(before, after);
  return (offset) => (offset <= start ? offset : Math.max(offset + end - was, start));
}

/** @type {(marks: Mark[], moved: (offset: number) => number) => Mark[]} */
const movedMarks = (marks, moved) =>
  marks.map((mark) => ({ ...mark, start: moved(mark.start), end: moved(mark.end) })).filter(({ start, end }) => start < end);

/** @param {[string, string][]} runs An empty line holds a space, so that it has a height and a place. */
function lineOf(runs) {
  const spans = (runs.length ? runs : [["", " "]]).map(([look, text]) => el("span", { class: look.trim() || null }, text));
  return el("div", {}, spans);
}
