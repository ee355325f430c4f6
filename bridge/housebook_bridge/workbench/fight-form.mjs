/** A fight's sides as a form. It writes what is typed straight into the plan. */

import { button, el, label, spell } from "/common/dom.mjs";
import { BridgeError, explain } from "/common/error.mjs";
import { SlotForm } from "/common/form.mjs";
import { asFields, isMarked } from "/common/schema.mjs";
import { answerSlots, lineSlots, sideName, turnActions } from "./fight-plan.mjs";
import { isFirstClick } from "./page.mjs";

/**
 * @typedef {import("./fight-plan.mjs").Side} Side
 * @typedef {import("./fight-plan.mjs").Member} Member
 *
 * @typedef {object} Listeners
 * @property {() => void} onChange Something was typed or chosen.
 * @property {(change: () => unknown, focus: string, lost?: string) => void} reshape
 *   Makes a change that needs a new form. `focus` selects where to go on, and `lost` says what was taken away.
 *
 * @typedef {object} Place A part of the form that a mistake may be about.
 * @property {() => string} path As the bridge writes it, with a dot at the end.
 * @property {SlotForm} form
 */

const [USUAL_TRIALS, USUAL_ROUNDS] = [2000, 100];

/** @type {WeakMap<object, string>} A part keeps its folds and its focus when those above it go. */
const keys = new WeakMap();
let lastKey = 0;
/** @param {object} part */
const keyOf = (part) => keys.get(part) ?? (keys.set(part, `part ${++lastKey}`), `part ${lastKey}`);
/** @type {(part: object, inner: string) => string} */
const within = (part, inner) => `[data-key="${keyOf(part)}"] ${inner}`;

/** @type {(name: string, title: string, type: Partial<Protocol.Type>, more?: object) => Protocol.Slot} */
const slot = (name, title, type, more) => ({
  ...{ name, title, description: "", marks: ["usual"], required: false, ...more },
  type: { kind: "text", name: null, optional: false, min: null, max: null, ...type },
});
/** @type {(name: string, title: string, usual: number) => Protocol.Slot} */
const counter = (name, title, usual) => slot(name, title, { kind: "whole", min: 1 }, { default: usual });

export class FightForm {
  /** @type {Place[]} */
  #places = [];
  /** @type {SlotForm[]} */
  #sideNames = [];
  /** @type {Map<Member, HTMLElement>} */
  #summaries = new Map();
  #problem = el("p", { class: "hb-problem", role: "alert", tabindex: "-1", hidden: true });
  #schema;
  #plan;
  #listeners;

  /**
   * @param {import("/common/schema.mjs").Schema} schema
   * @param {import("./fight-plan.mjs").Plan} plan
   * @param {Listeners} listeners
   */
  constructor(schema, plan, listeners) {
    this.#schema = schema;
    this.#plan = plan;
    this.#listeners = listeners;
    const { options } = schema.description;
    const side = /** @type {Side} */ ({});
    const add = () => plan.sides.push(Object.assign(side, structuredClone(plan.sides.at(-1)), { name: `Side ${plan.sides.length + 1}` }));
    const limits = [counter("trials", "Fights to play", USUAL_TRIALS), counter("max_rounds", "A draw after round", USUAL_ROUNDS)];
    this.element = el(
      "div",
      {},
      plan.sides.map((each) => this.#side(each)),
      this.#adder("Add a side", add, within(side, "input")),
      fold("How many fights, and how long", false, this.#form(() => "", limits, plan)),
      (options.length > 0 || isSet(plan.options)) && fold("Options", isSet(plan.options), this.#form(() => "options.", options, plan.options, true)),
      this.#problem,
    );
  }

  /** Draws the fields of every open fold at once. */
  drawn() {
    for (const { form } of this.#places) form.drawn();
  }

  /**
   * @param {unknown} error Shown beside its box, or else at the foot of the form. Null clears it.
   * @returns {HTMLElement} The box, or the message.
   */
  showProblem(error) {
    const [owner, own] = this.#ownerOf(error);
    for (const form of [...this.#sideNames, ...this.#places.map(({ form }) => form)]) form.showProblem(form === owner ? own : null);
    this.#problem.textContent = error && !owner ? explain(error) : "";
    this.#problem.hidden = !this.#problem.textContent;
    for (const each of this.element.querySelectorAll("details")) each.open ||= each.contains(owner?.element ?? null);
    const spot = owner?.element.querySelector(".hb-fault :is(input, select, button), .hb-problem:not([hidden])");
    return spot instanceof HTMLElement ? spot : this.#problem;
  }

  /**
   * @param {unknown} error
   * @returns {[SlotForm?, BridgeError?]} The innermost form that it is about, and the error in that form's terms.
   */
  #ownerOf(error) {
    if (!(error instanceof BridgeError) || !error.path) return [];
    const { path, problem } = error;
    const side = this.#plan.sides.findIndex((each, place) => [`sides.${sideName(each)}`, `side@${place + 1}`].includes(path));
    if (side >= 0) return [this.#sideNames[side], new BridgeError({ ...problem, path: "name" })];
    const place = this.#places
      .filter((each) => (each.path() ? `${path}.`.startsWith(each.path()) : !path.startsWith("sides")))
      .toSorted((a, b) => b.path().length - a.path().length)[0];
    if (!place) return [];
    const rest = path.slice(place.path().length).replace(/^(inputs\.|action$)/, "");
    return [place.form, new BridgeError({ ...problem, path: rest })];
  }

  /**
   * @param {(() => string) | null} path
   * @param {Protocol.Slot[]} slots
   * @param {Protocol.Values} values
   * @param {boolean} ownsAll The values are all this form's, so one that has no slot is a leftover.
   */
  #form(path, slots, values, ownsAll = false) {
    const shown = Object.entries(values).filter(([key]) => ownsAll || slots.some(({ name }) => name === key));
    const onChange = (/** @type {string} */ name) => {
      if (name in form.entered) values[name] = structuredClone(form.entered[name]);
      else delete values[name];
      for (const [member, summary] of this.#summaries) summary.replaceChildren(...inBrief(this.#schema, member));
      this.#listeners.onChange();
    };
    /** @type {SlotForm} */
    const form = new SlotForm({ schema: this.#schema, slots, values: Object.fromEntries(shown), onChange, folded: !ownsAll });
    if (path) this.#places.push({ path, form });
    else this.#sideNames.push(form);
    return form.element;
  }

  /** @param {Side} side */
  #side(side) {
    const { sides } = this.#plan;
    const copy = /** @type {Member} */ ({});
    const add = () => side.members.push(Object.assign(copy, structuredClone(side.members.at(-1))));
    return el(
      "section",
      { class: "army", "data-key": keyOf(side) },
      el(
        "div",
        { class: "banner" },
        this.#form(null, [slot("name", "Side", {})], side),
        sides.length > 2 && this.#remover("this side", sides, side, "#sides input"),
      ),
      side.members.map((member) => this.#member(side, member)),
      this.#adder("Add a combatant", add, within(copy, "input")),
    );
  }

  /**
   * @param {Side} side
   * @param {Member} member
   */
  #member(side, member) {
    const path = () => `sides.${sideName(side)}@${side.members.indexOf(member) + 1}.`;
    const record = this.#schema.description.turns?.record;
    const slots = [slot("stats", "Who", { kind: "record", name: record }), ...(member.name ? [slot("name", "Name", {})] : []), counter("count", "How many", 1)];
    const aim = el("input", { type: "checkbox", checked: member.aims_at === "random" });
    aim.addEventListener("change", () => {
      member.aims_at = aim.checked ? "random" : "first";
      this.#listeners.onChange();
    });
    const actions = turnActions(this.#schema);
    // What comes after an attack is most often a reload: an action on the same gear.
    const next = actions.find(({ name, inputs }) => !member.does.some(({ action }) => action === name) && inputs.some((each) => isMarked(each, "gear")));
    const line = { action: (member.does.length && next ? next : actions[0])?.name, inputs: {} };
    const asked = answerSlots(this.#schema);
    const answers = (asked.length > 0 || isSet(member.answers)) && this.#form(() => `${path()}answers.`, asked, member.answers, true);
    const summary = el("summary", {}, inBrief(this.#schema, member));
    this.#summaries.set(member, summary);
    return el(
      "details",
      { class: "member", "data-key": keyOf(member) },
      summary,
      this.#form(path, slots, member),
      member.does.map((each, place) => this.#line(member, each, () => `${path()}does@${place + 1}.`)),
      actions.length > 0 && this.#adder(member.does.length ? "If it cannot" : "Add an action", () => member.does.push(line), within(line, "select")),
      answers && el("div", { "data-key": "answers" }, el("h3", {}, "When attacked"), answers),
      el("label", { class: "aim" }, aim, " Picks a foe at random, not the first"),
      side.members.length > 1 && this.#remover("this combatant", side.members, member, within(side, "summary"), true),
    );
  }

  /**
   * @param {Member} member
   * @param {import("./fight-plan.mjs").Line} line
   * @param {() => string} path
   */
  #line(member, line, path) {
    const find = () => this.#schema.actions.find(({ name }) => name === line.action);
    const names = new Set([...turnActions(this.#schema).map(({ name }) => name), line.action]);
    const menu = el("select", {}, [...names].map((name) => el("option", { value: name, selected: name === line.action }, label(name))));
    const choose = () => {
      line.action = menu.value;
      const kept = Object.entries(line.inputs).filter(([key]) => lineSlots(find()).some(({ name }) => name === key));
      line.inputs = Object.fromEntries(kept);
    };
    menu.addEventListener("change", () => this.#listeners.reshape(choose, within(line, "select")));
    const isFirst = member.does[0] === line;
    return el(
      "div",
      { class: "line", "data-key": keyOf(line) },
      el(
        "div",
        { class: "banner hb-form" },
        el("label", { class: "hb-field" }, el("b", {}, isFirst ? "On its turn" : "If it cannot"), menu),
        member.does.length > 1 && this.#remover("this action", member.does, line, within(member, "select")),
      ),
      this.#form(path, lineSlots(find()), line.inputs, true),
      !isFirst && lineSlots(find()).some((each) => each.required && each.type.kind === "record") &&
        el("p", { class: "hb-hint" }, "Gear that is left empty is that of the action above."),
    );
  }

  /**
   * @param {string} text
   * @param {() => unknown} add
   * @param {string} focus
   */
  #adder(text, add, focus) {
    return button(text, (event) => isFirstClick(event) && this.#listeners.reshape(add, focus), { class: "quiet add", "data-key": "add" });
  }

  /**
   * @template Part
   * @param {string} what
   * @param {Part[]} list
   * @param {Part} part
   * @param {string} focus
   */
  #remover(what, list, part, focus, inWords = false) {
    const remove = () => this.#listeners.reshape(() => list.splice(list.indexOf(part), 1), focus, "That is taken out of the fight.");
    const name = `Remove ${what}`;
    return button(inWords ? name : "×", (event) => isFirstClick(event) && remove(), { class: inWords ? "link" : "remove", "aria-label": name });
  }
}

/** @type {(title: string, open: boolean, form: HTMLElement) => HTMLElement} */
const fold = (title, open, form) => el("details", { "data-key": title, open }, el("summary", {}, title), form);

/** @param {Protocol.Values} values */
const isSet = (values) => Object.keys(values).length > 0;

/** @param {any} record */
const nameOf = (record) => asFields(record).name ?? asFields(record).from;

/** @type {(schema: import("/common/schema.mjs").Schema, member: Member) => HTMLElement[]} */
function inBrief(schema, { name, stats, count = 1, does }) {
  const deeds = does.map(({ action, inputs }) => {
    const gear = schema.actions.find((each) => each.name === action)?.inputs.find((each) => isMarked(each, "gear"));
    const held = gear && nameOf(inputs[gear.name]);
    return `${spell(action)}${held ? ` with ${held}` : ""}`;
  });
  const who = `${name ?? nameOf(stats) ?? "Combatant"}${count === 1 ? "" : ` × ${count}`}`;
  return [el("b", {}, who), el("small", {}, deeds.join(", or else ") || "does nothing")];
}
