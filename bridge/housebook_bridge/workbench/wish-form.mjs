/** The form of Change this. */

import { el } from "/common/dom.mjs";
import { Conditions, valueBox } from "./conditions.mjs";

const WAYS = {
  add: ["Add to it", "Amount"],
  multiply: ["Multiply it", "Factor"],
  set: ["Set it", "New value"],
  except: ["Make an exception", ""],
  replace: ["Replace the rule", ""],
  disable: ["Turn the rule off", ""],
};
const HINTS = {
  add: "A number, dice or a name. -2 takes 2 away.",
  multiply: "2 doubles it, and 0.5 halves it.",
  set: "",
  except: "The rule is skipped while this condition holds.",
  replace: "You get a copy to edit, which plays in its place.",
  disable: "The rule never applies.",
};

/** What the GM wants done to one step. */
export class WishForm {
  #ways = el("fieldset", { class: "ways" });
  #hint = el("p", { class: "hint" });
  #amount = el("label");
  #when = el("fieldset");
  #sentence = el("label", {}, "What the players are told (optional)", el("input", { type: "text", autocomplete: "off" }));
  #last = tickBox("After every other rule");
  #other = tickBox("");
  #conditions;
  #offered;
  parts = [this.#ways, this.#amount, this.#hint, this.#when, this.#sentence, this.#last, this.#other];

  /**
   * @param {Protocol.Ways} offered
   * @param {string} [rule]
   */
  constructor(offered, rule) {
    this.#offered = offered;
    this.#conditions = new Conditions(offered.names);
    const choices = offered.ways.map(({ way }, index) =>
      el("label", {}, el("input", { type: "radio", name: "way", value: way, checked: index === 0 }), WAYS[way][0]),
    );
    this.#ways.append(el("legend", {}, rule ? `This step is by the rule ${rule}` : "How"), ...choices);
    this.#when.append(el("legend", {}, "When"), this.#conditions.element);
    this.#ways.addEventListener("input", () => this.#fit());
    this.#fit();
  }

  get wish() {
    return {
      way: this.#way.way,
      value: this.#amount.hidden ? "" : boxIn(this.#amount).value,
      when: this.#when.hidden ? [] : this.#conditions.tests,
      sentence: boxIn(this.#sentence).value,
      last: !this.#last.hidden && boxIn(this.#last).checked,
      other_reading: !this.#other.hidden && boxIn(this.#other).checked,
    };
  }

  /** @param {string | null} words */
  offerOtherReading(words) {
    this.#other.hidden = !words;
    this.#other.lastChild?.replaceWith(words ?? "");
  }

  get #way() {
    return this.#offered.ways[[...this.#ways.querySelectorAll("input")].findIndex((each) => each.checked)];
  }

  #fit() {
    const { way, value } = this.#way;
    const [, name] = WAYS[way];
    this.#amount.replaceChildren(name, valueBox(name, value, this.#offered.choices));
    this.#amount.hidden = !name;
    this.#hint.textContent = HINTS[way];
    const { kind } = this.#offered;
    this.#when.hidden = way === "replace" || way === "disable" || kind === "row";
    this.#sentence.hidden = way === "replace" || kind === "row";
    this.#last.hidden = !name || kind === "roll" || kind === "row";
    this.#other.hidden = true;
    boxIn(this.#other).checked = false;
  }
}

/** @param {string} words */
const tickBox = (words) => el("label", { class: "tick" }, el("input", { type: "checkbox" }), words);

/** @param {HTMLElement} holder */
const boxIn = (holder) => /** @type {HTMLInputElement} */ (holder.querySelector("input, select"));
