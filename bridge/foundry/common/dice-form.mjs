import { el, label } from "./dom.mjs";
import { fieldRow } from "./form.mjs";
import { splitPlace } from "./places.mjs";
import { pointAt } from "./problems.mjs";

const HOW = "Type each face: 3 4 1, dropped ones too, and extra dice last. One number alone is the whole total, so for 1D6+2 add the 2. Empty boxes are rolled.";
const NUMBERS = String.raw`[+\-−]?\d+([\s,+]+[\-−]?\d+)*`;
const FUDGE_SIGNS = String.raw`[+\-−0\s,]+`;

/** @type {(pattern: string, text: string) => boolean} */
const matches = (pattern, text) => new RegExp(`^${pattern}$`).test(text);

/** @param {Protocol.UsableRoll} [roll] */
const isFudge = (roll) => /^\d*DF(?!.*D)/.test(roll?.dice ?? "");

/** Boxes for real dice. One number is a roll's total. Several, or any in square brackets, are its faces. */
export class DiceForm {
  #rows;
  #count = el("span");
  /** @type {Protocol.UsableRoll[]} */
  #usable = [];

  /**
   * @param {{name: string, description: string, title?: string}[]} rolls
   * @param {Record<string, string>} [entered] What the boxes start with.
   * @param {() => void} [onChange]
   */
  constructor(rolls, entered = {}, onChange) {
    const oninput = () => {
      this.#tell();
      onChange?.();
    };
    this.#rows = rolls.map(({ name, description, title }) => {
      const box = el("input", { type: "text", autocomplete: "off", pattern: patternFor(), value: entered[name], oninput });
      const dice = el("small");
      const row = fieldRow(`dice.${name}`, { title: title ?? label(name), description }, { input: box, parts: [box] });
      row.dataset.roll = name;
      row.querySelector("label")?.append(" ", dice);
      return { name, row, box, dice };
    });
    this.element = el(
      "details",
      { class: "hb-form hb-dice", hidden: !rolls.length, open: rolls.some(({ name }) => entered[name]) },
      el("summary", {}, el("span", {}, "Real dice"), this.#count),
      el("p", { class: "hb-hint" }, HOW),
      this.#rows.map(({ row }) => row),
    );
    this.#tell();
  }

  /** What is typed, even for rolls that are not on offer now. */
  get entered() {
    return Object.fromEntries(this.#rows.filter(({ box }) => box.value.trim()).map(({ name, box }) => [name, box.value]));
  }

  /** The `dice` of a request. */
  get values() {
    const typed = this.#rows.filter(({ row, box }) => !row.hidden && box.value.trim());
    return Object.fromEntries(typed.map(({ name, box }) => [name, readDice(box.value.trim(), this.#roll(name))]));
  }

  /**
   * Leaves in view the rolls that the request can use. One named without a place stands for every target's.
   * @param {Protocol.UsableRoll[]} usable The `rolls` of the bridge's `form`.
   */
  offer(usable) {
    this.#usable = usable;
    for (const { name, row, box, dice } of this.#rows) {
      const roll = this.#roll(name);
      box.pattern = patternFor(roll);
      box.placeholder = roll?.by_face ? "each face, not the total" : isFudge(roll) ? "such as + − 0 +" : "";
      row.hidden = box.disabled = !roll;
      dice.textContent = roll?.dice ?? "dice vary";
    }
    this.element.hidden = this.#rows.every(({ row }) => row.hidden);
    this.#tell();
  }

  /** @param {unknown} error Shown beneath the box at fault, which is marked. Null clears it. */
  showProblem(error) {
    if (pointAt(this.element, error)) this.element.open = true;
  }

  /** @param {string} name */
  #roll(name) {
    return this.#usable.find((each) => each.name === name || each.name === splitPlace(name).name);
  }

  /** Dice must not act from behind a closed fold unannounced. */
  #tell() {
    const count = Object.keys(this.values).length;
    this.#count.textContent = count ? ` (${count} set)` : "";
  }
}

/** @param {Protocol.UsableRoll} [roll] */
const patternFor = (roll) => String.raw`\s*\[?\s*(${NUMBERS}${isFudge(roll) ? `|${FUDGE_SIGNS}` : ""})\s*\]?\s*`;

/**
 * What is not plainly numbers goes on as it is, for the bridge to refuse by name.
 * @param {string} text
 * @param {Protocol.UsableRoll} [roll]
 */
function readDice(text, roll) {
  if (/^[1-9]\d{0,2},\d00$/.test(text)) return Number(text.replace(",", "")); // 3,000 cannot be two faces.
  const bare = text.replace(/^\[(.*)\]$/, "$1").trim().replaceAll("−", "-");
  if (isFudge(roll) && matches(FUDGE_SIGNS, bare) && /[+-]/.test(bare))
    return [...bare.replace(/[\s,]/g, "")].map((sign) => "-0+".indexOf(sign) - 1);
  if (!matches(NUMBERS, bare)) return text;
  const numbers = bare.match(/-?\d+/g)?.map(Number) ?? [];
  return numbers.length === 1 && !text.startsWith("[") && !roll?.by_face ? numbers[0] : numbers;
}
