/** One sheet as a form: its inputs, a part for each of several targets, the options and the real dice. */

import { DiceForm } from "/common/dice-form.mjs";
import { button, el, label } from "/common/dom.mjs";
import { BridgeError, explain } from "/common/error.mjs";
import { SlotForm } from "/common/form.mjs";
import { atPlace, splitPlace } from "/common/places.mjs";
import { isMarked } from "/common/schema.mjs";
import { isFirstClick } from "./page.mjs";
import { asLists, differs, placesUpTo, takesSeveral } from "./targets.mjs";

export class RequestForm {
  /** @type {SlotForm[]} What the targets share, then each one's own. */
  #inputs;
  #options;
  #dice;
  #problem = el("p", { class: "hb-problem", role: "alert", hidden: true });
  #action;
  #count;
  #ask;

  /**
   * @param {import("./desk.mjs").Desk} desk
   * @param {import("./sheets.mjs").Sheet} sheet
   * @param {{onChange: () => void, onTargets: (places: number[]) => void}} listeners
   */
  constructor({ schema, memory, ask }, sheet, { onChange, onTargets }) {
    const action = schema.action(sheet.action);
    this.#action = action;
    this.#count = sheet.targets;
    this.#ask = ask;
    const places = sheet.targets > 1 ? placesUpTo(sheet.targets) : [];
    this.#inputs = [0, ...places].map((place) => {
      const slots = action.inputs
        .filter((slot) => !places.length || differs(slot) === place > 0)
        .map((slot) => ({ ...slot, name: place ? atPlace(slot.name, place) : slot.name, open: isMarked(slot, "target") }));
      const values = Object.entries(sheet.inputs).filter(([key]) => (splitPlace(key).place ?? 0) === place);
      return new SlotForm({ schema, slots, values: Object.fromEntries(values), onChange });
    });
    const { options } = schema.description;
    this.#options = new SlotForm({ schema, slots: options, values: memory.get("options"), onChange });
    this.#dice = new DiceForm(rollsFor(action, places), sheet.dice, onChange);
    const add = (/** @type {Event} */ event) => isFirstClick(event) && onTargets([...placesUpTo(sheet.targets), sheet.targets]);
    this.element = el(
      "div",
      { "data-key": action.name },
      el("p", { class: "hint" }, action.description),
      el("div", { "data-key": "shared" }, this.#inputs[0].element),
      places.map((place) => targetPart(place, this.#inputs[place], () => onTargets(places.toSpliced(place - 1, 1)))),
      takesSeveral(action) && button("Add a target", add, { class: "quiet add", "data-key": "add" }),
      this.#optionsFold(options.length > 0),
      el("div", { "data-key": "dice" }, this.#dice.element),
      this.#problem,
    );
  }

  /** Everything entered, even where it does not apply just now. */
  get entered() {
    const inputs = Object.assign({}, ...this.#inputs.map((form) => form.entered));
    return structuredClone({ inputs, dice: this.#dice.entered, options: this.#options.entered });
  }

  /** Draws the fields of every open fold at once. */
  drawn() {
    for (const form of [...this.#inputs, this.#options]) form.drawn();
  }

  /** Hides the inputs and rolls that do not apply. */
  async narrow() {
    const asked = this.entered;
    // Nobody is asked here, so a target's choice that is left empty is its default.
    const choices = this.#action.inputs.filter((slot) => isMarked(slot, "target_choice") && "default" in slot);
    const places = this.#count > 1 ? placesUpTo(this.#count) : [null];
    const defaults = choices.flatMap((slot) => places.map((place) => [atPlace(slot.name, place), slot.default]));
    const inputs = asLists(this.#action, { ...Object.fromEntries(defaults), ...asked.inputs }, this.#count, false);
    const params = { action: this.#action.name, options: asked.options, inputs };
    const { hidden, rolls } = await this.#ask("form", params);
    for (const form of this.#inputs) form.hide(hidden);
    this.#dice.offer(rolls);
  }

  /** @returns {Protocol.Request} What is in view. Throws if one of several targets lacks something. */
  request() {
    const values = Object.assign({}, ...this.#inputs.map((form) => form.values));
    const inputs = asLists(this.#action, values, this.#count, true);
    return structuredClone({ action: this.#action.name, inputs, options: this.#options.values, dice: this.#dice.values });
  }

  /**
   * @param {unknown} error Shown beside its box, or else at the foot of the form. Null clears it.
   * @returns {HTMLElement} The box, or the message.
   */
  showProblem(error) {
    const all = [...this.#inputs, this.#options, this.#dice];
    const [owner, own] = this.#ownerOf(error);
    this.#problem.textContent = error && !owner ? explain(error) : "";
    this.#problem.hidden = !this.#problem.textContent;
    for (const form of all) form.showProblem(form === owner ? own : null);
    const box = this.element.querySelector(".hb-fault :is(input, select, button), .hb-problem:not([hidden])");
    return box instanceof HTMLElement ? box : this.#problem;
  }

  /**
   * @param {unknown} error
   * @returns {[(SlotForm | DiceForm)?, unknown?]} The form that has the box at fault, and the error in its terms.
   */
  #ownerOf(error) {
    if (!(error instanceof BridgeError) || !error.path) return [];
    const [root, ...rest] = error.path.split(".");
    const { name, place } = splitPlace(root);
    if (this.#action.inputs.some((slot) => slot.name === name) || root in this.entered.inputs)
      return [this.#inputs[place ?? 0], error];
    if (root === "dice") return [this.#dice, error];
    return root === "options" ? [this.#options, new BridgeError({ ...error.problem, path: rest.join(".") })] : [];
  }

  /** @param {boolean} hasOptions */
  #optionsFold(hasOptions) {
    const count = () => Object.keys(this.#options.entered).length;
    const note = el("span");
    const fold = el(
      "details",
      { class: "hb-form", "data-key": "options", open: count() > 0, hidden: !hasOptions && !count() },
      el("summary", {}, "Options", note),
      this.#options.element,
    );
    const tell = () => void (note.textContent = count() ? ` (${count()} set)` : "");
    for (const type of ["input", "change", "click", "toggle"]) fold.addEventListener(type, tell);
    tell();
    return fold;
  }
}

/**
 * @param {number} place
 * @param {SlotForm} form
 * @param {() => void} remove
 */
function targetPart(place, form, remove) {
  const remover = button("×", (event) => isFirstClick(event) && remove(), {
    class: "remove",
    "aria-label": `Remove target ${place}`,
  });
  return el("fieldset", { "data-key": `target ${place}` }, el("legend", {}, `Target ${place}`), remover, form.element);
}

/**
 * @param {Protocol.Action} action
 * @param {number[]} places
 */
const rollsFor = (action, places) =>
  action.rolls.flatMap((roll) =>
    roll.shared || !places.length
      ? [roll]
      : places.map((place) => ({ ...roll, name: atPlace(roll.name, place), title: `${label(roll.name)} (${place})` })),
  );
