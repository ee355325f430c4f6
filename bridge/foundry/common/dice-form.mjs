import { el, label } from "./dom.mjs";

/** Boxes for real dice. One number is a roll's total. Several, or any in square brackets, are its faces. */
export class DiceForm {
  /** @type {Map<string, HTMLInputElement>} */
  #boxes = new Map();

  /** @param {{name: string, description: string, title?: string}[]} rolls */
  constructor(rolls) {
    this.element = el(
      "details",
      { class: "hb-form hb-dice", hidden: !rolls.length },
      el("summary", {}, "Real dice"),
      el(
        "p",
        { class: "hb-hint" },
        "Type each face: 3 4 1. One number alone is the whole total, so for 1D6+2 add the 2. Empty boxes are rolled.",
      ),
      rolls.map(({ name, description, title }) => {
        const box = el("input", {
          type: "text",
          autocomplete: "off",
          pattern: String.raw`\s*\[?\s*\d+([\s,+]+\d+)*\s*\]?\s*`,
        });
        this.#boxes.set(name, box);
        const caption = el("span", { title: description }, title ?? label(name));
        return el("label", { class: "hb-field", "data-roll": name }, caption, box);
      }),
    );
  }

  /** The `dice` of a request. */
  get values() {
    const typed = [...this.#boxes].filter(([, box]) => box.value.trim());
    return Object.fromEntries(typed.map(([name, box]) => [name, readDice(box.value.trim())]));
  }
}

/**
 * What is not plainly numbers goes on as it is, for the bridge to refuse by name.
 * @param {string} text
 */
function readDice(text) {
  if (/^[1-9]\d{0,2},\d00$/.test(text)) return Number(text.replace(",", "")); // 3,000 cannot be two faces.
  const bare = text.replace(/^\[(.*)\]$/, "$1").trim();
  if (!/^\d+([\s,+]+\d+)*$/.test(bare)) return text;
  const numbers = bare.split(/[\s,+]+/).map(Number);
  return numbers.length === 1 && bare === text ? numbers[0] : numbers;
}
