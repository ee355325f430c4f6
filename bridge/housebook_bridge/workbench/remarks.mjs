/** What the editor says about its text: mistakes with their help, and what each name means. */

import { button, el } from "/common/dom.mjs";
import { withCode } from "./diagnostics.mjs";
import { afterPause, part } from "./page.mjs";
import { redraw } from "./steady.mjs";
import { extentsIn } from "./text.mjs";

const HOVER_PAUSE = 250;

export class Remarks {
  #tip = el("div", { id: "tip", class: "popup", role: "tooltip", hidden: true });
  /** @type {MouseEvent | null} */
  #pointer = null;
  #box;
  #go;

  /**
   * @param {import("./code-box.mjs").CodeBox} box
   * @param {(place: Protocol.Place) => void} go
   */
  constructor(box, go) {
    this.#box = box;
    this.#go = go;
    box.sheet.append(this.#tip);
    const [{ input }, hover] = [box, afterPause(HOVER_PAUSE, () => this.#drawTip())];
    input.addEventListener("pointermove", (event) => ((this.#pointer = event.buttons ? null : event), hover()));
    for (const type of ["pointerleave", "blur"]) input.addEventListener(type, () => ((this.#pointer = null), hover()));
    input.addEventListener("click", (event) => (event.ctrlKey || event.metaKey) && this.jump());
    input.addEventListener("keydown", ({ key }) => {
      this.#pointer = null;
      if (key === "Escape") this.#tip.hidden = true;
    });
    document.addEventListener("selectionchange", () => document.activeElement === input && this.#followCaret());
    // While the user types, what was said is out of date.
    box.addEventListener("edit", () => {
      const { caret } = box;
      box.mark("mistakes", box.marksAt("mistakes").filter(({ start, end }) => caret < start || caret > end + 1));
      this.#followCaret();
    });
  }

  /**
   * @param {Protocol.Review} review Of the text in the box.
   * @param {Protocol.FileName} shown
   */
  show({ diagnostics, uses }, { pack, file }) {
    const [{ text }, extentOf] = [this.#box, extentsIn(this.#box.text)];
    const marks = diagnostics
      .filter((each) => each.pack === pack && each.file === file)
      .map((about) => ({ ...visible(text, extentOf(about)), look: about.severity, about }));
    this.#box.mark("mistakes", marks);
    this.#box.mark("uses", uses.map((about) => ({ ...extentOf(about), look: "", about })));
    redraw(part("#draft-mistakes"), ...diagnostics.map((each) => this.#mistake(each)));
    this.#followCaret();
  }

  /** To the declaration of the name at the cursor. */
  jump() {
    const [first] = this.#meanings(this.#box.caret);
    if (first) this.#go(first);
  }

  /**
   * @param {number | MouseEvent} where
   * @returns {Protocol.Declaration[]}
   */
  #meanings(where) {
    return this.#box.marksAt("uses", where).at(-1)?.about.declarations ?? [];
  }

  #followCaret() {
    const [first, ...others] = this.#meanings(this.#box.caret);
    const links = first ? [first, ...others].map((each) => this.#link(each)) : [];
    redraw(part("#meaning"), ...(first ? [el("p", {}, meaningOf(first, first.name)), ...links] : []));
    this.#drawTip();
  }

  #drawTip() {
    const [box, pointer] = [this.#box, this.#pointer];
    const atCaret = document.activeElement === box.input ? box.marksAt("mistakes", box.caret) : [];
    const pointedAt = pointer ? [...box.marksAt("mistakes", pointer), ...box.marksAt("uses", pointer)] : [];
    const marks = pointedAt.length ? pointedAt : atCaret;
    const said = marks.flatMap(({ look, about }) =>
      look
        ? [el("div", { class: `said-${look}` }, wordsOf(about))]
        : /** @type {Protocol.Declaration[]} */ (about.declarations).map((each) => el("p", {}, meaningOf(each, each.written))),
    );
    this.#tip.replaceChildren(...said);
    this.#tip.hidden = !said.length;
    if (said.length) box.float(this.#tip, pointedAt.length ? marks[0].start : box.caret);
  }

  /** @param {Protocol.Mistake} mistake */
  #mistake(mistake) {
    const notes = mistake.notes.map((note) => el("p", { class: "hint" }, this.#link(note), " ", withCode(note.message)));
    return el("li", { class: `said-${mistake.severity}` }, this.#link(mistake), wordsOf(mistake), notes);
  }

  /** @param {Protocol.Place} place */
  #link(place) {
    const text = `${place.pack ? `${place.pack}/` : ""}${place.file}:${place.line}`;
    return button(text, () => this.#go(place), { class: "link", "aria-label": `Go to ${text}` });
  }
}

/** @param {Protocol.Mistake} mistake */
const wordsOf = ({ message, help }) => [el("p", {}, withCode(message)), el("p", { class: "hint" }, withCode(help ?? ""))];

/** @type {(declaration: Protocol.Declaration, heading: string) => (HTMLElement | string)[]} */
const meaningOf = ({ kind, description }, heading) => [el("code", {}, heading), el("small", {}, kind), description];

/**
 * A mistake may lie at a gap, where there is nothing to underline.
 * @param {string} text
 * @param {import("./text.mjs").Extent} extent
 */
function visible(text, { start, end }) {
  if (text.slice(start, end).trim()) return { start, end };
  const last = Math.max(text.slice(0, start + 1).trimEnd().length, 1);
  return { start: last - 1, end: last };
}
