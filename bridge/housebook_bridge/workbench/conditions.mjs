/** The condition of a new rule: rows of a name in play, a test and a value. */

import { button, el, label } from "/common/dom.mjs";

const GROUPS = { input: "What was given", fact: "What was worked out", roll: "Dice" };
/** @type {Record<string, string>} */
const TESTS = { ">=": "is at least", "<=": "is at most", exists: "is there" };

/**
 * A menu if the values are few, and otherwise a box.
 * @param {string} name For those who cannot see it.
 * @param {string} value
 * @param {string[] | null} choices
 */
export function valueBox(name, value, choices) {
  if (!choices) return el("input", { type: "text", value, "aria-label": name, autocomplete: "off", spellcheck: "false" });
  const options = choices.map((each) => el("option", { value: each, selected: each === value }, each.replaceAll("_", " ")));
  return el("select", { "aria-label": name }, options);
}

export class Conditions {
  element = el("div", { class: "conditions" });
  /** @type {Map<HTMLElement, () => Protocol.Test | null>} */
  #rows = new Map();
  #more = button("And…", () => this.#addRow().focus(), { class: "quiet", hidden: true });
  #names;

  /** @param {Protocol.NameInPlay[]} names */
  constructor(names) {
    this.#names = names;
    this.element.append(this.#more);
    this.#addRow();
  }

  get tests() {
    return [...this.#rows.values()].flatMap((read) => read() ?? []);
  }

  #addRow() {
    const isFirst = this.#rows.size === 0;
    const groups = Object.entries(GROUPS).map(([kind, title]) => {
      const names = this.#names.filter((each) => each.kind === kind);
      const options = names.map(({ name, value }) => el("option", { value: name }, label(name), value && ` (${value})`));
      return names.length > 0 && el("optgroup", { label: title }, options);
    });
    const menu = el("select", { "aria-label": isFirst ? "When" : "And when" }, el("option", { value: "" }, isFirst ? "Always" : "Nothing more"), groups);
    const [rest, about] = [el("span"), el("small")];
    const row = el("div", {}, menu, rest, about);
    this.#rows.set(row, () => null);
    menu.addEventListener("input", () => {
      const chosen = this.#names.find(({ name }) => name === menu.value);
      about.textContent = chosen?.description ?? "";
      rest.replaceChildren();
      this.#rows.set(row, chosen ? fill(rest, chosen) : () => null);
      this.#more.hidden = this.tests.length < this.#rows.size;
    });
    this.#more.before(row);
    this.#more.hidden = true;
    return menu;
  }
}

/**
 * Starts as it is on this roll.
 * @param {HTMLElement} holder
 * @param {Protocol.NameInPlay} chosen
 * @returns {() => Protocol.Test}
 */
function fill(holder, { name, tests, test, value, choices }) {
  const options = tests.map((each) => el("option", { value: each, selected: each === test }, TESTS[each] ?? each));
  const [menu, box] = [el("select", { "aria-label": "Test" }, options), valueBox("Compared with", value, choices)];
  const follow = () => (box.hidden = ["exists", "is missing"].includes(menu.value));
  menu.addEventListener("input", follow);
  follow();
  holder.append(menu, box);
  return () => ({ name, test: menu.value, value: box.value });
}
