/** The request being tried: its form, its roll and its odds. */

import { el, label } from "/common/dom.mjs";
import { DiceForm } from "/common/dice-form.mjs";
import { SlotForm } from "/common/form.mjs";
import { Schema } from "/common/schema.mjs";
import { OddsPanel } from "./odds.mjs";
import { outcomeView } from "./outcome.mjs";
import { control, part, recall, remember } from "./page.mjs";
import { RecentList } from "./recent.mjs";

const TYPING_PAUSE = 150;

export class Bench {
  /** @type {Schema | null} */
  #schema = null;
  /** @type {{action: Protocol.Action, inputs: SlotForm, options: SlotForm, dice: DiceForm} | null} */
  #forms = null;
  /** @type {Protocol.Request | null} The roll on show, with its seed. */
  #rolled = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #typing;
  #call;
  #odds;
  #recent;

  /** @param {Protocol.Call} call */
  constructor(call) {
    this.#call = call;
    this.#odds = new OddsPanel(call);
    this.#recent = new RecentList(call, ({ id, record }) => {
      this.#rolled = null;
      this.#show(record, `At the table, #${id}`);
      part("#outcome").focus();
    });
    part("#action").addEventListener("change", () => this.#drawForms(control("#action").value));
    part("#request").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#roll();
    });
  }

  /** @param {string} digest */
  async useRules(digest) {
    this.#recent.watch();
    if (digest !== this.#schema?.description.digest) {
      this.#schema = new Schema(await this.#call("describe"), this.#call);
      this.#drawForms(this.#forms?.action.name ?? recall("action"));
      if (this.#rolled) this.#preview(this.#rolled, "The same dice, under the saved rules");
    } else this.#refresh();
  }

  /** @param {string | null} wanted */
  #drawForms(wanted) {
    const schema = /** @type {Schema} */ (this.#schema);
    const usual = schema.actions.find(({ marks }) => marks.includes("usual"));
    const action = schema.actions.find(({ name }) => name === wanted) ?? usual ?? schema.actions[0];
    const choices = schema.actions.map(({ name }) => el("option", { value: name }, label(name)));
    part("#action").replaceChildren(...choices);
    const previous = this.#forms;
    this.#forms = null;
    if (!action) return part("#inputs").replaceChildren(el("p", { class: "hint" }, "These rules have no actions yet."));
    control("#action").value = action.name;
    const inputs = this.#slotForm(action.inputs, `inputs.${action.name}`, action.sample);
    const options = this.#slotForm(schema.description.options, "options");
    const sameRolls = previous && JSON.stringify(previous.action.rolls) === JSON.stringify(action.rolls);
    const dice = sameRolls ? previous.dice : new DiceForm(action.rolls);
    dice.element.oninput = () => this.#changed();
    const optionsFold = el("details", { class: "hb-form", open: Object.keys(options.entered).length > 0 });
    optionsFold.append(el("summary", {}, "Options"), options.element);
    optionsFold.hidden = !schema.description.options.length;
    const about = el("p", { class: "hint" }, action.description);
    part("#inputs").replaceChildren(about, inputs.element, optionsFold, dice.element);
    this.#forms = { action, inputs, options, dice };
    remember("action", action.name);
    this.#refresh();
  }

  /**
   * @param {Protocol.Slot[]} slots
   * @param {string} memory The name under which its values are remembered.
   * @param {Protocol.Action["sample"]} sample What it holds at first.
   */
  #slotForm(slots, memory, sample = {}) {
    const kept = Object.entries(recall(memory) ?? sample).filter(([name]) => slots.some((slot) => slot.name === name));
    const form = new SlotForm({
      schema: /** @type {Schema} */ (this.#schema),
      slots: slots.map((slot) => ({ ...slot, open: slot.marks.includes("target") })),
      values: Object.fromEntries(kept),
      onChange: () => {
        remember(memory, form.entered);
        this.#changed();
      },
    });
    return form;
  }

  #changed() {
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.#refresh(), TYPING_PAUSE);
  }

  /** The request as the form stands once what does not apply is hidden. Null if the form has been replaced. */
  async #request() {
    const forms = this.#forms;
    if (!forms) return null;
    const fixed = { action: forms.action.name, options: forms.options.values };
    const { hidden } = await this.#call("form", { ...fixed, inputs: forms.inputs.entered });
    forms.inputs.hide(hidden);
    forms.inputs.showProblem(null);
    return forms === this.#forms ? { ...fixed, inputs: forms.inputs.values, dice: forms.dice.values } : null;
  }

  async #refresh() {
    const request = await this.#request().catch((error) => this.#forms?.inputs.showProblem(error));
    if (request && this.#schema) this.#odds.ask(request, this.#schema);
  }

  async #roll() {
    clearTimeout(this.#typing);
    this.#refresh();
    const request = await this.#request().catch((error) => this.#forms?.inputs.showProblem(error));
    if (request && (await this.#preview(request, "A trial roll"))) part("#outcome").scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Protocol.Request} request
   * @param {string} title
   */
  async #preview(request, title) {
    try {
      const record = await this.#call("preview", request);
      this.#rolled = { ...request, seed: record.seed };
      this.#show(record, title);
      return true;
    } catch (error) {
      this.#rolled = null;
      part("#outcome").hidden = true;
      this.#forms?.inputs.showProblem(error);
      return false;
    }
  }

  /**
   * @param {Protocol.Outcome} record
   * @param {string} title
   */
  #show(record, title) {
    const action = this.#schema?.actions.find(({ name }) => name === record.action);
    const isCurrent = record.rules.digest === this.#schema?.description.digest;
    part("#outcome").replaceChildren(...outcomeView(record, action, title, isCurrent));
    part("#outcome").hidden = false;
  }
}
